//! Interned names: tags, classes, ids, attributes, events and paths.
//!
//! Equal strings give equal atoms in every runtime of the process. A name is kept for good, so intern names and
//! never content, and look up with [`Atom::find`] what may not exist.

use std::fmt;
use std::sync::{LazyLock, PoisonError, RwLock, RwLockReadGuard};

use rustc_hash::FxHashMap;

/// A string that compares, hashes and copies as one integer. Its order is that of interning, not of the alphabet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Atom(u32);

struct Table {
    names: Vec<&'static str>,
    atoms: FxHashMap<&'static str, Atom>,
}

static TABLE: LazyLock<RwLock<Table>> = LazyLock::new(|| {
    let atoms = WELL_KNOWN.iter().copied().zip((0..).map(Atom)).collect();
    RwLock::new(Table { names: WELL_KNOWN.to_vec(), atoms })
});

fn table() -> RwLockReadGuard<'static, Table> {
    TABLE.read().unwrap_or_else(PoisonError::into_inner)
}

impl Atom {
    /// The atom for `name`, letter case included.
    pub fn new(name: &str) -> Self {
        Self::find(name).unwrap_or_else(|| Self::insert(name))
    }

    /// The atom for `name` with its ASCII letters in lower case.
    pub fn lowercase(name: &str) -> Self {
        if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            Self::new(&name.to_ascii_lowercase())
        } else {
            Self::new(name)
        }
    }

    /// The atom for `name` if there is one already. If not, nothing can bear that name.
    pub fn find(name: &str) -> Option<Self> {
        table().atoms.get(name).copied()
    }

    #[cold]
    fn insert(name: &str) -> Self {
        let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(&interned_meanwhile) = table.atoms.get(name) {
            return interned_meanwhile;
        }
        let name = &*Box::leak(Box::from(name));
        let atom = Self(table.names.len() as u32);
        table.names.push(name);
        table.atoms.insert(name, atom);
        atom
    }

    /// The name itself.
    pub fn as_str(self) -> &'static str {
        table().names[self.0 as usize]
    }

    /// A small number that no other atom has, for filters and tables.
    pub const fn index(self) -> u32 {
        self.0
    }

    /// Whether this is one of the constants: a name that the runtime itself gives a meaning.
    pub const fn is_well_known(self) -> bool {
        (self.0 as usize) < WELL_KNOWN.len()
    }

    /// Whether this is the empty string, which is also the default.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<&str> for Atom {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl fmt::Debug for Atom {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), formatter)
    }
}

macro_rules! well_known {
    ($($constant:ident = $name:literal,)*) => {
        const WELL_KNOWN: &[&str] = &[$($name),*];

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($constant),* }

        impl Atom {
            $(#[doc = concat!("The name \"", $name, "\".")]
            pub const $constant: Self = Self(Index::$constant as u32);)*
        }
    };
}

well_known! {
    EMPTY = "",
    // Tags
    TEXT_NODE = "#text", BODY = "body", BR = "br", BUTTON = "button", DIV = "div", FORM = "form", HANDLE = "handle",
    HEAD = "head", IMG = "img", INPUT = "input", LABEL = "label", LINK = "link", LOTTIE = "lottie", META = "meta",
    OPTION = "option", P = "p", PANEL = "panel", PANELS = "panels", PROGRESS = "progress", RML = "rml",
    SCRIPT = "script", SELECT = "select", SPAN = "span", STYLE = "style", SVG = "svg", TAB = "tab", TABS = "tabs",
    TABSET = "tabset", TEMPLATE = "template", TEXTAREA = "textarea", TITLE = "title", COL = "col",
    COLGROUP = "colgroup", TD = "td", TR = "tr",
    // Generated parts
    SCROLLBARCORNER = "scrollbarcorner", SCROLLBARHORIZONTAL = "scrollbarhorizontal",
    SCROLLBARVERTICAL = "scrollbarvertical", SLIDERARROWDEC = "sliderarrowdec", SLIDERARROWINC = "sliderarrowinc",
    SLIDERBAR = "sliderbar", SLIDERPROGRESS = "sliderprogress", SLIDERTRACK = "slidertrack",
    FIELDTEXT = "fieldtext", FILL = "fill", SELECTARROW = "selectarrow", SELECTBOX = "selectbox",
    SELECTION = "selection", SELECTVALUE = "selectvalue",
    // Attributes
    AUTOFOCUS = "autofocus", CLASS = "class", COLS = "cols", COLSPAN = "colspan", CONTENT = "content",
    HEIGHT = "height", HREF = "href", ID = "id", MAX = "max", MIN = "min", NAME = "name", ORIENTATION = "orientation",
    RECT = "rect", ROWS = "rows", ROWSPAN = "rowspan", SIZE = "size", SPRITE = "sprite", SRC = "src", STEP = "step",
    TYPE = "type", VALUE = "value", WIDTH = "width",
    REL = "rel", DATA_FOR = "data-for", DATA_MODEL = "data-model",
    DIR = "dir", LANG = "lang",
    DIRECTION = "direction", EDGE_MARGIN = "edge_margin", FOR = "for", MAXLENGTH = "maxlength",
    MOVE_TARGET = "move_target", SIZE_TARGET = "size_target", START_EDGE = "start-edge", WRAP = "wrap",
    // Pseudo-classes
    ACTIVE = "active", CHECKED = "checked", DISABLED = "disabled", DRAG = "drag", FOCUS = "focus",
    FOCUS_VISIBLE = "focus-visible", HOVER = "hover", SELECTED = "selected",
    // Types of input
    CHECKBOX = "checkbox", PASSWORD = "password", RADIO = "radio", RANGE = "range", SUBMIT = "submit", TEXT = "text",
    // Events
    ANIMATIONEND = "animationend", AUXCLICK = "auxclick", BLUR = "blur", CHANGE = "change", CLICK = "click",
    DBLCLICK = "dblclick",
    DRAGDROP = "dragdrop", DRAGEND = "dragend", DRAGMOVE = "dragmove", DRAGOUT = "dragout", DRAGOVER = "dragover",
    DRAGSTART = "dragstart", HANDLEDRAG = "handledrag", HIDE = "hide", KEYDOWN = "keydown", KEYUP = "keyup",
    LOAD = "load", MOUSEDOWN = "mousedown", MOUSEMOVE = "mousemove", MOUSEOUT = "mouseout", MOUSEOVER = "mouseover",
    MOUSESCROLL = "mousescroll", MOUSEUP = "mouseup", RESIZE = "resize", SCROLL = "scroll", SHOW = "show",
    TABCHANGE = "tabchange", TEXTINPUT = "textinput", TRANSITIONEND = "transitionend", UNLOAD = "unload",
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_well_known_name_interns_to_its_constant() {
        for (index, name) in WELL_KNOWN.iter().enumerate() {
            assert_eq!(Atom::new(name).index() as usize, index, "{name} is listed twice");
        }
        assert_eq!(Atom::lowercase("BODY"), Atom::BODY);
    }

    #[test]
    fn finding_a_name_does_not_intern_it() {
        assert_eq!(Atom::find("seen-once"), None);
        let atom = Atom::new("seen-once");
        assert_eq!((Atom::find("seen-once"), atom.as_str()), (Some(atom), "seen-once"));
    }
}
