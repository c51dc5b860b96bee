//! The language of `data-` attributes and `{{ }}`: parsed once into a tree, and evaluated against a scope.
//!
//! A run of operators is a flat chain, so a tree is only as deep as its brackets and conditionals nest.

mod evaluate;
mod parse;
mod transform;

use footlight_project::Atom;

pub(crate) use evaluate::{Evaluator, EventParameters};
pub(crate) use parse::{Parser, SyntaxError};
pub use transform::Transforms;

use crate::operand::Operand;

/// How deep brackets, arguments, conditionals and `!` can nest in an expression.
pub const MAX_EXPRESSION_DEPTH: usize = 64;

/// A whole expression.
pub(crate) struct Expression {
    pub term: Term,
    /// The names that its addresses start with, each once.
    pub variables: Vec<Atom>,
}

pub(crate) enum Term {
    Literal(Operand),
    Address(Address),
    /// `ev.name`.
    EventParameter(Atom),
    Not(Box<Term>),
    Transform(Atom, Vec<Term>),
    /// Each link works on the result so far.
    Chain(Box<Term>, Vec<Link>),
}

pub(crate) enum Link {
    Operator(Operator, Term),
    /// `| name(arguments)`.
    Pipe(Atom, Vec<Term>),
    /// `? this : that`.
    Choice(Term, Term),
}

#[derive(Clone, Copy)]
pub(crate) enum Operator {
    Multiply,
    Divide,
    Add,
    Subtract,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

/// A variable and the way into it: `bag[i + 1].name`.
pub(crate) struct Address {
    pub variable: Atom,
    pub steps: Vec<Step>,
}

pub(crate) enum Step {
    Member(Atom),
    Index(Term),
}

/// One of the statements of a `data-event-` attribute.
pub(crate) enum Statement {
    Assign(Address, Expression),
    Call(Atom, Vec<Expression>),
}

impl Address {
    /// Whether it leads to the same place whatever the data.
    pub fn is_fixed(&self) -> bool {
        self.steps.iter().all(|step| matches!(step, Step::Member(_) | Step::Index(Term::Literal(_))))
    }
}
