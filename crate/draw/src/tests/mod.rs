//! Scenes of real documents. Expected pictures are those that RmlUi 6.2 draws.

mod cost;
mod effects;
mod hits;
mod pictures;
mod random_edits;

use footlight_dom::{Changes, DocumentLoad, Dom, NodeId};
use footlight_layout::Layout;
use footlight_paint::{Color, Projection, Rect, ResolvedQuad, Shape, Vec2};
use footlight_project::{Atom, Diagnostics, Files, ProjectPath};
use footlight_style::Damage;
use footlight_text::Fonts;
use footlight_widgets::Widgets;

use crate::Scene;

const VIEWPORT: Vec2 = Vec2::new(400.0, 300.0);
const BASE: &str = "body { width: 100%; height: 100%; font-family: Open Sans; font-size: 20px; color: #fff; }
    div { display: block; } scrollbarvertical { width: 10px; } scrollbarhorizontal { height: 10px; }";

/// One document, and all that a frame takes.
struct Page {
    dom: Dom,
    root: NodeId,
    widgets: Widgets,
    layout: Layout,
    fonts: Fonts,
    files: Files,
    diagnostics: Diagnostics,
    scene: Scene,
}

macro_rules! sources {
    ($page:expr) => {
        &$crate::Sources { dom: &$page.dom, layout: &$page.layout, fonts: &$page.fonts, widgets: &$page.widgets }
    };
}
use sources;

impl Page {
    fn new(rcss: &str, body: &str) -> Self {
        let (mut dom, mut fonts, mut files, mut diagnostics): (Dom, Fonts, Files, Diagnostics) = Default::default();
        let widgets = Widgets::new(&mut dom);
        fonts.load(include_bytes!("../../../../assets/fonts/OpenSans-Regular.ttf"), false).unwrap();
        let path = ProjectPath::new("page.rml").unwrap();
        files.supply(
            path,
            Ok(format!("<rml><head><style>{BASE} {rcss}</style></head><body>{body}</body></rml>").into()),
        );
        let mut load = DocumentLoad::new(path);
        assert!(load.poll(&mut files, &mut diagnostics).is_ready());
        let root = dom.create_document(&load, &mut diagnostics).unwrap();
        let (layout, scene) = Default::default();
        let mut page = Self { dom, root, widgets, layout, fonts, files, diagnostics, scene };
        page.frame();
        page
    }

    /// Everything before painting.
    fn lay_out(&mut self) {
        let Self { dom, root, widgets, layout, fonts, files, diagnostics, scene } = self;
        widgets.before_style(dom);
        dom.update_style(fonts, diagnostics);
        if widgets.after_style(dom, fonts, files, diagnostics) {
            dom.update_style(fonts, diagnostics);
        }
        let mut changes = Changes::default();
        while dom.has_changes() {
            dom.take_changes(&mut changes);
            for &node in &changes.removed {
                layout.forget(node);
                scene.remove(node);
            }
            for &(node, damage) in &changes.damaged {
                scene.invalidate(node, damage);
                if damage.contains(Damage::LAYOUT) {
                    layout.invalidate(node);
                }
            }
            layout.update(dom, fonts, &[*root], VIEWPORT);
            widgets.after_layout(dom, layout, fonts, &changes);
            layout.changes().iter().for_each(|&(node, change)| scene.invalidate_box(node, change));
            layout.clear_changes();
        }
    }

    fn frame(&mut self) -> bool {
        self.lay_out();
        self.scene.update(sources!(self), &[self.root], VIEWPORT)
    }

    fn element(&self, id: &str) -> NodeId {
        self.dom.element_by_id(self.root, id).unwrap()
    }

    fn set_style(&mut self, element: NodeId, style: &str) {
        self.dom.set_attribute(element, Atom::new("style"), style, &mut self.diagnostics).unwrap();
    }

    fn scroll(&mut self, element: NodeId, x: f32, y: f32) {
        footlight_widgets::scroll_to(&mut self.dom, &self.layout, element, Vec2::new(x, y));
    }

    fn quads(&self) -> Vec<ResolvedQuad> {
        self.scene.display_list().resolve()
    }

    /// The red channel of each box's background, back to front: tests number their boxes with it.
    fn numbers(&self) -> Vec<u8> {
        self.quads().iter().filter_map(background).map(|color| color.r).collect()
    }

    fn numbered(&self, number: u8) -> ResolvedQuad {
        self.quads().into_iter().find(|quad| background(quad).is_some_and(|color| color.r == number)).unwrap()
    }

    /// The id of the element under a point.
    fn hit(&self, x: f32, y: f32) -> Option<&str> {
        Some(self.dom.get(self.scene.hits(&self.dom, &self.layout, Vec2::new(x, y)).next()?)?.id().as_str())
    }
}

/// A `div` that [`Page::numbers`] reports.
fn numbered(number: u8, style: &str, content: &str) -> String {
    format!("<div id='n{number}' style='background-color: rgb({number}, 0, 0); height: 50px; {style}'>{content}</div>")
}

fn background(quad: &ResolvedQuad) -> Option<Color> {
    if let Shape::Box(shape) = quad.shape { Some(shape.background) } else { None }
}

fn on_screen(quad: &ResolvedQuad) -> Rect {
    Projection::new(&quad.transform).bounds(quad.rect)
}
