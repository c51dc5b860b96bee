//! All that an open project remembers, and how it takes its turns.
//!
//! Whatever a session asks of the runtime may raise events that the session itself hears. So occasions are queued,
//! and only the outermost turn works through them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use footlight::{Diagnostic, ListenerId, Location, ProjectPath, Runtime};

use crate::data::Given;
use crate::flows::{Occasion, Run, Statement};
use crate::opening::Opening;
use crate::player::Player;
use crate::stage::Stage;
use crate::stand_ins::Classes;
use crate::{Font, Settings};

/// The most actions in one turn. Only flows that trigger each other in a circle come near it.
const MAX_STEPS: usize = 4096;
/// The most happenings that wait for a host. The oldest are dropped.
const MAX_HAPPENINGS: usize = 1000;

/// Something that a host may show or play.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// An inline handler or a model's callback was called.
    Call {
        /// The call, such as `navigate("map")`.
        text: String,
        /// Where its element was written.
        location: Location,
        /// Whether a flow answered it.
        handled: bool,
    },
    /// A timeline or a flow asks for a sound.
    Sound {
        /// What they call it.
        name: String,
        /// Its file, unless the settings have no such sound.
        file: Option<ProjectPath>,
        /// From 0 to 1.
        volume: f64,
        /// Whether it repeats until it is stopped.
        looping: bool,
    },
    /// A sound is to stop.
    Stop {
        /// Its name.
        name: String,
    },
    /// All sound has been muted or unmuted, or given another volume.
    Loudness {
        /// Whether it is muted.
        muted: bool,
        /// From 0 to 1.
        volume: f64,
    },
}

pub(crate) struct Session {
    pub handle: Handle,
    pub opening: Opening,
    pub settings: Rc<Settings>,
    /// The project's own that were asked for.
    pub fonts: Vec<Font>,
    pub data: Given,
    pub stage: Stage,
    pub classes: Classes,
    pub player: Player,
    pub runs: Vec<Run>,
    pub happenings: VecDeque<Happening>,
    pub listeners: Vec<ListenerId>,
    /// Rises whenever something changes that a host may show.
    pub revision: u32,
}

pub(crate) struct Shared {
    pub session: RefCell<Session>,
    occasions: RefCell<VecDeque<Occasion>>,
}

/// What the runtime's handlers reach a session by.
#[derive(Clone)]
pub(crate) struct Handle(Weak<Shared>);

impl Handle {
    /// Says whether a flow took a key.
    pub fn tell(&self, ui: &mut Runtime, occasion: Occasion) -> bool {
        let Some(shared) = self.0.upgrade() else { return false };
        shared.occasions.borrow_mut().push_back(occasion);
        shared.take_turn(ui)
    }

    fn hears(&self, kind: &str) -> bool {
        // A session that is busy can't be asked, and will sort it out itself.
        let hears = |session: std::cell::Ref<Session>| session.settings.flows.iter().any(|flow| flow.hears(kind));
        self.0.upgrade().is_some_and(|shared| shared.session.try_borrow().map_or(true, hears))
    }
}

impl Shared {
    /// A session that listens to `ui`, which keeps it alive until it is closed.
    pub fn start(ui: &mut Runtime, opening: Opening) -> Rc<Self> {
        let shared = Rc::new_cyclic(|weak| {
            let (handle, player) = (Handle(weak.clone()), Player::new(ui));
            let listeners = listen(ui, &handle);
            let (settings, fonts, data, stage, classes, runs, happenings, revision) = Default::default();
            let session = Session {
                handle,
                opening,
                settings,
                fonts,
                data,
                stage,
                classes,
                player,
                runs,
                happenings,
                listeners,
                revision,
            };
            Self { session: RefCell::new(session), occasions: RefCell::default() }
        });
        shared.session.borrow().data.inventor.attach(ui);
        let attendant = shared.clone();
        ui.set_attendant(Some(Rc::new(move |ui| _ = attendant.take_turn(ui))));
        shared
    }

    /// Does all that is due, unless a turn is under way. Says whether a flow took a key.
    pub fn take_turn(&self, ui: &mut Runtime) -> bool {
        let Ok(mut session) = self.session.try_borrow_mut() else { return false };
        let mut took_key = false;
        for step in 0.. {
            session.advance_opening(ui);
            session.follow_player(ui);
            let queued = self.occasions.borrow_mut().pop_front();
            if step >= MAX_STEPS && !session.runs.is_empty() {
                let message = format!("flows trigger each other without end, and were stopped after {MAX_STEPS} steps");
                ui.report(Diagnostic::warning("flow-failed", Location::of_file(session.settings.base()), message));
                session.runs.clear();
                session.stage.take_as_entered(ui);
            } else if let Some(occasion) = queued {
                took_key |= session.hear(ui, &occasion);
            } else if !session.step_flows(ui) {
                let entered = session.stage.take_as_entered(ui);
                if entered.is_empty() {
                    break;
                }
                session.revision += 1;
                self.occasions.borrow_mut().extend(entered);
            }
        }
        ui.set_alarm(session.runs.iter().filter_map(Run::alarm).reduce(f64::min));
        took_key
    }
}

fn listen(ui: &mut Runtime, handle: &Handle) -> Vec<ListenerId> {
    let [events, inline, model] = [(); 3].map(|()| handle.clone());
    vec![
        ui.on_ui_event_ex(move |ui, event| {
            if events.hears(event.kind) && events.tell(ui, Occasion::Event(event.clone())) {
                ui.prevent_default();
            }
            Ok(())
        }),
        ui.on_inline_handler(move |ui, handler| {
            for call in Statement::read_all(&handler.code) {
                inline.tell(ui, Occasion::Call(call, handler.event.clone()));
            }
            Ok(())
        }),
        ui.on_other_model_call(move |ui, call| {
            let statement = Statement { name: call.name.into(), arguments: call.arguments.clone() };
            model.tell(ui, Occasion::Call(statement, call.event.clone()));
            Ok(())
        }),
    ]
}

impl Session {
    pub fn log(&mut self, happening: Happening) {
        if self.happenings.len() == MAX_HAPPENINGS {
            self.happenings.pop_front();
        }
        self.happenings.push_back(happening);
    }

    pub fn play_sound(&mut self, ui: &Runtime, name: &str) {
        let sound = self.settings.sounds.iter().find(|sound| sound.name == name);
        let (volume, looping) = sound.map_or((1.0, false), |sound| (sound.volume, sound.looping));
        self.log(Happening::Sound {
            name: name.into(),
            file: sound.map(|sound| ui.locate_file(sound.file)),
            volume,
            looping,
        });
    }
}
