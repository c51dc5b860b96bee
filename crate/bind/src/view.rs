//! Brings stale views up to date: evaluates each, and changes the tree where the result differs.
//!
//! Views run in the order in which they were made. A loop is older than its rows, so a row whose item has gone is
//! dropped before it could read that item.

use std::rc::Rc;

use compact_str::CompactString;
use footlight_dom::{Dom, DomError, NodeId, VALUE_MARKS};
use footlight_project::{Atom, Diagnostics};
use smallvec::{SmallVec, smallvec};

use crate::Bindings;
use crate::attach::Bound;
use crate::controller::is_checkbox;
use crate::expression::Evaluator;
use crate::operand::Operand;
use crate::path::{Found, Key, Path};
use crate::plan::{Aspect, Directive, Loop, Piece, Text};
use crate::scope::{Scope, Target};

/// The most rows that one `data-for` makes.
pub const MAX_ROWS: usize = 50_000;
/// How deep the markup of one `data-rml` can hold another.
pub const MAX_RML_DEPTH: usize = 8;

/// Rises with each new view, and is never used again.
pub(crate) type ViewId = u64;

pub(crate) struct View {
    node: NodeId,
    pub reads: SmallVec<[Path; 1]>,
    /// What a `data-for` has made.
    rows: Vec<NodeId>,
    /// What a `data-rml` has set.
    markup: CompactString,
}

impl View {
    pub fn new(node: NodeId) -> Self {
        Self { node, reads: SmallVec::new(), rows: Vec::new(), markup: CompactString::default() }
    }
}

/// A view's result, to be put into the tree.
enum Outcome<'a> {
    Set(Aspect, Operand),
    Checked(Operand),
    Text(CompactString),
    /// A text with tokens.
    Source(CompactString),
    /// For the array at this path.
    Rows(&'a Loop, Path, usize),
}

impl Bindings {
    /// Evaluates the views that are new or have read something that changed, and returns how many those were.
    pub fn update(&mut self, dom: &mut Dom, diagnostics: &mut Diagnostics) -> usize {
        self.touched_controls.clear();
        let mut evaluated = 0;
        while let Some(id) = self.models.stale.pop_first() {
            // Out of the table meanwhile, since it may make other views.
            let Some(mut view) = self.views.remove(&id) else { continue };
            let node = view.node;
            if let Some(bound) = self.bound.get(&node).filter(|_| dom.get(node).is_some()).cloned() {
                self.refresh(dom, id, &mut view, &bound, diagnostics);
                evaluated += 1;
            }
            self.views.insert(id, view);
        }
        evaluated
    }

    /// Makes every `data-style-` set its value again, as it must once RCSS is read in another way.
    pub fn repeat_styles(&mut self) {
        for bound in self.bound.values() {
            let is_style = |(_, view): &(ViewId, &Directive)| matches!(view, Directive::Set(Aspect::Style(_), _));
            self.models.stale.extend(bound.views.clone().zip(&bound.plan.views).filter(is_style).map(|(id, _)| id));
        }
    }

    fn refresh(&mut self, dom: &mut Dom, id: ViewId, view: &mut View, bound: &Bound, diagnostics: &mut Diagnostics) {
        let Some(directive) = bound.plan.views.get((id - bound.views.start) as usize) else { return };
        let mut evaluator = self.evaluator(&bound.scope, bound.plan.location, diagnostics);
        let outcome = evaluate(directive, &mut evaluator);
        let reads = evaluator.reads;
        if reads != view.reads {
            self.models.watch(id, &view.reads, &reads);
            view.reads = reads;
        }

        let applied = match outcome {
            None => return,
            Some(Outcome::Set(aspect, value)) => self.set(dom, view, bound, aspect, value, diagnostics),
            Some(Outcome::Checked(value)) => set_checked(dom, view.node, value, diagnostics),
            Some(Outcome::Text(text)) => dom.set_run(view.node, &text),
            Some(Outcome::Source(source)) => dom.set_run_source(view.node, &source),
            Some(Outcome::Rows(rows, array, count)) => {
                self.drop_rows(dom, view, count);
                self.add_rows(dom, view, &bound.scope, (rows, array, count), diagnostics)
            }
        };
        if let Err(cause) = applied {
            diagnostics.warning("binding-refused", bound.plan.location, format!("a binding has no effect: {cause}"));
        }
        let attribute = directive.attribute();
        // These overwrite what the element's later views have set, or are what those compare with.
        if matches!(attribute, Some(Atom::CLASS | Atom::STYLE | Atom::VALUE)) {
            self.models.stale.extend(id + 1..bound.views.end);
        }
        if attribute.is_some() || matches!(directive, Directive::For(_)) {
            self.touched_controls.extend(control_around(dom, view.node));
        }
    }

    fn set(
        &mut self,
        dom: &mut Dom,
        view: &mut View,
        bound: &Bound,
        aspect: Aspect,
        value: Operand,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), DomError> {
        let node = view.node;
        match aspect {
            Aspect::Attribute(name) => dom.set_attribute(node, name, &value.into_text(), diagnostics),
            Aspect::AttributeIf(name) => toggle_attribute(dom, node, name, value.to_bool(), diagnostics),
            Aspect::Class(class) => dom.set_class(node, class, value.to_bool()),
            Aspect::Style(property) => dom.set_property(node, property.as_str(), &value.into_text()),
            Aspect::If => show_unless_declared(dom, node, ("display", "none"), value.to_bool()),
            Aspect::Visible => show_unless_declared(dom, node, ("visibility", "hidden"), value.to_bool()),
            Aspect::Rml if bound.scope.rml_depth == MAX_RML_DEPTH => {
                let message = format!("`data-rml` nests more than {MAX_RML_DEPTH} deep; does its markup use itself?");
                diagnostics.error("too-large", bound.plan.location, message);
                Ok(())
            }
            Aspect::Rml => {
                let markup = value.into_text();
                if markup != view.markup {
                    dom.children(node).iter().for_each(|&child| self.release_tree(dom, child));
                    dom.set_inner_rml(node, &markup, diagnostics)?;
                    self.bind_children(dom, node, Some(bound.scope.within_rml()), diagnostics);
                    view.markup = markup;
                }
                Ok(())
            }
        }
    }

    fn drop_rows(&mut self, dom: &mut Dom, view: &mut View, count: usize) {
        for row in view.rows.drain(count.min(view.rows.len())..).rev() {
            self.release_tree(dom, row);
            // The host may have removed it already.
            dom.remove(row).ok();
        }
    }

    fn add_rows(
        &mut self,
        dom: &mut Dom,
        view: &mut View,
        scope: &Rc<Scope>,
        (rows, array, count): (&Loop, Path, usize),
        diagnostics: &mut Diagnostics,
    ) -> Result<(), DomError> {
        for index in view.rows.len()..count {
            let row = dom.insert_fragment(&rows.pattern, view.node)?;
            view.rows.push(row);
            let item = Target::Path(array.iter().copied().chain([Key::Index(index as u32)]).collect());
            let scope = scope.with_aliases(smallvec![(rows.item, item), (rows.index, Target::Index(index))]);
            if rows.row.is_bare() {
                // Markup that is put into the row later must find its scope.
                self.add_views(row, &rows.row, &scope);
            }
            self.attach(dom, row, &rows.row, Some(scope), diagnostics);
        }
        Ok(())
    }
}

/// The control that an element is, or is an option of, whether or not that has moved into the control's list.
fn control_around(dom: &Dom, element: NodeId) -> Option<NodeId> {
    let is_control = |&id: &NodeId| dom.get(id).is_some_and(|node| matches!(node.tag(), Atom::INPUT | Atom::SELECT));
    dom.self_and_ancestors(element).take(3).find(is_control)
}

/// Gives nothing if the view is to leave its node as it is.
fn evaluate<'a>(directive: &'a Directive, evaluator: &mut Evaluator) -> Option<Outcome<'a>> {
    let mut value_at = |address| evaluator.locate(address).map(|target| evaluator.value(target));
    Some(match directive {
        Directive::Value(address) => Outcome::Set(Aspect::Attribute(Atom::VALUE), value_at(address)?),
        Directive::Checked(address) => Outcome::Checked(value_at(address)?),
        Directive::Set(aspect, expression) => Outcome::Set(*aspect, evaluator.evaluate(expression)?),
        Directive::Text(text) if text.has_tokens => Outcome::Source(fill_in(text, evaluator)),
        Directive::Text(text) => Outcome::Text(fill_in(text, evaluator)),
        Directive::For(rows) => {
            let Target::Path(array) = evaluator.target(&rows.array)? else {
                return evaluator.fail("missing-value", "`data-for` needs an array, not an index".into());
            };
            // Without its variable the markup shows as it was written: once.
            let count = if evaluator.locate(&rows.array).is_some() { count_rows(&array, evaluator) } else { 1 };
            Outcome::Rows(rows, array, count)
        }
    })
}

fn count_rows(array: &Path, evaluator: &mut Evaluator) -> usize {
    let Some(Found::Length(length)) = evaluator.read(array.iter().copied().chain([Key::Length]).collect()) else {
        return 0;
    };
    if length > MAX_ROWS {
        let message = format!("`data-for` shows only the first {MAX_ROWS} items");
        evaluator.diagnostics.error("too-large", evaluator.location, message);
    }
    length.min(MAX_ROWS)
}

/// As in RmlUi, an expression that fails is left out, and if all fail the text stays as it was written.
fn fill_in(text: &Text, evaluator: &mut Evaluator) -> CompactString {
    let (mut filled, mut has_value) = (CompactString::default(), false);
    for piece in &text.pieces {
        match piece {
            Piece::Literal(range) => filled.push_str(&text.source[range.clone()]),
            Piece::Expression(expression, location) => {
                evaluator.location = *location;
                if let Some(value) = evaluator.evaluate(expression) {
                    let (value, [open, close]) = (value.into_text(), VALUE_MARKS);
                    if text.has_tokens {
                        filled.push(open);
                        filled.extend(value.split(VALUE_MARKS));
                        filled.push(close);
                    } else {
                        filled.push_str(&value);
                    }
                    has_value = true;
                }
            }
        }
    }
    if has_value { filled } else { text.source.as_str().into() }
}

/// RmlUi takes any inline value of the property to mean hidden: it is removed to show, and kept to hide.
fn show_unless_declared(dom: &mut Dom, node: NodeId, hidden: (&str, &str), shown: bool) -> Result<(), DomError> {
    let (property, value) = hidden;
    match (shown, dom.inline_property(node, property)) {
        (true, Some(_)) => dom.remove_property(node, property),
        (false, None) => dom.set_property(node, property, value),
        _ => Ok(()),
    }
}

/// A checkbox follows a boolean. Anything else checks the control whose `value` it is.
fn set_checked(dom: &mut Dom, id: NodeId, value: Operand, diagnostics: &mut Diagnostics) -> Result<(), DomError> {
    let node = dom.node(id)?;
    let checked = match value {
        Operand::Bool(checked) if is_checkbox(node) => checked,
        _ => node.attribute(Atom::VALUE).as_deref() == Some(&value.into_text()),
    };
    toggle_attribute(dom, id, Atom::CHECKED, checked, diagnostics)
}

fn toggle_attribute(
    dom: &mut Dom,
    node: NodeId,
    name: Atom,
    present: bool,
    diagnostics: &mut Diagnostics,
) -> Result<(), DomError> {
    match (present, dom.node(node)?.attribute(name).is_some()) {
        (true, false) => dom.set_attribute(node, name, "", diagnostics),
        (false, true) => dom.remove_attribute(node, name),
        _ => Ok(()),
    }
}
