//! Compiles the bindings of freshly built nodes into a plan, which fits those nodes and any copy of them.
//!
//! An element with `data-for` is copied here as the pattern of its rows, and then emptied and hidden. As in RmlUi it
//! stays, as the anchor in front of which the rows go. A binding that can't be read is reported and left out.

use std::rc::Rc;

use footlight_dom::{Dom, Fragment, Node, NodeId};
use footlight_project::{Atom, Diagnostics, Location};

use crate::expression::{Address, Expression, Parser, Statement, SyntaxError};

/// The bindings of one node and of all inside it.
#[derive(Default)]
pub(crate) struct Plan {
    pub location: Location,
    pub model: Option<Atom>,
    pub aliases: Vec<(Atom, Address)>,
    /// Those that set attributes come first, since others depend on `class`, `style` and `value`.
    pub views: Vec<Directive>,
    /// The statements of each `data-event-`, with its type of event.
    pub events: Vec<(Atom, Vec<Statement>)>,
    /// The children that have a plan, by their index.
    pub children: Vec<(usize, Rc<Plan>)>,
}

/// What a view does.
pub(crate) enum Directive {
    /// Gives an expression's value to something on the element.
    Set(Aspect, Expression),
    Value(Address),
    Checked(Address),
    Text(Text),
    For(Loop),
}

impl Directive {
    /// The attribute whose value it sets.
    pub fn attribute(&self) -> Option<Atom> {
        match self {
            Self::Set(Aspect::Attribute(name), _) => Some(*name),
            Self::Value(_) => Some(Atom::VALUE),
            _ => None,
        }
    }

    /// The variable of a `data-value`.
    pub fn value_address(&self) -> Option<&Address> {
        if let Self::Value(address) = self { Some(address) } else { None }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Aspect {
    Attribute(Atom),
    AttributeIf(Atom),
    Class(Atom),
    Style(Atom),
    If,
    Visible,
    Rml,
}

/// A text with `{{ }}` in it.
pub(crate) struct Text {
    pub source: String,
    pub pieces: Vec<Piece>,
    /// Whether it is to be translated once it is filled in.
    pub has_tokens: bool,
}

pub(crate) enum Piece {
    Literal(std::ops::Range<usize>),
    Expression(Expression, Location),
}

pub(crate) struct Loop {
    pub item: Atom,
    pub index: Atom,
    pub array: Address,
    pub pattern: Fragment,
    pub row: Rc<Plan>,
}

impl Plan {
    /// Whether the node itself has nothing bound, whatever is inside it.
    pub fn is_bare(&self) -> bool {
        self.model.is_none() && self.aliases.is_empty() && self.views.is_empty() && self.events.is_empty()
    }
}

pub(crate) struct Compiler<'a> {
    pub dom: &'a mut Dom,
    pub diagnostics: &'a mut Diagnostics,
    /// Says which nodes were bound before, and have merely been moved here.
    pub is_bound: &'a dyn Fn(NodeId) -> bool,
}

impl Compiler<'_> {
    /// The plan for a node, unless it needs none. Outside a model, only `data-model` means anything.
    pub fn node(&mut self, id: NodeId, in_model: bool) -> Option<Rc<Plan>> {
        let node = self.dom.get(id)?;
        let location = node.location();
        let model = model_of(node);
        if model.is_none() && !in_model {
            let children = self.children(id, false);
            return (!children.is_empty()).then(|| Rc::new(Plan { children, ..Plan::default() }));
        }
        if (self.is_bound)(id) {
            return None;
        }
        let mut plan = Plan { location, ..Plan::default() };
        if node.has_expressions() {
            plan.views.push(Directive::Text(text(node, self.diagnostics)));
        }
        let header = attributes(node, &mut plan, self.diagnostics);
        plan.children = self.children(id, true);
        if let Some(header) = header {
            plan = self.make_anchor(id, header, plan)?;
        }
        plan.model = model;
        (!plan.is_bare() || !plan.children.is_empty()).then(|| Rc::new(plan))
    }

    pub fn children(&mut self, id: NodeId, in_model: bool) -> Vec<(usize, Rc<Plan>)> {
        let mut plans = Vec::new();
        if !in_model && !holds_model(self.dom, self.dom.children(id)) {
            return plans;
        }
        for index in 0..self.dom.children(id).len() {
            plans.extend(self.node(self.dom.children(id)[index], in_model).map(|plan| (index, plan)));
        }
        plans
    }

    fn make_anchor(&mut self, id: NodeId, (item, index, array): LoopHeader, row: Plan) -> Option<Plan> {
        let location = row.location;
        let pattern = self.dom.fragment(id, Atom::DATA_FOR)?;
        self.dom.set_text(id, "").ok()?;
        self.dom.set_property(id, "display", "none").ok()?;
        let views = vec![Directive::For(Loop { item, index, array, pattern, row: Rc::new(row) })];
        Some(Plan { location, views, ..Plan::default() })
    }
}

/// Whether any of `nodes` has a `data-model`, or holds an element that does.
fn holds_model(dom: &Dom, nodes: &[NodeId]) -> bool {
    let has_one = |node: &Node| node.plain_attributes().any(|(name, _)| name == Atom::DATA_MODEL);
    nodes.iter().filter_map(|&id| dom.get(id)).any(|node| has_one(node) || holds_model(dom, node.children()))
}

/// The model that an element's `data-model` names.
pub(crate) fn model_of(node: &Node) -> Option<Atom> {
    let (_, name) = node.plain_attributes().find(|(name, _)| *name == Atom::DATA_MODEL)?;
    Some(Atom::new(name.trim_ascii())).filter(|name| !name.is_empty())
}

/// The names of a loop's item and index, and its array.
type LoopHeader = (Atom, Atom, Address);

/// Adds an element's `data-` attributes to its plan, except `data-for`, which is returned.
pub(crate) fn attributes(node: &Node, plan: &mut Plan, diagnostics: &mut Diagnostics) -> Option<LoopHeader> {
    let mut header = None;
    for (name, value) in node.plain_attributes() {
        let result = match name.as_str().strip_prefix("data-") {
            None | Some("model") => Ok(()),
            Some("for") if node.parent().is_none() => Err("a body can't be repeated".into()),
            Some("for") => loop_header(value).map(|parsed| header = Some(parsed)),
            Some(binding) => attribute(binding, value, plan),
        };
        if let Err(cause) = result {
            diagnostics.error("invalid-binding", node.location(), format!("`{name}=\"{value:.80}\"`: {cause}"));
        }
    }
    plan.views.sort_by_key(|view| !matches!(view, Directive::Set(Aspect::Attribute(_), _)));
    header
}

/// `binding` is the attribute's name after `data-`. One that is no binding is the author's own, and is left alone.
fn attribute(binding: &str, value: &str, plan: &mut Plan) -> Result<(), SyntaxError> {
    let (kind, modifier) = binding.split_once('-').unwrap_or((binding, ""));
    let name = || match modifier {
        "" => Err(format!("it needs a name, as in `data-{kind}-name`")),
        _ => Ok(Atom::new(modifier)),
    };
    let set = |aspect| Parser::whole(value, Parser::expression).map(|expression| Directive::Set(aspect, expression));
    match (kind, modifier) {
        ("attr", _) => plan.views.push(set(Aspect::Attribute(name()?))?),
        ("attrif", _) => plan.views.push(set(Aspect::AttributeIf(name()?))?),
        ("class", _) => plan.views.push(set(Aspect::Class(name()?))?),
        ("style", _) => plan.views.push(set(Aspect::Style(name()?))?),
        ("if", "") => plan.views.push(set(Aspect::If)?),
        ("visible", "") => plan.views.push(set(Aspect::Visible)?),
        ("rml", "") => plan.views.push(set(Aspect::Rml)?),
        ("value", "") => plan.views.insert(0, Directive::Value(Parser::whole(value, Parser::address)?)),
        ("checked", "") => plan.views.push(Directive::Checked(Parser::whole(value, Parser::address)?)),
        ("alias", _) => plan.aliases.push((name()?, Parser::whole(value, Parser::fixed_address)?)),
        ("event", _) => plan.events.push((name()?, Parser::whole(value, Parser::statements)?)),
        _ => {}
    }
    Ok(())
}

/// Reads `item, index : array`, in which either name may be left out.
fn loop_header(value: &str) -> Result<LoopHeader, SyntaxError> {
    let (names, array) = value.split_once(':').unwrap_or(("", value));
    let (item, index) = names.split_once(',').unwrap_or((names, ""));
    let name = |text: &str, default| match text.trim_ascii() {
        "" => Ok(Atom::new(default)),
        text => Parser::whole(text, |parser| parser.name("a name")),
    };
    Ok((name(item, "it")?, name(index, "it_index")?, Parser::whole(array, Parser::fixed_address)?))
}

pub(crate) fn text(node: &Node, diagnostics: &mut Diagnostics) -> Text {
    let (source, mut location) = (node.source(Atom::TEXT_NODE).unwrap_or(node.text()), node.location());
    let (mut pieces, mut done, mut located) = (Vec::new(), 0, 0);
    while let Some(open) = source[done..].find("{{").map(|at| done + at)
        && let Some(code) = braced(&source[open + 2..])
    {
        let passed = &source[std::mem::replace(&mut located, open)..open];
        location.line += passed.matches('\n').count() as u32;
        location.column =
            passed.rfind('\n').map_or(location.column as usize + passed.len(), |at| passed.len() - at) as u32;
        pieces.push(Piece::Literal(done..open));
        match Parser::whole(code, Parser::expression) {
            Ok(expression) => pieces.push(Piece::Expression(expression, location)),
            Err(cause) => diagnostics.error("invalid-binding", location, format!("`{{{{{code:.80}}}}}`: {cause}")),
        }
        done = open + code.len() + 4;
    }
    pieces.push(Piece::Literal(done..source.len()));
    let has_bracket = |piece: &Piece| matches!(piece, Piece::Literal(range) if source[range.clone()].contains('['));
    let has_tokens = node.source(Atom::TEXT_NODE).is_some() && pieces.iter().any(has_bracket);
    Text { source: source.into(), pieces, has_tokens }
}

/// All up to the first `}}` that is outside a string. If a string never ends, the parser is to say so.
fn braced(text: &str) -> Option<&str> {
    let (mut in_string, mut escaped) = (false, false);
    let end = text.as_bytes().windows(2).position(|pair| {
        in_string ^= pair[0] == b'\'' && !escaped;
        escaped = pair[0] == b'\\' && !escaped;
        !in_string && pair == b"}}"
    });
    Some(&text[..end.or_else(|| text.rfind("}}"))?])
}
