//! A stand-in document, and a host that drives a director on it.

use std::collections::BTreeSet;
use std::rc::Rc;

use footlight_motion::*;
use footlight_project::{Diagnostic, ProjectPath};
use serde_json::{Value, json};

pub const SCREENS: [&str; 4] = ["menu", "map", "options", "dialog"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    pub id: String,
    pub classes: BTreeSet<String>,
    pub inline_display: Option<String>,
    pub hidden_by_sheet: bool,
}

#[derive(Default)]
pub struct Document {
    pub elements: Vec<Element>,
    /// The key of the first element. It moves on with each reload, so that old keys go stale.
    first_key: u64,
    pub writes: usize,
    pub reports: Vec<Diagnostic>,
}

impl Document {
    /// One element for each screen, with the id `NAME-screen`, then `badge`.
    pub fn reload(&mut self) {
        let ids = SCREENS.map(|name| format!("{name}-screen")).into_iter().chain(["badge".into()]);
        self.first_key += 100;
        self.elements = ids.map(|id| Element { id, ..Element::default() }).collect();
    }

    fn get(&self, key: ElementKey) -> &Element {
        &self.elements[(key - self.first_key) as usize]
    }

    fn write(&mut self, key: ElementKey) -> Option<&mut Element> {
        self.writes += 1;
        self.elements.get_mut(key.checked_sub(self.first_key)? as usize)
    }
}

impl Stage for Document {
    fn find(&self, id: &str) -> Option<ElementKey> {
        self.elements.iter().position(|element| element.id == id).map(|index| self.first_key + index as u64)
    }

    fn has_class(&self, element: ElementKey, name: &str) -> bool {
        self.get(element).classes.contains(name)
    }

    fn set_class(&mut self, element: ElementKey, name: &str, enabled: bool) {
        if let Some(Element { classes, .. }) = self.write(element) {
            if enabled {
                classes.insert(name.into())
            } else {
                classes.remove(name)
            };
        }
    }

    fn inline_display(&self, element: ElementKey) -> Option<String> {
        self.get(element).inline_display.clone()
    }

    fn set_inline_display(&mut self, element: ElementKey, display: Option<&str>) {
        if let Some(element) = self.write(element) {
            element.inline_display = display.map(Into::into);
        }
    }

    fn is_display_none(&mut self, element: ElementKey) -> bool {
        let element = self.get(element);
        element.inline_display.as_ref().map_or(element.hidden_by_sheet, |display| display == "none")
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.reports.push(diagnostic);
    }
}

pub fn parse(text: &str) -> Result<Motion, Diagnostic> {
    Motion::parse(ProjectPath::new("ui/game.uimotion.json").unwrap(), text.as_bytes())
}

pub fn file(timelines: Value) -> Value {
    json!({"format": "UiMotion", "version": 1, "timelines": timelines})
}

pub fn cue(at: f64, action: &str, name: &str) -> Value {
    json!({"at": at, "action": action, "name": name})
}

pub fn class(at: f64, target: &str, name: &str) -> Value {
    json!({"at": at, "action": "class", "target": target, "name": name})
}

pub fn display(at: f64, target: &str, value: &str) -> Value {
    json!({"at": at, "action": "display", "target": target, "value": value})
}

/// The standard button flow, half a second long, under each interrupt's name; `bare` has no tracks.
pub fn standard() -> Value {
    let flow = |interrupt| {
        json!({"duration": 0.5, "interrupt": interrupt, "unlockMarker": "ready", "tracks": [
            class(0.0, "badge", "confirm"), class(0.1, "$source", "exit"),
            cue(0.2, "marker", "switch"), display(0.2, "$source", "none"), display(0.2, "$target", "flex"),
            class(0.3, "$target", "enter"), cue(0.4, "marker", "ready"),
        ], "renderTransitions": [{"start": 0.2, "end": 0.4, "from": 0, "to": 1, "effect": "star_petal_reveal"}]})
    };
    json!({
        "replace": flow("replace"), "cancel": flow("cancel"), "reverse": flow("reverse"),
        "safe_complete": flow("safe_complete"), "bare": {"duration": 0.5},
    })
}

type Callback = dyn Fn(&mut Game, &Cue) -> Result<(), String>;

/// A way to end the running timeline.
pub type Ending = fn(&mut Game);

pub struct Game {
    pub director: Director,
    pub document: Document,
    pub clock: Clock,
    /// Every cue so far, as `TICKET ACTION NAME`.
    pub cues: Vec<String>,
    callback: Rc<Callback>,
}

impl Game {
    pub fn without_screens(timelines: Value) -> Self {
        let motion = parse(&file(timelines).to_string()).unwrap();
        let mut game = Self {
            director: Director::new(motion, Accessibility::default()),
            document: Document::default(),
            clock: Clock::default(),
            cues: Vec::new(),
            callback: Rc::new(|_, _| Ok(())),
        };
        game.document.reload();
        game.frame(FrameTime::Real(0.0));
        game
    }

    /// With `menu` visible, and `dialog` a modal.
    pub fn new(timelines: Value) -> Self {
        let mut game = Self::without_screens(timelines);
        SCREENS.iter().for_each(|&name| game.register(name, name == "menu").unwrap());
        game
    }

    pub fn register(&mut self, name: &str, visible: bool) -> Result<(), DirectorError> {
        let options = ScreenOptions { visible, modal: name == "dialog" };
        self.director.register_screen(&mut self.document, name, &format!("{name}-screen"), options)
    }

    pub fn on_cue(&mut self, callback: impl Fn(&mut Game, &Cue) -> Result<(), String> + 'static) {
        self.callback = Rc::new(callback);
    }

    /// Calls the director, then drives it as a runtime does after every call.
    pub fn call<T>(&mut self, call: impl FnOnce(&mut Director) -> T) -> T {
        let value = call(&mut self.director);
        while let Some(cue) = self.director.next_cue(&mut self.document) {
            self.cues.push(format!("{} {} {}", cue.ticket, cue.action, cue.name));
            let result = self.callback.clone()(self, &cue);
            self.director.resume(&mut self.document, result);
        }
        value
    }

    pub fn push(&mut self, screen: &str, timeline: &str) -> Ticket {
        self.call(|director| director.push_screen(screen, timeline)).unwrap()
    }

    pub fn cancel(&mut self) {
        self.director.cancel(&mut self.document);
    }

    pub fn reload(&mut self) {
        self.document.reload();
        self.director.reloaded(&mut self.document);
    }

    pub fn frame(&mut self, time: FrameTime) {
        self.clock.begin_frame(time);
        self.director.advance(&self.clock);
        self.call(|_| ());
    }

    /// Passes time in frames of 10 ms.
    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds * 100.0).round() as u32).for_each(|_| self.frame(FrameTime::Fixed(0.01)));
    }

    pub fn element(&mut self, name: &str) -> &mut Element {
        self.document.elements.iter_mut().find(|element| element.id.starts_with(name)).unwrap()
    }

    pub fn classes(&mut self, name: &str) -> String {
        Vec::from_iter(self.element(name).classes.iter().map(String::as_str)).join(" ")
    }

    pub fn states<const N: usize>(&self, names: [&str; N]) -> [ScreenState; N] {
        names.map(|name| self.director.screen_state(name).unwrap())
    }

    pub fn stack(&self) -> String {
        Vec::from_iter(self.director.stack()).join(" ")
    }

    /// The screens whose `display` is not `none`.
    pub fn shown(&mut self) -> String {
        let shows = |name: &&str| {
            let key = self.document.find(&format!("{name}-screen")).unwrap();
            !self.document.is_display_none(key)
        };
        Vec::from_iter(SCREENS.into_iter().filter(shows)).join(" ")
    }

    /// All that a rollback restores.
    pub fn observed(&self) -> (Vec<Element>, String, [ScreenState; 4]) {
        (self.document.elements.clone(), self.stack(), self.states(SCREENS))
    }

    pub fn is_at_rest(&self) -> bool {
        let director = &self.director;
        !director.is_transitioning() && !director.is_input_locked() && director.render_transition().is_none()
    }
}
