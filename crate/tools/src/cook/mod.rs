//! Cooking: finding exactly the files that a project needs, and packing them with a manifest.

mod archive;
mod fonts;

use footlight::project::Manifest;
use footlight::{Diagnostic, FileError, Location, ProjectPath, Runtime, Severity};
use footlight_prototype::{HOST_FOLDER, Prototype};

use self::archive::Archive;
use crate::project::refusal;
use crate::survey::{self, Found, Survey};
use crate::{Progress, Project, Report};

/// What a package would hold. It may be packed if the report has no error.
#[derive(Clone, Debug)]
pub struct Gathered {
    /// Its files, in the order of their names.
    pub manifest: Manifest,
    /// The fonts that a host must bring to show it, under [`HOST_FOLDER`].
    pub host_fonts: Vec<ProjectPath>,
    /// What stands in the way, and what may be missing from it.
    pub report: Report,
}

/// Finds what `project` needs, starting from the document `entry` or else from the whole.
pub fn gather(project: &Project, entry: Option<&str>, needs_licence: bool, progress: Progress) -> Gathered {
    let opened = entry.map(ProjectPath::new).transpose().map_err(refusal).and_then(|entry| {
        let (mut ui, prototype) = project.open("")?;
        Ok((entry, follow(project, &mut ui, &prototype, entry, progress)))
    });
    let (entry, Found { files, host_fonts, mut problems, .. }) =
        opened.unwrap_or_else(|fault| (None, Found { problems: vec![fault], ..Found::default() }));
    let mut files: Vec<_> = files.into_iter().filter(|path| !path.as_str().starts_with(HOST_FOLDER)).collect();
    let covers = |licence: &ProjectPath| {
        let folder = licence.as_str().strip_suffix(licence.file_name()).unwrap_or_default();
        is_licence(licence.file_name()) && files.iter().any(|file| file.as_str().starts_with(folder))
    };
    let licences: Vec<_> = project.files().iter().copied().filter(covers).collect();
    if needs_licence && licences.is_empty() && !files.is_empty() {
        let message = "no licence file is beside or above the packed files; add a `LICENSE` to the project's root";
        problems.push(Diagnostic::error("missing-licence", Location::default(), message));
    }
    files.extend(licences);
    files.retain(|path| path.as_str() != Manifest::FILE_NAME);
    files.sort_unstable_by_key(|path| path.as_str());
    files.dedup();
    problems.extend(survey::case_collisions(&files));
    Gathered { manifest: Manifest { entry, files }, host_fonts, report: Report::new(project, problems) }
}

fn follow(
    project: &Project,
    ui: &mut Runtime,
    prototype: &Prototype,
    entry: Option<ProjectPath>,
    progress: Progress,
) -> Found {
    let settings = prototype.settings();
    let mut survey = Survey::new(project, ui);
    let mut documents = survey.settings(&settings);
    let is_whole_folder = entry.is_none() && settings.entry.is_empty();
    let globs: Vec<_> = settings.include.iter().cloned().chain(settings.document_globs()).collect();
    let included = project.files().iter().copied().filter(|&path| globs.iter().any(|glob| glob.matches(path)));
    let (more_documents, others): (Vec<_>, Vec<_>) = included.partition(|&path| survey::is_document(path));
    documents.extend(more_documents.into_iter().chain(entry));
    if is_whole_folder {
        documents.extend(prototype.documents());
    }
    survey.documents(documents, progress, &mut |survey, markup| {
        let motion = settings.path.and_then(|_| settings.motion_of(markup.path, &|path| survey.has(path)));
        motion.map(|path| survey.need(path, Location::of_file(path)));
    });
    for path in others {
        if !survey.lone_file(path) {
            survey.need(path, Location::of_file(path));
        }
    }
    let mut found = survey.finish();
    let fonts = fonts::in_use(project, &prototype.fonts(), &found);
    found.host_fonts = fonts::from_host(project, &fonts, &found);
    found.files.extend(fonts);

    found.problems.retain(stops_cooking);
    if is_whole_folder {
        found.problems.extend(survey::refused_documents(project));
    }
    if found.built.is_empty() && found.problems.is_empty() {
        let message = "the folder has no document; give one that has a `.rml` or a `.hui`";
        found.problems.push(Diagnostic::error("no-document", Location::default(), message));
    }
    if settings.include.is_empty() {
        let message = "only the game knows this path; list the files that it can be under `include` in footlight.json";
        found.problems.extend(found.unknown_paths.iter().map(|&at| Diagnostic::warning("unknown-path", at, message)));
    }
    found
}

/// Faults of content are `check`'s to report. These leave the set of files incomplete or unknown.
fn stops_cooking(problem: &Diagnostic) -> bool {
    let hides_references = matches!(problem.code, "invalid-hui" | "no-body" | "not-utf8" | "too-many-templates");
    problem.severity == Severity::Error && (hides_references || survey::is_about_a_file(problem))
}

/// Whether a file of this name is a licence: `LICENSE`, `COPYING.txt`, `OFL.txt`, `Lato-licence.md` and the like.
pub fn is_licence(file_name: &str) -> bool {
    let name = file_name.to_ascii_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_text = matches!(extension, "" | "txt" | "md" | "rst" | "license" | "licence" | "lesser" | "mit" | "apache")
        || extension.starts_with(|first: char| first.is_ascii_digit());
    let is_telling =
        |word| matches!(word, "license" | "licence" | "licenses" | "licences" | "unlicense" | "copying" | "ofl");
    is_text && name.split(|character: char| !character.is_ascii_alphabetic()).any(is_telling)
}

/// The zip file that `manifest` describes: the manifest, and then its files.
pub fn pack(project: &Project, manifest: &Manifest, progress: Progress) -> Result<Vec<u8>, FileError> {
    let unwritable = |cause: rawzip::Error| FileError::Other(format!("the package can't be written: {cause}"));
    let mut archive = Archive::new();
    archive.add(Manifest::FILE_NAME, manifest.to_json().as_bytes()).map_err(unwritable)?;
    for (done, &path) in manifest.files.iter().enumerate() {
        progress(path, done, manifest.files.len());
        let content = project.read(path).map_err(|cause| FileError::Other(format!("can't read `{path}`: {cause}")))?;
        archive.add(path.as_str(), &content).map_err(unwritable)?;
    }
    archive.finish().map_err(unwritable)
}
