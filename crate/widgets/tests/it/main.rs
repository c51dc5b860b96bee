//! Widgets in styled and laid-out documents. Expected boxes are those that RmlUi 6.2 gives.
#![allow(clippy::unwrap_used)]

mod controls;
mod pictures;
mod scrollbars;

use footlight_dom::{Changes, DocumentLoad, Dom, NodeId};
use footlight_layout::Layout;
use footlight_paint::Vec2;
use footlight_project::{Atom, Diagnostics, Files, ProjectPath};
use footlight_style::Damage;
use footlight_text::Fonts;
use footlight_widgets::Widgets;

/// One document, and all that a frame takes short of painting.
struct Page {
    dom: Dom,
    root: NodeId,
    widgets: Widgets,
    layout: Layout,
    fonts: Fonts,
    files: Files,
    diagnostics: Diagnostics,
    /// Those of the last update.
    changes: Changes,
}

impl Page {
    fn new(rcss: &str, body: &str) -> Self {
        let (mut dom, mut fonts, mut files, mut diagnostics): (Dom, Fonts, Files, Diagnostics) = Default::default();
        let widgets = Widgets::new(&mut dom);
        fonts.load(include_bytes!("../../../../assets/fonts/OpenSans-Regular.ttf"), false).unwrap();
        let base =
            "body { width: 800px; font-family: Open Sans; font-size: 16px; } div, input, img { display: block; }";
        let rml = format!("<rml><head><style>{base} {rcss}</style></head><body>{body}</body></rml>");
        let path = ProjectPath::new("ui/page.rml").unwrap();
        files.supply(path, Ok(rml.into()));
        let mut load = DocumentLoad::new(path);
        assert!(load.poll(&mut files, &mut diagnostics).is_ready());
        let root = dom.create_document(&load, &mut diagnostics).unwrap();
        let (layout, changes) = Default::default();
        let mut page = Self { dom, root, widgets, layout, fonts, files, diagnostics, changes };
        page.update();
        page
    }

    fn update(&mut self) {
        let Self { dom, root, widgets, layout, fonts, files, diagnostics, changes } = self;
        layout.clear_changes();
        widgets.before_style(dom);
        dom.update_style(fonts, diagnostics);
        if widgets.after_style(dom, fonts, files, diagnostics) {
            dom.update_style(fonts, diagnostics);
        }
        dom.take_changes(changes);
        changes.removed.iter().for_each(|&node| layout.forget(node));
        let stale = changes.damaged.iter().filter(|(_, damage)| damage.contains(Damage::LAYOUT));
        stale.for_each(|&(node, _)| layout.invalidate(node));
        layout.update(dom, fonts, &[*root], Vec2::new(800.0, 600.0));
        widgets.after_layout(dom, layout, fonts, changes);
    }

    /// The body's first child.
    fn subject(&self) -> NodeId {
        self.dom.children(self.root)[0]
    }

    fn set_attribute(&mut self, name: &str, value: &str) {
        self.dom.set_attribute(self.subject(), Atom::new(name), value, &mut self.diagnostics).unwrap();
        self.update();
    }

    /// The part of the subject that a path of tags leads to.
    fn part(&self, path: &str) -> Option<NodeId> {
        path.split(' ').try_fold(self.subject(), |owner, tag| self.dom.part(owner, Atom::new(tag)))
    }

    /// That part's border box, from the subject's border corner, in whole pixels.
    fn part_box(&self, path: &str) -> Option<[i32; 4]> {
        let part = self.part(path)?;
        let size = self.layout.geometry(part)?.size;
        let parts = self.dom.self_and_ancestors(part).take_while(|&node| node != self.subject());
        let offset: Vec2 = parts.map(|node| self.layout.geometry(node).unwrap().offset).sum();
        Some([offset.x, offset.y, size.x, size.y].map(|length| length.round() as i32))
    }

    /// The subject's border box.
    fn size(&self) -> [f32; 2] {
        self.layout.geometry(self.subject()).unwrap().size.into()
    }
}
