//! Giving nodes their views and controllers, and taking them away again.
//!
//! A node is bound once, when it is first connected, and keeps its scope if it is moved.

use std::ops::Range;
use std::rc::Rc;

use footlight_dom::{Dom, NodeId};
use footlight_project::{Diagnostics, Location};

use crate::Bindings;
use crate::expression::Evaluator;
use crate::plan::{Compiler, Plan};
use crate::scope::Scope;
use crate::view::{View, ViewId};

/// What one node has bound.
#[derive(Clone)]
pub(crate) struct Bound {
    pub plan: Rc<Plan>,
    pub scope: Rc<Scope>,
    /// One for each of the plan's views, in order.
    pub views: Range<ViewId>,
}

fn is_connected(dom: &Dom, node: NodeId) -> bool {
    dom.get(node).is_some_and(|node| node.is_connected())
}

impl Bindings {
    /// Binds a body that has just been built, or an element that has just been connected, with all that is in it.
    pub fn bind(&mut self, dom: &mut Dom, element: NodeId, diagnostics: &mut Diagnostics) {
        if !is_connected(dom, element) {
            return;
        }
        let scope = self.scope_at(dom, element);
        self.survey(dom, &[element], scope.as_ref());
        if let Some(plan) = self.compile(dom, diagnostics, |compiler| compiler.node(element, scope.is_some())) {
            self.attach(dom, element, &plan, scope, diagnostics);
        }
    }

    /// Binds the content that an element has just been given as markup, in place of what it had.
    pub fn bind_content(&mut self, dom: &mut Dom, element: NodeId, diagnostics: &mut Diagnostics) {
        self.forget_text(dom, element);
        if is_connected(dom, element) {
            self.bind_children(dom, element, self.scope_at(dom, element), diagnostics);
        }
    }

    pub(crate) fn bind_children(
        &mut self,
        dom: &mut Dom,
        element: NodeId,
        scope: Option<Rc<Scope>>,
        diagnostics: &mut Diagnostics,
    ) {
        self.survey(dom, dom.children(element), scope.as_ref());
        let children = self.compile(dom, diagnostics, |compiler| compiler.children(element, scope.is_some()));
        self.attach(dom, element, &Rc::new(Plan { children, ..Plan::default() }), scope, diagnostics);
    }

    /// An element's content was replaced. The tree rewrites a lone text in place, so that may be an old `{{ }}`.
    pub fn forget_text(&mut self, dom: &Dom, element: NodeId) {
        if let &[only] = dom.children(element) {
            self.release(only);
        }
    }

    /// Drops the bindings of those among `removed` that were destroyed, not moved.
    pub fn forget(&mut self, dom: &Dom, removed: &[NodeId]) {
        if !self.bound.is_empty() {
            removed.iter().filter(|&&node| dom.get(node).is_none()).for_each(|&node| self.release(node));
        }
    }

    /// Drops the bindings of a node that is about to be destroyed, and of all that is in it.
    pub(crate) fn release_tree(&mut self, dom: &Dom, node: NodeId) {
        self.release(node);
        dom.children(node).iter().chain(dom.parts(node)).for_each(|&below| self.release_tree(dom, below));
    }

    fn release(&mut self, node: NodeId) {
        for id in self.bound.remove(&node).into_iter().flat_map(|bound| bound.views) {
            if let Some(view) = self.views.remove(&id) {
                self.models.watch(id, &view.reads, &[]);
            }
        }
    }

    fn scope_at(&self, dom: &Dom, node: NodeId) -> Option<Rc<Scope>> {
        dom.self_and_ancestors(node).find_map(|node| self.bound.get(&node)).map(|bound| bound.scope.clone())
    }

    fn compile<T>(&self, dom: &mut Dom, diagnostics: &mut Diagnostics, what: impl FnOnce(&mut Compiler) -> T) -> T {
        what(&mut Compiler { dom, diagnostics, is_bound: &|node| self.bound.contains_key(&node) })
    }

    /// Applies a plan to the nodes that it was compiled from, or to a fresh copy of them. Its views start stale.
    pub(crate) fn attach(
        &mut self,
        dom: &Dom,
        node: NodeId,
        plan: &Rc<Plan>,
        mut scope: Option<Rc<Scope>>,
        diagnostics: &mut Diagnostics,
    ) {
        if let Some(model) = plan.model {
            scope = Some(Scope::of_model(model, plan.location, scope.as_deref()));
        }
        if let Some(scope) = scope.as_mut().filter(|_| !plan.is_bare()) {
            if !plan.aliases.is_empty() {
                let mut evaluator = self.evaluator(scope, plan.location, diagnostics);
                let aliases = plan.aliases.iter().filter_map(|(name, to)| Some((*name, evaluator.target(to)?)));
                *scope = scope.with_aliases(aliases.collect());
            }
            self.add_views(node, plan, scope);
        }
        for (index, plan) in &plan.children {
            if let Some(&child) = dom.children(node).get(*index) {
                self.attach(dom, child, plan, scope.clone(), diagnostics);
            }
        }
    }

    pub(crate) fn add_views(&mut self, node: NodeId, plan: &Rc<Plan>, scope: &Rc<Scope>) {
        let views = self.next_view..self.next_view + plan.views.len() as ViewId;
        self.next_view = views.end;
        self.views.extend(views.clone().map(|id| (id, View::new(node))));
        self.models.stale.extend(views.clone());
        self.bound.insert(node, Bound { plan: plan.clone(), scope: scope.clone(), views });
    }

    pub(crate) fn evaluator<'a>(
        &'a self,
        scope: &'a Scope,
        location: Location,
        diagnostics: &'a mut Diagnostics,
    ) -> Evaluator<'a> {
        let (models, transforms) = (&self.models, &self.transforms);
        Evaluator { models, transforms, scope, event: &|_| None, diagnostics, location, reads: Default::default() }
    }
}
