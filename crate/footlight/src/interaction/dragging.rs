//! Elements with a `drag` property: their events, those of what they pass over, and the clone that follows the pointer.

use footlight_dom::NodeId;
use footlight_input::{Button, Delivery, Pointer, Signal};
use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_style::Drag;

use super::EventTarget;
use crate::{Details, ElementId, Result, Runtime};

/// The body that holds a clone is only a place: it keeps what is inherited, and shows nothing of its own.
const HOLDER_STYLE: &str = "display: block; margin: 0; border-width: 0; padding: 0; overflow: visible; \
    background-color: transparent; decorator: none; box-shadow: none; backdrop-filter: none; filter: none; \
    mask-image: none; transform: none; animation: none; transition: none";

/// The one element that is being dragged.
pub(super) struct Dragging {
    pub element: NodeId,
    pointer: Pointer,
    /// Whether other elements hear of it.
    drops: bool,
    /// What it is over, deepest first.
    over: Vec<NodeId>,
    /// From the pointer to the corner of the clone.
    grip: Vec2,
}

impl Runtime {
    /// Follows the signals of a drag, whoever they reach: once its element is gone, that is the fallback.
    pub(super) fn steer_drag(
        &mut self,
        Delivery { signal, devices, current, .. }: &Delivery<EventTarget>,
        details: &Details,
    ) {
        match (signal, self.interaction.dragging.take_if(|dragging| dragging.pointer == devices.pointer)) {
            (Signal::DragStart(_), None) if self.interaction.dragging.is_none() => {
                if let Some(element) = current.and_then(EventTarget::node) {
                    self.start_drag(element, devices.pointer, details);
                }
            }
            (Signal::Drag(Button::Left), Some(mut dragging)) => {
                let details = self.with_dragged(dragging.element, details);
                self.raise(dragging.element, Atom::DRAG, details.clone());
                self.place_clone(devices.position + dragging.grip);
                if dragging.drops {
                    let under = self.layers().element_at(devices.position, Some(dragging.element));
                    self.drag_over(&mut dragging, under, &details);
                    under.into_iter().for_each(|under| self.raise(under, Atom::DRAGMOVE, details.clone()));
                }
                self.interaction.dragging = Some(dragging);
            }
            (Signal::DragEnd(Button::Left) | Signal::Cancel(Button::Left), Some(mut dragging)) => {
                let details = self.with_dragged(dragging.element, details);
                if let (Signal::DragEnd(_), Some(&under)) = (signal, dragging.over.first()) {
                    self.raise(under, Atom::DRAGDROP, details.clone());
                }
                self.drag_over(&mut dragging, None, &details);
                self.raise(dragging.element, Atom::DRAGEND, details);
                self.view.set_overlay(None);
            }
            (_, Some(dragging)) => self.interaction.dragging = Some(dragging),
            (_, None) => {}
        }
    }

    fn start_drag(&mut self, element: NodeId, pointer: Pointer, details: &Details) {
        let mode = self.view.dom.style(element).input.drag;
        if matches!(mode, Drag::None | Drag::Block) || self.is_locked_out(element, Atom::MOUSEDOWN) {
            return;
        }
        self.lay_out();
        let bounds = self.view.border_box(element);
        let grip = bounds.min - details.position.unwrap_or(bounds.min);
        self.interaction.dragging =
            Some(Dragging { element, pointer, drops: mode != Drag::Drag, over: Vec::new(), grip });
        self.raise(element, Atom::DRAGSTART, self.with_dragged(element, details));
        // A clone that there is no room for leaves a drag that is not seen, but works.
        if mode == Drag::Clone && self.make_clone(element, bounds.size()).is_err() {
            self.view.set_overlay(None);
        }
    }

    fn drag_over(&mut self, dragging: &mut Dragging, under: Option<NodeId>, details: &Details) {
        let now: Vec<_> = under.into_iter().flat_map(|under| self.view.dom.self_and_ancestors(under)).collect();
        for &left in dragging.over.iter().filter(|each| !now.contains(each)) {
            self.raise(left, Atom::DRAGOUT, details.clone());
        }
        for &entered in now.iter().rev().filter(|each| !dragging.over.contains(each)) {
            self.raise(entered, Atom::DRAGOVER, details.clone());
        }
        dragging.over = now;
    }

    fn with_dragged(&self, element: NodeId, details: &Details) -> Details {
        let id = self.view.dom.get(element).map(|node| node.id()).unwrap_or_default().text();
        Details { drag_element: Some(ElementId(element)), drag_element_id: Some(id.into()), ..details.clone() }
    }

    /// As in RmlUi, the clone is alone in a body of its own, so rules that need its ancestors do not reach it.
    fn make_clone(&mut self, element: NodeId, size: Vec2) -> Result<()> {
        let holder = self.view.dom.create_document_styled_like(element)?;
        self.view.set_overlay(Some(holder));
        let (dom, diagnostics) = (&mut self.view.dom, &mut self.view.diagnostics);
        dom.set_attribute(holder, Atom::STYLE, HOLDER_STYLE, diagnostics)?;
        dom.set_inner_rml(holder, &dom.outer_rml(element), diagnostics)?;
        let Some(&clone) = dom.children(holder).first() else { return Ok(()) };
        let (width, height) = (format!("{}px", size.x), format!("{}px", size.y));
        let placed = [("position", "absolute"), ("left", "0"), ("top", "0"), ("margin", "0")];
        let sized = [("box-sizing", "border-box"), ("width", &width), ("height", &height)];
        placed.into_iter().chain(sized).try_for_each(|(name, value)| dom.set_property(clone, name, value))?;
        Ok(dom.set_pseudo_class(clone, Atom::DRAG, true)?)
    }

    fn place_clone(&mut self, corner: Vec2) {
        let Some(holder) = self.view.overlay() else { return };
        for (side, offset) in [("left", corner.x), ("top", corner.y)] {
            self.view.dom.set_property(holder, side, &format!("{offset}px")).ok();
        }
    }
}
