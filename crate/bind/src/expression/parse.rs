//! Reads expressions, addresses and statements by recursive descent.
//!
//! As in RmlUi, `&&`, `||`, `|` and `?:` share the lowest precedence and are applied from left to right, and `-`
//! can start a number but negates nothing else.

use footlight_project::Atom;

use super::{Address, Expression, Link, MAX_EXPRESSION_DEPTH, Operator, Statement, Step, Term};
use crate::operand::Operand;

/// Why a text is not what it should be.
pub(crate) type SyntaxError = String;

type Result<T> = std::result::Result<T, SyntaxError>;

/// The operators above the lowest precedence, loosest first. A longer token comes before its prefix.
const LEVELS: [&[(&str, Operator)]; 3] = [
    &[
        ("==", Operator::Equal),
        ("!=", Operator::NotEqual),
        ("<=", Operator::LessOrEqual),
        (">=", Operator::GreaterOrEqual),
        ("<", Operator::Less),
        (">", Operator::Greater),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
];

pub(crate) struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    variables: Vec<Atom>,
}

impl<'a> Parser<'a> {
    /// Reads all of `text` by one rule.
    pub fn whole<T>(text: &'a str, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut parser = Self { rest: text, depth: 0, variables: Vec::new() };
        let parsed = rule(&mut parser)?;
        if parser.is_at_end() { Ok(parsed) } else { Err(parser.expected("the end")) }
    }

    pub fn expression(&mut self) -> Result<Expression> {
        self.variables.clear();
        let term = self.term()?;
        self.variables.sort_unstable();
        self.variables.dedup();
        Ok(Expression { term, variables: std::mem::take(&mut self.variables) })
    }

    pub fn address(&mut self) -> Result<Address> {
        let variable = self.name("a variable")?;
        self.steps(variable)
    }

    /// An address whose indices are all literal.
    pub fn fixed_address(&mut self) -> Result<Address> {
        Some(self.address()?).filter(Address::is_fixed).ok_or_else(|| "an index here must be a plain number".into())
    }

    /// Assignments and calls, with `;` between them.
    pub fn statements(&mut self) -> Result<Vec<Statement>> {
        let mut statements = Vec::new();
        while !self.is_at_end() {
            let name = self.name("a variable or a callback")?;
            statements.push(if self.is_at_end() || self.rest.starts_with([';', '(']) {
                Statement::Call(name, self.arguments(Self::expression)?)
            } else {
                let address = self.steps(name)?;
                self.expect("=")?;
                Statement::Assign(address, self.expression()?)
            });
            if !self.accept(";") {
                break;
            }
        }
        Ok(statements)
    }

    fn term(&mut self) -> Result<Term> {
        self.nested(|parser| {
            let first = parser.operation(0)?;
            let mut links = Vec::new();
            while let Some(link) = parser.loosest_link()? {
                links.push(link);
            }
            Ok(chain(first, links))
        })
    }

    fn loosest_link(&mut self) -> Result<Option<Link>> {
        Ok(Some(if self.accept("&&") {
            Link::Operator(Operator::And, self.operation(0)?)
        } else if self.accept("||") {
            Link::Operator(Operator::Or, self.operation(0)?)
        } else if self.accept("|") {
            Link::Pipe(self.name("a transform's name")?, self.arguments(Self::term)?)
        } else if self.accept("?") {
            let chosen = self.term()?;
            self.expect(":")?;
            Link::Choice(chosen, self.term()?)
        } else {
            return Ok(None);
        }))
    }

    fn operation(&mut self, level: usize) -> Result<Term> {
        let Some(operators) = LEVELS.get(level) else { return self.factor() };
        let first = self.operation(level + 1)?;
        let mut links = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| self.accept(token)) {
            links.push(Link::Operator(operator, self.operation(level + 1)?));
        }
        Ok(chain(first, links))
    }

    fn factor(&mut self) -> Result<Term> {
        if self.accept("(") {
            let term = self.term()?;
            self.expect(")").map(|()| term)
        } else if self.accept("!") {
            Ok(Term::Not(Box::new(self.nested(Self::factor)?)))
        } else if self.accept("'") {
            self.string()
        } else if self.rest.starts_with(|first: char| first == '-' || first.is_ascii_digit()) {
            self.number()
        } else {
            self.named()
        }
    }

    fn named(&mut self) -> Result<Term> {
        let name = self.name("a value")?;
        Ok(match name.as_str() {
            keyword @ ("true" | "false") => Term::Literal(Operand::Bool(keyword == "true")),
            "ev" if self.accept(".") => Term::EventParameter(self.name("an event's parameter")?),
            _ if self.rest.trim_ascii_start().starts_with('(') => Term::Transform(name, self.arguments(Self::term)?),
            _ => {
                self.variables.push(name);
                Term::Address(self.steps(name)?)
            }
        })
    }

    /// What follows an opening quote. A backslash escapes only a quote or a backslash.
    fn string(&mut self) -> Result<Term> {
        let mut text = String::new();
        loop {
            let end = self.rest.find(['\'', '\\']).ok_or("a string has no closing `'`")?;
            text.push_str(self.take(end));
            if self.take(1) == "'" {
                return Ok(Term::Literal(Operand::Text(text.into())));
            }
            text.push_str(if self.rest.starts_with(['\'', '\\']) { self.take(1) } else { "\\" });
        }
    }

    fn number(&mut self) -> Result<Term> {
        let length = 1 + self.rest.bytes().skip(1).take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
        let number = self.rest[..length].parse().map_err(|_| self.expected("a number"))?;
        self.take(length);
        Ok(Term::Literal(Operand::Number(number)))
    }

    fn steps(&mut self, variable: Atom) -> Result<Address> {
        let mut steps = Vec::new();
        loop {
            steps.push(if self.accept(".") {
                Step::Member(self.word("a member's name")?)
            } else if self.accept("[") {
                let index = self.term()?;
                self.expect("]").map(|()| Step::Index(index))?
            } else {
                return Ok(Address { variable, steps });
            });
        }
    }

    /// A list in brackets, which may be left out if it is empty.
    fn arguments<T>(&mut self, argument: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut arguments = Vec::new();
        if self.accept("(") && !self.accept(")") {
            arguments.push(argument(self)?);
            while self.accept(",") {
                arguments.push(argument(self)?);
            }
            self.expect(")")?;
        }
        Ok(arguments)
    }

    pub fn name(&mut self, what: &str) -> Result<Atom> {
        if self.is_at_end() || !self.rest.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Err(self.expected(what));
        }
        self.word(what)
    }

    fn word(&mut self, what: &str) -> Result<Atom> {
        match self.rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count() {
            0 => Err(self.expected(what)),
            length => Ok(Atom::new(self.take(length))),
        }
    }

    fn nested(&mut self, rule: fn(&mut Self) -> Result<Term>) -> Result<Term> {
        if self.depth == MAX_EXPRESSION_DEPTH {
            return Err(format!("it nests more than {MAX_EXPRESSION_DEPTH} deep"));
        }
        self.depth += 1;
        let term = rule(self);
        self.depth -= 1;
        term
    }

    /// Every caller stops before or after an ASCII byte, and so between characters.
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// Skips white space first.
    fn is_at_end(&mut self) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.is_empty()
    }

    fn accept(&mut self, token: &str) -> bool {
        let found = !self.is_at_end() && self.rest.starts_with(token);
        if found {
            self.take(token.len());
        }
        found
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.accept(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> SyntaxError {
        match self.rest {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at `{rest:.20}`"),
        }
    }
}

fn chain(first: Term, links: Vec<Link>) -> Term {
    if links.is_empty() { first } else { Term::Chain(Box::new(first), links) }
}
