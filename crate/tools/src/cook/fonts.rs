//! Which of a project's fonts are in use.

use footlight::ProjectPath;
use footlight_text::Fonts;

use crate::Project;
use crate::survey::Found;

/// Those of `loaded` whose family is named, and those that alone have a character of the project's text.
pub(super) fn in_use(project: &Project, loaded: &[ProjectPath], found: &Found) -> Vec<ProjectPath> {
    let read = |&path: &ProjectPath| {
        let mut fonts = Fonts::default();
        fonts.load(&project.read(path).ok()?, false).ok().map(|()| (path, fonts))
    };
    let is_named = |(path, fonts): &(ProjectPath, Fonts)| {
        found.files.contains(path) || fonts.families().any(|family| found.families.contains(&family.to_lowercase()))
    };
    let (mut used, others): (Vec<_>, Vec<_>) = loaded.iter().filter_map(read).partition(is_named);
    for (path, fonts) in others {
        let is_lacking = |character: char| !used.iter().any(|(_, used)| used.has_character(character));
        if found.characters.iter().any(|&character| fonts.has_character(character) && is_lacking(character)) {
            used.push((path, fonts));
        }
    }
    used.into_iter().map(|(path, _)| path).collect()
}
