//! How the transport and the directors stand, for a tool to show.

use std::task::Poll;

use footlight_motion::{Chart, ScreenState};
use serde::Serialize;

use crate::{DocumentId, Error, MotionId, Result, Runtime};

/// Where the transport is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TransportState {
    /// Whether it is not paused.
    pub playing: bool,
    /// A multiple of real time.
    pub speed: f64,
    /// The take's number, which rises with each new one.
    pub take: u32,
    /// Seconds since the take began. It goes on past the timeline's end.
    pub position: f64,
    /// The timeline that began the take, if one did.
    pub timeline: Option<Chart>,
    /// That timeline's document.
    pub document: Option<DocumentId>,
}

/// A document that has a director.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stage {
    /// The document.
    pub document: DocumentId,
    /// Where its timelines come from.
    pub motion: MotionId,
    /// Whether its input is locked.
    pub locked: bool,
    /// The names of the screens on the stack, root first.
    pub stack: Vec<String>,
    /// Every screen that is registered.
    pub screens: Vec<Screen>,
}

/// One screen of a [`Stage`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Screen {
    /// Its name.
    pub name: String,
    /// Where it is in its life.
    pub state: ScreenState,
    /// Whether it was registered as a modal.
    pub modal: bool,
}

/// What a timeline view shows.
impl Runtime {
    /// Where the transport is, if it is engaged.
    pub fn transport_state(&self) -> Option<TransportState> {
        let transport = self.transport.as_ref()?;
        let (document, timeline) = transport.take.timeline.clone().unzip();
        let (playing, speed, position) = (transport.is_playing, transport.speed, transport.position());
        Some(TransportState { playing, speed, take: transport.takes, position, timeline, document })
    }

    /// Every document that has a director.
    pub fn stages(&self) -> Vec<Stage> {
        let stages = self.documents.iter().filter_map(|document| {
            let direction = document.direction.as_ref()?;
            let director = &direction.director;
            Some(Stage {
                document: document.id,
                motion: direction.motion,
                locked: director.is_input_locked(),
                stack: director.stack().map(String::from).collect(),
                screens: director
                    .screens()
                    .map(|(name, state, modal)| Screen { name: name.into(), state, modal })
                    .collect(),
            })
        });
        stages.collect()
    }

    /// The timelines of a motion asset, under the present accessibility settings.
    pub fn timelines(&self, motion: MotionId) -> Result<Vec<Chart>> {
        let Poll::Ready(asset) = self.assets.motion(motion) else { return Err(Error::NoSuchMotion(motion)) };
        Ok(asset?.charts(self.accessibility()))
    }
}
