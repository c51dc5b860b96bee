//! Restyles the stale elements, outermost first, and goes below one only if its children can be affected.

use std::mem::{replace, take};
use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::{Diagnostics, Location};
use footlight_style::{
    AncestorFilter, ComputedStyle, Damage, Declarations, Environment, FontFace, FontStyle, Property, PseudoElement,
    RuleSet, TextStyle, Units, Value,
};
use footlight_text::Fonts;
use smallvec::SmallVec;

use super::matching::{Matcher, SiblingMemo};
use super::sharing::Inputs;
use super::variables::{self, Names};
use super::{DocumentStyle, NodeStyle, Stale};
use crate::animation::LastStarted;
use crate::{Dom, Node};

/// The state of one call of [`Dom::update_style`].
struct Pass<'a> {
    fonts: &'a Fonts,
    diagnostics: &'a mut Diagnostics,
    /// The document being restyled, whose style is on loan to the pass.
    root: Option<NodeId>,
    document: Option<DocumentStyle>,
    memo: SiblingMemo,
    last_started: LastStarted,
    /// Whether the elements being visited are inside one that an animation restyles.
    is_in_motion: bool,
    restyled: usize,
}

impl Dom {
    /// Brings every style up to date and starts the transitions and animations that are due. Returns how many
    /// elements were restyled.
    pub fn update_style(&mut self, fonts: &Fonts, diagnostics: &mut Diagnostics) -> usize {
        if replace(&mut self.restyler.font_generation, fonts.generation()) != fonts.generation() {
            self.documents.values_mut().for_each(|document| document.style.shared.forget_styles());
            for root in Vec::from_iter(self.roots()) {
                self.mark_stale(root, Stale::COMPUTE_ALL | Stale::REFRESH);
            }
        }
        let mut queue = take(&mut self.restyler.queue);
        queue.iter_mut().for_each(|(depth, id)| *depth = self.depth(*id));
        queue.sort_unstable();

        let (memo, last_started) = Default::default();
        let mut pass = Pass {
            fonts,
            diagnostics,
            root: None,
            document: None,
            memo,
            last_started,
            is_in_motion: false,
            restyled: 0,
        };
        for (_, id) in queue.drain(..) {
            let Some(node) = self.get(id).filter(|node| node.connected && !node.restyle.stale.is_empty()) else {
                continue;
            };
            let root = node.root;
            let ancestors = self.self_and_ancestors(id).skip(1).filter_map(|ancestor| self.get(ancestor));
            let filter = ancestors.fold(AncestorFilter::default(), with_names);
            pass.borrow_document(self, Some(root));
            pass.visit(self, id, Stale::empty(), Names::default(), filter);
        }
        pass.borrow_document(self, None);
        self.restyler.queue = queue;
        pass.restyled
    }

    /// What relative units measure at an element, as of its last restyle.
    fn units(&self, node: &Node) -> Units {
        let root_font_size = self.style(node.root).text.font_size;
        Units { font_size: node.style.text.font_size, root_font_size, ..self.media().units() }
    }

    /// The units of one property. Those of `font-size` are the parent's.
    pub(crate) fn units_of(&self, id: NodeId, property: Property) -> Units {
        let measured = if property == Property::FontSize { self.parent(id) } else { Some(id) };
        measured.and_then(|id| self.get(id)).map_or(self.media().units(), |node| self.units(node))
    }
}

fn with_names(mut filter: AncestorFilter, node: &Node) -> AncestorFilter {
    node.for_each_name(|name| filter.insert(name));
    filter
}

impl Pass<'_> {
    fn borrow_document(&mut self, dom: &mut Dom, root: Option<NodeId>) {
        if self.root == root {
            return;
        }
        if let Some(document) = self.root.and_then(|root| dom.documents.get_mut(&root)) {
            document.style = self.document.take().unwrap_or_default();
        }
        self.root = root;
        self.document = root.and_then(|root| dom.documents.get_mut(&root)).map(|document| document.style.lend());
    }

    /// `changed` has the inherited variables whose values differ.
    fn visit(&mut self, dom: &mut Dom, id: NodeId, from_parent: Stale, mut changed: Names, ancestors: AncestorFilter) {
        let Some(node) = dom.nodes.get_mut(id).filter(|node| !node.is_text()) else { return };
        let mut stale = take(&mut node.restyle.stale) | from_parent;
        let (is_new, is_generated) = (node.restyle.rules.is_none(), node.is_generated());
        if node.restyle.variables.as_ref().is_some_and(|own| own.reads.intersects(changed)) {
            stale |= Stale::SUBSTITUTE;
        }

        let mut below = stale & (Stale::MATCH_BELOW | Stale::COMPUTE_BELOW | Stale::REFRESH);
        below.set(Stale::MATCH, stale.intersects(Stale::MATCH_CHILDREN | Stale::MATCH_BELOW));
        below.set(Stale::COMPUTE, stale.contains(Stale::COMPUTE_BELOW));

        let matched = match stale {
            _ if stale.contains(Stale::MATCH) => self.rematch(dom, id, ancestors),
            _ if stale.contains(Stale::SUBSTITUTE) => node.restyle.matched().cloned(),
            _ => None,
        };
        let has_other_rules = matched.and_then(|matched| self.adopt(dom, id, matched, &mut changed)).is_some();
        if has_other_rules || stale.contains(Stale::COMPUTE) {
            below |= self.recompute(dom, id, is_new).unwrap_or_default();
            self.restyled += 1;
            if is_generated {
                dom.write_content(id);
            }
        }
        if is_new || stale.contains(Stale::REFRESH) {
            dom.damage(id, if is_new { Damage::all() } else { Damage::LAYOUT | Damage::PAINT });
        }
        if stale.contains(Stale::REFRESH) && !is_new {
            dom.tell_watcher(id);
        }

        let Some(node) = dom.get(id) else { return };
        let generated = node.generated_boxes();
        let is_read = node.restyle.read_within.intersects(changed);
        // An element that has moved has other ancestors, and so perhaps other variables.
        if let Some(document) =
            self.document.as_ref().filter(|_| is_read || stale.contains(Stale::MATCH_ALL) && !is_new)
        {
            dom.refresh_keyframes(id, &document.rules, self.diagnostics);
        }
        if !is_read {
            changed = Names::default();
        }
        if generated != [None; 2] {
            dom.list_rendered_children(id);
            // They match with their element. They are visited at once, so they need no place in the queue.
            for each in generated.into_iter().flatten() {
                dom.nodes[each].restyle.stale |= stale & Stale::MATCH;
            }
        }
        let Some(node) = dom.get(id) else { return };
        if !below.is_empty() || !changed.is_empty() {
            let ancestors = with_names(ancestors, node);
            let moves = node.restyle.motion.as_ref().is_some_and(|motion| !motion.values().is_empty());
            let is_outermost = moves && !replace(&mut self.is_in_motion, true);
            dom.for_each_below(id, |dom, child| self.visit(dom, child, below, changed, ancestors));
            if is_outermost {
                self.is_in_motion = false;
                self.document.iter_mut().for_each(|document| document.shared.forget_passing());
            }
        } else if generated != [None; 2] {
            generated.into_iter().flatten().for_each(|each| self.visit(dom, each, below, changed, ancestors));
        }
    }

    /// What the rules that match the node declare. An element gains and loses its generated boxes here.
    fn rematch(&mut self, dom: &mut Dom, id: NodeId, ancestors: AncestorFilter) -> Option<Rc<Declarations>> {
        let DocumentStyle { rules, shared, .. } = self.document.as_mut()?;
        let (node, element) = (dom.get(id)?, dom.originating_element(id));
        let matcher = Matcher { dom, memo: &self.memo, subject: dom.get(element), scope: None };
        let mut generated = Default::default();
        let own = rules.matching_boxes(matcher.element(element)?, ancestors, &mut generated);
        if node.is_generated() {
            return Some(shared.cascade(rules, generated.get(node.index())?));
        }
        let is_concerned = node.generated_boxes() != [None; 2] || generated.iter().any(|list| !list.is_empty());
        if is_concerned && node.can_generate() {
            for (which, matched) in PseudoElement::ALL.into_iter().zip(&generated) {
                let declared = shared.cascade(rules, matched);
                dom.generate(id, which, has_content(&declared) || declared.waits_for(Property::Content));
            }
        }
        Some(shared.cascade(rules, &own))
    }

    /// Makes `matched` the node's rules, and adds to `changed` the variables that it now passes on with other values.
    /// `None` if they come to what it had.
    fn adopt(&mut self, dom: &mut Dom, id: NodeId, matched: Rc<Declarations>, changed: &mut Names) -> Option<()> {
        let DocumentStyle { rules, shared, .. } = self.document.as_mut()?;
        let substituted = dom.substitute(id, &matched, shared, self.diagnostics);
        let mut new = substituted.as_ref().map_or(matched, |substituted| substituted.plain.clone());
        let node = dom.nodes.get_mut(id)?;
        if node.is_generated() && !has_content(&new) {
            Rc::make_mut(&mut new).set(Property::Display, Value::Keyword("none"));
        }
        let state = &mut node.restyle;
        let has_variables = substituted.is_some() || state.variables.is_some();
        if has_variables {
            *changed = changed.union(variables::changed(state.variables.as_deref(), substituted.as_deref()));
            state.variables = substituted;
        }
        match state.rules.replace(new.clone()) {
            Some(old) if Rc::ptr_eq(&old, &new) || has_variables && old == new => return None,
            Some(old) => dom.start_transitions(id, &old, &new, rules),
            None => {}
        }
        Some(())
    }

    /// Computes the element's style, and returns what that makes stale in its children.
    fn recompute(&mut self, dom: &mut Dom, id: NodeId, is_new: bool) -> Option<Stale> {
        let node = dom.get(id)?;
        let (is_root, before) = (node.parent.is_none(), &node.style);
        let (text, transition, animation) = (before.text.clone(), before.transition.clone(), before.animation.clone());
        self.compute(dom, id);

        let style = &dom.get(id)?.style;
        let (other_transitions, other_animations) = (style.transition != transition, style.animation != animation);
        let mut values_changed = other_transitions && dom.drop_unlisted_transitions(id);
        if other_animations {
            let rules = &self.document.as_ref()?.rules;
            values_changed |= dom.restart_animations(id, is_new, rules, &mut self.last_started, self.diagnostics);
        }
        if values_changed {
            self.compute(dom, id);
        }

        let new = &dom.get(id)?.style.text;
        let stale = if is_root && new.font_size != text.font_size {
            self.document.as_mut()?.shared.forget_styles();
            Stale::COMPUTE_ALL
        } else if Rc::ptr_eq(new, &text) || *new == text {
            Stale::empty()
        } else {
            Stale::COMPUTE
        };
        text.retire();
        Some(stale)
    }

    fn compute(&mut self, dom: &mut Dom, id: NodeId) -> Option<()> {
        let DocumentStyle { rules, shared, .. } = self.document.as_mut()?;
        let node = dom.get(id)?;
        let state = &node.restyle;
        let inputs = Inputs {
            rules: state.rules.as_ref()?,
            inherited: &node.parent.and_then(|parent| dom.get(parent)).map_or(&dom.initial_style, |up| &up.style).text,
            transform_is_animated: state.motion.as_ref().is_some_and(|motion| motion.transform().is_some()),
        };
        let animated = state.motion.as_ref().map(|motion| motion.values()).filter(|values| !values.is_empty());
        let is_root = node.parent.is_none();

        let mut compute = || {
            let layers: SmallVec<[&Declarations; 3]> =
                [Some(&**inputs.rules), state.inline.as_deref(), animated].into_iter().flatten().collect();
            let environment = Environment { units: dom.units(node), is_root, fonts: self.fonts, rules: Some(rules) };
            let mut style = ComputedStyle::compute(&layers, inputs.inherited, &node.style.text, environment);
            style.transform.animated = inputs.transform_is_animated;
            if animated.is_none() {
                report_missing_font(&style.text, inputs.inherited, self.fonts, rules, node.location, self.diagnostics);
                report_missing_decorators(&layers, rules, node.location, self.diagnostics);
            }
            style
        };
        let is_new = Rc::ptr_eq(&node.style, &dom.initial_style);
        let is_own = is_root || state.inline.is_some() || animated.is_some();
        let style = if is_own { compute().shared() } else { shared.style(inputs, self.is_in_motion, compute) };
        let is_same = is_new && !is_own || Rc::ptr_eq(&style, &node.style);
        let damage = if is_same { Damage::empty() } else { node.style.damage(&style) };
        replace(&mut dom.nodes.get_mut(id)?.style, style).retire();
        dom.damage(id, damage);
        Some(())
    }
}

impl NodeStyle {
    /// What its matching rules declare, as written.
    fn matched(&self) -> Option<&Rc<Declarations>> {
        self.variables.as_ref().map(|variables| &variables.matched).or(self.rules.as_ref())
    }
}

fn has_content(declarations: &Declarations) -> bool {
    matches!(declarations.get(Property::Content), Some(Value::Content(pieces)) if !pieces.is_empty())
}

impl DocumentStyle {
    /// Moves the shared styles out, without allocating a stand-in.
    fn lend(&mut self) -> Self {
        Self { rules: self.rules.clone(), sources: self.sources.clone(), shared: take(&mut self.shared) }
    }
}

fn report_missing_font(
    text: &TextStyle,
    inherited: &TextStyle,
    fonts: &Fonts,
    rules: &RuleSet,
    at: Location,
    diagnostics: &mut Diagnostics,
) {
    let (family, italic) = (text.font_family, text.font_style == FontStyle::Italic);
    let substitute = |text: &TextStyle| fonts.substitute_for(text.font_family, text.font_style == FontStyle::Italic);
    let is_missing = |text: &TextStyle| text.font.is_none() || substitute(text).is_some();
    // The file of an `@font-face` may be on its way, and reports its own failure.
    let declares = |face: &FontFace| {
        fonts.choices(family).any(|name| name == face.family.as_str()) && face.italic.is_none_or(|own| own == italic)
    };
    let is_new = || (inherited.font_family != family || !is_missing(inherited)) && !rules.font_faces().any(declares);
    if !std::ptr::eq(text, inherited) && is_missing(text) && text.font_size >= 1.0 && is_new() {
        let outcome = substitute(text).map_or("not shown".into(), |family| format!("shown in `{family}`"));
        let italic = if italic { "italic " } else { "" };
        let message = format!("no {italic}font of the family `{family}` is loaded, so its text is {outcome}");
        diagnostics.warning("missing-font", at, message);
    }
}

fn report_missing_decorators(layers: &[&Declarations], rules: &RuleSet, at: Location, diagnostics: &mut Diagnostics) {
    for property in [Property::Decorator, Property::MaskImage] {
        let value = layers.iter().rev().find_map(|layer| layer.get(property));
        if let Some(name) = value.and_then(|value| rules.missing_decorator(value)) {
            diagnostics.warning("missing-decorator", at, format!("there is no `@decorator` named `{name}`"));
        }
    }
}
