//! Restyles the stale elements, outermost first, and goes below one only if its children can be affected.

use std::mem::{replace, take};
use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::Diagnostics;
use footlight_style::{ComputedStyle, Damage, Declarations, Environment, Property, PseudoElement, Units, Value};
use footlight_text::Fonts;
use smallvec::SmallVec;

use super::lineage::{LineageId, Lineages};
use super::matching::{Matcher, SiblingMemo};
use super::missing::{report_missing_decorators, report_missing_font};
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
    lineages: Lineages,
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
            lineages: take(&mut self.restyler.lineages),
            memo,
            last_started,
            is_in_motion: false,
            restyled: 0,
        };
        for (_, id) in queue.drain(..) {
            let Some(node) = self.get(id).filter(|node| node.connected && !node.restyle.stale.is_empty()) else {
                continue;
            };
            pass.borrow_document(self, Some(node.root));
            pass.visit(self, id, Stale::empty(), Names::default(), None);
        }
        pass.borrow_document(self, None);
        self.restyler.lineages = pass.lineages;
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

impl Pass<'_> {
    fn borrow_document(&mut self, dom: &mut Dom, root: Option<NodeId>) {
        if self.root == root {
            return;
        }
        if let Some(document) = self.root.and_then(|root| dom.documents.get_mut(&root)) {
            document.style = self.document.take().unwrap_or_default();
        }
        self.lineages.clear();
        self.root = root;
        self.document = root.and_then(|root| dom.documents.get_mut(&root)).map(|document| document.style.lend());
    }

    /// `changed` has the inherited variables whose values differ. `above` is the parent's lineage, if it is at hand.
    fn visit(&mut self, dom: &mut Dom, id: NodeId, from_parent: Stale, mut changed: Names, above: Option<LineageId>) {
        let Some(node) = dom.nodes.get_mut(id) else { return };
        let mut stale = take(&mut node.restyle.stale) | from_parent;
        let (is_new, is_generated) = (node.restyle.rules.is_none(), node.is_generated());
        if node.restyle.variables.as_ref().is_some_and(|own| own.reads.intersects(changed)) {
            stale |= Stale::SUBSTITUTE;
        }

        let mut below = stale & (Stale::MATCH_BELOW | Stale::COMPUTE_BELOW | Stale::REFRESH);
        below.set(Stale::MATCH, stale.intersects(Stale::MATCH_CHILDREN | Stale::MATCH_BELOW));
        below.set(Stale::COMPUTE, stale.contains(Stale::COMPUTE_BELOW));

        let (mut lineage, mut matched) = (None, None);
        if stale.intersects(Stale::MATCH_ALL | Stale::MATCH_CHILDREN) {
            lineage =
                self.document.as_ref().map(|document| self.lineages.of(dom, &dom.nodes[id], above, &document.rules));
        }
        if let Some(lineage) = lineage.filter(|_| stale.contains(Stale::MATCH)) {
            matched = self.rematch(dom, id, lineage);
        } else if stale.contains(Stale::SUBSTITUTE) {
            matched = dom.nodes[id].restyle.matched().cloned();
        }
        if is_new && matched.as_ref().and_then(|matched| self.style_like_another(dom, id, matched)).is_some() {
            self.restyled += 1;
            return self.visit_below(dom, id, below | Stale::COMPUTE, changed, lineage);
        }
        let has_other_rules = matched.and_then(|matched| self.adopt(dom, id, matched, &mut changed)).is_some();
        let is_step = !has_other_rules && !stale.contains(Stale::COMPUTE);
        if !is_step || stale.contains(Stale::STEP) {
            below |= self.recompute(dom, id, is_new, is_step).unwrap_or_default();
            self.restyled += 1;
            if is_generated && !is_step {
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
            let moves = node.restyle.motion.as_ref().is_some_and(|motion| !motion.values().is_empty());
            let is_outermost = moves && !replace(&mut self.is_in_motion, true);
            self.visit_below(dom, id, below, changed, lineage);
            if is_outermost {
                self.is_in_motion = false;
                self.document.iter_mut().for_each(|document| document.shared.forget_passing());
            }
        } else if generated != [None; 2] {
            generated.into_iter().flatten().for_each(|each| self.visit(dom, each, below, changed, lineage));
        }
    }

    fn visit_below(&mut self, dom: &mut Dom, id: NodeId, stale: Stale, changed: Names, lineage: Option<LineageId>) {
        dom.for_each_below(id, |dom, child| {
            if dom.get(child).is_some_and(|child| !child.is_text()) {
                self.visit(dom, child, stale, changed, lineage);
            }
        });
    }

    /// What the rules that match the node declare. An element gains and loses its generated boxes here.
    fn rematch(&mut self, dom: &mut Dom, id: NodeId, lineage: LineageId) -> Option<Rc<Declarations>> {
        let DocumentStyle { rules, shared, .. } = self.document.as_mut()?;
        let (node, lineage) = (dom.get(id)?, self.lineages.get(lineage));
        let has_boxes = node.generated_boxes() != [None; 2];
        if lineage.declared.is_some() && !has_boxes && !node.is_generated() {
            return lineage.declared.clone();
        }
        let subject = dom.originating_element(id);
        let matcher = Matcher { dom, memo: &self.memo, subject: dom.get(subject), scope: None };
        let element = matcher.element(subject)?;
        let candidates = lineage.candidates.get_or_insert_with(|| rules.candidates(element, lineage.names));
        let matching = |which| rules.narrow(candidates, element, which);
        if node.is_generated() {
            return Some(shared.cascade(rules, &matching(Some(*PseudoElement::ALL.get(node.index())?))));
        }
        let own = shared.cascade(rules, &matching(None));
        let generated = PseudoElement::ALL.map(|which| matching(Some(which)));
        lineage.declared = rules.are_certain(candidates).then(|| own.clone());
        if (has_boxes || generated.iter().any(|list| !list.is_empty())) && node.can_generate() {
            for (which, matched) in PseudoElement::ALL.into_iter().zip(&generated) {
                let declared = shared.cascade(rules, matched);
                dom.generate(id, which, has_content(&declared) || declared.waits_for(Property::Content));
            }
        }
        Some(own)
    }

    /// Gives a new element the style of an earlier one, if it has nothing of its own to set up: no inline style, no
    /// variable, no animation and no generated box. Most of a new document is styled this way.
    fn style_like_another(&mut self, dom: &mut Dom, id: NodeId, matched: &Rc<Declarations>) -> Option<()> {
        let node = dom.get(id)?;
        let NodeStyle { inline: None, motion: None, .. } = node.restyle else { return None };
        if matched.has_variables() || node.is_generated() || node.generated_boxes() != [None; 2] {
            return None;
        }
        let inherited = &dom.get(node.parent?)?.style.text;
        let inputs = Inputs { rules: matched, inherited, transform_is_animated: false };
        let style = self.document.as_ref()?.shared.known_style(inputs).filter(|style| style.animation.is_empty())?;
        let node = dom.nodes.get_mut(id)?;
        (node.style, node.restyle.rules) = (style.clone(), Some(matched.clone()));
        dom.damage(id, Damage::all());
        Some(())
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
    fn recompute(&mut self, dom: &mut Dom, id: NodeId, is_new: bool, is_step: bool) -> Option<Stale> {
        let node = dom.get(id)?;
        let (is_root, before) = (node.parent.is_none(), &node.style);
        let (text, transition, animation) = (before.text.clone(), before.transition.clone(), before.animation.clone());
        self.compute(dom, id, is_step);

        let style = &dom.get(id)?.style;
        let (other_transitions, other_animations) = (style.transition != transition, style.animation != animation);
        let mut values_changed = other_transitions && dom.drop_unlisted_transitions(id);
        if other_animations {
            let rules = &self.document.as_ref()?.rules;
            values_changed |= dom.restart_animations(id, is_new, rules, &mut self.last_started, self.diagnostics);
        }
        if values_changed {
            self.compute(dom, id, false);
        }

        let new = &dom.get(id)?.style.text;
        let stale = if is_root && new.font_size != text.font_size {
            self.document.as_mut()?.shared.forget_styles();
            Stale::COMPUTE_ALL
        } else if Rc::ptr_eq(new, &text) || *new == text {
            Stale::empty()
        } else {
            Stale::STEP
        };
        text.retire();
        Some(stale)
    }

    fn compute(&mut self, dom: &mut Dom, id: NodeId, is_step: bool) -> Option<()> {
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
            let mut style = if is_step {
                node.style.step(&layers, animated, inputs.inherited, environment)
            } else {
                ComputedStyle::compute(&layers, inputs.inherited, &node.style.text, environment)
            };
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
