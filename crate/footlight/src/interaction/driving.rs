//! What a test needs in order to use a UI as a person would: where to point, and when to stop waiting.

use std::fmt;

use footlight_dom::{DomError, NodeId};
use footlight_paint::{Rect, Vec2};
use footlight_style::{Display, PointerEvents, SelectorList, Visibility};

use super::is_within;
use crate::{DocumentId, ElementId, Result, Runtime};

/// An element is tried at the middles of this many cells each way, the coarsest first.
const GRIDS: [u8; 4] = [1, 3, 9, 27];

/// Why a pointer can't reach an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It is in no document that shows.
    NotShown,
    /// This element, itself or one around it, has `display: none`.
    NotDisplayed(ElementId),
    /// It has `visibility: hidden`.
    Invisible,
    /// It has `pointer-events: none`.
    IgnoresPointers,
    /// It was made inert, as a screen is under another.
    Inert,
    /// A timeline has locked its document's input.
    Locked,
    /// It has no area, or all of it is clipped or outside the viewport.
    OutOfSight,
    /// This element takes the pointer in its place.
    Covered(ElementId),
}

/// Something that moves by itself and will stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    /// A UiMotion timeline.
    Timeline,
    /// An RCSS transition or animation.
    Animation,
    /// A Lottie that does not loop.
    Lottie,
    /// Smooth scrolling.
    Scrolling,
}

impl fmt::Display for Movement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Timeline => "a timeline",
            Self::Animation => "a transition or an animation",
            Self::Lottie => "a Lottie",
            Self::Scrolling => "scrolling",
        })
    }
}

/// Driving a UI from a test.
impl Runtime {
    /// Every element of a document that a selector matches, in order. Unlike
    /// [`query_selector_all`](Self::query_selector_all), it looks at the body, and into the parts that controls generate,
    /// where a `select` keeps its options.
    pub fn select_all(&self, document: DocumentId, selector: &str) -> Result<Vec<ElementId>> {
        let (dom, body) = (&self.view.dom, self.documents.root(document)?);
        let selector = SelectorList::parse(selector).map_err(DomError::Style)?;
        let (mut unvisited, mut found) = (vec![body], Vec::new());
        while let Some((id, node)) = unvisited.pop().and_then(|id| Some((id, dom.get(id)?))) {
            unvisited.extend(node.children().iter().chain(node.parts()).rev());
            found.extend((!node.is_text() && dom.matches(id, &selector, body)).then_some(ElementId(id)));
        }
        Ok(found)
    }

    /// A point at which a pointer reaches an element or something in it, through transforms, clips and all that covers
    /// it: its middle, if that does. Nothing is scrolled.
    pub fn aim_at(&mut self, element: ElementId) -> Result<std::result::Result<Vec2, Obstacle>> {
        let node = self.node(element)?;
        self.refresh();
        if let Some(obstacle) = self.concealment(node) {
            return Ok(Err(obstacle));
        }
        let area = self.view.scene.area_in_sight(node);
        let points = GRIDS.into_iter().filter(|_| !area.is_empty()).flat_map(|cells| grid(area, cells));
        let mut cover = None;
        for point in points {
            match self.element_at(point) {
                Some(hit) if is_within(&self.view.dom, hit.0, node) => {
                    let is_locked = self.is_input_locked(self.document_of(element)?) == Ok(true);
                    return Ok(if is_locked { Err(Obstacle::Locked) } else { Ok(point) });
                }
                hit => cover = cover.or(hit),
            }
        }
        Ok(Err(match cover {
            _ if self.view.dom.style(node).text.pointer_events == PointerEvents::None => Obstacle::IgnoresPointers,
            _ if self.layers().is_inert(node) => Obstacle::Inert,
            Some(cover) => Obstacle::Covered(cover),
            None => Obstacle::OutOfSight,
        }))
    }

    /// Whether an element is in a document that shows, and neither `display` nor `visibility` hides it.
    pub fn is_displayed(&mut self, element: ElementId) -> Result<bool> {
        let node = self.node(element)?;
        self.restyle();
        Ok(self.concealment(node).is_none())
    }

    /// Something that is moving and will stop, if anything is. Endless animations, sheens and the caret don't count.
    pub fn movement(&self) -> Option<Movement> {
        let view = &self.view;
        let lottie = view.widgets.vectors.time_to_next_frame(&view.dom, true, &|dom, id| view.scene.is_seen(dom, id));
        let all = [
            (Movement::Timeline, self.is_directing()),
            // Out of sight, an animation needs a frame only if it ends.
            (Movement::Animation, view.dom.next_animation_time(|_| false).is_some()),
            (Movement::Lottie, lottie.is_some()),
            (Movement::Scrolling, self.is_scrolling()),
        ];
        all.into_iter().find_map(|(movement, goes_on)| goes_on.then_some(movement))
    }

    fn concealment(&self, node: NodeId) -> Option<Obstacle> {
        let dom = &self.view.dom;
        let undisplayed = dom.self_and_ancestors(node).filter(|&id| dom.style(id).layout.display == Display::None);
        match undisplayed.last() {
            _ if !self.layers().shows(node) => Some(Obstacle::NotShown),
            Some(outermost) => Some(Obstacle::NotDisplayed(ElementId(outermost))),
            None => (dom.style(node).paint.visibility == Visibility::Hidden).then_some(Obstacle::Invisible),
        }
    }
}

fn grid(area: Rect, cells: u8) -> impl Iterator<Item = Vec2> {
    let cell = area.size() / f32::from(cells);
    (0..cells).flat_map(move |y| (0..cells).map(move |x| area.min + cell * (Vec2::new(x.into(), y.into()) + 0.5)))
}
