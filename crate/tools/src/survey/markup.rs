//! The references of a document: its templates and sheets, and what its elements name.

use std::task::Poll;

use footlight::project::{Atom, decode_text};
use footlight::{Location, ProjectPath, Vec2};
use footlight_dom::{DocumentLoad, Dom, Node, NodeId};
use footlight_style::{ImageSource, Media, Written};
use footlight_vector::Format;
use footlight_widgets::Control;

use super::Survey;
use super::expression::outcomes;
use super::pictures::{Kind, Picture};
use crate::Progress;

/// A document as it is written, with no binding applied.
pub(crate) struct Markup<'a> {
    /// The `.hui` or `.rml` that it was asked for by.
    pub path: ProjectPath,
    pub dom: &'a mut Dom,
    pub root: NodeId,
}

impl Survey<'_> {
    /// Follows each `.hui`, document and template once, and shows the documents to `visit`.
    pub fn documents(
        &mut self,
        mut paths: Vec<ProjectPath>,
        progress: Progress,
        visit: &mut dyn FnMut(&mut Self, Markup),
    ) {
        // What a `.hui` or a document leads to is read by their rules, and must not be read again on its own.
        paths.sort_by_cached_key(|&path| (self.is_template(path), !path.has_extension("hui"), path.as_str()));
        let mut dom = Dom::default();
        dom.set_dialect(self.dialect.clone(), &mut self.diagnostics);
        dom.set_media(Media { viewport: Vec2::new(1280.0, 720.0), dp_ratio: 1.0, themes: Vec::new() });
        for (done, &path) in paths.iter().enumerate() {
            if self.found.built.contains(&self.files.locate(path)) {
                continue;
            }
            progress(path, done, paths.len());
            let root = self.build(path, &mut dom);
            self.found.problems.extend(self.diagnostics.take());
            let Some(root) = root else { continue };
            if !self.is_template(path) {
                visit(self, Markup { path, dom: &mut dom, root });
            }
            dom.remove(root).ok();
            dom.take_changes(&mut Default::default());
        }
    }

    fn is_template(&self, path: ProjectPath) -> bool {
        self.project.is_template(self.files.locate(path))
    }

    fn build(&mut self, path: ProjectPath, dom: &mut Dom) -> Option<NodeId> {
        self.files.roots.near = path;
        let mut load = DocumentLoad::new(path);
        let gathered = loop {
            match load.poll(&mut self.files, &mut self.diagnostics) {
                Poll::Ready(result) => break result,
                Poll::Pending if self.supply_wanted() => {}
                Poll::Pending => return None,
            }
        };
        for &font in load.fonts() {
            self.need(font, Location::of_file(path));
        }
        if load.is_hui() {
            self.found.families.extend(["open sans".into(), "noto sans sc".into()]);
        }
        let built = gathered.and_then(|()| dom.create_document(&load, &mut self.diagnostics));
        self.found.built.insert(self.files.locate(path));
        let root = built.map_err(|failure| self.diagnostics.report(failure)).ok()?;

        let base = dom.document(root)?.path();
        let mut inline = Vec::new();
        for id in [root].into_iter().chain(dom.descendants(root)) {
            let Some(node) = dom.get(id) else { continue };
            self.found.built.insert(self.files.locate(node.location().file));
            self.take_characters(node.text());
            self.found.takes_typing |=
                matches!(Control::of(node), Some(Control::TextArea | Control::Input(Atom::TEXT)));
            self.element(node, base, &mut inline);
            if node.tag() == Atom::SVG && !node.children().is_empty() {
                self.inline_svg(&dom.inner_rml(id), base, node.location());
            }
        }
        self.styles(load.sheets(), &inline, base);
        Some(root)
    }

    /// Takes the pictures that an element names, and adds what it declares to `inline`.
    fn element(&mut self, node: &Node, base: ProjectPath, inline: &mut Vec<Written>) {
        let location = node.location();
        let is_set = |name| node.attribute(Atom::new(name)).is_some_and(|value| !value.is_empty());
        for (name, value) in node.plain_attributes().map(|(name, value)| (name.as_str(), value)) {
            self.take_characters(value);
            let bound = name.strip_prefix("data-attr-");
            let values = || if bound.is_some() { outcomes(value) } else { vec![value.into()] };
            if bound.unwrap_or(name) == "style" {
                let declared = values().into_iter().flat_map(|style| Written::all_in(&style, location));
                inline.extend(declared.map(|own| Written { location, ..own }));
            } else if name == "data-rml" && ["src", "sprite", "decorator", "-image"].iter().any(|it| value.contains(it))
            {
                self.found.unknown_paths.push(location);
            } else if let Some(property) = name.strip_prefix("data-style-") {
                inline.extend(outcomes(value).into_iter().map(|value| Written {
                    name: property.into(),
                    value,
                    location,
                }));
            }
            let kind = match (node.tag(), bound.unwrap_or(name)) {
                (Atom::IMG, "src") if !is_set("sprite") => Kind::File(None),
                (Atom::IMG, "sprite") => Kind::Sprite,
                (Atom::SVG, "src") => Kind::File(Some(Format::Svg)),
                (Atom::LOTTIE, "src") => Kind::File(Some(Format::Lottie)),
                (Atom::SVG | Atom::LOTTIE, "fallback") => Kind::Fallback,
                _ => continue,
            };
            for reference in values().iter().filter(|reference| !reference.is_empty()) {
                self.pictures.push(Picture {
                    kind,
                    source: ImageSource { name: Atom::new(reference), base },
                    location,
                });
            }
        }
    }

    /// Where `word` is written in the tag or declaration that begins at `start`, or failing that `start`.
    pub(super) fn pinpoint(&mut self, start: Location, word: &str) -> Location {
        let Ok(bytes) = self.fetch(start.file) else { return start };
        let text = decode_text(&bytes);
        let line: usize = text.split_inclusive('\n').take((start.line as usize).saturating_sub(1)).map(str::len).sum();
        let column = text[line..].char_indices().nth((start.column as usize).saturating_sub(1));
        let rest = column.map_or("", |(offset, _)| &text[line + offset..]);
        let own = rest.split(['>', '}']).next().unwrap_or_default();
        own.find(word).map_or(start, |offset| start.within(own, offset))
    }
}
