//! What events do to models: `data-event-` statements, and the way back of `data-value` and `data-checked`.
//!
//! An event is answered by a list of actions, of one statement each. The host's callback can run between two of
//! them with nothing borrowed, and the next statement sees what it did.

use std::cell::Cell;
use std::rc::Rc;

use footlight_dom::{Dom, Node, NodeId};
use footlight_project::{Atom, Diagnostics, Location};
use serde_json::Value;

use crate::Bindings;
use crate::attach::Bound;
use crate::expression::{Address, Evaluator, EventParameters, Statement};
use crate::operand::Operand;
use crate::path::{Found, Key, Path, address};
use crate::plan::Directive;
use crate::scope::Target;

/// A value that a document has changed in a model.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The model's name.
    pub model: Atom,
    /// Where in the model, as an address such as `bag[2].name`, whatever aliases the markup used.
    pub path: String,
    /// The new value.
    pub value: Value,
}

/// An event callback that a statement asks for.
pub struct Call {
    /// The model's name.
    pub model: Atom,
    /// The callback's name.
    pub name: Atom,
    /// The values of its arguments.
    pub arguments: Vec<Value>,
    /// Where the statement was written.
    pub location: Location,
}

/// One thing that an element's bindings do for an event.
pub struct Action {
    node: NodeId,
    step: Step,
    /// Shared by the statements of one attribute, since those after a failed one are skipped.
    failed: Rc<Cell<bool>>,
}

enum Step {
    /// Stores a control's state for the two-way view with this index.
    Store(usize),
    /// The index of a `data-event-`, and of one of its statements.
    Statement(usize, usize),
}

impl Action {
    /// Keeps the later statements of the same attribute from running.
    pub fn fail(&self) {
        self.failed.set(true);
    }
}

/// A value that is to go into a model.
type Assignment = (Path, Value);

impl Bindings {
    /// Whether no element has anything bound.
    pub fn is_empty(&self) -> bool {
        self.bound.is_empty()
    }

    /// What an event of this type does at an element. Two-way bindings come first, so statements see the new value.
    pub fn actions(&self, node: NodeId, kind: Atom) -> Vec<Action> {
        let Some(Bound { plan, .. }) = self.bound.get(&node) else { return Vec::new() };
        let mut actions = Vec::new();
        for (index, view) in plan.views.iter().enumerate() {
            if kind == Atom::CHANGE && matches!(view, Directive::Value(_) | Directive::Checked(_)) {
                actions.push(Action { node, step: Step::Store(index), failed: Rc::default() });
            }
        }
        for (index, (_, statements)) in plan.events.iter().enumerate().filter(|(_, (own, _))| *own == kind) {
            let failed = Rc::<Cell<bool>>::default();
            let action = |statement| Action { node, step: Step::Statement(index, statement), failed: failed.clone() };
            actions.extend((0..statements.len()).map(action));
        }
        actions
    }

    /// Does an action, or returns the callback that the caller is to make for it. `event` gives `ev.name`.
    pub fn perform(
        &mut self,
        dom: &Dom,
        action: &Action,
        event: EventParameters,
        diagnostics: &mut Diagnostics,
    ) -> Option<Call> {
        let Bound { plan, scope, .. } = self.bound.get(&action.node).filter(|_| !action.failed.get())?;
        let mut evaluator = Evaluator { event, ..self.evaluator(scope, plan.location, diagnostics) };
        let (address, value) = match action.step {
            Step::Store(view) => {
                let (address, parameter) = match plan.views.get(view)? {
                    Directive::Checked(address) if is_checkbox(dom.get(action.node)?) => (address, "checked"),
                    Directive::Checked(address) | Directive::Value(address) => (address, "value"),
                    _ => return None,
                };
                (address, event(parameter).as_ref().map(Operand::from))
            }
            Step::Statement(attribute, statement) => match plan.events.get(attribute)?.1.get(statement)? {
                Statement::Assign(address, expression) => (address, evaluator.evaluate(expression)),
                Statement::Call(name, arguments) => {
                    let values = arguments.iter().map(|each| evaluator.evaluate(each).map(Operand::into_value));
                    let arguments: Option<_> = values.collect();
                    action.failed.set(arguments.is_none());
                    return Some(Call {
                        model: scope.model,
                        name: *name,
                        arguments: arguments?,
                        location: plan.location,
                    });
                }
            },
        };
        match value.and_then(|value| prepare(&mut evaluator, address, value)) {
            Some(assignment) => self.assign(assignment),
            None => action.fail(),
        }
        None
    }

    /// Lets the controls that the latest update touched correct their variables, as a slider does with a number
    /// past its end. `shown` gives the value that such a control has settled on.
    pub fn accept_corrections(&mut self, shown: impl Fn(NodeId) -> Option<Value>, diagnostics: &mut Diagnostics) {
        while let Some(node) = self.touched_controls.pop() {
            let Some((Bound { plan, scope, .. }, shown)) = self.bound.get(&node).zip(shown(node)) else { continue };
            let Some(address) = plan.views.iter().find_map(Directive::value_address) else { continue };
            let mut evaluator = self.evaluator(scope, plan.location, diagnostics);
            let given = evaluator.locate(address).map(|target| evaluator.value(target)).unwrap_or_default();
            let shown = Operand::from(&shown);
            // A control holds only the decimals that it was given.
            if given.into_text() != shown.clone().into_text()
                && let Some(assignment) = prepare(&mut evaluator, address, shown)
            {
                self.assign(assignment);
            }
        }
    }

    /// What documents have changed in models since the last call, oldest first.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    fn assign(&mut self, (path, value): Assignment) {
        let Some(&Key::Member(model)) = path.first() else { return };
        let old = self.models.find(&path).map(Operand::from);
        let path = address(&path);
        if old != Some(Operand::from(&value)) && self.models.set(model.as_str(), &path, value.clone()).is_ok() {
            self.changes.push(Change { model, path, value });
        }
    }
}

/// Finds the variable, and converts the value to its type.
fn prepare(evaluator: &mut Evaluator, to: &Address, value: Operand) -> Option<Assignment> {
    let Target::Path(path) = evaluator.locate(to)? else {
        return evaluator.fail("invalid-assignment", "a loop's index can't be assigned to".into());
    };
    let converted = match evaluator.read(path.clone())? {
        Found::Value(variable) => value.converted_like(variable),
        Found::Length(_) => Err("it is an array's size"),
    };
    match converted {
        Ok(value) => Some((path, value)),
        Err(cause) => evaluator.fail("invalid-assignment", format!("can't assign to `{}`: {cause}", address(&path))),
    }
}

pub(crate) fn is_checkbox(node: &Node) -> bool {
    node.attribute(Atom::TYPE).is_some_and(|kind| kind.eq_ignore_ascii_case("checkbox"))
}
