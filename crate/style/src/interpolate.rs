//! Values part-way between two others. Transforms have their own rules, in [`TransformBlend`](crate::TransformBlend).

use std::cell::RefCell;
use std::rc::Rc;

use footlight_paint::Color;

use crate::property::Blend;
use crate::syntax::Slot;
use crate::{Length, Math, Property, Unit, Units, Value, spares};

#[inline]
pub(crate) fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

impl Property {
    /// This property's value at progress `t` from `from` to `to`. Values that cannot be blended swap half-way.
    pub fn interpolate(self, from: &Value, to: &Value, t: f32, units: &Units) -> Value {
        match self.blend() {
            Blend::Avoids(keyword) if to.keyword() == keyword => if t < 1.0 { from } else { to }.clone(),
            Blend::Avoids(keyword) if from.keyword() == keyword => if t <= 0.0 { from } else { to }.clone(),
            _ => blend_or_swap(from, to, t, units),
        }
    }
}

fn blend_or_swap(from: &Value, to: &Value, t: f32, units: &Units) -> Value {
    blend(from, to, t, units).unwrap_or_else(|| if t < 0.5 { from } else { to }.clone())
}

fn blend(from: &Value, to: &Value, t: f32, units: &Units) -> Option<Value> {
    Some(match (from, to) {
        (&Value::Number(a, unit), &Value::Number(b, other)) if unit == other => Value::Number(lerp(a, b, t), unit),
        (Value::Number(_, a), Value::Number(_, b)) if a.is_angle() && b.is_angle() => {
            Value::Number(lerp(units.scalar(from), units.scalar(to), t), Unit::Rad)
        }
        (&Value::Number(a, Unit::None | Unit::Percent), &Value::Number(b, Unit::None | Unit::Percent)) => {
            Value::Number(lerp(a, b, t), Unit::None)
        }
        (&Value::Color(a), &Value::Color(b)) => Value::Color(blend_squared(a, b, t)),
        (Value::Spaced(a), Value::Spaced(b)) => Value::Spaced(blend_lists(a, b, t, units)?),
        (Value::Commas(a), Value::Commas(b)) => Value::Commas(blend_lists(a, b, t, units)?),
        (Value::Call(signature, a), Value::Call(other, b)) if signature == other => {
            Value::Call(signature, blend_lists(a, b, t, units)?)
        }
        _ if is_length(from) && is_length(to) => match [from, to].map(|value| units.length_kept_by(value, &mut drop)) {
            [Length::Formula(_), _] | [_, Length::Formula(_)] => Value::Math(Math::blend(from, to, t)?.into()),
            [from, to] => from.lerp(to, t, 0.0).into(),
        },
        _ => return None,
    })
}

fn is_length(value: &Value) -> bool {
    match value {
        Value::Number(_, unit) => unit.is_length() || *unit == Unit::Percent,
        Value::Math(math) => !math.has_unit(Unit::is_angle),
        value => matches!(value, Value::Sum { .. }),
    }
}

/// Functions that only one list has are blended with their initial arguments. Lists of different functions are not.
fn blend_lists(from: &[Value], to: &[Value], t: f32, units: &Units) -> Option<Rc<[Value]>> {
    let item = |index: usize| match (from.get(index), to.get(index)) {
        (Some(a), Some(b)) if function_of(a) != function_of(b) => None,
        (Some(a), Some(b)) => Some(blend_or_swap(a, b, t, units)),
        (a, b) => {
            let rest = at_rest(a.or(b)?)?;
            let blended = blend(a.unwrap_or(&rest), b.unwrap_or(&rest), t, units);
            rest.retire();
            blended
        }
    };
    let count = from.len().max(to.len());
    let mut is_whole = true;
    let mut items =
        (0..count).map(item).inspect(|item| is_whole &= item.is_some()).map(|it| it.unwrap_or(Value::Absent));
    let items = spares::collect(count, &mut items);
    if !is_whole {
        Value::Spaced(items).retire();
        return None;
    }
    Some(items)
}

/// The name of a call, or of the call in a decorator's layer.
fn function_of(value: &Value) -> Option<&'static str> {
    match (value, value.item(0)) {
        (Value::Call(signature, _), _) | (Value::Spaced(_), Value::Call(signature, _)) => Some(signature.name),
        _ => None,
    }
}

/// A call, or a decorator's layer, with initial arguments wherever there are any.
fn at_rest(value: &Value) -> Option<Value> {
    match value {
        Value::Call(signature, arguments) => {
            let slots = signature.parameters.iter().zip(arguments.iter());
            // A gradient's stops have no initial value, so it appears half-way.
            let kept = |given: &Value| if let Value::Commas(_) = given { Value::Absent } else { given.clone() };
            let mut initial = slots.map(|(slot, given)| initial_of(slot).unwrap_or(kept(given)));
            Some(Value::Call(signature, spares::collect(arguments.len(), &mut initial)))
        }
        Value::Spaced(_) => {
            Some(Value::Spaced(spares::collect(2, &mut [at_rest(value.item(0))?, value.item(1).clone()].into_iter())))
        }
        _ => None,
    }
}

/// Each is parsed once, not in every frame.
fn initial_of(slot: &'static Slot) -> Option<Value> {
    thread_local!(static KNOWN: RefCell<Vec<(&'static Slot, Option<Value>)>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        let index = known.iter().position(|&(each, _)| std::ptr::eq(each, slot)).unwrap_or_else(|| {
            known.push((slot, slot.fallback().ok()));
            known.len() - 1
        });
        known[index].1.clone()
    })
}

/// Colours blend on their squared channels, which is near to blending light; alpha blends as it is.
fn blend_squared(from: Color, to: Color, t: f32) -> Color {
    let channel =
        |a: u8, b: u8| lerp(f32::from(a) * f32::from(a), f32::from(b) * f32::from(b), t).max(0.0).sqrt() as u8;
    let alpha = lerp(from.a.into(), to.a.into(), t) as u8;
    Color::rgba(channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), alpha)
}

impl Length {
    /// Only a formula needs the `base` of percentages.
    #[inline]
    pub(crate) fn lerp(self, to: Self, t: f32, base: f32) -> Self {
        let parts = |length| match length {
            Self::Auto => (0.0, 0.0),
            Self::Px(px) => (px, 0.0),
            Self::Formula(formula) => (formula.resolve(base), 0.0),
            Self::Percent(percent) => (0.0, percent),
            Self::Sum { px, percent } => (px, percent),
        };
        match (parts(self), parts(to)) {
            ((from, 0.0), (to, 0.0)) => Self::Px(lerp(from, to, t)),
            (from, to) => Self::Sum { px: lerp(from.0, to.0, t), percent: lerp(from.1, to.1, t) },
        }
    }
}
