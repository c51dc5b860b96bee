//! What each fuzz target does with its input. It says whether the input got past the parser's first checks.
//!
//! Nothing here needs libFuzzer, so the tests of `footlight-tools` include this file and run it on the seeds.

use footlight::motion::Motion;
use footlight::paint::Image;
use footlight::project::{Diagnostics, Hui, Manifest, MemoryFiles, Zip};
use footlight::{
    Accessibility, Button, DocumentId, FrameTime, Input, Key, Location, ProjectPath, Runtime, Source, Target, Vec2,
    json,
};
use footlight_prototype::{Prototype, Settings};
use footlight_style::SelectorList;
use footlight_tools::{Project, Scenario, golden};
use footlight_vector::{Format, Reading};

const FONT: &[u8] = include_bytes!("../../../assets/fonts/OpenSans-Regular.ttf");
const SHOP: &[u8] = include_bytes!("../../../crate/tools/tests/fixtures/version-1/shop.rml");
const SHOP_MOTION: &[u8] = include_bytes!("../../../crate/tools/tests/fixtures/version-1/shop.uimotion.json");
const SIZE: Vec2 = Vec2::new(96.0, 64.0);

type Files<'a> = &'a [(&'a str, &'a [u8])];

/// A document from its bytes to its display list, with some input.
pub fn document(bytes: &[u8]) -> bool {
    let mut ui = runtime(&[("a.rml", bytes)]);
    let Some(document) = show(&mut ui, "a.rml") else { return false };
    ui.add_font(FONT, true).unwrap();
    ui.set_substitute_font("Open Sans");
    play(&mut ui);
    ui.reader_update(usize::MAX);
    let boxes = ui.snapshot(document).unwrap().elements;
    assert!(boxes.iter().flat_map(|element| element.bounds).all(f32::is_finite));
    true
}

/// Markup as a document and as a template, written out again, and checked with stand-ins for the game.
pub fn rml(bytes: &[u8]) -> bool {
    let user = b"<rml><head><link type='text/template' href='a.rml'/></head><body template='a'/></rml>";
    let mut ui = runtime(&[("a.rml", bytes), ("b.rml", user)]);
    let loaded = ["a.rml", "b.rml"].map(|name| {
        let body = ui.load(name).and_then(|document| ui.body(document)).ok()?;
        let written = ui.inner_rml(body).unwrap();
        ui.set_inner_rml(body, &written).ok()
    });
    if loaded[0].is_some() {
        footlight_tools::check(&project(&[("a.rml", bytes)]), &[], &mut |_, _, _| {});
    }
    loaded[0].is_some()
}

/// A style sheet, an inline style and a selector, as the cascade and the inspector read them.
pub fn rcss(bytes: &[u8]) -> bool {
    let page = b"<rml><head><link type='text/rcss' href='a.rcss'/></head>
        <body><div id='a' class='a'><p/><button/></div></body></rml>";
    let (mut ui, text) = (runtime(&[("a.rcss", bytes), ("a.rml", page)]), String::from_utf8_lossy(bytes));
    let Some(document) = show(&mut ui, "a.rml") else { return false };
    let element = ui.element(document, "a").unwrap();
    SelectorList::parse(&text).ok();
    ui.set_attribute(element, "style", text.rsplit('{').next().unwrap().trim_end_matches(['}', ' ', '\n'])).unwrap();
    for _ in 0..2 {
        frame(&mut ui);
    }
    ui.computed_values(element).unwrap();
    ui.matched_rules(element).unwrap().len() > 1
}

/// An expression as each kind of view and as a handler, with a model that is given and with one that is invented.
pub fn expression(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let views = ["data-attr-title", "data-if", "data-class-a", "data-event-click", "onclick"];
    let views = String::from_iter(views.map(|name| format!(" {name}=\"{}\"", text.replace('"', "&quot;"))));
    let page = format!(
        r#"<rml><body data-model="game"{views}><p data-for="{text}">{{{{{text}}}}}</p><input data-value="{text}"/></body></rml>"#
    );
    let files = [("a.rml", page.as_bytes())];
    let (mut given, mut invented) = (runtime(&files), Runtime::new());
    invented.set_source(source(&files));
    let prototype = Prototype::open(&mut invented, "a.rml", None).unwrap();
    let shown = prototype.shown(&invented).pop().map(|(_, document)| document);
    for (document, ui) in [(show(&mut given, "a.rml"), &mut given), (shown, &mut invented)] {
        let Some(document) = document else { continue };
        ui.update();
        ui.click(ui.body(document).unwrap()).ok();
        ui.update();
    }
    footlight::standing_in::check_expression(&text).is_ok()
}

/// An SVG, read and drawn.
pub fn svg(bytes: &[u8]) -> bool {
    draw(Format::Svg, bytes)
}

/// A Lottie, read and drawn.
pub fn lottie(bytes: &[u8]) -> bool {
    draw(Format::Lottie, bytes)
}

/// An image, decoded.
pub fn image(bytes: &[u8]) -> bool {
    Image::decode(bytes).is_ok()
}

/// A font, with text of several scripts drawn in it, both plain and shaped.
pub fn font(bytes: &[u8]) -> bool {
    let page = "<rml><body style='font-family: a; font-size: 9px'>Afi ❤ 😀👍🏽 שלום سلام कि கொ น้ำ 字</body></rml>";
    [Target::RmlUi62, Target::Footlight].into_iter().all(|target| {
        let mut ui = runtime(&[("a.rml", page.as_bytes())]);
        ui.set_target(target);
        let Some(family) = ui.add_font(bytes, true).ok().and_then(|()| ui.font_families().next().map(String::from))
        else {
            return false;
        };
        ui.set_substitute_font(&family);
        show(&mut ui, "a.rml").unwrap();
        frame(&mut ui);
        true
    })
}

/// A UiMotion file, with its first timelines charted and played.
pub fn motion(bytes: &[u8]) -> bool {
    let Ok(motion) = Motion::parse(named("a.uimotion.json"), bytes) else { return false };
    motion.charts(Accessibility::default());
    let page = b"<rml><body><div id='a'/><div id='b'/></body></rml>";
    let mut ui = runtime(&[("a.uimotion.json", bytes), ("a.rml", page)]);
    let (document, asset) = (show(&mut ui, "a.rml").unwrap(), ui.load_motion_asset("a.uimotion.json").unwrap());
    ui.create_director(document, asset).unwrap();
    for (name, visible) in [("a", true), ("b", false)] {
        ui.register_screen(document, name, name, footlight::ScreenOptions { visible, modal: false }).unwrap();
    }
    ui.push_screen(document, "b", "open", footlight::Callback::default()).ok();
    frame(&mut ui);
    ui.pop_screen(document, "close", footlight::Callback::default()).ok();
    play(&mut ui);
    true
}

/// A `footlight.json`: its project is opened, played, written back and gathered for cooking.
pub fn settings(bytes: &[u8]) -> bool {
    if Settings::parse(named(Settings::FILE_NAME), bytes).is_err() {
        return false;
    }
    let files = [(Settings::FILE_NAME, bytes), ("shop.rml", SHOP), ("shop.uimotion.json", SHOP_MOTION)];
    let mut ui = Runtime::new();
    ui.set_size(SIZE).unwrap();
    ui.set_source(source(&files));
    let prototype = Prototype::open(&mut ui, "", None).unwrap();
    for id in ["buy", "pay", "leave"] {
        let Some(&(_, document)) = prototype.shown(&ui).first() else { break };
        ui.element(document, id).and_then(|button| ui.click(button)).ok();
        frame(&mut ui);
    }
    prototype.to_json(&ui);
    footlight_tools::gather(&project(&files), None, false, &mut |_, _, _| {});
    true
}

/// A scenario, or the boxes of a golden.
pub fn scenario(bytes: &[u8]) -> bool {
    let actual = br#"{"focus": "a", "elements": [{"tag": "body", "box": [0, 0, 9, 9]}, {"tag": "p", "id": "a"}]}"#;
    let difference = golden::compare("a.json", bytes, actual);
    Scenario::parse("a.scenario.json", bytes).is_ok()
        || difference.is_none_or(|it| !it.summary.contains("can't be read"))
}

/// A table of translations, or text with tokens.
pub fn translations(bytes: &[u8]) -> bool {
    let (mut ui, text) = (Runtime::new(), String::from_utf8_lossy(bytes));
    ui.add_translations("en", r#"{"key": "{b} and {c}"}"#).unwrap();
    let is_table = ui.add_translations("en", &text).is_ok();
    ui.set_language("en").unwrap();
    ui.translate("[key b=1 c='two words'] [d.e n=2]");
    ui.translate(&text) != text || is_table
}

/// A `.hui` file.
pub fn hui(bytes: &[u8]) -> bool {
    Hui::parse(named("Menu.hui"), bytes, &mut Diagnostics::default()).is_ok()
}

/// A path, reference or glob, which must never lead out of the project.
pub fn path(bytes: &[u8]) -> bool {
    let (base, text) = (named("ui/a.rml"), String::from_utf8_lossy(bytes));
    for found in [ProjectPath::new(&text), base.resolve(&text)].into_iter().flatten() {
        assert!(found.as_str().split('/').all(|name| !["", ".", ".."].contains(&name) && !name.contains(['\\', ':'])));
        assert_eq!(named(found.as_str()), found);
    }
    footlight_prototype::Glob::new(base, &text).map(|glob| glob.matches(base)).is_ok()
}

/// A zip with each of its files, or the manifest of a cooked package or of a `.lottie`.
pub fn zip(bytes: &[u8]) -> bool {
    if let Ok(zip) = Zip::new(bytes.to_vec()) {
        zip.list().into_iter().flatten().for_each(|path| drop(zip.read(path)));
        return true;
    }
    if let Ok(manifest) = Manifest::parse(bytes) {
        assert_eq!(Manifest::parse(manifest.to_json().as_bytes()), Ok(manifest));
        return true;
    }
    // No mutation gets past a checksum, so the archive is made here.
    let animation = br#"{"w": 9, "h": 9, "fr": 30, "ip": 0, "op": 9, "layers": []}"#;
    let files = [("manifest.json", bytes), ("a/a.json", animation)];
    let manifest = Manifest { entry: None, files: files.map(|(name, _)| named(name)).into() };
    bytes.starts_with(b"{")
        && footlight_tools::pack(&project(&files), &manifest, &mut |_, _, _| {}).is_ok_and(|zip| lottie(&zip))
}

/// Puts an awkward number in the place of one in the first `size` bytes, and gives the new size. Blind mutations seldom
/// do that and leave the syntax whole. For half of all seeds it declines.
pub fn replace_number(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> Option<usize> {
    let awkward =
        "0 -1 0.5 1e-7 1e-40 -0.0 3 255 999 -999 16001 65536 16777217 2147483648 -999999999 1e19 3e38 -3e38 1e300";
    let is_part = |at: usize| at < size && (data[at].is_ascii_digit() || b"-.".contains(&data[at]));
    let starts = (0..size).filter(|&at| is_part(at) && (at == 0 || !is_part(at - 1)));
    let starts = Vec::from_iter(starts.filter(|&at| data[at].is_ascii_digit() || is_part(at + 1)));
    let mut random = fastrand::Rng::with_seed(seed.into());
    let start = random.choice(starts).filter(|_| random.bool())?;
    let (end, number) = ((start..).find(|&at| !is_part(at))?, random.choice(Vec::from_iter(awkward.split(' ')))?);
    let changed = [&data[..start], number.as_bytes(), &data[end..size]].concat();
    data.get_mut(..changed.len()).filter(|_| changed.len() <= max_size)?.copy_from_slice(&changed);
    Some(changed.len())
}

fn named(name: &str) -> ProjectPath {
    ProjectPath::new(name).unwrap()
}

fn source(files: Files) -> MemoryFiles {
    let mut source = MemoryFiles::default();
    files.iter().for_each(|(name, content)| source.insert(named(name), *content));
    source
}

fn project(files: Files) -> Project {
    Project::new(source(files), files.iter().map(|(name, _)| name.to_string()).collect())
}

/// A runtime with these files, and a model named `game`.
fn runtime(files: Files) -> Runtime {
    let mut ui = Runtime::new();
    ui.set_size(SIZE).unwrap();
    ui.set_source(source(files));
    ui.create_model("game", json!({ "n": 3, "name": "é字", "on": true, "list": [{ "n": 1 }, { "n": 2 }] })).unwrap();
    ui
}

fn show(ui: &mut Runtime, name: &str) -> Option<DocumentId> {
    ui.load(name).ok().inspect(|&document| ui.show(document).unwrap())
}

fn frame(ui: &mut Runtime) {
    ui.begin_frame(FrameTime::Fixed(0.1));
    ui.complete_frame();
}

fn play(ui: &mut Runtime) {
    let inputs = [
        Input::mouse_down(Vec2::splat(8.0), Button::Left),
        Input::mouse_move(Vec2::splat(20.0)),
        Input::mouse_up(Vec2::splat(8.0), Button::Left),
        Input::key_down(Key::Tab),
        Input::Text("a".into()),
        Input::key_down(Key::ArrowDown),
    ];
    for input in inputs {
        frame(ui);
        ui.input(input, 0.0);
    }
}

fn draw(format: Format, bytes: &[u8]) -> bool {
    let (mut files, path) = (Default::default(), named("art"));
    let Some(graphic) = Reading::new(&mut files, path, Location::of_file(path)).read(format, bytes) else {
        return false;
    };
    for frame in [0.0, 12.5].into_iter().take(1 + usize::from(graphic.timeline().is_some())) {
        graphic.draw(frame, graphic.view(true), [16, 16], &mut [0; 16 * 16 * 4]);
    }
    true
}
