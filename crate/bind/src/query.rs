//! Expressions that belong to no element: a host's own, whose first names are models.

use footlight_project::{Atom, Diagnostics, Location};
use serde_json::Value;
use smallvec::smallvec;

use crate::Bindings;
use crate::expression::{Evaluator, Parser};
use crate::path::Key;
use crate::scope::{Scope, Target};

/// Says what is wrong with an expression's syntax.
pub fn check_expression(text: &str) -> Result<(), String> {
    Parser::whole(text, Parser::expression).map(drop)
}

impl Bindings {
    /// The value of an expression such as `shop.gold >= ev.price`, or the first fault in it.
    pub fn evaluate(&self, text: &str, event: &dyn Fn(&str) -> Option<Value>) -> Result<Value, String> {
        let expression = Parser::whole(text, Parser::expression)?;
        if let Some(name) = expression.variables.iter().find(|name| self.models.get(name.as_str(), "").is_err()) {
            return Err(format!("there is no model `{name}`"));
        }
        let models = expression.variables.iter().map(|&name| (name, Target::Path(smallvec![Key::Member(name)])));
        let scope = Scope::of_model(Atom::EMPTY, Location::default(), None).with_aliases(models.collect());
        let mut faults = Diagnostics::default();
        let value =
            Evaluator { event, ..self.evaluator(&scope, Location::default(), &mut faults) }.evaluate(&expression);
        match faults.take().into_iter().next() {
            Some(fault) => Err(fault.message.replacen("the model `` has", "the models have", 1)),
            None => Ok(value.unwrap_or_default().into_value()),
        }
    }
}
