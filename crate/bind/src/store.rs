//! The models' data, and which view has read which path.
//!
//! Readers are sorted by path, so those at or below a changed value are one range. A change costs as much as that
//! range, whatever the size of the model.

use std::collections::BTreeSet;

use footlight_project::Atom;
use serde_json::{Map, Value};

use crate::path::{Found, Key, Path, follow, steps};
use crate::view::ViewId;

/// How deep arrays and objects can nest in a model.
pub const MAX_MODEL_DEPTH: usize = 64;

/// A call on a model that was refused. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    /// No model has this name.
    #[error("there is no model {0:?}")]
    NoSuchModel(String),
    /// A model has this name already.
    #[error("there is a model {0:?} already")]
    Exists(String),
    /// The path is neither an address nor a JSON Pointer.
    #[error("{0:?} is not a path such as `bag[2].name` or `/bag/2/name`")]
    InvalidPath(String),
    /// The path leads nowhere.
    #[error("the model has nothing at {0:?}")]
    NoSuchValue(String),
    /// A model's members are its variables, so it can be nothing but an object.
    #[error("a model must be an object")]
    NotAnObject,
    /// The result would pass [`MAX_MODEL_DEPTH`].
    #[error("a model can't be nested more than {MAX_MODEL_DEPTH} deep")]
    TooDeep,
}

/// Every model's data, by name. A path is an address (`bag[2].name`), a JSON Pointer, or empty for the whole model.
pub struct Models {
    /// An object with a member for each model.
    all: Value,
    readers: BTreeSet<(Path, ViewId)>,
    /// The views to evaluate again.
    pub(crate) stale: BTreeSet<ViewId>,
}

impl Default for Models {
    fn default() -> Self {
        Self { all: Map::new().into(), readers: BTreeSet::new(), stale: BTreeSet::new() }
    }
}

/// The array or object that holds a value, as a host's path found it.
struct Holder<'a> {
    value: &'a mut Value,
    /// As far as markup has ever named its steps; what lies further is read only as part of a whole.
    path: Path,
    is_named: bool,
    /// The step from it to the value.
    last: &'a str,
}

impl Holder<'_> {
    fn extend_path(&mut self, key: Option<Key>) {
        self.is_named &= key.is_some();
        self.path.extend(key.filter(|_| self.is_named));
    }
}

impl Models {
    /// Adds a model, whose variables are the members of `data`.
    pub fn create(&mut self, name: &str, data: Value) -> Result<(), ModelError> {
        if self.all.get(name).is_some() {
            return Err(ModelError::Exists(name.into()));
        }
        self.put(&[name], "", data)
    }

    /// The value at a path.
    pub fn get(&self, model: &str, path: &str) -> Result<&Value, ModelError> {
        let steps = steps(path).ok_or_else(|| ModelError::InvalidPath(path.into()))?;
        let found = steps.iter().try_fold(self.model(model)?, |value, step| match value {
            Value::Array(items) => items.get(step.parse::<usize>().ok()?),
            _ => value.get(step.as_ref()),
        });
        found.ok_or_else(|| ModelError::NoSuchValue(path.into()))
    }

    /// Replaces the value at a path, adds a member to an object, or at the index `-` or its length appends to an array.
    pub fn set(&mut self, model: &str, path: &str, value: Value) -> Result<(), ModelError> {
        self.with_steps(model, path, |models, steps| models.put(steps, path, value))
    }

    /// Takes out the value at a path. Later items of an array move up; with an empty path the model itself goes.
    pub fn remove(&mut self, model: &str, path: &str) -> Result<Value, ModelError> {
        self.with_steps(model, path, |models, steps| {
            models.take(steps).ok_or_else(|| ModelError::NoSuchValue(path.into()))
        })
    }

    fn model(&self, name: &str) -> Result<&Value, ModelError> {
        self.all.get(name).ok_or_else(|| ModelError::NoSuchModel(name.into()))
    }

    fn with_steps<T>(
        &mut self,
        model: &str,
        path: &str,
        edit: impl FnOnce(&mut Self, &[&str]) -> Result<T, ModelError>,
    ) -> Result<T, ModelError> {
        self.model(model)?;
        let steps = steps(path).ok_or_else(|| ModelError::InvalidPath(path.into()))?;
        let steps: smallvec::SmallVec<[&str; 6]> = [model].into_iter().chain(steps.iter().map(AsRef::as_ref)).collect();
        edit(self, &steps)
    }

    fn put(&mut self, steps: &[&str], path: &str, value: Value) -> Result<(), ModelError> {
        if steps.len() == 1 && !value.is_object() {
            return Err(ModelError::NotAnObject);
        }
        if !(MAX_MODEL_DEPTH + 1).checked_sub(steps.len()).is_some_and(|levels| fits(&value, levels)) {
            return Err(ModelError::TooDeep);
        }
        let nowhere = || ModelError::NoSuchValue(path.into());
        let mut holder = find_holder(&mut self.all, steps).ok_or_else(nowhere)?;
        let mut marker = Marker { readers: &self.readers, stale: &mut self.stale };
        let last = holder.last;
        match holder.value {
            Value::Array(items) => {
                let index = if last == "-" { items.len() } else { last.parse().map_err(|_| nowhere())? };
                if index == items.len() {
                    items.push(value);
                    marker.mark_tail(&holder, index);
                } else {
                    let old = std::mem::replace(items.get_mut(index).ok_or_else(nowhere)?, value);
                    holder.extend_path(Some(Key::Index(index as u32)));
                    marker.mark_replaced(&holder, Some(&old), holder.value.get(index));
                }
            }
            Value::Object(members) => {
                let old = members.insert(last.into(), value);
                holder.extend_path(Atom::find(last).map(Key::Member));
                marker.mark_replaced(&holder, old.as_ref(), holder.value.get(last));
            }
            _ => return Err(nowhere()),
        }
        Ok(())
    }

    fn take(&mut self, steps: &[&str]) -> Option<Value> {
        let mut holder = find_holder(&mut self.all, steps)?;
        let mut marker = Marker { readers: &self.readers, stale: &mut self.stale };
        if let Value::Array(items) = holder.value {
            let index = holder.last.parse().ok().filter(|&index| index < items.len())?;
            let old = items.remove(index);
            marker.mark_tail(&holder, index);
            return Some(old);
        }
        let old = holder.value.as_object_mut()?.remove(holder.last)?;
        holder.extend_path(Atom::find(holder.last).map(Key::Member));
        marker.mark_replaced(&holder, Some(&old), None);
        Some(old)
    }

    pub(crate) fn find(&self, path: &[Key]) -> Option<Found<'_>> {
        follow(&self.all, path)
    }

    /// Has `view` watch the paths `new` in place of `old`.
    pub(crate) fn watch(&mut self, view: ViewId, old: &[Path], new: &[Path]) {
        for path in old {
            self.readers.remove(&(path.clone(), view));
        }
        for path in new {
            self.readers.insert((path.clone(), view));
        }
    }
}

fn find_holder<'a>(all: &'a mut Value, steps: &[&'a str]) -> Option<Holder<'a>> {
    let (last, leading) = steps.split_last()?;
    let mut holder = Holder { value: all, path: Path::new(), is_named: true, last };
    for step in leading {
        let index = step.parse::<u32>().ok().filter(|_| holder.value.is_array());
        holder.extend_path(index.map(Key::Index).or_else(|| Atom::find(step).map(Key::Member)));
        holder.value = match index {
            Some(index) => holder.value.get_mut(index as usize)?,
            None => holder.value.get_mut(step)?,
        };
    }
    Some(holder)
}

/// Whether a value has at most this many levels of arrays and objects.
fn fits(value: &Value, levels: usize) -> bool {
    match value {
        Value::Array(items) => levels > 0 && items.iter().all(|item| fits(item, levels - 1)),
        Value::Object(members) => levels > 0 && members.values().all(|member| fits(member, levels - 1)),
        _ => true,
    }
}

/// Finds the views that a change makes stale.
struct Marker<'a> {
    readers: &'a BTreeSet<(Path, ViewId)>,
    stale: &'a mut BTreeSet<ViewId>,
}

impl Marker<'_> {
    /// The value at the holder's path was replaced, added or removed.
    fn mark_replaced(&mut self, holder: &Holder, old: Option<&Value>, new: Option<&Value>) {
        if old == new {
            return;
        }
        self.mark_wholes(&holder.path);
        if holder.is_named {
            let at = |value: Option<_>, rest: &[Key]| value.and_then(|value| follow(value, rest));
            self.mark_below(&holder.path, None, |rest| at(old, rest) != at(new, rest));
        }
    }

    /// The array at the holder's path has another length, and other items from `first` on.
    fn mark_tail(&mut self, holder: &Holder, first: usize) {
        self.mark_wholes(&holder.path);
        if holder.is_named {
            self.mark_below(&holder.path, Some(Key::Index(first as u32)), |_| true);
        }
    }

    /// Those that read the value at `path` whole, or anything that holds it.
    fn mark_wholes(&mut self, path: &[Key]) {
        for length in 1..=path.len() {
            let whole = Path::from_slice(&path[..length]);
            let readers = self.readers.range((whole.clone(), ViewId::MIN)..=(whole, ViewId::MAX));
            self.stale.extend(readers.map(|(_, view)| view));
        }
    }

    /// Those that read inside the value at `path`, from the key `first` on, if the rest of their path `differs`.
    fn mark_below(&mut self, path: &[Key], first: Option<Key>, differs: impl Fn(&[Key]) -> bool) {
        let start = path.iter().copied().chain(first).collect();
        let below = self.readers.range((start, ViewId::MIN)..).take_while(|(read, _)| read.starts_with(path));
        self.stale.extend(below.filter(|(read, _)| differs(&read[path.len()..])).map(|(_, view)| view));
    }
}
