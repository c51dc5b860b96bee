//! The one Lottie call whose argument has several forms.

use footlight::Segment;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{FromJs, IntoJs, Result};

#[wasm_bindgen]
impl Core {
    /// `segment` is a marker's name, `{start, end}` or nothing.
    pub fn set_lottie_segment(&mut self, element: u64, segment: JsValue) -> Result<()> {
        let name = segment.as_string();
        let segment = match &name {
            Some(name) => Segment::Marker(name),
            None if segment.is_null() || segment.is_undefined() => Segment::Whole,
            None => Segment::Frames(FromJs::from_js(segment)?),
        };
        self.runtime.set_lottie_segment(FromJs::from_js(element)?, segment).into_js()
    }
}
