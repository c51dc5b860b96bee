//! What each verb does.

use footlight::motion::DirectorError;
use footlight::{Callback, DocumentId, ElementId, Error, Result, Runtime, StackOperation, Value};

use super::run::{Hold, Run};
use super::text::{is_true, plain};
use super::{Action, Occasion, Verb, is_document, switches};
use crate::player::MODEL;
use crate::session::{Happening, Session};
use crate::stage::{Arrival, select, switch_classes};

impl Session {
    /// `values` are the action's, filled in.
    pub(super) fn act(&mut self, ui: &mut Runtime, run: &mut Run, action: &Action, values: &[Value]) -> Result<()> {
        let value = |index: usize| values.get(index).unwrap_or(&Value::Null);
        let (subject, second, own) = (plain(value(0)), plain(value(1)), run.context.document);
        match action.verb {
            Verb::Push | Verb::Replace | Verb::Modal | Verb::Reset | Verb::Open if is_document(&subject) => {
                let arrival = match action.verb {
                    Verb::Push => Arrival::Push,
                    Verb::Replace => Arrival::Replace,
                    Verb::Modal => Arrival::Modal,
                    Verb::Reset => Arrival::Reset,
                    _ => Arrival::Beside,
                };
                self.bring(ui, self.settings.base().resolve(&subject)?, arrival, second)?;
            }
            Verb::Push | Verb::Replace | Verb::Modal | Verb::Reset | Verb::Open => {
                let document = self
                    .stage
                    .with_screen(&subject)
                    .ok_or_else(|| format!("no document shows a screen `{subject}`"))?;
                let cues = self.cues(document);
                run.directed = Some(document);
                unless_there_already(match action.verb {
                    Verb::Replace => ui.replace_screen(document, &subject, &second, cues),
                    Verb::Modal => ui.show_modal(document, &subject, &second, cues),
                    Verb::Reset => ui.reset_to_screen(document, &subject).map(|()| 0),
                    _ => ui.push_screen(document, &subject, &second, cues),
                })?;
            }
            Verb::Pop => run.directed = self.pop(ui, own, &second)?,
            Verb::Close if *value(0) == true => self.stage.close(ui, own),
            Verb::Close => {
                if let Some(document) = self.stage.find(self.settings.base().resolve(&subject)?) {
                    self.stage.close(ui, document);
                }
            }
            Verb::Play => {
                let document = self.nearest(ui, own);
                run.directed = Some(document);
                self.play(ui, document, &subject)?;
            }
            Verb::Set => set(ui, &subject, value(1).clone())?,
            Verb::Add => {
                let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
                let (old, by) = number(&get(ui, &subject)?).zip(number(value(1))).ok_or("only numbers can be added")?;
                let sum =
                    (old + by).max(number(value(2)).unwrap_or(f64::MIN)).min(number(value(3)).unwrap_or(f64::MAX));
                set(ui, &subject, crate::data::number(sum))?;
            }
            Verb::Toggle => set(ui, &subject, (!is_true(&get(ui, &subject)?)).into())?,
            Verb::Swap => {
                let (one, other) = (get(ui, &subject)?, get(ui, &second)?);
                set(ui, &subject, other)?;
                set(ui, &second, one)?;
            }
            Verb::Remove => drop(variable(&subject).and_then(|(model, path)| ui.remove_model_value(model, path))?),
            Verb::Data => self.data.use_set(ui, &subject)?,
            Verb::Class if second.is_empty() => {
                switch_classes(ui, run.context.element.map_or_else(|| ui.body(own), Ok)?, &subject)?
            }
            Verb::Class => {
                self.select(ui, own, &second)?.into_iter().try_for_each(|each| switch_classes(ui, each, &subject))?
            }
            Verb::Focus => {
                self.select(ui, own, &subject)?.into_iter().take(1).try_for_each(|each| ui.focus(each).map(drop))?
            }
            Verb::Move => {
                let (place, dragged) =
                    run.context.element.zip(run.context.dragged).ok_or("nothing is being dragged")?;
                ui.insert(place, dragged, None)?;
            }
            Verb::Restart => {
                for lottie in self.select(ui, own, &subject)? {
                    ui.seek_lottie(lottie, 0.0)?;
                    ui.play_lottie(lottie)?;
                }
            }
            Verb::Sound => self.play_sound(ui, &subject),
            Verb::Stop => self.log(Happening::Stop { name: subject }),
            Verb::Mute => ui.set_model_value(MODEL, "muted", is_true(value(0)).into())?,
            Verb::ReduceMotion => ui.set_model_value(MODEL, "reduceMotion", is_true(value(0)).into())?,
            Verb::ReduceFlash => ui.set_model_value(MODEL, "reduceFlash", is_true(value(0)).into())?,
            Verb::Language => ui.set_language(&subject)?,
            Verb::Theme => {
                switches(&subject).for_each(|(name, on)| ui.set_theme(name, on.unwrap_or(!ui.has_theme(name))))
            }
            Verb::Wait => run.hold = Hold::Seconds(subject.parse().unwrap_or(0.0_f64).max(0.0), ui.presentation_time()),
            Verb::Repeat => {}
        }
        Ok(())
    }

    /// Plays a timeline that changes no screen.
    pub(crate) fn play(&self, ui: &mut Runtime, document: DocumentId, timeline: &str) -> Result<()> {
        ui.play_transition(document, timeline, "", "", StackOperation::Push, self.cues(document)).map(drop)
    }

    /// Goes back by a screen if there is one to go back to, and then gives its document. Else by a document.
    fn pop(&mut self, ui: &mut Runtime, own: DocumentId, timeline: &str) -> Result<Option<DocumentId>> {
        let document = Some(own).filter(|&own| self.stage.is_beside(own)).or(self.stage.top()).unwrap_or(own);
        if ui.screen_stack(document).is_ok_and(|stack| stack.len() > 1) {
            let go_back = if ui.has_modal(document) { Runtime::close_modal } else { Runtime::pop_screen };
            unless_there_already(go_back(ui, document, timeline, self.cues(document)))?;
            return Ok(Some(document));
        }
        if self.stage.is_beside(document) || self.stage.depth() > 1 {
            self.stage.close(ui, document);
        }
        Ok(None)
    }

    pub(crate) fn cues(&self, document: DocumentId) -> Callback {
        let handle = self.handle.clone();
        Callback::new(move |ui, cue| {
            handle.tell(ui, Occasion::Cue(document, cue.clone()));
            Ok(())
        })
    }

    /// The run's own document while that shows, else the top one.
    fn nearest(&self, ui: &Runtime, own: DocumentId) -> DocumentId {
        if ui.is_visible(own) == Ok(true) { own } else { self.stage.top().unwrap_or(own) }
    }

    /// What a selector matches in the nearest document, or else in the front-most one where it matches anything.
    fn select(&self, ui: &Runtime, own: DocumentId, selector: &str) -> Result<Vec<ElementId>> {
        let others = self.stage.shown(ui).into_iter().rev().map(|(_, document)| document);
        for document in [self.nearest(ui, own)].into_iter().chain(others) {
            let found = select(ui, document, selector)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Err(format!("no element matches `{selector}`").into())
    }
}

/// A player who asks twice for one screen has made no mistake.
fn unless_there_already(request: Result<footlight::Ticket>) -> Result<()> {
    match request {
        Ok(_) | Err(Error::Director(DirectorError::AlreadyOnStack(_) | DirectorError::PopOnRoot)) => Ok(()),
        Err(other) => Err(other),
    }
}

/// A model's name, and the path in it.
fn variable(path: &str) -> Result<(&str, &str)> {
    let parts = path.split_once('.').filter(|(_, inner)| !inner.is_empty());
    Ok(parts.ok_or_else(|| format!("`{path}` must be a model's name, a dot and a path"))?)
}

fn get(ui: &Runtime, path: &str) -> Result<Value> {
    variable(path).and_then(|(model, path)| ui.model_value(model, path).cloned())
}

fn set(ui: &mut Runtime, path: &str, value: Value) -> Result<()> {
    variable(path).and_then(|(model, path)| ui.set_model_value(model, path, value))
}
