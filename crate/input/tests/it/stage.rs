//! A scene of named rectangles, with a router and a log of what was delivered.

use footlight_input::{Button, Delivery, DragRule, Input, Layer, Pointer, Route, Router, Scene, Signal};
use footlight_paint::Vec2;

pub type Name = &'static str;

pub const FALLBACK: Name = "fallback";
pub const ON_WINDOW: Vec2 = Vec2::new(5.0, 5.0);
pub const ON_BUTTON: Vec2 = Vec2::new(30.0, 5.0);
pub const ON_PANEL: Vec2 = Vec2::new(70.0, 5.0);
pub const ON_TURRET: Vec2 = Vec2::new(130.0, 5.0);
pub const ON_SHIP: Vec2 = Vec2::new(180.0, 5.0);
pub const ON_NOTHING: Vec2 = Vec2::new(300.0, 5.0);

/// Name, layer, parent and extent along x, back to front.
pub const OBJECTS: [(Name, Layer, Option<Name>, f32, f32); 5] = [
    ("window", Layer::Windows, None, 0.0, 10.0),
    ("panel", Layer::Documents, None, 0.0, 100.0),
    ("button", Layer::Documents, Some("panel"), 0.0, 50.0),
    ("ship", Layer::World, None, 0.0, 200.0),
    ("turret", Layer::World, Some("ship"), 110.0, 150.0),
];

#[derive(Default)]
pub struct Objects {
    pub removed: Vec<Name>,
    pub disabled: Vec<Name>,
    pub draggable: Vec<Name>,
    pub blocking: Vec<Name>,
}

impl Scene for Objects {
    type Target = Name;

    fn hit(&self, layer: Layer, position: Vec2) -> Option<Name> {
        let covering = OBJECTS.iter().filter(|object| (object.3..object.4).contains(&position.x));
        covering.map(|object| object.0).rfind(|&name| self.layer(name) == Some(layer))
    }

    fn layer(&self, target: Name) -> Option<Layer> {
        let object = OBJECTS.iter().find(|object| object.0 == target)?;
        (!self.removed.iter().any(|&gone| gone == target || Some(gone) == object.2)).then_some(object.1)
    }

    fn parent(&self, target: Name) -> Option<Name> {
        self.layer(target)?;
        OBJECTS.iter().find(|object| object.0 == target)?.2
    }

    fn drag_rule(&self, target: Option<Name>, _: Pointer, _: Button) -> DragRule {
        match target.unwrap_or(FALLBACK) {
            name if self.blocking.contains(&name) => DragRule::Block,
            name if self.draggable.contains(&name) => DragRule::Take,
            _ => DragRule::Pass,
        }
    }

    fn takes_focus(&self, target: Name) -> bool {
        self.layer(target) == Some(Layer::Documents)
    }

    fn takes_clicks(&self, _: Name) -> bool {
        true
    }

    fn is_disabled(&self, target: Name) -> bool {
        self.disabled.contains(&target)
    }
}

#[derive(Default)]
pub struct Stage {
    pub objects: Objects,
    pub router: Router<Name>,
    /// Those who consume whatever reaches them.
    pub consumers: Vec<Name>,
    pub time: f64,
    pub log: Vec<Delivery<Name>>,
}

impl Stage {
    pub fn consumed_by(consumers: &[Name]) -> Self {
        Self { consumers: consumers.to_vec(), ..Self::default() }
    }

    pub fn send(&mut self, input: Input) -> bool {
        let route = self.router.route(&self.objects, input, self.time);
        self.walk(route)
    }

    pub fn walk(&mut self, mut route: Route<Name>) -> bool {
        while let Some(delivery) = route.next(&self.objects) {
            if !is_chain_change(&delivery.signal) && self.consumers.contains(&delivery.current.unwrap_or(FALLBACK)) {
                route.consume();
            }
            self.log.push(delivery);
        }
        route.is_consumed()
    }

    pub fn click(&mut self, position: Vec2, button: Button) {
        self.send(Input::mouse_down(position, button));
        self.send(Input::mouse_up(position, button));
    }

    /// Empties the log, and gives all but its changes of hover and focus.
    pub fn heard(&mut self) -> String {
        self.describe(|signal| !is_chain_change(signal))
    }

    /// Empties the log, and gives the signals that `keep` picks.
    pub fn describe(&mut self, keep: impl Fn(&Signal) -> bool) -> String {
        let kept = self.log.drain(..).filter(|delivery| keep(&delivery.signal));
        let lines: Vec<_> =
            kept.map(|each| format!("{} {:?}", each.current.unwrap_or(FALLBACK), each.signal)).collect();
        lines.join(", ")
    }
}

pub fn is_chain_change(signal: &Signal) -> bool {
    matches!(signal, Signal::Enter | Signal::Leave | Signal::Focus | Signal::Blur)
}
