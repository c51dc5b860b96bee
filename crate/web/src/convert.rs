//! How values cross to and from JavaScript. Ids and strings cross as they are; anything with fields crosses as JSON.

use std::fmt::Display;
use std::ops::Range;
use std::task::Poll;

use footlight::{
    Accessibility, Callback, Cursor, Diagnostic, Dialect, DocumentId, Effect, ElementId, FontLoadId, FrameStats,
    HostHandler, Interactivity, ListenerId, LottieState, MotionId, Movement, ProjectPath, Rect, RenderTransition,
    ScreenOptions, ScreenState, Snapshot, StackOperation, Target, TextInput, Vec2,
};
use js_sys::JSON;
use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

use crate::argument::{Given, from_json};

/// Is thrown as `{code, message}`, of which the TypeScript makes a `FootlightError`.
///
/// Every call may fail, so this is one word wide and made out of line: else each would hold a copy of that code.
#[derive(Debug)]
pub struct Failure(JsValue);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(code: &str, message: impl Display) -> Self {
        Self::of(code, &message)
    }

    #[inline(never)]
    fn of(code: &str, message: &dyn Display) -> Self {
        Self(to_json(&json!({ "code": code, "message": message.to_string() })))
    }
}

pub fn invalid(cause: impl Display) -> Failure {
    Failure::of("invalid-argument", &cause)
}

impl From<footlight::Error> for Failure {
    #[inline(never)]
    fn from(error: footlight::Error) -> Self {
        Self::of(error.code(), &error)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

#[inline(never)]
pub fn to_json(value: &impl Serialize) -> JsValue {
    parse(serde_json::to_string(value))
}

#[inline(never)]
fn parse(text: serde_json::Result<String>) -> JsValue {
    text.ok().and_then(|text| JSON::parse(&text).ok()).unwrap_or(JsValue::NULL)
}

/// An argument of the runtime, made from the `Wire` type that JavaScript passes.
pub trait FromJs<Wire>: Sized {
    fn from_js(wire: Wire) -> Result<Self>;
}

/// A result of the runtime, as the `Wire` type that JavaScript gets.
pub trait IntoJs<Wire> {
    fn into_js(self) -> Result<Wire>;
}

macro_rules! from_js {
    ($($wire:ty => $($kind:ty),+: $convert:expr;)*) => {$($(
        impl FromJs<$wire> for $kind {
            fn from_js(wire: $wire) -> Result<Self> {
                let convert: fn($wire) -> Result<Self> = $convert;
                convert(wire)
            }
        }
    )+)*};
}

macro_rules! into_js {
    ($($wire:ty => $($kind:ty),+: $convert:expr;)*) => {$($(
        impl IntoJs<$wire> for $kind {
            fn into_js(self) -> Result<$wire> {
                let convert: fn(Self) -> $wire = $convert;
                Ok(convert(self))
            }
        }
    )+)*};
}

macro_rules! from_json {
    ($($($kind:ty),+: $read:expr;)*) => {$($(
        impl FromJs<JsValue> for $kind {
            fn from_js(wire: JsValue) -> Result<Self> {
                let read: fn(Given) -> Result<Self> = $read;
                read(Given::new(&from_json(&wire)?))
            }
        }
    )+)*};
}

pub fn as_box(rect: Rect) -> serde_json::Value {
    json!({ "x": rect.min.x, "y": rect.min.y, "width": rect.width(), "height": rect.height() })
}

from_js! {
    bool => bool: Ok;
    f32 => f32: Ok;
    f64 => f64: Ok;
    usize => usize: Ok;
    u32 => DocumentId, FontLoadId, HostHandler, ListenerId, MotionId: |id| Ok(Self(id));
    u64 => ElementId: |bits| Ok(Self::from_bits(bits));
    Option<u64> => Option<ElementId>: |bits| Ok(bits.map(ElementId::from_bits));
    Option<u32> => Callback: |handler| Ok(handler.map_or(Self::NONE, |id| Self::host(HostHandler(id))));
    JsValue => Value: |value| from_json(&value);
}

from_json! {
    Effect, Interactivity, StackOperation, Target: |given| given.keyword();
    Vec2: |given| given.point();
    Range<usize>: |given| Ok(given.at("start").whole()?..given.at("end").whole()?);
    Range<f64>: |given| Ok(given.at("start").double()?..given.at("end").double()?);
    ScreenOptions: |given| Ok(Self { visible: given.at("visible").flag()?, modal: given.at("modal").flag()? });
    Accessibility: |given| {
        Ok(Self { reduce_motion: given.at("reduceMotion").flag()?, reduce_flash: given.at("reduceFlash").flag()? })
    };
    Dialect: |given| {
        let given = given.only(&["target", "fractionalAlpha", "properties", "decorators", "transforms"])?;
        Ok(Self {
            target: given.at("target").keyword()?,
            fractional_alpha: given.at("fractionalAlpha").flag()?,
            properties: given.at("properties").texts()?,
            decorators: given.at("decorators").texts()?,
            transforms: given.at("transforms").texts()?,
        })
    };
}

impl<'a> FromJs<&'a str> for &'a str {
    fn from_js(text: &'a str) -> Result<Self> {
        Ok(text)
    }
}

into_js! {
    () => (): |nothing| nothing;
    bool => bool: |value| value;
    f32 => f32: |value| value;
    f64 => f64: |value| value;
    u32 => u32: |value| value;
    usize => usize: |value| value;
    u32 => DocumentId, FontLoadId, HostHandler, ListenerId, MotionId: |id| id.0;
    u64 => ElementId: Self::to_bits;
    String => String, &str: |text| text.to_owned();
    String => ProjectPath: |path| path.as_str().into();
    JsValue => Accessibility, FrameStats, Option<RenderTransition>, ScreenState, Snapshot: |value| to_json(&value);
    JsValue => LottieState, Target: |value| to_json(&value);
    JsValue => Diagnostic, Range<usize>: |value| to_json(&value);
    JsValue => Value, &Value: |value| to_json(&value);
    JsValue => Vec2: |point| to_json(&json!({ "x": point.x, "y": point.y }));
    JsValue => Rect: |rect| to_json(&as_box(rect));
    JsValue => Option<TextInput>: |input| to_json(&input.map(|TextInput { caret, multiline, password, .. }| {
        json!({ "caret": as_box(caret), "multiline": multiline, "password": password })
    }));
    JsValue => Option<Movement>: |movement| match movement {
        Some(Movement::Timeline) => "timeline".into(),
        Some(Movement::Animation) => "animation".into(),
        Some(Movement::Lottie) => "lottie".into(),
        Some(Movement::Scrolling) => "scrolling".into(),
        None => JsValue::NULL,
    };
    JsValue => &Dialect: |Dialect { target, fractional_alpha, properties, decorators, transforms }| to_json(&json!({
        "target": target.name(), "fractionalAlpha": fractional_alpha,
        "properties": properties, "decorators": decorators, "transforms": transforms,
    }));
    JsValue => Cursor<'_>: |cursor @ Cursor { image, visible, .. }| {
        let image = image.map(|image| json!({ "path": image.path, "x": image.hot_spot.x, "y": image.hot_spot.y }));
        to_json(&json!({ "name": cursor.css_name(), "visible": visible, "image": image }))
    };
}

impl<Wire, T: IntoJs<Wire>> IntoJs<Wire> for footlight::Result<T> {
    fn into_js(self) -> Result<Wire> {
        self?.into_js()
    }
}

impl<Wire, T: IntoJs<Wire>> IntoJs<Option<Wire>> for Option<T> {
    fn into_js(self) -> Result<Option<Wire>> {
        self.map(T::into_js).transpose()
    }
}

impl<Wire, T: IntoJs<Wire>> IntoJs<Vec<Wire>> for Vec<T> {
    fn into_js(self) -> Result<Vec<Wire>> {
        self.into_iter().map(T::into_js).collect()
    }
}

/// Whether a load is over. One that failed throws.
impl IntoJs<bool> for Poll<footlight::Result<()>> {
    fn into_js(self) -> Result<bool> {
        Ok(self?.is_ready())
    }
}
