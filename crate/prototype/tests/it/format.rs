//! Holds the parser, the schema and the docs to one format.

use std::collections::BTreeSet;

use footlight::{Value, json};
use footlight_prototype::Settings;

use crate::path;

/// It uses every field, and must stay readable.
const VERSION_1: &str = include_str!("../fixtures/version-1.footlight.json");
const SCHEMA: &str = include_str!("../../../../footlight.schema.json");
const DOCS: [&str; 2] = [include_str!("../../../../docs/project.md"), include_str!("../../../../docs/flows.md")];

fn parse(text: &str) -> Result<Settings, String> {
    Settings::parse(path("ui/footlight.json"), text.as_bytes()).map_err(|fault| fault.to_string())
}

#[test]
fn version_1_is_read_however_it_was_saved() {
    for text in
        [VERSION_1.into(), format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n").replace("fonts/", "fonts\\\\"))]
    {
        let settings = parse(&text).unwrap();
        assert_eq!(settings.entry, [path("ui/hud.rml"), path("ui/menu.rml")]);
        assert_eq!(settings.translations[0], ("zh".into(), path("ui/lang/zh.json")));
        assert_eq!(settings.screens_of(path("ui/menu.rml")).count(), 4);
        assert!(settings.named_files().iter().any(|(file, at)| *file == path("ui/fonts/Body.ttf") && at.line == 7));
        let fits =
            |file| settings.include.iter().chain(&settings.document_globs()).any(|glob| glob.matches(path(file)));
        assert_eq!(
            ["ui/icons/a.png", "ui/icons/[x]/b.png", "ui/menus/a.rml", "ui/menus/x/a.rml"].map(fits),
            [true, true, true, false]
        );
    }
}

#[test]
fn a_fault_is_refused_with_its_line_and_cause() {
    let cases = [
        (r#""version": 1"#, r#""version": 2, "new": 1"#, "3:14", "is 2, and this Footlight reads 1"),
        (r#""roots""#, r#""root""#, "5:11", "did you mean `roots`"),
        (r#""mod""#, r#""../../mod""#, "5:13", "leaves the project"),
        (r#""max": 3"#, r#""max": 0.1"#, "8:63", "must be from 0.5 to 100"),
        (r#""sound": "music""#, r#""sound": "musik""#, "31:55", "did you mean `music`"),
        (r#""push": "loading""#, r#""psuh": "loading""#, "31:66", "did you mean `push`"),
        (r#""replace": "map""#, r#""replace": "mop""#, "32:44", "did you mean `map`"),
        (r##""#first""##, r#""a >""#, "32:", "is not a selector"),
        (r#"{ "wait": 1 }, "#, "", "33:", "would repeat for ever"),
        (r#""key": "Escape", "in""#, r#""key": "Esc", "in""#, "34:14", "a name such as"),
        ("< 99", "< ", "38:", "is not an expression"),
        (r#""move": true"#, r#""move": true, "pop": true"#, "40:", "can't stand beside"),
    ];
    for (old, new, place, cause) in cases {
        let fault = parse(&VERSION_1.replacen(old, new, 1)).unwrap_err();
        assert!(fault.starts_with(&format!("ui/footlight.json:{place}")) && fault.contains(cause), "{fault}");
    }
}

/// Walks a value beside its schema, and gives each object that has fixed fields: its pointer, and those fields.
fn objects<'a>(
    schema: &'a Value,
    root: &'a Value,
    value: &Value,
    pointer: String,
    found: &mut Vec<(String, &'a Value)>,
) {
    if let Some(reference) = schema["$ref"].as_str() {
        return objects(root.pointer(&reference[1..]).unwrap(), root, value, pointer, found);
    }
    let has_required = |choice: &Value| {
        choice["required"].as_array().into_iter().flatten().all(|name| value.get(name.as_str().unwrap()).is_some())
    };
    let choices = ["anyOf", "oneOf"].iter().filter_map(|&key| schema[key].as_array()).flatten();
    choices
        .filter(|choice| has_required(choice))
        .for_each(|choice| objects(choice, root, value, pointer.clone(), found));
    if schema["properties"].is_object() && value.is_object() {
        found.push((pointer.clone(), schema));
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        objects(&schema["items"], root, item, format!("{pointer}/{index}"), found);
    }
    for (name, member) in value.as_object().into_iter().flatten() {
        let inner = schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]);
        objects(inner, root, member, format!("{pointer}/{name}"), found);
    }
}

#[test]
fn the_schema_the_parser_and_the_docs_have_the_same_fields() {
    let (schema, file): (Value, Value) = (SCHEMA.parse().unwrap(), VERSION_1.parse().unwrap());
    let (mut found, mut all, mut used) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    objects(&schema, &schema, &file, String::new(), &mut found);
    let fault_after = |pointer: &str, edit: &dyn Fn(&mut serde_json::Map<String, Value>)| {
        let mut edited = file.clone();
        edit(edited.pointer_mut(pointer).unwrap().as_object_mut().unwrap());
        parse(&edited.to_string()).err().unwrap_or_default()
    };
    for (pointer, object) in found {
        let fields: BTreeSet<_> = object["properties"].as_object().unwrap().keys().map(String::as_str).collect();
        let fault = fault_after(&pointer, &|object| drop(object.insert("zzz".into(), json!(1))));
        let listed = fault.split_once("the fields here are ").unwrap().1.trim_end_matches(" [invalid-project]");
        assert_eq!(listed.split(", ").collect::<BTreeSet<_>>(), fields, "{pointer}");
        for name in object["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            assert_ne!(fault_after(&pointer, &|object| drop(object.remove(name))), "", "{pointer}/{name}");
        }
        used.extend(file.pointer(&pointer).unwrap().as_object().unwrap().keys().map(String::as_str));
        all.extend(fields);
    }
    assert_eq!(used, all);

    let fault = fault_after("/flows/4/do", &|action| action.clear());
    let verbs = fault.split_once("needs one of ").unwrap().1.trim_end_matches(" [invalid-project]").split(", ");
    let actions = schema["definitions"]["action"]["oneOf"].as_array().unwrap();
    assert_eq!(
        verbs.clone().collect::<Vec<_>>(),
        Vec::from_iter(actions.iter().map(|each| each["required"][0].as_str().unwrap()))
    );
    assert!(verbs.into_iter().all(|verb| all.contains(verb)));
    for field in all {
        assert!(DOCS.iter().any(|page| page.contains(&format!("`{field}`"))), "`{field}` is not in the docs");
    }
}

#[test]
fn the_examples_in_the_docs_are_valid() {
    for page in DOCS {
        parse(page.split("```json").nth(1).unwrap().split("```").next().unwrap()).unwrap();
    }
}
