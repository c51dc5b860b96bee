//! Interned names: tags, classes, ids, attributes, events and paths.
//!
//! Equal strings give equal atoms in every runtime of the process. [`Atom::new`] keeps a name for good, so intern names
//! and never content, and look up with [`Atom::find`] what may not exist. What a game may make up without end comes from
//! [`PassingNames`], which lets go of it.

use std::borrow::Cow;
use std::fmt;
use std::sync::{LazyLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use rustc_hash::FxHashMap;

pub use self::passing::PassingNames;

mod passing;

/// A string that compares, hashes and copies as one integer. Its order is that of interning, not of the alphabet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Atom(u32);

#[derive(Default)]
struct Table {
    names: Vec<&'static str>,
    atoms: FxHashMap<Cow<'static, str>, Atom>,
    passing: passing::Entries,
}

static TABLE: LazyLock<RwLock<Table>> = LazyLock::new(|| {
    let mut table = Table::default();
    WELL_KNOWN.iter().for_each(|name| _ = table.push(name));
    RwLock::new(table)
});

fn table() -> RwLockReadGuard<'static, Table> {
    TABLE.read().unwrap_or_else(PoisonError::into_inner)
}

fn table_mut() -> RwLockWriteGuard<'static, Table> {
    TABLE.write().unwrap_or_else(PoisonError::into_inner)
}

impl Table {
    fn push(&mut self, name: &'static str) -> Atom {
        let atom = Atom(self.names.len() as u32);
        self.names.push(name);
        self.atoms.insert(name.into(), atom);
        atom
    }
}

impl Atom {
    /// Equal to the atom of no name.
    pub const UNKNOWN: Self = Self(u32::MAX);

    /// The atom for `name`, letter case included.
    pub fn new(name: &str) -> Self {
        Self::find(name).filter(|atom| !atom.is_passing()).unwrap_or_else(|| Self::insert(name))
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
        let mut table = table_mut();
        let Some(&atom) = table.atoms.get(name) else { return table.push(Box::leak(name.into())) };
        table.passing.keep(atom);
        atom
    }

    /// The name itself, which is kept for good from then on. For an element's id or class use [`text`](Self::text).
    pub fn as_str(self) -> &'static str {
        if self.is_passing() { table_mut().passing.keep(self) } else { table().names[self.0 as usize] }
    }

    /// The name, or a copy of it if it may be let go.
    pub fn text(self) -> Cow<'static, str> {
        if self.is_passing() { table().passing.text(self) } else { self.as_str().into() }
    }

    /// The same atom, whose name is now never let go.
    pub fn kept(self) -> Self {
        self.is_passing().then(|| self.as_str());
        self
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
        formatter.write_str(&self.text())
    }
}

impl fmt::Debug for Atom {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&*self.text(), formatter)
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
