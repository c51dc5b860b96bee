//! Files as people and their tools save them read as clean ones do, and what can't be read is named.

use footlight::{Image, Snapshot};

use crate::game::{FONT, Game, Project, png};

const FILES: [(&str, &str); 8] = [
    (
        "main.rml",
        "<rml>\n<head>\n<link type='text/rcss' href='ui/look.rcss'/>\n<link type='text/template' href='ui/frame.rml'/>\n</head>
<body template='frame'><!-- ? -->\n<p>one\ntwo</p><p class='pre'>one\ntwo\n</p><textarea id='area'>a\nb</textarea><p>[hello]</p>
<img src='ui/a.png'/><svg src='ui/a.svg'/><lottie src='ui/a.json'/>\n<p style='nonsense: 1'/></body>\n</rml>",
    ),
    ("ui/frame.rml", "<template name='frame' content='in'>\n<head/><!-- ? -->\n<body><p id='in'/></body>\n</template>"),
    (
        "ui/look.rcss",
        "body {\nfont-family: Open Sans;\nwidth: 99px }\n/* ? */ p { display: block }\n.pre { white-space: pre;\nwrong: 1 }",
    ),
    ("ui/a.svg", "<?xml version='1.0'?>\n<!-- ? -->\n<svg xmlns='http://www.w3.org/2000/svg' width='7' height='8'>\n<text/></svg>"),
    ("ui/a.json", "{\n\"nm\": \"?\", \"w\": 5, \"h\": 6,\n\"fr\": 30, \"ip\": 0, \"op\": 9, \"layers\": []}"),
    ("a.uimotion.json", "{\"format\": \"UiMotion\",\n\"version\": 1, \"timelines\": {\"?\": {\"duration\": 1, \"tracks\": []}}}"),
    ("en.json", "{\n\"?\": \"\", \"hello\": \"a greeting that takes lines\"}"),
    ("main.hui", "{\n\"Name\": \"?\", \"GeneratedRmlPath\": \"main.rml\", \"GeneratedRcssPath\": \"main.rcss\"}"),
];

/// The boxes, and the lines and codes of the diagnostics, of the project with each file's path and text saved so.
fn outcome(path: impl Fn(&str) -> String, text: impl Fn(&str) -> Vec<u8>) -> (Snapshot, Vec<(u32, &'static str)>) {
    let project = Project::default();
    FILES.iter().for_each(|(name, content)| project.write(&path(name), text(content)));
    project.write(&path("ui/a.png"), png(3, 4));
    project.write("main.rcss", "");
    let mut game = Game::of(project);
    game.load_motion_asset("a.uimotion.json").unwrap();
    game.load_translations("en", "en.json").unwrap();
    game.set_language("en").unwrap();
    game.load("main.hui").unwrap();
    game.frame(0.0);
    assert_eq!(game.ui.value(game.get("area")).unwrap(), "a\nb");
    let diagnostics = game.take_diagnostics().into_iter().map(|found| (found.location.line, found.code));
    (game.ui.snapshot(game.main).unwrap(), diagnostics.collect())
}

fn saved(text: impl Fn(&str) -> String) -> (Snapshot, Vec<(u32, &'static str)>) {
    outcome(str::to_owned, |content| text(content).into())
}

#[test]
fn a_byte_order_mark_any_line_ends_and_upper_case_tags_change_nothing() {
    let clean = saved(str::to_owned);
    assert!(clean.0.elements.iter().any(|element| element.tag == "lottie" && element.bounds[2..] == [5.0, 6.0]));
    assert_eq!(saved(|text| format!("\u{feff}{text}")), clean);
    assert_eq!(saved(|text| text.replace('\n', "\r\n")), clean);
    assert_eq!(saved(|text| text.replace('\n', "\r")), clean);
    let shout = |text: &str| {
        let tags = ["rml", "head", "link", "body", "template", "p", "img", "textarea", "lottie"];
        let marks = tags.iter().flat_map(|tag| [format!("<{tag}"), format!("</{tag}")]);
        marks.fold(text.to_owned(), |text, mark| text.replace(&mark, &mark.to_uppercase()))
    };
    assert_eq!(saved(shout), clean);
}

#[test]
fn paths_may_have_backslashes_spaces_chinese_and_upper_case_extensions() {
    let rename = |text: &str, folder: &str| {
        let names = ["look.rcss", "frame.rml", "a.png", "a.svg", "a.json"];
        let loud =
            |name: &str| name.split_once('.').map(|(stem, end)| format!("{folder}{stem} 图.{}", end.to_uppercase()));
        names.iter().fold(text.to_owned(), |text, name| text.replace(&format!("ui/{name}"), &loud(name).unwrap()))
    };
    let renamed = outcome(|path| rename(path, "我的 界面/"), |text| rename(text, ".\\我的 界面\\").into());
    assert_eq!(renamed, saved(str::to_owned));
}

#[test]
fn a_stray_byte_costs_one_character_and_a_warning_in_every_kind_of_file() {
    let clean = saved(str::to_owned);
    for (name, content) in FILES {
        let at = content.rfind('?').unwrap();
        let spoil = |text: &str| match text.as_bytes() {
            bytes if text == content => [&bytes[..at], &[0xE9], &bytes[at + 1..]].concat(),
            bytes => bytes.into(),
        };
        let (boxes, mut diagnostics) = outcome(str::to_owned, spoil);
        let warnings = Vec::from_iter(diagnostics.extract_if(.., |(_, code)| *code == "not-utf8"));
        assert_eq!(warnings, [(content[..at].split('\n').count() as u32, "not-utf8")], "{name}");
        assert_eq!((boxes, diagnostics), clean, "{name}");
    }
}

#[test]
fn what_stands_in_a_files_place_is_named_for_every_kind_of_file() {
    let impostors = [
        ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "Git LFS pointer"),
        (
            "<!DOCTYPE html>\n<html><head><title>404 Not Found</title></head><body>nginx</body></html>",
            "HTML error page",
        ),
    ];
    for (content, cause) in impostors {
        let mut game = Game::new("", "");
        let names = ["a.rml", "a.rcss", "a.png", "a.svg", "a.json", "a.ttf", "a.uimotion.json", "en.json", "a.hui"];
        names.iter().for_each(|name| game.project.write(name, content));
        let body = "<img src='a.png'/><svg src='a.svg'/><lottie src='a.json'/>";
        game.project.write(
            "b.rml",
            format!("<rml><head><link type='text/rcss' href='a.rcss'/></head><body>{body}</body></rml>"),
        );
        let shown = game.load("b.rml").unwrap();
        game.show(shown).unwrap();
        game.frame(0.0);
        let failures = [
            game.load("a.rml").err(),
            game.load("a.hui").err(),
            game.load_font("a.ttf", false).err(),
            game.load_motion_asset("a.uimotion.json").err(),
            game.load_translations("en", "en.json").err(),
        ];
        let report = failures.map(|failure| failure.unwrap().to_string()).join("\n") + "\n" + &game.diagnostics();
        for name in names {
            assert!(report.lines().any(|line| line.contains(name) && line.contains(cause)), "{name}: {report}");
        }
    }
}

#[test]
fn a_trailing_comma_is_named_in_every_kind_of_json() {
    let mut game = Game::new("", "");
    ["a.json", "a.uimotion.json", "en.json", "a.hui"]
        .iter()
        .for_each(|name| game.project.write(name, "{\"a\": \"\",\n}"));
    game.ui.set_inner_rml(game.get("body"), "<lottie src='a.json'/>").unwrap();
    game.frame(0.0);
    let reports = [
        game.diagnostics(),
        game.load("a.hui").unwrap_err().to_string(),
        game.load_motion_asset("a.uimotion.json").unwrap_err().to_string(),
        game.load_translations("en", "en.json").unwrap_err().to_string(),
    ];
    assert!(reports.iter().all(|report| report.contains(":1:9") && report.contains("trailing comma")), "{reports:?}");
}

/// Each file in `images/` is four squares, whose colours follow from the first word of its name.
fn images() -> impl Iterator<Item = (String, Vec<u8>)> {
    let entries =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/ordinary/images")).unwrap().flatten();
    let files = entries.map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap()));
    files.filter(|(name, _)| cfg!(feature = "webp") || !name.ends_with(".webp"))
}

#[test]
fn images_of_every_depth_and_encoding_give_the_same_pixels() {
    let [red, green, blue, black] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255]];
    assert!(images().count() >= 15);
    for (name, bytes) in images() {
        let expected = match name.split('-').next().unwrap() {
            "grey" => [[255; 4], black, black, black],
            "colour" => [red, green, blue, [255; 4]],
            _ => [red, green, blue, [0; 4]],
        };
        let image = Image::decode(&bytes).expect(&name);
        let found = [(4, 4), (28, 4), (4, 28), (28, 28)].map(|(x, y)| image.pixel(x, y).unwrap());
        let is_near = found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) < 8);
        assert!(is_near, "{name}: {found:?}");
        assert_eq!(found.map(|[.., alpha]| alpha), expected.map(|[.., alpha]| alpha), "{name}");
    }
}

#[test]
fn a_damaged_image_or_font_never_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut damage = |mut bytes: Vec<u8>, reach: usize| {
        bytes[random.usize(..reach)] = random.u8(..16);
        bytes.truncate(random.usize(..bytes.len() * 4));
        bytes
    };
    let damaged =
        Vec::from_iter(images().flat_map(|(_, bytes)| vec![bytes; 20]).map(|bytes| damage(bytes.clone(), bytes.len())));
    assert!(damaged.iter().filter(|bytes| Image::decode(bytes).is_err()).count() > 100);
    for _ in 0..30 {
        let mut game = Game::new("", "Some words");
        game.add_font(damage(FONT.into(), 600), true).ok();
        game.frame(0.0);
    }
}
