//! What one frame of an animation has finished with, kept for the next to fill, so that it allocates nothing.
//!
//! Only what nothing else holds becomes a spare, and what it held itself is retired first.

use std::cell::RefCell;
use std::mem::{replace, take};
use std::rc::Rc;
use std::thread::LocalKey;

use crate::{
    BoxShadow, ColorStop, ComputedStyle, Decorator, DecoratorKind, Filter, FontEffect, List, TextStyle, TransformOp,
    Value,
};

/// The most spares of each kind. The oldest gives way.
const CAPACITY: usize = 1024;

type Spares<T> = RefCell<Vec<Rc<T>>>;

/// A kind of thing that has spares.
pub(crate) trait Spare: 'static {
    const SPARES: &'static LocalKey<Spares<Self>>;
}

macro_rules! spare {
    ($($kind:ty),*) => {$(
        impl Spare for $kind {
            const SPARES: &'static LocalKey<Spares<Self>> = {
                thread_local!(static SPARES: Spares<$kind> = const { RefCell::new(Vec::new()) });
                &SPARES
            };
        }
    )*};
}

spare!(ComputedStyle, TextStyle, [Value], [TransformOp], [Filter], [BoxShadow], [FontEffect], [Decorator], [ColorStop]);

fn retire<T: Spare + ?Sized>(mut old: Rc<T>, empty: impl FnOnce(&mut T)) {
    let Some(own) = Rc::get_mut(&mut old) else { return };
    empty(own);
    T::SPARES.with_borrow_mut(|spares| {
        if spares.len() == CAPACITY {
            spares.remove(0);
        }
        spares.push(old);
    });
}

/// Like `Rc::new`.
pub(crate) fn share<T: Spare + Clone>(value: T) -> Rc<T> {
    let Some(mut spare) = T::SPARES.with_borrow_mut(Vec::pop) else { return Rc::new(value) };
    *Rc::make_mut(&mut spare) = value;
    spare
}

/// Collects `items`, of which there are at most `most`.
pub(crate) fn collect<T: Clone>(most: usize, items: &mut dyn Iterator<Item = T>) -> Rc<[T]>
where
    [T]: Spare,
{
    let fitting =
        |spares: &mut Vec<Rc<[T]>>| Some(spares.remove(spares.iter().rposition(|spare| spare.len() == most)?));
    let Some(mut spare) = <[T]>::SPARES.with_borrow_mut(fitting) else { return items.collect() };
    let mut count = 0;
    for (slot, item) in Rc::get_mut(&mut spare).into_iter().flatten().zip(items) {
        (*slot, count) = (item, count + 1);
    }
    if count == most { spare } else { spare[..count].into() }
}

impl<T: Clone> List<T> {
    /// What `compute` makes of each of the items of `value`.
    pub(crate) fn of_items(value: &Value, compute: impl Fn(&Value) -> Option<T>) -> Self
    where
        [T]: Spare,
    {
        let items = Some(value.items()).filter(|items| !items.is_empty());
        let list = items.map(|items| collect(items.len(), &mut items.iter().filter_map(compute)));
        Self(list.filter(|list| !list.is_empty()))
    }
}

fn retire_list<T>(list: &mut List<T>, empty: fn(&mut T))
where
    [T]: Spare,
{
    if let Some(items) = list.0.take() {
        retire(items, |items| items.iter_mut().for_each(empty));
    }
}

impl Value {
    /// Drops it, but keeps its memory for the next [interpolation](crate::Property::interpolate).
    pub fn retire(self) {
        if let Self::Spaced(items) | Self::Commas(items) | Self::Call(_, items) = self {
            retire(items, |items| items.iter_mut().for_each(|item| replace(item, Self::Absent).retire()));
        }
    }
}

impl TextStyle {
    /// Drops it, but if nothing else holds it, keeps its memory for the next style that is computed.
    pub fn retire(self: Rc<Self>) {
        retire(self, |text| retire_list(&mut text.font_effect, |_| {}));
    }
}

impl ComputedStyle {
    /// Like `Rc::new`, in the memory of a retired style if there is one.
    pub fn shared(self) -> Rc<Self> {
        share(self)
    }

    /// Drops it, but if nothing else holds it, keeps its memory for the next style that is computed.
    pub fn retire(self: Rc<Self>) {
        retire(self, |style| {
            let Self { text, mut paint, mut transform, .. } = take(style);
            text.retire();
            retire_list(&mut transform.operations, |_| {});
            retire_list(&mut paint.filter, |_| {});
            retire_list(&mut paint.backdrop_filter, |_| {});
            retire_list(&mut paint.box_shadow, |_| {});
            for layers in [&mut paint.decorator, &mut paint.mask_image] {
                retire_list(layers, |layer| {
                    if let DecoratorKind::Gradient { stops, .. } = &mut layer.kind {
                        retire_list(stops, |_| {});
                    }
                });
            }
        });
    }
}
