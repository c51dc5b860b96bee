//! Which of a project's fonts are in use, and which of the host's.

use footlight::ProjectPath;
use footlight_prototype::{last_resort_file, substitute_files};
use footlight_text::Fonts;

use crate::Project;
use crate::survey::Found;

fn read(project: &Project, path: ProjectPath) -> Option<(ProjectPath, Fonts)> {
    let mut fonts = Fonts::default();
    fonts.load(&project.read(path).ok()?, false).ok().map(|()| (path, fonts))
}

/// Those of `loaded` whose family is named, and those that alone have a character of the project's text.
pub(super) fn in_use(project: &Project, loaded: &[ProjectPath], found: &Found) -> Vec<ProjectPath> {
    let is_named = |(path, fonts): &(ProjectPath, Fonts)| {
        found.files.contains(path) || fonts.families().any(|family| found.families.contains(&family.to_lowercase()))
    };
    let (mut used, others): (Vec<_>, Vec<_>) =
        loaded.iter().filter_map(|&path| read(project, path)).partition(is_named);
    for (path, fonts) in others {
        let is_lacking = |character: char| !used.iter().any(|(_, used)| used.has_character(character));
        if found.characters.iter().any(|&character| fonts.has_character(character) && is_lacking(character)) {
            used.push((path, fonts));
        }
    }
    used.into_iter().map(|(path, _)| path).collect()
}

/// The substitutes that `own` has no copy of, and the last resort if it has a character that some font lacks.
///
/// Which text is in which font is known only as it is shown, so any font may be asked for any character.
pub(super) fn from_host(project: &Project, own: &[ProjectPath], found: &Found) -> Vec<ProjectPath> {
    let is_lacking = |path: &ProjectPath| own.iter().all(|own| own.file_name() != path.file_name());
    let mut needed: Vec<_> = substitute_files().flat_map(|path| ProjectPath::new(&path)).filter(is_lacking).collect();
    let Some((path, last_resort)) = ProjectPath::new(&last_resort_file()).ok().and_then(|path| read(project, path))
    else {
        return needed;
    };
    let wants_it = |(_, fonts): (_, Fonts)| {
        found
            .characters
            .iter()
            .any(|&character| !fonts.has_character(character) && last_resort.has_character(character))
    };
    if found.takes_typing || own.iter().chain(&needed).filter_map(|&path| read(project, path)).any(wants_it) {
        needed.push(path);
    }
    needed
}
