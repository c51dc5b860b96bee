//! The references of style sheets and inline styles, in every rule, keyframe and media block.

use std::rc::Rc;

use footlight::project::{Diagnostics, check_text, decode_text};
use footlight::{Diagnostic, Location, ProjectPath};
use footlight_dom::SheetSource;
use footlight_style::{Declarations, FontFace, ImageSource, Property, Referent, StyleSheet, Value, Written};
use footlight_vector::Format;

use super::Survey;
use super::pictures::{Kind, Picture};

/// The properties that can name a file, a font or an at-rule.
const REFERRING: [&str; 6] = ["animation", "decorator", "mask-image", "fill-image", "font-family", "font"];
/// The most `var()`s that are replaced for one declaration, over all their values.
const MAX_SUBSTITUTIONS: usize = 256;

/// The part of a sheet that depends on the document that links it.
pub(super) struct Sheet {
    /// Custom properties, and the declarations that may name something through them.
    variable: Vec<Written>,
}

fn is_variable(written: &Written) -> bool {
    written.name.starts_with("--") || REFERRING.contains(&&*written.name) && written.value.contains("var(")
}

impl Survey<'_> {
    /// Follows a sheet that no document links.
    pub(super) fn lone_sheet(&mut self, path: ProjectPath) {
        if self.sheets.contains_key(&Location::new(path, 1, 1)) {
            return;
        }
        if let Some(source) = self.sheet_source(path) {
            StyleSheet::parse_in(&source.text, source.location, &mut self.diagnostics, &self.dialect);
            self.styles(&[source], &[], path);
        }
        self.found.problems.extend(self.diagnostics.take());
    }

    fn sheet_source(&mut self, path: ProjectPath) -> Option<SheetSource> {
        let bytes = self.need(path, Location::of_file(path))?;
        check_text(path, &bytes, &mut self.diagnostics).map_err(|failure| self.diagnostics.report(failure)).ok()?;
        Some(SheetSource { text: decode_text(&bytes).into(), location: Location::new(path, 1, 1) })
    }

    /// Learns the sprites of the sheets that were not followed, since a shared sheet may name those too.
    pub(super) fn learn_other_sprites(&mut self) {
        let is_other = |path: &&ProjectPath| path.has_extension("rcss") && !self.found.files.contains(path);
        for &path in self.project.files().iter().filter(is_other) {
            let bytes = self.project.read(path).unwrap_or_default();
            let sheet = StyleSheet::parse(&decode_text(&bytes), Location::of_file(path), &mut Diagnostics::default());
            self.sprites.extend(sheet.sprites().map(|(name, _)| *name));
        }
    }

    /// Follows the sheets of the document `base`, and what its elements declare.
    pub(super) fn styles(&mut self, sources: &[SheetSource], inline: &[Written], base: ProjectPath) {
        let sheets: Vec<_> = sources.iter().map(|source| self.sheet(source)).collect();
        let of_sheets = sheets.iter().flat_map(|sheet| &sheet.variable).map(|written| (written, written.location.file));
        let all: Vec<_> = of_sheets.chain(inline.iter().map(|written| (written, base))).collect();
        let variables: Vec<_> =
            all.iter().map(|(written, _)| *written).filter(|own| own.name.starts_with("--")).collect();
        for &(written, base) in all.iter().filter(|(written, _)| REFERRING.contains(&&*written.name)) {
            for value in substitutions(&written.value, &variables) {
                self.declaration(&Written { value, ..written.clone() }, base);
            }
        }
    }

    fn sheet(&mut self, SheetSource { text, location: start }: &SheetSource) -> Rc<Sheet> {
        if let Some(known) = self.sheets.get(start) {
            return known.clone();
        }
        let (variable, plain): (Vec<_>, Vec<_>) = Written::all_in(text, *start).into_iter().partition(is_variable);
        plain.iter().for_each(|written| self.declaration(written, start.file));
        self.take_characters(text);

        let parsed = StyleSheet::parse_in(text, *start, &mut Diagnostics::default(), &self.dialect);
        let mut named: Vec<_> = parsed.sprites().map(|(_, sprite)| (Kind::File(None), sprite.image)).collect();
        named.dedup();
        parsed
            .decorators()
            .for_each(|(_, value)| value.visit_pictures(&mut |to, name| named.push((kind_of(to), name))));
        for (kind, source) in named {
            let written = plain.iter().find(|written| written.value.contains(source.name.as_str()));
            self.pictures.push(Picture { kind, source, location: written.map_or(*start, |written| written.location) });
        }
        self.sprites.extend(parsed.sprites().map(|(name, _)| *name));
        self.found.names.learn(&parsed);
        parsed.font_faces().for_each(|face| self.font_face(face));
        self.sheets.entry(*start).or_insert(Rc::new(Sheet { variable })).clone()
    }

    /// Sources are tried in order, so one that is missing is only a warning if another is there.
    fn font_face(&mut self, face: &FontFace) {
        let has_any = face.sources.iter().any(|&path| self.has(path));
        for &path in &face.sources {
            if has_any && !self.has(path) && !self.project.has(self.project.respell(path)) {
                let message =
                    format!("there is no `{path}`, so another source is used; add it, or take it out of `src`");
                self.found.problems.push(Diagnostic::warning("unreadable-file", face.location, message));
            } else {
                self.need(path, face.location);
            }
        }
    }

    fn declaration(&mut self, Written { name, value, location }: &Written, base: ProjectPath) {
        if !REFERRING.contains(&&**name) {
            return;
        }
        let Ok(declared) = Declarations::single_in(name, value, base, &self.dialect) else { return };
        let mut take = |kind, source: ImageSource| self.pictures.push(Picture { kind, source, location: *location });
        for (property, value) in declared.iter() {
            self.found.names.note(property, value, *location);
            match (property, value) {
                (Property::FontFamily, Value::Text(family)) => {
                    self.found.families.extend(family.name.as_str().split(',').map(|name| name.trim().to_lowercase()));
                }
                (Property::FillImage, &Value::Text(source)) if !matches!(source.name.as_str(), "" | "none") => {
                    take(Kind::SpriteOrImage, source);
                }
                _ => value.visit_pictures(&mut |referent, source| take(kind_of(referent), source)),
            }
        }
    }
}

fn kind_of(referent: Referent) -> Kind {
    match referent {
        Referent::Image => Kind::SpriteOrImage,
        Referent::Sprite => Kind::Sprite,
        Referent::Svg => Kind::File(Some(Format::Svg)),
    }
}

/// What `value` becomes with each value that its variables have anywhere, and with their fallbacks.
fn substitutions(value: &str, variables: &[&Written]) -> Vec<String> {
    let (mut open, mut complete, mut steps) = (vec![value.to_owned()], Vec::new(), 0);
    while let Some(text) = open.pop() {
        // The last `var(` has no other inside it.
        let Some((before, rest)) = text.rsplit_once("var(") else {
            complete.push(text);
            continue;
        };
        let mut depth = 1;
        let closes = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0
        };
        steps += 1;
        let Some((inside, after)) = rest.split_once(closes).filter(|_| steps <= MAX_SUBSTITUTIONS) else { continue };
        let (name, fallback) = inside.split_once(',').map_or((inside, None), |(name, rest)| (name, Some(rest.trim())));
        let values = variables.iter().filter(|own| own.name == name.trim()).map(|own| own.value.as_str());
        open.extend(values.chain(fallback).map(|value| [before, value, after].concat()));
    }
    complete
}
