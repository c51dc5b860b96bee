//! An editor's `.hui` file: JSON that stands beside the document generated from it.

use serde_json::Value;

use crate::{Diagnostic, Diagnostics, Location, ProjectPath, check_text, decode_text};

/// What the runtime needs of a `.hui` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hui {
    /// The `.rml` with the same stem. References from it may start with `Assets/`.
    pub document: ProjectPath,
    /// The font files that its nodes name, each once.
    pub fonts: Vec<ProjectPath>,
}

impl Hui {
    /// Reads the file at `path`. A font whose path is refused is reported and left out.
    pub fn parse(path: ProjectPath, bytes: &[u8], diagnostics: &mut Diagnostics) -> Result<Self, Diagnostic> {
        let path = path.under_hui();
        let invalid = |message| Diagnostic::error("invalid-hui", Location::of_file(path), message);
        check_text(path, bytes, diagnostics)?;
        let text = decode_text(bytes);
        let json: Value = text.parse().map_err(|error| Diagnostic::of_json("invalid-hui", path, &text, &error))?;

        let stem = path.file_name().rsplit_once('.').map_or(path.file_name(), |(stem, _)| stem);
        let generated = |field: &str, extension: &str| {
            let sibling = path.resolve(&format!("{stem}.{extension}")).map_err(|error| invalid(error.to_string()))?;
            let written = json[field].as_str().ok_or_else(|| invalid(format!("`{field}` is missing")))?;
            let readings = [path.resolve(written), ProjectPath::new(written)];
            let is_sibling = |named: &ProjectPath| named.as_str().to_lowercase() == sibling.as_str().to_lowercase();
            match readings.iter().flatten().any(is_sibling) {
                true => Ok(sibling),
                false => Err(invalid(format!("`{field}` is {written:?}, but must name `{sibling}`"))),
            }
        };
        let document = generated("GeneratedRmlPath", "rml")?;
        generated("GeneratedRcssPath", "rcss")?;

        let mut fonts = Vec::new();
        visit_font_paths(&json["Nodes"], &mut |written| match path.resolve(written) {
            Ok(font) if fonts.contains(&font) => {}
            Ok(font) => fonts.push(font),
            Err(error) => diagnostics.error("refused-path", Location::of_file(path), format!("`FontPath`: {error}")),
        });
        Ok(Self { document, fonts })
    }

    /// The dp ratio that such projects are designed for, in a viewport of this size.
    pub fn dp_ratio(width: f32, height: f32) -> f32 {
        (width / 1280.0).min(height / 720.0).clamp(0.5, 3.0)
    }
}

/// Nodes may be listed flat or nested. The JSON parser has already bounded the depth.
fn visit_font_paths(value: &Value, visit: &mut dyn FnMut(&str)) {
    if let Some(written) = value["Style"]["FontPath"].as_str().filter(|written| !written.is_empty()) {
        visit(written);
    }
    match value {
        Value::Array(items) => items.iter().for_each(|item| visit_font_paths(item, visit)),
        Value::Object(fields) => fields.values().for_each(|field| visit_font_paths(field, visit)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(json: &str, diagnostics: &mut Diagnostics) -> Result<Hui, Diagnostic> {
        Hui::parse(ProjectPath::new("Assets/UI/Menu.hui").unwrap(), json.as_bytes(), diagnostics)
    }

    #[test]
    fn the_document_is_the_sibling_and_each_font_is_listed_once() {
        let json = r#"{"Version": 1, "Unknown": [], "GeneratedRmlPath": "assets\\ui\\MENU.rml",
            "GeneratedRcssPath": "Menu.rcss", "Nodes": [
                {"Style": {"FontPath": "Assets/Fonts/A.ttf"}, "Children": [{"Style": {"FontPath": "B.ttf"}}]},
                {"Style": {"FontPath": "Assets/Fonts/A.ttf"}}, {"Style": {"FontPath": ""}},
                {"Style": {"FontPath": "C:/Fonts/C.ttf"}}, {}]}"#;
        let mut diagnostics = Diagnostics::default();
        let hui = parse(json, &mut diagnostics).unwrap();
        assert_eq!(hui.document.as_str(), "Assets/UI/Menu.rml");
        assert_eq!(hui.fonts.iter().map(|f| f.as_str()).collect::<Vec<_>>(), ["Assets/Fonts/A.ttf", "Assets/UI/B.ttf"]);
        assert!(diagnostics.as_slice()[0].message.contains("drive letter"));
    }

    #[test]
    fn a_generated_path_must_name_the_sibling() {
        let json = r#"{"GeneratedRmlPath": "Menu.rml", "GeneratedRcssPath": "Other.rcss"}"#;
        let error = parse(json, &mut Diagnostics::default()).unwrap_err();
        assert_eq!(error.message, "`GeneratedRcssPath` is \"Other.rcss\", but must name `Assets/UI/Menu.rcss`");
        assert_eq!(parse("{\n,", &mut Diagnostics::default()).unwrap_err().location.line, 2);
    }

    #[test]
    fn the_dp_ratio_fits_the_design_size_within_bounds() {
        assert_eq!([(1920.0, 1440.0), (10.0, 10.0), (9e3, 9e3)].map(|(w, h)| Hui::dp_ratio(w, h)), [1.5, 0.5, 3.0]);
    }
}
