//! What markup asks of its models, read before it is bound, so that a tool can make up the data of an absent game.
//!
//! A survey only says how each value is used. It is made only while someone listens.

mod terms;

use std::rc::Rc;

use footlight_dom::{Dom, Node, NodeId};
use footlight_project::{Atom, Diagnostics, Location};
use serde_json::Value;

use crate::controller::is_checkbox;
use crate::operand::Operand;
use crate::plan::{self, Aspect, Directive, Piece, Plan};
use crate::scope::Scope;
use crate::{Bindings, Models, Transforms};

/// Hears each survey before its markup is bound, and may add the data and functions that it needs.
pub type Surveyor = Box<dyn FnMut(&Survey, &mut Models, &mut Transforms)>;

/// What a piece of markup reads and calls.
#[derive(Debug, Default)]
pub struct Survey {
    /// In the order of the markup.
    pub uses: Vec<Use>,
    /// The transform functions that it calls.
    pub transforms: Vec<(Atom, Location)>,
    /// The sprites that its document could show.
    pub sprites: Vec<Atom>,
    /// What its references are relative to.
    pub document: footlight_project::ProjectPath,
}

/// One use of a value.
#[derive(Clone, Debug)]
pub struct Use {
    /// The model's name, and then the way to the value, whatever aliases the markup used.
    pub path: Vec<Way>,
    /// What is done with the value.
    pub role: Role,
    /// Where.
    pub location: Location,
}

/// A step towards a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// Into an object.
    Member(Atom),
    /// Into any item of an array, which must reach at least this index.
    Item(u32),
}

/// What markup does with a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// It is shown, or handed on: anything will do.
    Any,
    /// It is computed with.
    Number,
    /// It is made a percentage of.
    Fraction,
    /// It picks an item, or is compared with what does.
    Index,
    /// It is repeated over, or its size is read.
    List,
    /// It is tested.
    Test(Test),
    /// It is a slider's value.
    Slider {
        /// The least value.
        min: f64,
        /// The greatest.
        max: f64,
        /// The distance between values.
        step: f64,
    },
    /// It is a control's value, or part of a style, and this would do.
    Like(Value),
    /// It is the whole value of this property.
    Style(Atom),
    /// It is the value of this attribute, between two fixed texts.
    Attribute(Atom, String, String),
}

/// A condition on a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    /// What the value is compared with. Without that, the test is whether it is true.
    pub literal: Option<Value>,
    /// Whether the markup shows more when the value is less than the literal, equal to it, and greater.
    /// Without a literal, equal stands for false.
    pub wants: [bool; 3],
    /// How many nodes the condition shows; 0 if it only changes looks.
    pub weight: usize,
}

struct Walk<'a> {
    dom: &'a Dom,
    bindings: &'a Bindings,
    /// The scope that the markup is put into, until a `data-model` of its own.
    outer: Option<&'a Scope>,
    model: Option<Atom>,
    /// The innermost is last. A loop's index has no path.
    aliases: Vec<(Atom, Option<Vec<Way>>)>,
    location: Location,
    survey: Survey,
}

impl Bindings {
    /// Has `surveyor` hear of all markup that is bound from now on.
    pub fn set_surveyor(&mut self, surveyor: Option<Surveyor>) {
        self.surveyor = surveyor;
    }

    /// Surveys `nodes`, which are about to be bound in `scope`.
    pub(crate) fn survey(&mut self, dom: &Dom, nodes: &[NodeId], scope: Option<&Rc<Scope>>) {
        let (Some(_), Some(&first)) = (&self.surveyor, nodes.first()) else { return };
        let (outer, model) = (scope.map(|scope| &**scope), scope.map(|scope| scope.model));
        let (aliases, location, survey) = Default::default();
        let mut walk = Walk { dom, bindings: self, outer, model, aliases, location, survey };
        nodes.iter().for_each(|&node| _ = walk.node(node));
        let mut survey = walk.survey;
        if let Some(surveyor) = &mut self.surveyor
            && !(survey.uses.is_empty() && survey.transforms.is_empty())
        {
            survey.sprites = dom.sprite_names(first);
            survey.document = dom.document(first).map(|document| document.path()).unwrap_or_default();
            surveyor(&survey, &mut self.models, &mut self.transforms);
        }
    }
}

impl Walk<'_> {
    fn node(&mut self, id: NodeId) -> Option<()> {
        let node = self.dom.get(id).filter(|_| !self.bindings.bound.contains_key(&id))?;
        let around = (self.outer, self.model, self.aliases.len());
        let hidden_aliases = plan::model_of(node).map(|model| {
            (self.outer, self.model) = (None, Some(model));
            std::mem::take(&mut self.aliases)
        });
        if self.model.is_some() {
            self.bindings_of(id, node);
        }
        node.children().iter().for_each(|&child| _ = self.node(child));
        if let Some(aliases) = hidden_aliases {
            self.aliases = aliases;
        }
        (self.outer, self.model) = (around.0, around.1);
        self.aliases.truncate(around.2);
        None
    }

    /// Faults are left for the compiler to report.
    fn bindings_of(&mut self, id: NodeId, node: &Node) {
        let (mut own, unheard) = (Plan::default(), &mut Diagnostics::default());
        self.location = node.location();
        if node.has_expressions() {
            own.views.push(Directive::Text(plan::text(node, unheard)));
        }
        if let Some((item, index, array)) = plan::attributes(node, &mut own, unheard) {
            self.address(&array, Role::List);
            let items = self.path(&array).map(|path| [path, vec![Way::Item(0)]].concat());
            self.aliases.extend([(item, items), (index, None)]);
        }
        for (name, address) in &own.aliases {
            let path = self.path(address);
            self.aliases.push((*name, path));
        }
        own.views.iter().for_each(|view| self.view(id, node, view));
        own.events.iter().flat_map(|(_, statements)| statements).for_each(|statement| self.statement(statement));
    }

    fn view(&mut self, id: NodeId, node: &Node, view: &Directive) {
        let truth = |weight| Role::Test(Test { literal: None, wants: [true, false, true], weight });
        match view {
            Directive::Set(aspect, expression) => {
                let role = match *aspect {
                    Aspect::If | Aspect::Visible => truth(1 + self.dom.descendants(id).count()),
                    Aspect::Class(_) | Aspect::AttributeIf(_) => truth(0),
                    Aspect::Style(property) => Role::Style(property),
                    Aspect::Attribute(Atom::VALUE) if node.tag().as_str() == "progress" => progress(node),
                    Aspect::Attribute(name) => Role::Attribute(name, String::new(), String::new()),
                    Aspect::Rml => Role::Any,
                };
                self.term(&expression.term, role);
            }
            Directive::Checked(address) if is_checkbox(node) => self.address(address, Role::Like(true.into())),
            Directive::Checked(address) => self.address(address, value_of(node).map_or(Role::Any, Role::Like)),
            Directive::Value(address) => self.address(address, self.control(id, node)),
            Directive::Text(text) => {
                for piece in &text.pieces {
                    if let Piece::Expression(expression, _) = piece {
                        self.term(&expression.term, Role::Any);
                    }
                }
            }
            Directive::For(_) => {}
        }
    }

    /// What the variable of a `data-value` is.
    fn control(&self, id: NodeId, node: &Node) -> Role {
        if node.tag() == Atom::SELECT {
            let first = self.dom.descendants(id).filter_map(|id| self.dom.get(id)).find_map(value_of);
            first.map_or(Role::Index, Role::Like)
        } else if node.attribute(Atom::TYPE).is_some_and(|kind| kind.eq_ignore_ascii_case("range")) {
            let [min, max, step] = [("min", 0.0), ("max", 100.0), ("step", 1.0)].map(|each| number(node, each));
            let written = number(node, ("value", f64::NAN));
            if written.is_nan() {
                Role::Slider { min, max, step }
            } else {
                Role::Like(Operand::Number(written).into_value())
            }
        } else {
            value_of(node).map_or(Role::Any, Role::Like)
        }
    }
}

fn number(node: &Node, (attribute, default): (&str, f64)) -> f64 {
    let written = node.attribute(Atom::new(attribute)).and_then(|text| text.trim().parse::<f64>().ok());
    written.filter(|number| number.is_finite()).unwrap_or(default)
}

fn progress(node: &Node) -> Role {
    let max = number(node, ("max", 1.0));
    let has_bound_max = node.attribute(Atom::new("data-attr-max")).is_some();
    if has_bound_max { Role::Number } else { Role::Slider { min: 0.0, max, step: max / 100.0 } }
}

/// The `value` of an option or a radio button. One that reads as a whole number is that.
fn value_of(node: &Node) -> Option<Value> {
    let text = node.attribute(Atom::VALUE).filter(|text| !text.is_empty())?;
    Some(
        text.parse::<i64>()
            .ok()
            .filter(|number| number.to_string() == text)
            .map_or_else(|| (*text).into(), Value::from),
    )
}
