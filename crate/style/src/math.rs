//! `calc()`, `min()`, `max()` and `clamp()`.
//!
//! Types are checked on reading, and what needs no element is worked out then. So an expression that is kept holds
//! lengths or percentages, and is only ever multiplied or divided by a plain number.

use std::f32::consts::{E, PI};
use std::fmt;
use std::hash::{Hash, Hasher};

use cssparser::{ParseError, Parser, Token};

use crate::{Length, Unit, Units, Value};

/// The most numbers and parentheses in one expression. Reading and evaluating recurse, at most once for each.
const MAX_TERMS: usize = 128;

/// An expression whose value depends on an element's units, or on what percentages are of.
#[derive(Clone, Debug, PartialEq)]
pub struct Math(Term);

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Number(f32, Unit),
    Scaled(Box<Term>, f32),
    Pair(Operator, Box<[Term; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Operator {
    Add,
    Min,
    Max,
}

/// Whether a function of this name is an expression.
pub(crate) fn is_math(name: &str) -> bool {
    ["calc", "min", "max", "clamp"].iter().any(|math| math.eq_ignore_ascii_case(name))
}

/// As in CSS, what is no number is zero, and infinity is the largest number.
fn finite(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-Units::LIMIT, Units::LIMIT) }
}

impl Math {
    /// Reads one call. `None` if it is malformed, too long, or mixes types.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        Reader { terms: 0 }.operand(&mut Parser::new(text)).map(Self)
    }

    /// The number that it comes to, if that needs no element. A negative length stays an expression, which a
    /// property without negative values takes as zero.
    pub(crate) fn constant(&self) -> Option<(f32, Unit)> {
        let Term::Number(number, unit) = self.0 else { return None };
        (number >= 0.0 || !unit.is_length()).then_some((finite(number), unit))
    }

    /// Whether the unit of any of its numbers passes `test`.
    pub(crate) fn has_unit(&self, test: fn(Unit) -> bool) -> bool {
        self.0.has_unit(test)
    }

    /// Its value in pixels or radians, with percentages taken of `base`.
    pub(crate) fn evaluate(&self, units: &Units, base: f32) -> f32 {
        finite(self.0.evaluate(units, base))
    }

    /// The same with every length in pixels.
    pub(crate) fn in_pixels(&self, units: &Units) -> Self {
        Self(self.0.in_pixels(units))
    }

    /// The greater of it and zero.
    pub(crate) fn at_least_zero(&self) -> Self {
        Self(Term::Pair(Operator::Max, Box::new([self.0.clone(), Term::Number(0.0, Unit::Px)])))
    }

    /// As pixels plus a percentage, unless a percentage is compared with something.
    pub(crate) fn linear(&self, units: &Units) -> Option<Length> {
        let (px, percent) = self.0.linear(units)?;
        let (px, percent) = (finite(px), finite(percent));
        Some(if self.has_unit(|unit| unit == Unit::Percent) { Length::Sum { px, percent } } else { Length::Px(px) })
    }

    /// The length at progress `t` between two, of which one is not linear.
    pub(crate) fn blend(from: &Value, to: &Value, t: f32) -> Option<Self> {
        let term = |value: &Value| match *value {
            Value::Number(number, unit) => Some(Term::Number(number, unit)),
            Value::Sum { px, percent } => {
                Term::Number(px, Unit::Px).join(Operator::Add, Term::Number(percent, Unit::Percent))
            }
            // Each interrupted transition adds to the expression that it starts from.
            Value::Math(ref math) if math.0.size() <= 4 * MAX_TERMS => Some(math.0.clone()),
            _ => None,
        };
        term(from)?.scaled(1.0 - t).join(Operator::Add, term(to)?.scaled(t)).map(Self)
    }
}

impl Operator {
    fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Add => a + b,
            _ if a.is_nan() || b.is_nan() => f32::NAN,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

impl Term {
    fn has_unit(&self, test: fn(Unit) -> bool) -> bool {
        match self {
            Self::Number(_, unit) => test(*unit),
            Self::Scaled(term, _) => term.has_unit(test),
            Self::Pair(_, terms) => terms.iter().any(|term| term.has_unit(test)),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Number(..) => 1,
            Self::Scaled(term, _) => 1 + term.size(),
            Self::Pair(_, terms) => 1 + terms[0].size() + terms[1].size(),
        }
    }

    fn scaled(self, factor: f32) -> Self {
        match self {
            Self::Number(number, unit) => Self::Number(number * factor, unit),
            term => Self::Scaled(Box::new(term), factor),
        }
    }

    /// `None` unless both are of one type. A percentage goes with lengths and with angles.
    fn join(self, operator: Operator, other: Self) -> Option<Self> {
        if let (&Self::Number(a, unit), &Self::Number(b, other_unit)) = (&self, &other)
            && unit == other_unit
        {
            return Some(Self::Number(operator.apply(a, b), unit));
        }
        let pair = Self::Pair(operator, Box::new([self, other]));
        let mixed = pair.has_unit(|unit| !unit.is_length() && unit != Unit::Percent)
            && pair.has_unit(|unit| !unit.is_angle() && unit != Unit::Percent);
        (!mixed).then_some(pair)
    }

    fn evaluate(&self, units: &Units, base: f32) -> f32 {
        match *self {
            Self::Number(percent, Unit::Percent) => percent * base,
            Self::Number(number, unit) => units.scalar(&Value::Number(number, unit)),
            Self::Scaled(ref term, factor) => term.evaluate(units, base) * factor,
            Self::Pair(operator, ref terms) => {
                operator.apply(terms[0].evaluate(units, base), terms[1].evaluate(units, base))
            }
        }
    }

    fn in_pixels(&self, units: &Units) -> Self {
        match self {
            Self::Number(_, Unit::Percent) => self.clone(),
            Self::Number(..) => Self::Number(self.evaluate(units, 0.0), Unit::Px),
            Self::Scaled(term, factor) => term.in_pixels(units).scaled(*factor),
            Self::Pair(operator, terms) => {
                Self::Pair(*operator, Box::new([terms[0].in_pixels(units), terms[1].in_pixels(units)]))
            }
        }
    }

    fn linear(&self, units: &Units) -> Option<(f32, f32)> {
        match self {
            Self::Number(percent, Unit::Percent) => Some((0.0, *percent)),
            Self::Scaled(term, factor) => term.linear(units).map(|(px, percent)| (px * factor, percent * factor)),
            Self::Pair(Operator::Add, terms) => {
                let (a, b) = (terms[0].linear(units)?, terms[1].linear(units)?);
                Some((a.0 + b.0, a.1 + b.1))
            }
            _ => (!self.has_unit(|unit| unit == Unit::Percent)).then(|| (self.evaluate(units, 0.0), 0.0)),
        }
    }
}

struct Reader {
    terms: usize,
}

impl Reader {
    fn operand(&mut self, parser: &mut Parser) -> Option<Term> {
        self.terms += 1;
        match parser.next().ok().filter(|_| self.terms <= MAX_TERMS)?.clone() {
            Token::Number { value, .. } => Some(Term::Number(value, Unit::None)),
            Token::Percentage { unit_value, .. } => Some(Term::Number(unit_value, Unit::Percent)),
            Token::Dimension { value, unit, .. } => dimension(value, &unit),
            Token::Ident(name) => {
                let constants = [("pi", PI), ("e", E), ("infinity", f32::INFINITY), ("-infinity", f32::NEG_INFINITY)];
                let found = constants.into_iter().find(|constant| constant.0.eq_ignore_ascii_case(&name))?;
                Some(Term::Number(found.1, Unit::None))
            }
            Token::ParenthesisBlock => self.call(parser, "calc"),
            Token::Function(name) => self.call(parser, &name.to_ascii_lowercase()),
            _ => None,
        }
    }

    fn call(&mut self, parser: &mut Parser, name: &str) -> Option<Term> {
        parser.parse_nested_block(|inside| Ok::<_, ParseError<()>>(self.arguments(inside, name))).ok()?
    }

    fn arguments(&mut self, parser: &mut Parser, name: &str) -> Option<Term> {
        match name {
            "calc" => self.sum(parser),
            "min" | "max" => {
                let mut term = self.sum(parser)?;
                while !parser.is_exhausted() {
                    parser.expect_comma().ok()?;
                    term = term.join(if name == "min" { Operator::Min } else { Operator::Max }, self.sum(parser)?)?;
                }
                Some(term)
            }
            "clamp" => {
                let least = self.bound(parser)?;
                parser.expect_comma().ok()?;
                let term = self.sum(parser)?;
                parser.expect_comma().ok()?;
                let bounds = [(Operator::Min, self.bound(parser)?), (Operator::Max, least)];
                bounds.into_iter().try_fold(term, |term, (operator, bound)| match bound {
                    Some(bound) => term.join(operator, bound),
                    None => Some(term),
                })
            }
            _ => None,
        }
    }

    /// A limit of `clamp()`, which may be `none`.
    fn bound(&mut self, parser: &mut Parser) -> Option<Option<Term>> {
        let before = parser.state();
        if parser.expect_ident_matching("none").is_ok() {
            return Some(None);
        }
        parser.reset(&before);
        self.sum(parser).map(Some)
    }

    fn sum(&mut self, parser: &mut Parser) -> Option<Term> {
        let mut term = self.product(parser)?;
        while let Some(sign) = take_operator(parser, ['+', '-']) {
            let next = self.product(parser)?;
            term = term.join(Operator::Add, if sign == '-' { next.scaled(-1.0) } else { next })?;
        }
        Some(term)
    }

    fn product(&mut self, parser: &mut Parser) -> Option<Term> {
        let mut term = self.operand(parser)?;
        while let Some(operator) = take_operator(parser, ['*', '/']) {
            term = match (term, operator, self.operand(parser)?) {
                (term, '*', Term::Number(factor, Unit::None)) | (Term::Number(factor, Unit::None), '*', term) => {
                    term.scaled(factor)
                }
                (Term::Number(a, unit), '/', Term::Number(b, Unit::None)) => Term::Number(a / b, unit),
                (term, '/', Term::Number(divisor, Unit::None)) => term.scaled(divisor.recip()),
                (Term::Number(a, unit), '/', Term::Number(b, other)) if unit == other => {
                    Term::Number(a / b, Unit::None)
                }
                _ => return None,
            };
        }
        Some(term)
    }
}

fn take_operator(parser: &mut Parser, operators: [char; 2]) -> Option<char> {
    let before = parser.state();
    match parser.next() {
        Ok(&Token::Delim(operator)) if operators.contains(&operator) => return Some(operator),
        _ => parser.reset(&before),
    }
    None
}

/// Angles become degrees and times seconds, so that any two of them can be added at once.
fn dimension(value: f32, suffix: &str) -> Option<Term> {
    match Unit::measure(value, suffix)? {
        (radians, Unit::Rad) => Some(Term::Number(radians.to_degrees(), Unit::Deg)),
        (_, Unit::None | Unit::Percent | Unit::Fraction) => None,
        (number, unit) => Some(Term::Number(number, unit)),
    }
}

impl Hash for Math {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Number(number, unit) => (number.to_bits(), *unit as u8).hash(state),
            Self::Scaled(term, factor) => (term, factor.to_bits()).hash(state),
            Self::Pair(operator, terms) => (operator, terms).hash(state),
        }
    }
}

impl fmt::Display for Math {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            term @ Term::Pair(Operator::Min | Operator::Max, _) => term.fmt(f),
            term => write!(f, "calc({term})"),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number, unit) => Value::Number(finite(*number), *unit).fmt(f),
            Self::Scaled(term, factor) => write!(f, "({term}) * {}", Self::Number(*factor, Unit::None)),
            Self::Pair(Operator::Add, terms) => write!(f, "{} + {}", terms[0], terms[1]),
            Self::Pair(Operator::Min, terms) => write!(f, "min({}, {})", terms[0], terms[1]),
            Self::Pair(Operator::Max, terms) => write!(f, "max({}, {})", terms[0], terms[1]),
        }
    }
}
