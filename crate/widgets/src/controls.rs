//! Every control of a tree, with the little state that attributes can't hold: edits, and which select is open.

use footlight_dom::{Dom, Node, NodeId};
use footlight_layout::{Geometry, Layout};
use footlight_project::Atom;
use footlight_style::Damage;
use footlight_text::Fonts;
use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

use crate::control::select::OpenSelect;
use crate::control::{Control, Field, button, choice, progress, range, select, set_value};
use crate::part::Placer;
use crate::{scrollbar, tabset};

/// The form controls of every document.
#[derive(Default)]
pub struct Controls {
    kinds: SecondaryMap<NodeId, Control>,
    fields: FxHashMap<NodeId, Field>,
    /// What each button shows of its `value`.
    captions: FxHashMap<NodeId, Option<String>>,
    open: Option<OpenSelect>,
    /// Whether there has ever been a select, whose chosen option must then be watched.
    has_selects: bool,
}

impl Controls {
    /// The tags whose attributes and children matter to a control.
    pub(crate) const WATCHED: [Atom; 9] = [
        Atom::INPUT,
        Atom::TEXTAREA,
        Atom::PROGRESS,
        Atom::SELECT,
        Atom::SELECTBOX,
        Atom::OPTION,
        Atom::TABSET,
        Atom::TABS,
        Atom::PANELS,
    ];

    /// The field of a text input, password input or text area that has been set up.
    pub fn field(&self, element: NodeId) -> Option<&Field> {
        self.fields.get(&element)
    }

    /// Works on a field, and writes its text back to the element. Also says whether that text changed.
    pub fn edit<R>(&mut self, dom: &mut Dom, element: NodeId, edit: impl FnOnce(&mut Field) -> R) -> Option<(R, bool)> {
        let field = self.fields.get_mut(&element)?;
        let before = field.buffer().text().to_owned();
        let result = edit(field);
        let changed = field.buffer().text() != before;
        if changed {
            set_value(dom, element, field.buffer().text()).ok()?;
        }
        dom.tell_watcher(element);
        Some((result, changed))
    }

    /// Shows or hides a field's caret.
    pub fn light_caret(&mut self, dom: &mut Dom, element: NodeId, lit: bool) {
        if self.fields.get_mut(&element).is_some_and(|field| std::mem::replace(&mut field.caret_is_lit, lit) != lit) {
            repaint_text(dom, element);
        }
    }

    /// The select whose box shows.
    pub fn open_select(&self) -> Option<NodeId> {
        self.open.map(|open| open.select)
    }

    /// Closes the select that is open, and opens another.
    pub fn set_open_select(&mut self, dom: &mut Dom, open: Option<OpenSelect>) {
        for (marked, is_open) in [(std::mem::replace(&mut self.open, open), false), (open, true)] {
            marked.inspect(|marked| select::mark_open(dom, marked.select, is_open));
        }
    }

    /// Makes the control that `id` is, or is a member of, agree with its attributes and children.
    pub(crate) fn set_up(&mut self, dom: &mut Dom, id: NodeId) -> Option<()> {
        let node = dom.get(id)?;
        let Some(control) = Control::of(node) else {
            return match node.tag() {
                Atom::TABSET => tabset::set_up(dom, id),
                Atom::OPTION | Atom::SELECTBOX | Atom::TABS | Atom::PANELS => {
                    node.parent().map(|up| dom.tell_watcher(up))
                }
                _ => None,
            };
        };
        let before = self.kinds.insert(id, control);
        if before.is_some_and(|before| before != control) {
            self.fields.remove(&id);
            self.captions.remove(&id).flatten().filter(|caption| !caption.is_empty()).map(|_| dom.set_text(id, ""));
        }
        control.set_up(dom, id, before);
        match control {
            Control::Input(Atom::RANGE) => range::set_up(dom, id),
            Control::Input(Atom::CHECKBOX | Atom::RADIO) => choice::set_up(dom, id)?,
            Control::Input(Atom::SUBMIT | Atom::BUTTON) => {
                button::set_up(dom, id, self.captions.entry(id).or_default())?
            }
            Control::Input(_) | Control::TextArea => self.fields.entry(id).or_default().set_up(dom, id)?,
            Control::Progress => progress::set_up(dom, id),
            Control::Select => {
                self.has_selects = true;
                select::set_up(dom, id);
            }
        }
        Some(())
    }

    /// Brings each select's copy of its chosen option up to date. Returns whether any has new nodes.
    pub(crate) fn copy_changed_choices(&self, dom: &mut Dom) -> bool {
        let was_edited =
            |&(.., damage): &(NodeId, &Node, Damage)| damage.contains(Damage::LAYOUT) && damage != Damage::all();
        let edited = dom.pending_damage().take_while(|_| self.has_selects).filter(was_edited);
        let choices = Vec::from_iter(edited.filter_map(|(id, ..)| select::choice_around(dom, id)));
        choices.into_iter().filter(|&option| select::refresh_choice(dom, option)).count() > 0
    }

    pub(crate) fn measure(&self, dom: &mut Dom, id: NodeId, fonts: &Fonts) {
        if let Some(control) = self.kinds.get(id) {
            control.measure(dom, id, fonts);
        }
    }

    /// Places the parts of an element, be it a control or a box with scrollbars, and keeps its offset within bounds.
    pub(crate) fn place(&mut self, dom: &mut Dom, layout: &mut Layout, fonts: &Fonts, owner: NodeId) {
        let field = self.fields.get_mut(&owner);
        if let Some(offset) = field.and_then(|field| field.format(&mut Placer { dom, layout, fonts }, owner)) {
            scrollbar::scroll_to(dom, layout, owner, offset);
            repaint_text(dom, owner);
        }
        scrollbar::keep_offset_in_bounds(dom, layout, owner);
        let placer = &mut Placer { dom, layout, fonts };
        match placer.layout.geometry(owner).copied() {
            None => dom.parts(owner).iter().for_each(|&part| placer.hide(part)),
            Some(geometry) => self.place_parts(placer, owner, &geometry),
        }
        if let Some(selectbox) = dom.part(owner, Atom::SELECTBOX).filter(|_| self.open_select() == Some(owner)) {
            scrollbar::keep_offset_in_bounds(dom, layout, selectbox);
        }
    }

    fn place_parts(&self, placer: &mut Placer, owner: NodeId, geometry: &Geometry) {
        match self.kinds.get(owner) {
            Some(Control::Input(Atom::RANGE)) => range::place(placer, owner, geometry),
            Some(Control::Select) => select::place(placer, owner, geometry, self.open),
            Some(Control::Progress) => progress::place(placer, owner, geometry),
            Some(_) => self.field(owner).into_iter().for_each(|field| field.place(placer, owner, geometry)),
            None => scrollbar::place(placer, owner, geometry),
        }
    }

    /// Lets go of the state of removed elements, unless they were only moved.
    pub(crate) fn forget(&mut self, dom: &Dom, removed: &[NodeId]) {
        if !(self.fields.is_empty() && self.captions.is_empty()) {
            for id in removed.iter().filter(|&&id| !dom.get(id).is_some_and(Node::is_connected)) {
                self.fields.remove(id);
                self.captions.remove(id);
            }
        }
    }
}

fn repaint_text(dom: &mut Dom, field: NodeId) {
    dom.part(field, Atom::FIELDTEXT).inspect(|&text| dom.damage(text, Damage::PAINT));
}
