//! Pseudo-classes that stay on whatever the pointer and the focus do.

use footlight_dom::NodeId;
use footlight_project::Atom;

use crate::{ElementId, Result, Runtime};

#[derive(Default)]
pub(crate) struct Forced(Vec<State>);

struct State {
    element: NodeId,
    name: Atom,
    /// What it would be if it were not forced.
    is_natural: bool,
}

impl Forced {
    pub fn on(&self, element: NodeId) -> impl Iterator<Item = Atom> {
        self.0.iter().filter(move |state| state.element == element).map(|state| state.name)
    }

    /// Takes note of what the runtime would set, and says whether that is overruled.
    pub fn overrules(&mut self, element: NodeId, name: Atom, is_natural: bool) -> bool {
        let state = self.0.iter_mut().find(|state| (state.element, state.name) == (element, name));
        state.map(|state| state.is_natural = is_natural).is_some()
    }
}

/// Forcing states.
impl Runtime {
    /// Holds a pseudo-class such as `hover` on an element, or lets it go. No event is raised, and an edit keeps it.
    pub fn force_pseudo_class(&mut self, element: ElementId, name: &str, is_forced: bool) -> Result<()> {
        let (element, name, view) = (element.0, Atom::new(name), &mut self.view);
        let is_set = view.dom.node(element)?.has_pseudo_class(name);
        let earlier = view.forced.0.extract_if(.., |state| (state.element, state.name) == (element, name)).next();
        let is_natural = earlier.map_or(is_set, |state| state.is_natural);
        view.forced.0.extend(is_forced.then_some(State { element, name, is_natural }));
        Ok(view.dom.set_pseudo_class(element, name, is_forced || is_natural)?)
    }

    /// Passes what is forced on to the elements that an edit has built.
    pub(crate) fn force_on_successors(&mut self) {
        for State { element, name, is_natural } in std::mem::take(&mut self.view.forced.0) {
            match self.successor(ElementId(element)) {
                Some(heir) if heir.0 == element => self.view.forced.0.push(State { element, name, is_natural }),
                Some(heir) => _ = self.force_pseudo_class(heir, name.as_str(), true),
                None => {}
            }
        }
    }
}
