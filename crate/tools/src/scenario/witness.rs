//! What has happened since a scenario began, kept for its `expect` steps. With none of those, nothing is listened to.

use std::cell::RefCell;
use std::rc::Rc;

use footlight::{Event, Runtime};
use footlight_prototype::{Happening, Prototype};

use super::expect::{Expectation, Occurrence};
use super::step::Step;
use super::targets::{describe, find_all, outwards};

/// The most occurrences that a failure lists.
const MAX_LISTED: usize = 5;

struct Seen {
    /// What expectations may call it. An event has one such name for each target that it happened in.
    names: Vec<Occurrence>,
    description: String,
}

#[derive(Clone, Default)]
pub(super) struct Witness(Rc<RefCell<Vec<Seen>>>);

impl Witness {
    /// Starts to listen for what `steps` will ask about. A prototype hears calls itself.
    pub fn listen(&self, ui: &mut Runtime, steps: &[Step], hears_calls: bool) {
        let mut asked = Vec::new();
        for step in steps {
            let Step::Expect(expectations) = step else { continue };
            for expectation in expectations {
                let Expectation::Happened(occurrence, _) = expectation else { continue };
                asked.push(occurrence.clone());
            }
        }
        if hears_calls && asked.iter().any(|occurrence| matches!(occurrence, Occurrence::Call(_))) {
            let witness = self.clone();
            ui.on_inline_handler(move |_, handler| {
                handler.code.split(';').for_each(|call| witness.see(Occurrence::call(call), call.trim()));
                Ok(())
            });
        }
        if asked.iter().any(|occurrence| matches!(occurrence, Occurrence::Event(..))) {
            let witness = self.clone();
            ui.on_ui_event_ex(move |ui, event| {
                witness.see_event(ui, event, &asked);
                Ok(())
            });
        }
    }

    /// Targets are matched now, since the event may take its element away.
    fn see_event(&self, ui: &Runtime, event: &Event, asked: &[Occurrence]) {
        let (mut is_asked, mut names) = (false, Vec::new());
        for occurrence in asked {
            let Occurrence::Event(kind, target) = occurrence else { continue };
            let is_within = |target: &String| {
                let named = find_all(ui, &[event.document], target).unwrap_or_default();
                outwards(ui, event.target).any(|element| named.contains(&element))
            };
            is_asked |= kind == event.kind;
            if kind == event.kind && target.as_ref().is_none_or(is_within) {
                names.push(occurrence.clone());
            }
        }
        if is_asked {
            let description = format!("{} at {}", event.kind, describe(ui, event.target));
            self.0.borrow_mut().push(Seen { names, description });
        }
    }

    /// Takes over the calls and sounds that a prototype has noted.
    pub fn hear(&self, prototype: &Prototype) {
        for happening in prototype.take_happenings() {
            match happening {
                Happening::Call { text, .. } => self.see(Occurrence::call(&text), &text),
                Happening::Sound { name, .. } => {
                    self.see(Occurrence::Sound(name.clone()), &format!("the sound {name}"))
                }
                Happening::Stop { .. } | Happening::Loudness { .. } => {}
            }
        }
    }

    fn see(&self, occurrence: Occurrence, description: &str) {
        self.0.borrow_mut().push(Seen { names: vec![occurrence], description: description.into() });
    }

    /// How often this has happened since it was last asked about.
    pub fn take(&self, occurrence: &Occurrence) -> usize {
        let mut count = 0;
        for seen in self.0.borrow_mut().iter_mut().filter(|seen| seen.names.contains(occurrence)) {
            seen.names.retain(|name| name != occurrence);
            count += 1;
        }
        count
    }

    /// The end of a failure's message: what has happened last.
    pub fn latest(&self) -> String {
        let all = self.0.borrow();
        let latest =
            Vec::from_iter(all.iter().skip(all.len().saturating_sub(MAX_LISTED)).map(|seen| &*seen.description));
        if latest.is_empty() { String::new() } else { format!("; the latest to happen: {}", latest.join(", ")) }
    }
}
