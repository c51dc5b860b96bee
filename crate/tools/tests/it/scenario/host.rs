//! A host that keeps its outputs in memory and draws nothing.

use std::collections::BTreeMap;

use footlight::project::MemoryFiles;
use footlight::{Diagnostic, DisplayList, FileError, Image, ProjectPath, Source};
use footlight_prototype::WithHostFonts;
use footlight_tools::{Host, Scenario};
use serde_json::{Value, json};

const FONT: &[u8] = include_bytes!("../../../../../assets/fonts/OpenSans-Regular.ttf");

pub struct Memory {
    files: Box<dyn Source>,
    pub reads: Vec<ProjectPath>,
    pub outputs: BTreeMap<String, Vec<u8>>,
    pub reports: Vec<Diagnostic>,
    pub submits: usize,
    pub coarse_clock: bool,
}

impl Host for Memory {
    async fn read(&mut self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        self.reads.push(path);
        self.files.read(path)
    }

    fn list(&self) -> Vec<ProjectPath> {
        self.files.list().unwrap()
    }

    async fn capture(&mut self, _: &mut DisplayList, [width, height]: [u32; 2]) -> Result<Image, String> {
        Ok(Image::from_premultiplied(width, height, vec![255; (width * height * 4) as usize]).unwrap())
    }

    fn submit(&mut self, _: &mut DisplayList, _: [u32; 2]) -> Result<u32, String> {
        self.submits += 1;
        Ok(7)
    }

    async fn finish_drawing(&mut self) -> Result<(), String> {
        Ok(())
    }

    fn has_precise_clock(&self) -> bool {
        !self.coarse_clock
    }

    async fn write(&mut self, file_name: &str, content: Vec<u8>) -> Result<(), String> {
        self.outputs.insert(file_name.into(), content);
        Ok(())
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.reports.push(diagnostic);
    }
}

impl Memory {
    pub fn of(files: impl Source + 'static) -> Self {
        let (reads, outputs, reports, submits, coarse_clock) = Default::default();
        Self { files: Box::new(WithHostFonts(files)), reads, outputs, reports, submits, coarse_clock }
    }

    /// With `page.rml`, which has this body and this sheet, and a font. There is no footlight.json.
    pub fn of_page(body: &str, sheet: &str) -> Self {
        let document = format!("<rml><head><link type='text/rcss' href='page.rcss'/></head><body>{body}</body></rml>");
        let mut files = MemoryFiles::default();
        for (path, content) in [("page.rml", document.as_bytes()), ("page.rcss", sheet.as_bytes()), ("font.ttf", FONT)]
        {
            files.insert(ProjectPath::new(path).unwrap(), content);
        }
        Self::of(files)
    }

    pub fn play_text(&mut self, text: &str) -> Result<(), String> {
        let scenario = Scenario::parse("tests/demo.scenario.json", text.as_bytes());
        scenario.and_then(|scenario| pollster::block_on(scenario.play(self))).map_err(|error| error.to_string())
    }

    /// Plays a scenario that has these fields over the usual ones.
    pub fn play(&mut self, fields: Value) -> Result<(), String> {
        let mut file = json!({"format": "UiScenario", "version": 1, "viewport": [100, 80], "steps": []});
        if self.files.read(ProjectPath::new("page.rml").unwrap()).is_ok() {
            file["document"] = "page.rml".into();
        }
        file.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        self.play_text(&file.to_string())
    }

    /// Plays `steps`, then takes the snapshot `end`.
    #[track_caller]
    pub fn after(mut self, mut fields: Value, mut steps: Value) -> Self {
        steps.as_array_mut().unwrap().push(json!({"action": "snapshot", "name": "end"}));
        fields["steps"] = steps;
        self.play(fields).unwrap();
        self
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.outputs[&format!("demo.{name}.json")]).unwrap()
    }

    pub fn bounds(&self, id: &str) -> Option<[f64; 4]> {
        let snapshot = self.json("end");
        let element = snapshot["elements"].as_array().unwrap().iter().find(|element| element["id"] == id)?;
        serde_json::from_value(element["box"].clone()).ok()
    }

    pub fn width(&self, id: &str) -> f64 {
        self.bounds(id).map_or(0.0, |bounds| bounds[2])
    }
}
