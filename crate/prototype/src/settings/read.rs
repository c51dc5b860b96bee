//! The rules of `footlight.json`, but for its flows: one function for each kind of object.

use footlight::project::strict::{Format, Node, Object, Result};
use footlight::project::{Target, decode_text};
use footlight::standing_in::check_selector;
use footlight::{Design, Diagnostic, Location, MAX_SIZE, ProjectPath, Value, Vec2};

use super::{Data, DocumentSettings, Font, Screen, Settings, Sound};
use crate::Glob;
use crate::flows::is_document;
use crate::player;

pub(super) const FORMAT: Format = Format { code: "invalid-project", max_depth: MAX_DEPTH, max_values: MAX_VALUES };
const MAX_DEPTH: usize = 64;
const MAX_VALUES: usize = 200_000;

/// The longest list, other than in the data of a model.
const MAX_ITEMS: usize = 1000;

const FIELDS: [&str; 18] = [
    "$schema",
    "version",
    "target",
    "roots",
    "entry",
    "fonts",
    "scale",
    "fractionalAlpha",
    "models",
    "sets",
    "documents",
    "sounds",
    "translations",
    "language",
    "game",
    "include",
    "silence",
    "flows",
];

/// Settings as far as they have been read.
pub(super) struct Reader(pub Settings);

pub(super) fn settings(path: ProjectPath, bytes: &[u8]) -> Result<Settings> {
    if bytes.len() > Settings::MAX_BYTES {
        let message = "the file is larger than 4 MiB; move the data of models into files of their own";
        return Err(Diagnostic::error("invalid-project", Location::of_file(path), message));
    }
    let text = decode_text(bytes);
    let root = Node::root(FORMAT, path, &text)?.object()?;
    // First, since a later version may have fields that this one lacks.
    let version = root.required("version")?;
    if version.number(1.0..=f64::MAX)? != f64::from(Settings::VERSION) {
        let (written, latest) = (version.text(), Settings::VERSION);
        return Err(version.error(format_args!("is {written}, and this Footlight reads {latest}; update Footlight")));
    }
    let mut reader = Reader(Settings { path: Some(path), text: text.to_string(), ..Settings::default() });
    let root = root.only(&FIELDS)?;
    for name in FIELDS {
        if let Some(node) = root.get(name) {
            reader.field(name, node)?;
        }
    }
    Ok(reader.0)
}

/// An object's fields in the order of the file.
pub(super) fn in_order<'a>(node: &Node<'a>) -> Result<Vec<(String, Node<'a>)>> {
    let mut fields = node.object()?.fields;
    fields.sort_by_key(|(_, field)| field.text().as_ptr());
    Ok(fields)
}

/// An array's items, or a lone value as the only one. Errors call each `label` and its number.
pub(super) fn one_or_more<'a>(node: &Node<'a>, label: &str) -> Result<Vec<Node<'a>>> {
    if node.text().starts_with('[') { items(node, label) } else { Ok(vec![node.clone()]) }
}

pub(super) fn items<'a>(node: &Node<'a>, label: &str) -> Result<Vec<Node<'a>>> {
    let numbered = node.items()?.into_iter().enumerate();
    if numbered.len() > MAX_ITEMS {
        return Err(node.error(format_args!("has more than {MAX_ITEMS} items")));
    }
    Ok(numbered.map(|(index, item)| item.labelled(format!("{label} {index}"))).collect())
}

pub(super) fn selector(text: &str, node: &Node) -> Result<()> {
    check_selector(text).map_err(|cause| node.error(format_args!("is not a selector: {cause}")))
}

fn names(node: Option<&Node>, label: &str) -> Result<Vec<String>> {
    node.map_or(Ok(Vec::new()), |node| items(node, label)?.iter().map(Node::name).collect())
}

fn flag(object: &Object, name: &str) -> Result<bool> {
    object.get(name).map_or(Ok(false), Node::flag)
}

impl Reader {
    fn field(&mut self, name: &str, node: &Node) -> Result<()> {
        match name {
            "$schema" => drop(node.name()?),
            "target" => {
                self.0.target = node.one_of(&[Target::RmlUi62, Target::Footlight].map(|each| (each.name(), each)))?
            }
            "roots" => {
                for root in items(node, "root")? {
                    // The settings' own folder is a root anyway.
                    if !matches!(root.name()?.as_str(), "." | "./") {
                        self.0.roots.push(self.path(&root)?);
                    }
                }
            }
            "entry" => {
                for entry in one_or_more(node, "entry")? {
                    let path = self.document(&entry)?;
                    self.0.entry.push(path);
                }
            }
            "fonts" => {
                self.0.fonts = Some(items(node, "font")?.iter().map(|font| self.font(font)).collect::<Result<_>>()?)
            }
            "scale" => self.0.scale = Some(scale(node)?),
            "fractionalAlpha" => self.0.fractional_alpha = Some(node.one_of(&[("css", true), ("rmlui", false)])?),
            "models" => self.0.models = self.models(node)?,
            "sets" => {
                for (name, set) in in_order(node)? {
                    let models = if name.is_empty() { Err(set.error("must have a name")) } else { self.models(&set) }?;
                    self.0.sets.push((name, models));
                }
            }
            "documents" => {
                in_order(node)?.iter().try_for_each(|(pattern, each)| self.document_settings(pattern, each))?
            }
            "sounds" => in_order(node)?.into_iter().try_for_each(|(name, sound)| self.sound(name, &sound))?,
            "translations" => {
                for (language, table) in in_order(node)? {
                    let file = self.file(&table)?;
                    self.0.translations.push((language, file));
                }
            }
            "language" => {
                let languages: Vec<_> = self.0.translations.iter().map(|(code, _)| (code.as_str(), ())).collect();
                if languages.is_empty() {
                    return Err(node.error("needs a table in \"translations\""));
                }
                self.0.language = Some(node.one_of(&languages).and_then(|()| node.name())?);
            }
            "game" => self.game(node)?,
            "include" => {
                let globs = items(node, "pattern")?.into_iter().map(|each| self.glob(&each.name()?, &each));
                self.0.include = globs.collect::<Result<_>>()?;
            }
            "silence" => self.0.silence = names(Some(node), "code")?,
            "flows" => items(node, "flow")?.iter().enumerate().try_for_each(|(index, flow)| self.flow(index, flow))?,
            _ => {}
        }
        Ok(())
    }

    fn path(&self, node: &Node) -> Result<ProjectPath> {
        self.0.base().resolve(&node.name()?).map_err(|error| node.error(format_args!("is refused: {error}")))
    }

    fn glob(&self, pattern: &str, node: &Node) -> Result<Glob> {
        Glob::new(self.0.base(), pattern).map_err(|error| node.error(format_args!("is refused: {error}")))
    }

    fn file(&mut self, node: &Node) -> Result<ProjectPath> {
        let path = self.path(node)?;
        self.0.named_files.push((path, node.location()));
        Ok(path)
    }

    pub(super) fn document(&mut self, node: &Node) -> Result<ProjectPath> {
        if is_document(&node.name()?) { self.file(node) } else { Err(node.error("must end in .rml or .hui")) }
    }

    fn font(&mut self, node: &Node) -> Result<Font> {
        if !node.text().starts_with('{') {
            return Ok(Font { file: self.file(node)?, fallback: false });
        }
        let font = node.object()?.only(&["file", "fallback"])?;
        Ok(Font { file: self.file(font.required("file")?)?, fallback: flag(&font, "fallback")? })
    }

    fn models(&mut self, node: &Node) -> Result<Vec<(String, Data)>> {
        let mut models = Vec::new();
        for (name, model) in in_order(node)? {
            let data = match model.value()? {
                _ if name == player::MODEL => return Err(model.error("is built in; give your model another name")),
                Value::Object(variables) => Data::Inline(variables),
                Value::String(_) => Data::File(self.file(&model)?),
                _ => return Err(model.error("must be an object of variables, or the path of a JSON file that is one")),
            };
            models.push((name, data));
        }
        Ok(models)
    }

    fn document_settings(&mut self, pattern: &str, node: &Node) -> Result<()> {
        let pattern = self.glob(pattern, node)?;
        self.0.named_files.extend(pattern.as_path().map(|path| (path, node.location())));
        let fields = node.object()?.only(&["classes", "motion", "screens"])?;
        let entries = |name| fields.get(name).map_or(Ok(Vec::new()), in_order);
        let mut classes = Vec::new();
        for (written, node) in entries("classes")? {
            selector(&written, &node)?;
            classes.push((written, node.name()?));
        }
        let mut screens = Vec::new();
        for (name, node) in entries("screens")? {
            let kind = node.keyword(&["visible", "hidden", "modal"])?;
            screens.push(Screen {
                name,
                visible: kind == "visible",
                modal: kind == "modal",
                location: node.location(),
            });
        }
        let motion = fields.get("motion").map(|motion| self.file(motion)).transpose()?;
        self.0.documents.push(DocumentSettings { pattern, classes, motion, screens });
        Ok(())
    }

    fn sound(&mut self, name: String, node: &Node) -> Result<()> {
        let sound = if node.text().starts_with('{') {
            let sound = node.object()?.only(&["file", "volume", "loop"])?;
            let volume = sound.get("volume").map_or(Ok(1.0), |volume| volume.number(0.0..=1.0))?;
            Sound { name, file: self.file(sound.required("file")?)?, volume, looping: flag(&sound, "loop")? }
        } else {
            Sound { name, file: self.file(node)?, volume: 1.0, looping: false }
        };
        self.0.sounds.push(sound);
        Ok(())
    }

    fn game(&mut self, node: &Node) -> Result<()> {
        let game = node.object()?.only(&["tags", "properties", "decorators", "transforms"])?;
        self.0.tags = names(game.get("tags"), "tag")?;
        self.0.properties = names(game.get("properties"), "property")?;
        self.0.decorators = names(game.get("decorators"), "decorator")?;
        for (name, result) in game.get("transforms").map_or(Ok(Vec::new()), in_order)? {
            self.0.transforms.push((name, result.name()?));
        }
        Ok(())
    }
}

fn scale(node: &Node) -> Result<Design> {
    let scale = node.object()?.only(&["width", "height", "min", "max"])?;
    let side = |name| scale.required(name)?.number(1.0..=MAX_SIZE.into());
    let ratio = |name, least, default| scale.get(name).map_or(Ok(default), |ratio| ratio.number(least..=100.0));
    let least = ratio("min", 0.01, 0.01)?;
    let ratios = [least as f32, ratio("max", least, 100.0)? as f32];
    Ok(Design { size: Vec2::new(side("width")? as f32, side("height")? as f32), ratios })
}
