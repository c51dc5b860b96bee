//! Restyles the stale elements, outermost first, and goes below one only if its children can be affected.

use std::mem::{replace, take};
use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::{Diagnostics, Location};
use footlight_style::{
    AncestorFilter, ComputedStyle, Damage, Declarations, Environment, FontStyle, Property, RuleSet, TextStyle, Units,
};
use footlight_text::Fonts;
use smallvec::SmallVec;

use super::matching::{Matcher, SiblingMemo};
use super::sharing::Inputs;
use super::{DocumentStyle, Stale};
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
        let mut pass = Pass { fonts, diagnostics, root: None, document: None, memo, last_started, restyled: 0 };
        for (_, id) in queue.drain(..) {
            let Some(node) = self.get(id).filter(|node| node.connected && !node.restyle.stale.is_empty()) else {
                continue;
            };
            let root = node.root;
            let ancestors = self.self_and_ancestors(id).skip(1).filter_map(|ancestor| self.get(ancestor));
            let filter = ancestors.fold(AncestorFilter::default(), with_names);
            pass.borrow_document(self, Some(root));
            pass.visit(self, id, Stale::empty(), filter);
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

    fn visit(&mut self, dom: &mut Dom, id: NodeId, from_parent: Stale, ancestors: AncestorFilter) {
        let Some(node) = dom.nodes.get_mut(id).filter(|node| !node.is_text()) else { return };
        let stale = take(&mut node.restyle.stale) | from_parent;
        let is_new = node.restyle.rules.is_none();

        let mut below = stale & (Stale::MATCH_BELOW | Stale::COMPUTE_BELOW | Stale::REFRESH);
        below.set(Stale::MATCH, stale.intersects(Stale::MATCH_CHILDREN | Stale::MATCH_BELOW));
        below.set(Stale::COMPUTE, stale.contains(Stale::COMPUTE_BELOW));

        let has_other_rules = stale.contains(Stale::MATCH) && self.rematch(dom, id, ancestors).is_some();
        if has_other_rules || stale.contains(Stale::COMPUTE) {
            below |= self.recompute(dom, id, is_new).unwrap_or_default();
            self.restyled += 1;
        }
        if is_new || stale.contains(Stale::REFRESH) {
            dom.damage(id, if is_new { Damage::all() } else { Damage::LAYOUT | Damage::PAINT });
        }
        if stale.contains(Stale::REFRESH) && !is_new {
            dom.tell_watcher(id);
        }

        let Some(node) = dom.get(id).filter(|_| !below.is_empty()) else { return };
        let ancestors = with_names(ancestors, node);
        dom.for_each_below(id, |dom, child| self.visit(dom, child, below, ancestors));
    }

    /// Finds the element's rules. `None` if they are the ones that it had.
    fn rematch(&mut self, dom: &mut Dom, id: NodeId, ancestors: AncestorFilter) -> Option<()> {
        let DocumentStyle { rules, shared } = self.document.as_mut()?;
        let matcher = Matcher { dom, memo: &self.memo, subject: dom.get(id), scope: None };
        let new = shared.cascade(rules, &rules.matching(matcher.element(id)?, ancestors));
        match dom.nodes.get_mut(id)?.restyle.rules.replace(new.clone()) {
            Some(old) if Rc::ptr_eq(&old, &new) => return None,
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
        Some(if is_root && new.font_size != text.font_size {
            self.document.as_mut()?.shared.forget_styles();
            Stale::COMPUTE_ALL
        } else if Rc::ptr_eq(new, &text) || *new == text {
            Stale::empty()
        } else {
            Stale::COMPUTE
        })
    }

    fn compute(&mut self, dom: &mut Dom, id: NodeId) -> Option<()> {
        let DocumentStyle { rules, shared } = self.document.as_mut()?;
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
                report_missing_font(&style.text, inputs.inherited, node.location, self.diagnostics);
                report_missing_decorators(&layers, rules, node.location, self.diagnostics);
            }
            style
        };
        let is_new = Rc::ptr_eq(&node.style, &dom.initial_style);
        let damage = if is_root || state.inline.is_some() || animated.is_some() {
            let style = compute();
            let damage = node.style.damage(&style);
            // An animated element's style is its own, so a frame overwrites it and allocates nothing.
            let slot = &mut dom.nodes.get_mut(id)?.style;
            match Rc::get_mut(slot) {
                Some(own) => *own = style,
                None => *slot = Rc::new(style),
            }
            damage
        } else {
            let style = shared.style(inputs, compute);
            let damage =
                if is_new || Rc::ptr_eq(&style, &node.style) { Damage::empty() } else { node.style.damage(&style) };
            dom.nodes.get_mut(id)?.style = style;
            damage
        };
        dom.damage(id, damage);
        Some(())
    }
}

impl DocumentStyle {
    /// Moves the shared styles out, without allocating a stand-in.
    fn lend(&mut self) -> Self {
        Self { rules: self.rules.clone(), shared: take(&mut self.shared) }
    }
}

fn report_missing_font(text: &TextStyle, inherited: &TextStyle, location: Location, diagnostics: &mut Diagnostics) {
    let reported_above = inherited.font.is_none() && inherited.font_family == text.font_family;
    if text.font.is_none() && text.font_size >= 1.0 && !reported_above {
        let italic = if text.font_style == FontStyle::Italic { "italic " } else { "" };
        let message =
            format!("no {italic}font of the family `{}` is loaded, so its text is not shown", text.font_family);
        diagnostics.warning("missing-font", location, message);
    }
}

fn report_missing_decorators(layers: &[&Declarations], rules: &RuleSet, at: Location, diagnostics: &mut Diagnostics) {
    for property in [Property::Decorator, Property::MaskImage] {
        let value = layers.iter().rev().find_map(|layer| layer.get(property));
        if let Some(Err(name)) = value.map(|value| rules.expand_decorators(value)) {
            diagnostics.warning("missing-decorator", at, format!("there is no `@decorator` named `{name}`"));
        }
    }
}
