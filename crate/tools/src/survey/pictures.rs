//! From the name of a picture to its file, and on to the images inside an SVG or a Lottie.

use std::collections::HashSet;

use footlight::project::{Diagnostic, did_you_mean};
use footlight::{Image, Location, ProjectPath};
use footlight_style::ImageSource;
use footlight_vector::{Format, Reading};

use super::Survey;
use super::expression::{UNKNOWN, fits};

/// What a name may stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// A file of this format, or with none, a raster image.
    File(Option<Format>),
    Sprite,
    SpriteOrImage,
    /// A sprite, or a file of the format that its name promises.
    Fallback,
}

/// One mention of a picture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Picture {
    pub kind: Kind,
    pub source: ImageSource,
    /// Where its tag or declaration begins.
    pub location: Location,
}

impl Picture {
    fn format(&self, path: ProjectPath) -> Option<Format> {
        match self.kind {
            Kind::File(format) => format,
            Kind::Fallback => Format::of(path),
            Kind::Sprite | Kind::SpriteOrImage => None,
        }
    }
}

impl Survey<'_> {
    /// Follows the pictures that have been named so far.
    pub fn follow_pictures(&mut self) {
        let (mut seen, mut knows_all_sprites) = (HashSet::new(), false);
        for picture in std::mem::take(&mut self.pictures).into_iter().filter(|&picture| seen.insert(picture)) {
            let (name, may_be_sprite) = (picture.source.name, !matches!(picture.kind, Kind::File(_)));
            if name.as_str().contains(UNKNOWN) {
                self.follow_pattern(picture);
                continue;
            }
            let path = picture.source.base.resolve(name.as_str());
            let is_file = picture.kind != Kind::Sprite
                && (name.as_str().contains(['.', '/', '\\'])
                    || path.as_ref().is_ok_and(|&path| self.project.has(path)));
            if may_be_sprite && !is_file && !self.sprites.contains(&name) && !knows_all_sprites {
                self.learn_other_sprites();
                knows_all_sprites = true;
            }
            let fault = match path {
                _ if may_be_sprite && self.sprites.contains(&name) => continue,
                _ if may_be_sprite && !is_file => {
                    let hint = did_you_mean(name.as_str(), self.sprites.iter().map(|name| name.as_str()));
                    Diagnostic::error("unknown-sprite", picture.location, format!("no sprite is named `{name}`{hint}"))
                }
                Err(refusal) => Diagnostic::error("refused-path", picture.location, refusal.to_string()),
                Ok(path) => match self.follow_file(path, picture.format(path), picture.location) {
                    Ok(()) => continue,
                    Err(fault) => fault,
                },
            };
            let location = self.pinpoint(picture.location, name.as_str());
            self.found.problems.push(Diagnostic { location, ..fault });
        }
    }

    /// Follows each file that a bound path could be. With no literal part, that takes the project's data to name it.
    fn follow_pattern(&mut self, picture: Picture) {
        let ImageSource { name, base } = picture.source;
        let is_of_kind = |&path: &ProjectPath| match picture.format(path) {
            None => path.is_raster(),
            format => Format::of(path) == format,
        };
        let paths: Vec<_> = if name.as_str().trim_matches(UNKNOWN).is_empty() {
            let named = self.data.iter().filter_map(|text| base.resolve(text).ok());
            named.filter(|&path| self.has(path)).filter(is_of_kind).collect()
        } else {
            self.fitting(base.resolve(name.as_str()).unwrap_or_default(), &is_of_kind)
        };
        if paths.is_empty() && matches!(picture.kind, Kind::File(_)) {
            self.found.unknown_paths.push(picture.location);
        }
        for path in paths {
            let followed = self.follow_file(path, picture.format(path), picture.location);
            self.found.problems.extend(followed.err());
        }
    }

    /// The paths that fit `pattern` and lead to a file of the kind, through any root.
    fn fitting(&self, pattern: ProjectPath, is_of_kind: &dyn Fn(&ProjectPath) -> bool) -> Vec<ProjectPath> {
        let files = || self.project.files().iter().copied().filter(is_of_kind);
        let names = files().flat_map(|file| self.files.roots.aliases(file).into_iter().chain([file]));
        let mut paths: Vec<_> = names.filter(|name| fits(pattern.as_str(), name.as_str())).collect();
        if pattern.is_from_root() {
            paths = paths.iter().flat_map(|name| pattern.resolve(&format!("/{name}"))).collect();
        }
        if pattern.is_from_root() && paths.is_empty() {
            // No other reference has found the root that this one needs.
            let below_any_root = format!("{UNKNOWN}/{pattern}");
            paths.extend(files().filter(|file| fits(&below_any_root, file.as_str())));
        }
        paths
    }

    /// Reads an image, SVG or Lottie file that is named at `location`. What is wrong inside a vector file is reported.
    pub(super) fn follow_file(
        &mut self,
        path: ProjectPath,
        format: Option<Format>,
        location: Location,
    ) -> Result<(), Diagnostic> {
        if self.followed.contains(&(path, format)) {
            return Ok(());
        }
        let code = if format.is_some() { "unreadable-file" } else { "unreadable-image" };
        let bytes = self.fetch(path).map_err(|cause| super::unreadable(code, path, location, &cause))?;
        self.followed.insert((path, format));
        self.files.forget(path);
        if let Some(format) = format {
            let problems = self.read_vector(format, &bytes, path, Location::of_file(path));
            self.found.problems.extend(problems);
        } else if self.decodes_images {
            Image::decode(&bytes).map_err(|cause| super::unreadable(code, path, location, &cause))?;
        }
        Ok(())
    }

    /// Follows the images in the content of an `<svg>` element. The rest of it is the runtime's to judge.
    pub(super) fn inline_svg(&mut self, content: &str, base: ProjectPath, location: Location) {
        if content.contains("href") && !content.contains("{{") {
            let start = r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">"#;
            let problems =
                self.read_vector(Format::Svg, [start, content, "</svg>"].concat().as_bytes(), base, location);
            self.found.problems.extend(problems.into_iter().filter(super::is_about_a_file));
        }
    }

    fn read_vector(&mut self, format: Format, bytes: &[u8], base: ProjectPath, start: Location) -> Vec<Diagnostic> {
        loop {
            let mut reading = Reading::new(&mut self.files, base, start);
            reading.read(format, bytes);
            let Reading { problems, awaited, .. } = reading;
            if awaited.is_empty() || !self.supply_wanted() {
                return problems;
            }
        }
    }
}
