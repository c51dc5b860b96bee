//! The `capture` command: the scenario player, with files on disk and an offscreen wgpu target.

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use footlight::paint::Image;
use footlight::project::{Folders, Source};
use footlight::{Color, Diagnostic, DisplayList, FileError, ProjectPath, json};
use footlight_gpu::Offscreen;
use footlight_prototype::{Settings, WithHostFonts};
use footlight_tools::{Host, Scenario};

use crate::graphics::{Graphics, print_line};

/// Plays every scenario, whichever fail.
pub fn run(out: &Path, files: &[PathBuf], graphics: Graphics) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(out).map_err(|error| format!("can't make {}: {error}", out.display()))?;
    let mut gpu = Offscreen::new(&graphics.open(&graphics.instance()?, None)?);
    gpu.renderer.set_timing(graphics.render_stats);
    let mut batch = Batch { out, gpu, prints_stats: graphics.render_stats, played: HashMap::new() };
    let mut failures = 0;
    for file in files {
        // wgpu panics on a lost device or a validation error, and the message has then been printed.
        let result = catch_unwind(AssertUnwindSafe(|| batch.play(file))).unwrap_or_else(|_| Err("it panicked".into()));
        if let Err(error) = result {
            eprintln!("{}: failed: {error}", file.display());
            failures += 1;
        }
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} of {} scenarios failed", files.len()).into()) }
}

/// What the scenarios of one command share.
struct Batch<'a> {
    out: &'a Path,
    gpu: Offscreen,
    prints_stats: bool,
    /// The file that has taken each scenario name.
    played: HashMap<String, PathBuf>,
}

impl Batch<'_> {
    fn play(&mut self, file: &Path) -> Result<(), Box<dyn Error>> {
        let scenario = Scenario::parse(&file.to_string_lossy(), &fs::read(file)?)?;
        let first = self.played.entry(scenario.name().into()).or_insert_with(|| file.into());
        if first != file {
            return Err(format!("its outputs would overwrite those of {}", first.display()).into());
        }
        let folder = std::path::absolute(file)?.with_file_name("").canonicalize()?;
        let nearest = folder.ancestors().find(|above| above.join(Settings::FILE_NAME).is_file());
        let root = scenario.root().map_or_else(|| nearest.unwrap_or(&folder).into(), |root| folder.join(root));
        let project = WithHostFonts(Folders::open([root])?);
        let mut host = Desktop { batch: self, name: scenario.name(), project };
        Ok(pollster::block_on(scenario.play(&mut host))?)
    }
}

/// The host of one scenario.
struct Desktop<'a, 'out> {
    batch: &'a mut Batch<'out>,
    name: &'a str,
    project: WithHostFonts<Folders>,
}

impl Host for Desktop<'_, '_> {
    async fn read(&mut self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        self.project.read(path)
    }

    fn list(&self) -> Vec<ProjectPath> {
        self.project.list().unwrap_or_default()
    }

    async fn capture(&mut self, list: &mut DisplayList, size: [u32; 2]) -> Result<Image, String> {
        let capture = self.batch.gpu.renderer.capture(list, size, Color::BLACK).map_err(|error| error.to_string())?;
        if self.batch.prints_stats {
            let mut line = json!(self.batch.gpu.renderer.stats());
            line["scenario"] = self.name.into();
            print_line(&line);
        }
        capture.read().await.map_err(|error| error.to_string())
    }

    fn submit(&mut self, list: &mut DisplayList, size: [u32; 2]) -> Result<u32, String> {
        self.batch.gpu.draw(list, size).map(|stats| stats.draw_calls).map_err(|error| error.to_string())
    }

    async fn finish_drawing(&mut self) -> Result<(), String> {
        self.batch.gpu.finish().await.map_err(|error| error.to_string())
    }

    fn has_precise_clock(&self) -> bool {
        true
    }

    async fn write(&mut self, file_name: &str, content: Vec<u8>) -> Result<(), String> {
        let path = self.batch.out.join(file_name);
        fs::write(&path, content).map_err(|error| format!("can't write {}: {error}", path.display()))
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        eprintln!("{}: {diagnostic}", self.name);
    }
}
