//! The project that is open in a runtime, with its `footlight.json`, flows and stand-ins.

use footlight::{DocumentId, ProjectPath, Runtime, Value, json};
use footlight_prototype::{Happening, Note, Prototype, Toggle};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{IntoJs, Result, invalid, to_json};

/// A file whose name no project may hold can't be read either, and is left out.
fn paths(names: Vec<String>) -> Vec<ProjectPath> {
    names.iter().filter_map(|name| ProjectPath::new(name).ok()).collect()
}

impl Core {
    fn open_project(&mut self) -> Result<(&Prototype, &mut Runtime)> {
        let prototype = self.prototype.as_ref().ok_or_else(|| invalid("no project is open"))?;
        Ok((prototype, &mut self.runtime))
    }
}

macro_rules! forward {
    ($(fn $name:ident = $method:ident($($argument:ident: $kind:ty),*);)*) => {
        #[wasm_bindgen]
        impl Core {$(
            pub fn $name(&mut self, $($argument: $kind),*) -> Result<()> {
                let (prototype, ui) = self.open_project()?;
                Ok(prototype.$method(ui, $($argument),*)?)
            }
        )*}
    };
}

forward! {
    fn prototype_show = show(path: &str);
    fn prototype_use_set = use_set(name: &str);
    fn prototype_keep_set = keep_set(name: &str);
    fn prototype_set_scaling = set_scaling(scales: bool);
    fn prototype_set_muted = set_muted(muted: bool);
    fn prototype_play = play(timeline: &str);
    fn prototype_close = close();
}

#[wasm_bindgen]
impl Core {
    pub fn prototype_open(&mut self, path: &str, files: Option<Vec<String>>) -> Result<()> {
        self.prototype = Some(Prototype::open(&mut self.runtime, path, files.map(paths))?);
        Ok(())
    }

    pub fn prototype_status(&mut self) -> Result<bool> {
        self.open_project()?.0.status().into_js()
    }

    pub fn prototype_revision(&mut self) -> Result<u32> {
        Ok(self.open_project()?.0.revision())
    }

    pub fn prototype_set_class(&mut self, document: u32, selector: &str, class: &str, on: bool) -> Result<()> {
        let (prototype, ui) = self.open_project()?;
        Ok(prototype.set_class(ui, DocumentId(document), selector, class, on)?)
    }

    pub fn prototype_files_changed(&mut self, changed: Vec<String>, files: Option<Vec<String>>) -> Result<()> {
        let (prototype, ui) = self.open_project()?;
        Ok(prototype.files_changed(ui, &paths(changed), files.map(paths))?)
    }

    /// One of the things that a prototype can be asked, by its name in TypeScript.
    pub fn prototype_get(&mut self, what: &str) -> Result<JsValue> {
        let (prototype, ui) = self.open_project()?;
        let names = |paths: &mut dyn Iterator<Item = ProjectPath>| paths.map(ProjectPath::as_str).collect();
        let value: Value = match what {
            "documents" => names(&mut prototype.documents().into_iter()),
            "soundFiles" => names(&mut prototype.settings().sounds.iter().map(|sound| ui.locate_file(sound.file))),
            "settingsPath" => prototype.settings().path.map(ProjectPath::as_str).into(),
            "hasScale" => prototype.settings().scale.is_some().into(),
            "models" => prototype.models().into(),
            "sets" => prototype.sets().into(),
            "currentSet" => prototype.current_set().into(),
            "muted" => prototype.is_muted().into(),
            "text" => prototype.to_json(ui).into(),
            "dataFiles" => {
                prototype.data_to_json(ui).iter().map(|(path, text)| json!({ "path": path, "text": text })).collect()
            }
            "shown" => prototype.shown(ui).iter().map(|(path, id)| json!({ "path": path, "documentId": id })).collect(),
            "notes" => {
                let note = |Note { kind, location, message }| json!({ "kind": kind.name(), "location": location, "message": message });
                prototype.notes(ui).into_iter().map(note).collect()
            }
            "toggles" => {
                let toggle = |Toggle { document, selector, class, enabled }| json!({ "documentId": document, "selector": selector, "class": class, "enabled": enabled });
                prototype.toggles(ui).into_iter().map(toggle).collect()
            }
            _ => Value::Null,
        };
        Ok(to_json(&value))
    }

    pub fn prototype_take_happenings(&mut self) -> Result<Vec<JsValue>> {
        let happening = |happening| match happening {
            Happening::Call { text, location, handled } => {
                json!({ "kind": "call", "text": text, "location": location, "handled": handled })
            }
            Happening::Sound { name, file, volume, looping } => {
                json!({ "kind": "sound", "name": name, "file": file, "volume": volume, "loop": looping })
            }
            Happening::Stop { name } => json!({ "kind": "stop", "name": name }),
            Happening::Loudness { muted, volume } => json!({ "kind": "loudness", "muted": muted, "volume": volume }),
        };
        Ok(self.open_project()?.0.take_happenings().into_iter().map(|each| to_json(&happening(each))).collect())
    }
}
