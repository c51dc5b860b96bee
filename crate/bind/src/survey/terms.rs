//! Hands the role of a whole expression down to the addresses in it.

use footlight_project::Atom;

use super::{Role, Test, Use, Walk, Way};
use crate::expression::{Address, Link, Operator, Statement, Step, Term};
use crate::operand::Operand;
use crate::path::Key;
use crate::scope::Target;

impl Walk<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Call(_, arguments) => arguments.iter().for_each(|each| self.term(&each.term, Role::Any)),
            Statement::Assign(address, value) => {
                let role = match literal(&value.term) {
                    Some(Operand::Bool(_)) => Role::Test(truth(&Role::Any)),
                    Some(Operand::Number(_)) => Role::Number,
                    _ => Role::Any,
                };
                self.address(address, role);
                self.term(&value.term, Role::Any);
            }
        }
    }

    pub(super) fn term(&mut self, term: &Term, role: Role) {
        match term {
            Term::Literal(_) | Term::EventParameter(_) => {}
            Term::Address(address) => self.address(address, role),
            Term::Not(term) => {
                let test = truth(&role);
                self.term(term, Role::Test(Test { wants: test.wants.map(|wanted| !wanted), ..test }));
            }
            Term::Transform(name, arguments) => {
                let role = self.transform(*name);
                arguments.iter().for_each(|argument| self.term(argument, role.clone()));
            }
            Term::Chain(first, links) => {
                let mut role = role;
                for (index, link) in links.iter().enumerate().rev() {
                    let adjacent = match index.checked_sub(1).map(|before| &links[before]) {
                        None => literal(first),
                        Some(Link::Operator(Operator::Add, term)) => literal(term),
                        Some(_) => None,
                    };
                    role = self.link(link, adjacent, role);
                }
                self.term(first, role);
            }
        }
    }

    /// Surveys a link whose result has `role`, and gives the role of all before it, which may end in a literal.
    fn link(&mut self, link: &Link, before: Option<&Operand>, role: Role) -> Role {
        match link {
            Link::Operator(operator, right) => {
                let (left_role, right_role) = operands(*operator, [before, literal(right)], role);
                self.term(right, right_role);
                left_role
            }
            Link::Pipe(name, arguments) => {
                arguments.iter().for_each(|argument| self.term(argument, Role::Any));
                self.transform(*name)
            }
            Link::Choice(this, that) => {
                self.term(this, role.clone());
                self.term(that, role);
                Role::Test(truth(&Role::Any))
            }
        }
    }

    /// The role of a transform's argument.
    fn transform(&mut self, name: Atom) -> Role {
        self.survey.transforms.push((name, self.location));
        if matches!(name.as_str(), "round" | "format") { Role::Number } else { Role::Any }
    }

    pub(super) fn address(&mut self, address: &Address, mut role: Role) {
        for step in &address.steps {
            if let Step::Index(index) = step {
                self.term(index, Role::Index);
            }
        }
        let Some(mut path) = self.path(address) else { return };
        // `item.size` is as likely a member as an array's length.
        if matches!(path[..], [_, .., Way::Member(_), Way::Member(Atom::SIZE)]) {
            path.pop();
            role = Role::List;
        }
        self.survey.uses.push(Use { path, role, location: self.location });
    }

    /// Where an address leads, unless that is to a loop's index.
    pub(super) fn path(&self, address: &Address) -> Option<Vec<Way>> {
        let name = address.variable;
        let alias = self.aliases.iter().rfind(|(alias, _)| *alias == name);
        let mut path = match (alias, self.outer.map(|scope| scope.resolve(name, &self.bindings.models))) {
            (Some((_, path)), _) => path.clone()?,
            (None, Some(Target::Index(_))) => return None,
            (None, Some(Target::Path(keys))) => keys
                .iter()
                .map(|key| if let Key::Member(name) = *key { Way::Member(name) } else { Way::Item(0) })
                .collect(),
            (None, None) => vec![Way::Member(self.model?), Way::Member(name)],
        };
        path.extend(address.steps.iter().map(|step| match step {
            Step::Member(name) => Way::Member(*name),
            Step::Index(index) => Way::Item(literal(index).map_or(0, |index| index.to_number() as u32)),
        }));
        Some(path)
    }
}

fn literal(term: &Term) -> Option<&Operand> {
    if let Term::Literal(literal) = term { Some(literal) } else { None }
}

/// The test that a value with this role is put to when it is taken as true or false.
fn truth(role: &Role) -> Test {
    match role {
        Role::Test(test @ Test { literal: None, .. }) => test.clone(),
        _ => Test { literal: None, wants: [true, false, true], weight: 0 },
    }
}

/// The roles of an operator's two sides, either of which may be a literal.
fn operands(operator: Operator, literals: [Option<&Operand>; 2], role: Role) -> (Role, Role) {
    let both = |role: Role| (role.clone(), role);
    let texts =
        literals.map(|literal| literal.filter(|literal| literal.is_text()).map(|text| text.clone().into_text()));
    let holds = match operator {
        Operator::And | Operator::Or => return both(Role::Test(truth(&role))),
        Operator::Add => {
            return match (role, texts) {
                (Role::Attribute(name, before, after), [left, right]) if left.is_some() || right.is_some() => {
                    let after = [right.as_deref().unwrap_or_default(), &after].concat();
                    both(Role::Attribute(name, left.map_or(before, Into::into), after))
                }
                (Role::Style(_), [Some(start), _]) if start.ends_with('#') => both(Role::Like("e8a33d".into())),
                (Role::Style(_), _) => both(Role::Number),
                (role, [None, None]) if role != Role::Any || literals != [None, None] => both(Role::Number),
                _ => both(Role::Any),
            };
        }
        Operator::Multiply if literals.contains(&Some(&Operand::Number(100.0))) => return both(Role::Fraction),
        Operator::Multiply | Operator::Divide | Operator::Subtract => return both(Role::Number),
        Operator::Equal => [false, true, false],
        Operator::NotEqual => [true, false, true],
        Operator::Less => [true, false, false],
        Operator::LessOrEqual => [true, true, false],
        Operator::Greater => [false, false, true],
        Operator::GreaterOrEqual => [false, true, true],
    };
    let whole = truth(&role);
    let [less, equal, greater] = holds.map(|holds| holds != whole.wants[1]);
    let against = |other: Option<&Operand>, wants| match other {
        Some(literal) => Role::Test(Test { literal: Some(literal.clone().into_value()), wants, weight: whole.weight }),
        None if less == greater => Role::Index,
        None => Role::Number,
    };
    (against(literals[1], [less, equal, greater]), against(literals[0], [greater, equal, less]))
}
