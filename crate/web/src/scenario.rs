//! Plays scenarios offscreen. Reading and writing files is left to JavaScript.

use footlight::paint::Image;
use footlight::project::FileError;
use footlight::{Color, Diagnostic, DisplayList, ProjectPath};
use footlight_gpu::Offscreen;
use footlight_tools::{Host, Scenario};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The scenario's surroundings.
    #[wasm_bindgen(typescript_type = "ScenarioIo")]
    pub type Io;
    #[wasm_bindgen(method, catch)]
    async fn read(this: &Io, path: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = defaultFonts)]
    async fn default_fonts(this: &Io) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn write(this: &Io, name: &str, content: Vec<u8>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn report(this: &Io, diagnostic: &str);

    #[wasm_bindgen(thread_local_v2, js_name = crossOriginIsolated)]
    static IS_ISOLATED: bool;
}

#[wasm_bindgen(typescript_custom_section)]
const IO: &str = "
export interface ScenarioIo {
    read(path: string): Promise<Uint8Array | undefined>;
    defaultFonts(): Promise<Uint8Array[]>;
    write(name: string, content: Uint8Array): Promise<void>;
    report(diagnostic: string): void;
}";

/// A measured frame is drawn this many times smaller each way. The calls into wgpu are the same, and the pixels, which
/// nobody sees or times, would cost a software adapter minutes.
const MEASURE_REDUCTION: u32 = 8;

/// A scenario file that has been read and checked.
#[wasm_bindgen]
pub struct ScenarioFile(Scenario);

#[wasm_bindgen]
impl ScenarioFile {
    #[wasm_bindgen(constructor)]
    pub fn new(path: &str, text: &str) -> Result<Self, JsError> {
        Ok(Self(Scenario::parse(path, text.as_bytes())?))
    }

    /// What the names of its outputs start with.
    pub fn name(&self) -> String {
        self.0.name().into()
    }

    /// The project's root, relative to the file's folder.
    pub fn root(&self) -> String {
        self.0.root().into()
    }
}

/// A device and a renderer, kept from one scenario to the next.
#[wasm_bindgen]
pub struct ScenarioPlayer(Offscreen);

#[wasm_bindgen]
impl ScenarioPlayer {
    pub async fn open() -> Result<Self, JsError> {
        Ok(Self(Offscreen::open().await?))
    }

    pub async fn play(&mut self, scenario: ScenarioFile, io: Io) -> Result<(), JsError> {
        Ok(scenario.0.play(&mut Browser { offscreen: &mut self.0, io }).await?)
    }
}

struct Browser<'a> {
    offscreen: &'a mut Offscreen,
    io: Io,
}

fn cause(thrown: JsValue) -> String {
    thrown.dyn_into::<js_sys::Error>().map_or_else(|other| format!("{other:?}"), |error| error.message().into())
}

impl Host for Browser<'_> {
    // Chrome sends a page's commands to the GPU when the page yields.
    const DRAWS_ONLY_WHEN_AWAITED: bool = true;

    async fn read(&mut self, path: ProjectPath) -> Result<Vec<u8>, String> {
        let content = self.io.read(path.as_str()).await.map_err(cause)?;
        content.dyn_ref().map(Uint8Array::to_vec).ok_or_else(|| FileError::NotFound.to_string())
    }

    async fn default_fonts(&mut self) -> Result<Vec<Vec<u8>>, String> {
        let fonts = Array::from(&self.io.default_fonts().await.map_err(cause)?);
        Ok(fonts.iter().map(|font| Uint8Array::new(&font).to_vec()).collect())
    }

    async fn capture(&mut self, list: &mut DisplayList, size: [u32; 2]) -> Result<Image, String> {
        let capture = self.offscreen.renderer.capture(list, size, Color::BLACK).map_err(|error| error.to_string())?;
        capture.read().await.map_err(|error| error.to_string())
    }

    fn submit(&mut self, list: &mut DisplayList, size: [u32; 2]) -> Result<(), String> {
        self.offscreen
            .draw(list, size.map(|side| side.div_ceil(MEASURE_REDUCTION)))
            .map(drop)
            .map_err(|error| error.to_string())
    }

    async fn finish_drawing(&mut self) -> Result<(), String> {
        self.offscreen.finish().await.map_err(|error| error.to_string())
    }

    fn has_precise_clock(&self) -> bool {
        IS_ISOLATED.with(|&is_isolated| is_isolated)
    }

    async fn write(&mut self, file_name: &str, content: Vec<u8>) -> Result<(), String> {
        self.io.write(file_name, content).await.map(drop).map_err(cause)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.io.report(&diagnostic.to_string());
    }
}
