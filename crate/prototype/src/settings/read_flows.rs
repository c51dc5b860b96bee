//! The rules of flows. What holds a `$` or `{{ }}` can be checked only when it runs.

use footlight::project::did_you_mean;
use footlight::project::strict::{Node, Object, Result};
use footlight::{Key, Value};

use super::read::{Reader, one_or_more, selector};
use crate::flows::{Action, Flow, Kind, Statement, Trigger, VERBS, Verb, check_condition, is_computed, is_document};

const TRIGGERS: [&str; 5] = ["on", "call", "key", "cue", "enter"];

/// The one of `names` that an object has.
fn chosen<'a, 'b>(node: &Node, object: &'b Object<'a>, names: &[&str]) -> Result<&'b (String, Node<'a>)> {
    let mut present = object.fields.iter().filter(|(name, _)| names.contains(&name.as_str()));
    match (present.next(), present.next()) {
        (Some(only), None) => Ok(only),
        (Some((first, _)), Some((_, second))) => Err(second.error(format_args!("can't stand beside {first:?}"))),
        (None, _) => {
            let guess: String =
                object.fields.iter().map(|(name, _)| did_you_mean(name, names.iter().copied())).collect();
            Err(node.error(format_args!("needs one of {}{guess}", names.join(", "))))
        }
    }
}

impl Reader {
    pub(super) fn flow(&mut self, index: usize, node: &Node) -> Result<()> {
        let flow = node.object()?.only(&[&TRIGGERS[..], &["at", "in", "if", "do"]].concat())?;
        let (kind, subject) = chosen(node, &flow, &TRIGGERS)?;
        let (text, at) = (subject.name()?, flow.get("at"));
        let trigger = match (kind.as_str(), at) {
            ("on", _) => Trigger::Event(text, at.map(|at| selector(&at.name()?, at).and(at.name())).transpose()?),
            (_, Some(at)) => return Err(at.error("goes only with \"on\"")),
            ("call", _) => match <[_; 1]>::try_from(Statement::read_all(&text)) {
                Ok([pattern]) => Trigger::Call(pattern),
                Err(_) => return Err(subject.error("must be one call, such as \"navigate($1)\"")),
            },
            ("key", _) => match Key::from_name(&text) {
                Key::Unidentified => return Err(subject.error("must be a character, or a name such as \"Escape\"")),
                key => Trigger::Key(key),
            },
            ("cue", _) => Trigger::Cue(text),
            _ => Trigger::Enter(self.place(subject)?),
        };
        let within =
            flow.get("in").map_or(Ok(Vec::new()), |node| one_or_more(node, &format!("flow {index}, place")))?;
        let within = within.iter().map(|place| self.place(place)).collect::<Result<_>>()?;
        let condition = flow.get("if").map(|node| {
            let text = node.name()?;
            check_condition(&text)
                .map_err(|cause| node.error(format_args!("is not an expression: {cause}")))
                .map(|()| text)
        });
        let mut actions: Vec<Action> = Vec::new();
        for node in one_or_more(flow.required("do")?, &format!("flow {index}, action"))? {
            let action = self.action(&node)?;
            if action.verb == Verb::Repeat && !actions.iter().any(|earlier| earlier.verb == Verb::Wait) {
                return Err(node.error("would repeat for ever; put a \"wait\" before it"));
            }
            actions.push(action);
        }
        self.0.flows.push(Flow {
            trigger,
            within,
            condition: condition.transpose()?,
            actions,
            location: node.location(),
        });
        Ok(())
    }

    /// The name of a document, or of a screen that the settings have.
    fn place(&mut self, node: &Node) -> Result<String> {
        let name = node.name()?;
        let screens = || self.0.documents.iter().flat_map(|each| &each.screens).map(|screen| screen.name.as_str());
        if is_document(&name) {
            self.document(node)?;
        } else if !screens().any(|screen| screen == name) {
            let guess = did_you_mean(&name, screens());
            return Err(node.error(format_args!("is neither a .rml or .hui, nor a screen in \"documents\"{guess}")));
        }
        Ok(name)
    }

    fn action(&mut self, node: &Node) -> Result<Action> {
        let object = node.object()?;
        let name = chosen(node, &object, &VERBS.map(|(_, fields)| fields[0].0))?.0.clone();
        let (verb, fields) = VERBS.into_iter().find(|(_, fields)| fields[0].0 == name).unwrap_or(VERBS[0]);
        let object = object.only(&fields.iter().map(|&(name, _)| name).collect::<Vec<_>>())?;
        let mut values = Vec::new();
        for &(name, kind) in fields {
            let is_optional = matches!(name, "timeline" | "min" | "max" | "at");
            let field = if is_optional { object.get(name) } else { Some(object.required(name)?) };
            values.push(field.map_or(Ok(Value::Null), |field| self.argument(field, kind))?);
        }
        Ok(Action { verb, values, location: node.location() })
    }

    fn argument(&mut self, node: &Node, kind: Kind) -> Result<Value> {
        let value = node.value()?;
        match kind {
            Kind::True | Kind::DocumentOrOwn if value == true => {}
            Kind::True => return Err(node.error("must be true")),
            _ if value.as_str().is_some_and(is_computed) => {}
            Kind::Any => {}
            Kind::Name => drop(node.name()?),
            Kind::Set if value == "" => {}
            Kind::Set => known(node, "set", &mut self.0.sets.iter().map(|(name, _)| name.as_str()))?,
            Kind::Sound => known(node, "sound", &mut self.0.sounds.iter().map(|sound| sound.name.as_str()))?,
            Kind::Flag => drop(node.flag()?),
            Kind::Number => drop(node.number(f64::MIN..=f64::MAX)?),
            Kind::Seconds => drop(node.number(0.0..=86_400.0)?),
            Kind::Selector => selector(&node.name()?, node)?,
            Kind::Place => drop(self.place(node)?),
            Kind::Document | Kind::DocumentOrOwn => drop(self.document(node)?),
            Kind::Variable if node.name()?.contains('.') => {}
            Kind::Variable => return Err(node.error("must start with its model's name, as in \"game.gold\"")),
        }
        Ok(value)
    }
}

fn known(node: &Node, what: &str, names: &mut dyn Iterator<Item = &str>) -> Result<()> {
    let (name, names): (_, Vec<_>) = (node.name()?, names.collect());
    if names.contains(&name.as_str()) {
        return Ok(());
    }
    Err(node.error(format_args!("names no {what} in \"{what}s\"{}", did_you_mean(&name, names))))
}
