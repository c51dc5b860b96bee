//! Plays scenarios offscreen. Reading and writing files is left to JavaScript.

use footlight::paint::Image;
use footlight::project::FileError;
use footlight::{Color, Diagnostic, DisplayList, ProjectPath, Severity};
use footlight_gpu::Offscreen;
use footlight_tools::golden::{self, Difference};
use footlight_tools::{Host, Scenario};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The scenario's surroundings.
    #[wasm_bindgen(typescript_type = "ScenarioIo")]
    pub type Io;
    #[wasm_bindgen(method, catch)]
    async fn read(this: &Io, path: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn files(this: &Io) -> Vec<String>;
    #[wasm_bindgen(method)]
    fn write(this: &Io, name: &str, content: Vec<u8>);
    #[wasm_bindgen(method)]
    fn report(this: &Io, diagnostic: &str, error: Option<String>);

    #[wasm_bindgen(thread_local_v2, js_name = crossOriginIsolated)]
    static IS_ISOLATED: bool;
}

#[wasm_bindgen(typescript_custom_section)]
const IO: &str = "
export interface ScenarioIo {
    read(path: string): Promise<Uint8Array | undefined>;
    files: string[];
    write(name: string, content: Uint8Array): void;
    /** For an error, `error` says the same on one line, without the line and column. */
    report(diagnostic: string, error: string | undefined): void;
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

    /// One picture of a document at rest.
    #[wasm_bindgen(js_name = ofDocument)]
    pub fn of_document(name: &str, document: &str, width: u32, height: u32) -> Result<Self, JsError> {
        Ok(Self(Scenario::of_document(name, document, [width, height])?))
    }

    /// What the names of its outputs start with.
    pub fn name(&self) -> String {
        self.0.name().into()
    }

    /// The project's root, relative to the file's folder.
    pub fn root(&self) -> Option<String> {
        self.0.root().map(String::from)
    }

    /// The names of the files that its snapshots write.
    #[wasm_bindgen(js_name = snapshotFiles)]
    pub fn snapshot_files(&self) -> Vec<String> {
        self.0.snapshot_files()
    }
}

/// How a snapshot's file differs from its golden.
#[wasm_bindgen(getter_with_clone)]
pub struct GoldenDifference {
    pub summary: String,
    /// A PNG file that marks the pixels.
    pub picture: Option<Vec<u8>>,
}

/// A snapshot's PNG file, with a note of what drew it.
#[wasm_bindgen(js_name = stampGolden)]
pub fn stamp_golden(png: &[u8], renderer: &str) -> Vec<u8> {
    golden::stamp(png, renderer)
}

/// Gives nothing if the two agree.
#[wasm_bindgen(js_name = compareGolden)]
pub fn compare_golden(file_name: &str, golden: &[u8], actual: &[u8]) -> Option<GoldenDifference> {
    golden::compare(file_name, golden, actual)
        .map(|Difference { summary, picture }| GoldenDifference { summary, picture })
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
    async fn read(&mut self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        let content = self.io.read(path.as_str()).await.map_err(|thrown| FileError::Other(cause(thrown)))?;
        content.dyn_ref().map(Uint8Array::to_vec).ok_or(FileError::NotFound)
    }

    fn list(&self) -> Vec<ProjectPath> {
        self.io.files().iter().filter_map(|name| ProjectPath::new(name).ok()).collect()
    }

    async fn capture(&mut self, list: &mut DisplayList, size: [u32; 2]) -> Result<Image, String> {
        let capture = self.offscreen.renderer.capture(list, size, Color::BLACK).map_err(|error| error.to_string())?;
        capture.read().await.map_err(|error| error.to_string())
    }

    fn submit(&mut self, list: &mut DisplayList, size: [u32; 2]) -> Result<u32, String> {
        self.offscreen
            .draw(list, size.map(|side| side.div_ceil(MEASURE_REDUCTION)))
            .map(|stats| stats.draw_calls)
            .map_err(|error| error.to_string())
    }

    async fn finish_drawing(&mut self) -> Result<(), String> {
        self.offscreen.finish().await.map_err(|error| error.to_string())
    }

    fn has_precise_clock(&self) -> bool {
        IS_ISOLATED.with(|&is_isolated| is_isolated)
    }

    async fn write(&mut self, file_name: &str, content: Vec<u8>) -> Result<(), String> {
        self.io.write(file_name, content);
        Ok(())
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        let Diagnostic { severity, code, location, message } = &diagnostic;
        let error = || format!("{}: {} [{code}]", location.file, message.replace(['\r', '\n'], " "));
        self.io.report(&diagnostic.to_string(), (*severity == Severity::Error).then(error));
    }
}
