//! Computes an expression's value, and notes each path that it reads.
//!
//! RmlUi has two degrees of failure, and so has this. An expression that names an unknown variable or transform has
//! no value, and its view does nothing. A missing member or item, or a transform that refuses, is an empty value.

use footlight_project::{Atom, Diagnostics, Location};
use serde_json::Value;
use smallvec::SmallVec;

use super::{Address, Expression, Link, Operator, Step, Term, Transforms};
use crate::Models;
use crate::operand::Operand;
use crate::path::{Found, Key, Path, address};
use crate::scope::{Scope, Target};

/// What `ev.name` gives.
pub(crate) type EventParameters<'a> = &'a dyn Fn(&str) -> Option<Value>;

pub(crate) struct Evaluator<'a> {
    pub models: &'a Models,
    pub transforms: &'a Transforms,
    pub scope: &'a Scope,
    pub event: EventParameters<'a>,
    pub diagnostics: &'a mut Diagnostics,
    /// Where the expression was written.
    pub location: Location,
    /// Every path whose value could change the result.
    pub reads: SmallVec<[Path; 1]>,
}

impl<'a> Evaluator<'a> {
    pub fn evaluate(&mut self, expression: &Expression) -> Option<Operand> {
        expression.variables.iter().try_for_each(|&name| self.require(name))?;
        self.term(&expression.term)
    }

    /// Where an address leads, if its variable exists.
    pub fn locate(&mut self, address: &Address) -> Option<Target> {
        self.require(address.variable)?;
        self.target(address)
    }

    /// Where an address leads, or will once its variable exists.
    pub fn target(&mut self, address: &Address) -> Option<Target> {
        let mut path = match self.scope.resolve(address.variable, self.models) {
            Target::Path(path) => path,
            index if address.steps.is_empty() => return Some(index),
            Target::Index(_) => return self.fail("missing-value", format!("`{}` is an index", address.variable)),
        };
        for step in &address.steps {
            path.push(match step {
                Step::Member(name) => Key::Member(*name),
                Step::Index(index) => Key::Index(self.index(index)?),
            });
        }
        Some(Target::Path(path))
    }

    fn index(&mut self, term: &Term) -> Option<u32> {
        let value = self.term(term)?;
        let index = match &value {
            Operand::Text(text) => text.parse().ok(),
            _ => Some(value.to_number()).filter(|&number| number > -1.0).map(|number| number as u32),
        };
        index.or_else(|| self.fail("missing-value", format!("`{:.40}` is not an index", value.into_text())))
    }

    pub fn value(&mut self, target: Target) -> Operand {
        match target {
            Target::Index(index) => Operand::Number(index as f64),
            Target::Path(path) => self.read(path).map(Operand::from).unwrap_or_default(),
        }
    }

    pub fn read(&mut self, path: Path) -> Option<Found<'a>> {
        let found = self.models.find(&path);
        if found.is_none() {
            let what = if path.last() == Some(&Key::Length) { "array" } else { "value" };
            self.warn("missing-value", format!("the model `{}` has no {what} `{}`", self.scope.model, address(&path)));
        }
        self.reads.push(path);
        found
    }

    /// Fails unless the variable exists that `name` is, or is an alias into.
    fn require(&mut self, name: Atom) -> Option<()> {
        let Target::Path(mut variable) = self.scope.resolve(name, self.models) else { return Some(()) };
        variable.truncate(2);
        if self.models.find(&variable).is_some() {
            return Some(());
        }
        let model = self.scope.model;
        if self.models.find(&[Key::Member(model)]).is_some() {
            self.warn("missing-variable", format!("the model `{model}` has no variable `{}`", address(&variable)));
        } else {
            let message = format!("there is no model `{model}`, so its markup shows as it was written");
            self.diagnostics.warning("missing-model", self.scope.origin, message);
        }
        self.reads.push(variable);
        None
    }

    fn term(&mut self, term: &Term) -> Option<Operand> {
        Some(match term {
            Term::Literal(literal) => literal.clone(),
            Term::Address(address) => self.target(address).map(|target| self.value(target))?,
            Term::EventParameter(name) => self.event_parameter(*name),
            Term::Not(term) => Operand::Bool(!self.term(term)?.to_bool()),
            Term::Transform(name, arguments) => self.transform(*name, None, arguments)?,
            Term::Chain(first, links) => {
                let first = self.term(first)?;
                links.iter().try_fold(first, |so_far, link| self.link(so_far, link))?
            }
        })
    }

    fn link(&mut self, left: Operand, link: &Link) -> Option<Operand> {
        match link {
            Link::Operator(Operator::And, _) if !left.to_bool() => Some(Operand::Bool(false)),
            Link::Operator(Operator::Or, _) if left.to_bool() => Some(Operand::Bool(true)),
            Link::Operator(operator, right) => Some(operate(left, *operator, self.term(right)?)),
            Link::Pipe(name, arguments) => self.transform(*name, Some(left), arguments),
            Link::Choice(this, that) => self.term(if left.to_bool() { this } else { that }),
        }
    }

    fn transform(&mut self, name: Atom, piped: Option<Operand>, terms: &[Term]) -> Option<Operand> {
        let mut arguments: SmallVec<[Operand; 3]> = piped.into_iter().collect();
        for term in terms {
            arguments.push(self.term(term)?);
        }
        match self.transforms.call(name, &arguments) {
            None => self.fail("missing-transform", format!("there is no transform `{name}`")),
            Some(result) => Some(result.unwrap_or_else(|cause| {
                self.warn("transform-failed", format!("the transform `{name}` failed: {cause}"));
                Operand::Nothing
            })),
        }
    }

    fn event_parameter(&mut self, name: Atom) -> Operand {
        let parameter = (self.event)(name.as_str());
        if parameter.is_none() {
            self.warn("missing-value", format!("there is no `ev.{name}` here"));
        }
        parameter.as_ref().map(Operand::from).unwrap_or_default()
    }

    pub fn warn(&mut self, code: &'static str, message: String) {
        self.diagnostics.warning(code, self.location, message);
    }

    pub fn fail<T>(&mut self, code: &'static str, message: String) -> Option<T> {
        self.warn(code, message);
        None
    }
}

/// `+`, `==` and `!=` work on texts if either side is one. All else works on numbers.
fn operate(left: Operand, operator: Operator, right: Operand) -> Operand {
    use Operand::{Bool, Number, Text};
    let on_texts = left.is_text() || right.is_text();
    match operator {
        Operator::Add if on_texts => Text(left.into_text() + &right.into_text()),
        Operator::Equal if on_texts => Bool(left.into_text() == right.into_text()),
        Operator::NotEqual if on_texts => Bool(left.into_text() != right.into_text()),
        Operator::Add => Number(left.to_number() + right.to_number()),
        Operator::Subtract => Number(left.to_number() - right.to_number()),
        Operator::Multiply => Number(left.to_number() * right.to_number()),
        Operator::Divide => Number(left.to_number() / right.to_number()),
        Operator::Equal => Bool(left.to_number() == right.to_number()),
        Operator::NotEqual => Bool(left.to_number() != right.to_number()),
        Operator::Less => Bool(left.to_number() < right.to_number()),
        Operator::LessOrEqual => Bool(left.to_number() <= right.to_number()),
        Operator::Greater => Bool(left.to_number() > right.to_number()),
        Operator::GreaterOrEqual => Bool(left.to_number() >= right.to_number()),
        Operator::And => Bool(left.to_bool() && right.to_bool()),
        Operator::Or => Bool(left.to_bool() || right.to_bool()),
    }
}
