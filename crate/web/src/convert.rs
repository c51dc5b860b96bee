//! How values cross to and from JavaScript. Ids and strings cross as they are; anything with fields crosses as JSON.

use std::ops::Range;
use std::task::Poll;

use footlight::{
    Accessibility, Callback, Cursor, Diagnostic, DocumentId, Effect, ElementId, FontLoadId, FrameStats, HostHandler,
    Interactivity, ListenerId, MotionId, ProjectPath, Rect, RenderTransition, ScreenOptions, ScreenState, Snapshot,
    StackOperation, TextInput, Vec2,
};
use js_sys::JSON;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

/// Is thrown as `{code, message}`, of which the TypeScript makes a `FootlightError`.
#[derive(Debug, Serialize)]
pub struct Failure {
    code: &'static str,
    message: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}

impl From<footlight::Error> for Failure {
    fn from(error: footlight::Error) -> Self {
        Self::new(error.code(), error)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        to_json(&failure)
    }
}

pub fn to_json(value: &impl Serialize) -> JsValue {
    serde_json::to_string(value).ok().and_then(|text| JSON::parse(&text).ok()).unwrap_or(JsValue::NULL)
}

pub fn from_json<T: DeserializeOwned>(value: &JsValue) -> Result<T> {
    let text = JSON::stringify(value).ok().and_then(|text| text.as_string()).unwrap_or_default();
    serde_json::from_str(&text).map_err(|cause| Failure::new("invalid-argument", format!("{cause} of {text}")))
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

#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

pub fn as_box(rect: Rect) -> serde_json::Value {
    json!({ "x": rect.min.x, "y": rect.min.y, "width": rect.width(), "height": rect.height() })
}

from_js! {
    bool => bool: Ok;
    f32 => f32: Ok;
    f64 => f64: Ok;
    usize => usize: Ok;
    JsValue => Interactivity, Range<usize>: |value| from_json(&value);
    u32 => DocumentId, FontLoadId, HostHandler, ListenerId, MotionId: |id| Ok(Self(id));
    u64 => ElementId: |bits| Ok(Self::from_bits(bits));
    Option<u64> => Option<ElementId>: |bits| Ok(bits.map(ElementId::from_bits));
    Option<u32> => Callback: |handler| Ok(handler.map_or(Self::NONE, |id| Self::host(HostHandler(id))));
    JsValue => Accessibility, Effect, ScreenOptions, StackOperation: |value| from_json(&value);
    JsValue => footlight::Target: |value| from_json(&value);
    JsValue => Value: |value| from_json(&value);
    JsValue => Vec2: |value| from_json(&value).map(|Point { x, y }| Self::new(x, y));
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
    JsValue => footlight::LottieState, footlight::Target: |value| to_json(&value);
    JsValue => Diagnostic, Range<usize>: |value| to_json(&value);
    JsValue => Value, &Value: |value| to_json(&value);
    JsValue => Vec2: |point| to_json(&json!({ "x": point.x, "y": point.y }));
    JsValue => Rect: |rect| to_json(&as_box(rect));
    JsValue => Option<TextInput>: |input| to_json(&input.map(|TextInput { caret, multiline, password, .. }| {
        json!({ "caret": as_box(caret), "multiline": multiline, "password": password })
    }));
    JsValue => Cursor<'_>: |Cursor { name, image, visible }| {
        let image = image.map(|image| json!({ "path": image.path, "x": image.hot_spot.x, "y": image.hot_spot.y }));
        to_json(&json!({ "name": name, "visible": visible, "image": image }))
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
