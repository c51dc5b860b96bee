//! Checking a whole project, with no GPU and no game.
//!
//! The survey reads every file and follows every reference. Then each document is shown to a runtime that stands in for
//! the game, for what only styles, fonts and bindings at work can tell.

mod rehearsal;
mod timelines;

use footlight::motion::Motion;
use footlight::{Diagnostic, Location, ProjectPath, Runtime};
use footlight_prototype::{HOST_FOLDER, Prototype, Settings};
use rustc_hash::FxHashSet;

use self::timelines::Timelines;
use crate::survey::{self, Found, Survey};
use crate::{Progress, Project, Report};

/// What a check found.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The problems that were not silenced.
    pub report: Report,
    /// How many were.
    pub silenced: usize,
    /// How many files were read.
    pub files: usize,
}

/// Checks every file of `project`. A folder with settings of its own is checked by those.
///
/// Problems whose code is in `silenced`, or in their settings' list, are only counted.
pub fn check(project: &Project, silenced: &[String], progress: Progress) -> Checked {
    let settings_files = project.files().iter().filter_map(|path| path.as_str().strip_suffix(Settings::FILE_NAME));
    let folders: Vec<_> = [""].into_iter().chain(settings_files.filter(|folder| folder.ends_with('/'))).collect();
    let folder_of = |path: &ProjectPath| {
        folders.iter().filter(|folder| path.as_str().starts_with(**folder)).max_by_key(|folder| folder.len())
    };
    let mut read = FxHashSet::default();
    let (mut kept, mut left_out) = (Vec::new(), FxHashSet::default());
    let mut sort = |problems: Vec<Diagnostic>, settings: &Settings| {
        for problem in problems {
            let is_silenced = silenced.iter().chain(&settings.silence).any(|code| code == problem.code);
            if is_silenced { _ = left_out.insert(problem) } else { kept.push(problem) }
        }
    };
    let mut outermost = Default::default();
    for folder in &folders {
        let own: Vec<_> = project.files().iter().copied().filter(|path| folder_of(path) == Some(folder)).collect();
        match project.open(folder) {
            Ok((mut ui, prototype)) => {
                let Found { files, problems, .. } = examine(project, &own, &mut ui, &prototype, progress);
                read.extend(files);
                sort(problems, &prototype.settings());
                if folder.is_empty() {
                    outermost = prototype.settings();
                }
            }
            Err(fault) => {
                read.insert(fault.location.file);
                sort(vec![fault], &Settings::default());
            }
        }
    }
    let files: Vec<_> = project.files().iter().copied().filter(|path| read.contains(path)).collect();
    sort(survey::case_collisions(&files).into_iter().chain(survey::refused_documents(project)).collect(), &outermost);
    Checked { report: Report::new(project, kept), silenced: left_out.len(), files: files.len() }
}

/// Checks the files `own`, and all that they lead to, by the settings that `prototype` has opened.
fn examine(
    project: &Project,
    own: &[ProjectPath],
    ui: &mut Runtime,
    prototype: &Prototype,
    progress: Progress,
) -> Found {
    let settings = prototype.settings();
    let mut survey = Survey::new(project, ui);
    survey.decodes_images = true;
    survey.settings(&settings);

    let documents: Vec<_> = own.iter().copied().filter(|&path| survey::is_document(path)).collect();
    let motion_of = |document| settings.motion_of(document, &|path| project.has(path));
    let assigned: Vec<_> = documents.iter().copied().filter_map(motion_of).collect();
    let is_motion =
        |path: &ProjectPath| assigned.contains(path) || path.as_str().to_lowercase().ends_with(".uimotion.json");
    let motions = own.iter().copied().filter(is_motion);
    let mut motions: Vec<_> =
        motions.filter_map(|path| read_motion(&mut survey, path, assigned.contains(&path))).collect();

    let mut rehearsed = rehearsal::take_diagnostics(ui);
    survey.documents(documents, progress, &mut |_, mut markup| {
        let screens: Vec<_> = settings.screens_of(markup.path).map(|screen| screen.name.as_str()).collect();
        let directing = motion_of(markup.path);
        for timelines in
            motions.iter_mut().filter(|timelines| !timelines.is_assigned || Some(timelines.path) == directing)
        {
            timelines.meet(&mut markup, &screens);
        }
        rehearsed.extend(rehearsal::rehearse(ui, prototype, markup.path));
    });
    // Sheets go first, since they may lead to pictures that nothing else does.
    for sheets_only in [true, false] {
        survey.follow_pictures();
        for &path in own.iter().filter(|path| path.has_extension("rcss") == sheets_only) {
            if !survey.found.files.contains(&path) {
                survey.lone_file(path);
            }
        }
    }

    let mut found = survey.finish();
    found.files.extend(prototype.fonts());
    found.problems.extend(rehearsed.into_iter().filter(|own| !own.location.file.as_str().starts_with(HOST_FOLDER)));
    found.names.report(ui, &mut found.problems);
    found.problems.extend(motions.into_iter().flat_map(Timelines::finish));
    found
}

fn read_motion(survey: &mut Survey, path: ProjectPath, is_assigned: bool) -> Option<Timelines> {
    let motion = Motion::parse(path, &survey.need(path, Location::of_file(path))?);
    Some(Timelines::new(path, motion.map_err(|fault| survey.found.problems.push(fault)).ok()?, is_assigned))
}
