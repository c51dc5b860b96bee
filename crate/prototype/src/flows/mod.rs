//! Flows: what a project's settings say should follow from an event, in place of the game's code.
//!
//! A flow that is triggered becomes a *run*: its actions, done in order, which may wait for time, for a document to
//! load or for a timeline to end. Nothing of the project's is ever executed.

mod act;
mod calls;
mod hearing;
mod run;
mod text;

use footlight::{Key, Location, Value};

pub(crate) use self::calls::Statement;
pub(crate) use self::hearing::Occasion;
pub(crate) use self::run::Run;
pub(crate) use self::text::{as_glob, check_condition, fill_in_arguments, is_computed};

#[derive(Clone, Debug)]
pub(crate) struct Flow {
    pub trigger: Trigger,
    /// The screens and documents of which one must be on top, if there are any.
    pub within: Vec<String>,
    pub condition: Option<String>,
    pub actions: Vec<Action>,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub(crate) enum Trigger {
    /// A type of event, and a selector.
    Event(String, Option<String>),
    Call(Statement),
    Key(Key),
    Cue(String),
    /// A screen or a document.
    Enter(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub verb: Verb,
    /// One for each of the verb's fields. One that was left out is `null`.
    pub values: Vec<Value>,
    pub location: Location,
}

impl Action {
    /// The screen or document that it shows.
    pub fn place(&self) -> Option<&str> {
        let shows = matches!(self.verb, Verb::Push | Verb::Replace | Verb::Modal | Verb::Reset | Verb::Open);
        self.values.first()?.as_str().filter(|_| shows)
    }
}

/// What a field of an action takes.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Any,
    True,
    Flag,
    Number,
    Seconds,
    Name,
    Selector,
    /// A path that starts with a model's name.
    Variable,
    Set,
    Sound,
    /// A screen or a document.
    Place,
    Document,
    DocumentOrOwn,
}

macro_rules! verbs {
    ($($verb:ident $($field:literal: $kind:ident),+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Verb { $($verb),* }

        /// Each verb with its fields, of which the first is its name.
        pub(crate) const VERBS: [(Verb, &[(&str, Kind)]); [$(Verb::$verb),*].len()] =
            [$((Verb::$verb, &[$(($field, Kind::$kind)),+])),*];
    };
}

verbs! {
    Push "push": Place, "timeline": Name;
    Replace "replace": Place, "timeline": Name;
    Modal "modal": Place, "timeline": Name;
    Pop "pop": True, "timeline": Name;
    Reset "reset": Place;
    Open "open": Document;
    Close "close": DocumentOrOwn;
    Play "play": Name;
    Set "set": Variable, "to": Any;
    Add "add": Variable, "by": Number, "min": Number, "max": Number;
    Toggle "toggle": Variable;
    Swap "swap": Variable, "with": Variable;
    Remove "remove": Variable;
    Data "data": Set;
    Class "class": Name, "at": Selector;
    Focus "focus": Selector;
    Move "move": True;
    Restart "restart": Selector;
    Sound "sound": Sound;
    Stop "stop": Sound;
    Mute "mute": Flag;
    Language "language": Name;
    Theme "theme": Name;
    ReduceMotion "reduceMotion": Flag;
    ReduceFlash "reduceFlash": Flag;
    Wait "wait": Seconds;
    Repeat "repeat": True;
}

/// Whether a name is a document's, and not a screen's.
pub(crate) fn is_document(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ["rml", "hui"].iter().any(|own| own.eq_ignore_ascii_case(ending)))
}

/// Each name in a text such as `open !hidden ~lit`, and whether it is turned on or off; `None` switches it over.
pub(crate) fn switches(text: &str) -> impl Iterator<Item = (&str, Option<bool>)> {
    text.split_whitespace().map(|word| match (word.strip_prefix('!'), word.strip_prefix('~')) {
        (Some(name), _) => (name, Some(false)),
        (_, Some(name)) => (name, None),
        _ => (word, Some(true)),
    })
}
