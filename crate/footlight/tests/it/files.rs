//! Paths, `.hui` projects, and files that arrive late.

use std::task::Poll;

use footlight::{Error, FileError, Runtime, Vec2};

use crate::game::{FONT, Game, Project, page, png};

fn wanted(ui: &mut Runtime) -> Vec<&'static str> {
    let mut paths: Vec<_> = ui.take_wanted().iter().map(|path| path.as_str()).collect();
    paths.sort_unstable();
    paths
}

fn supply(ui: &mut Runtime, path: &str, content: impl Into<Vec<u8>>) {
    ui.supply(path, Ok(content.into())).unwrap();
}

#[test]
fn an_unsafe_path_is_refused_by_every_call_and_never_asked_for() {
    let mut ui = Runtime::new();
    for path in ["", "/a.rml", "../a.rml", "C:\\a.rml", "\\\\host\\a.rml", "https://x/a.rml", "nul.rml", "a?.rml"] {
        let errors = [ui.load(path).err(), ui.load_font(path, false).err(), ui.load_motion_asset(path).err()];
        assert!(errors.iter().all(|error| matches!(error, Some(Error::Path(_)))), "{path}: {errors:?}");
    }
    assert_eq!(ui.load("notes.txt").unwrap_err().code(), "invalid-argument");
    ui.load(".\\ui\\Menu.RML").unwrap();
    assert_eq!(wanted(&mut ui), ["ui/Menu.RML"]);
}

#[test]
fn references_are_relative_to_their_file_and_never_leave_the_project() {
    let mut ui = Runtime::new();
    ui.load("ui/menu.rml").unwrap();
    ui.take_wanted();
    let links = ["own.rcss", "../up.rcss", "/root.rcss", "../../out.rcss", "https://x/y.rcss"]
        .map(|href| format!("<link type='text/rcss' href='{href}'/>"));
    supply(&mut ui, "ui/menu.rml", format!("<rml><head>{}</head><body/></rml>", links.concat()));
    assert_eq!(wanted(&mut ui), ["root.rcss", "ui/own.rcss", "up.rcss"]);
    assert_eq!(ui.take_diagnostics().len(), 2);
}

#[test]
fn a_load_is_ready_once_its_sheets_templates_fonts_and_images_are() {
    let mut ui = Runtime::new();
    let font = ui.load_font("sans.ttf", false).unwrap();
    let menu = ui.load("menu.rml").unwrap();
    ui.show(menu).unwrap();
    assert_eq!(wanted(&mut ui), ["menu.rml", "sans.ttf"]);
    assert_eq!(ui.body(menu), Err(Error::NotLoaded(menu)));

    let head = "<link type='text/rcss' href='a.rcss'/><link type='text/template' href='frame.rml'/>";
    supply(
        &mut ui,
        "menu.rml",
        format!("<rml><head>{head}</head><body id='body'><img id='logo' src='logo.png'/></body></rml>"),
    );
    assert_eq!(wanted(&mut ui), ["a.rcss", "frame.rml"]);
    supply(&mut ui, "a.rcss", "body { font-family: Open Sans }");
    supply(&mut ui, "frame.rml", "<template name='frame' content='in'><head/><body><div id='in'/></body></template>");
    assert!(ui.load_status(menu).is_pending() && ui.font_status(font).is_pending());

    supply(&mut ui, "sans.ttf", FONT);
    assert_eq!(wanted(&mut ui), ["logo.png"]);
    assert!(ui.load_status(menu).is_pending() && !ui.is_settled());
    supply(&mut ui, "logo.png", png(30, 10));
    assert_eq!((ui.load_status(menu), ui.is_settled()), (Poll::Ready(Ok(())), true));
    assert_eq!(ui.element_box(ui.element(menu, "logo").unwrap()).unwrap().size(), Vec2::new(30.0, 10.0));
    assert_eq!(ui.snapshot(menu).unwrap().focus, "body");
    assert_eq!(ui.take_diagnostics(), []);
}

#[test]
fn a_missing_document_fails_and_can_be_tried_again() {
    let mut ui = Runtime::new();
    let menu = ui.load("menu.rml").unwrap();
    ui.supply("menu.rml", Err(FileError::NotFound)).unwrap();
    let Poll::Ready(Err(failure)) = ui.load_status(menu) else { panic!() };
    assert!(failure.to_string().contains("menu.rml"), "{failure}");
    assert_eq!(ui.documents(), []);

    ui.reload(menu).unwrap();
    assert_eq!(wanted(&mut ui), ["menu.rml"]);
    supply(&mut ui, "menu.rml", page("", ""));
    assert_eq!(ui.documents(), [menu]);
}

#[test]
fn bad_content_is_reported_with_its_place_and_the_rest_shows() {
    let project = Project::default();
    project.write("a.rcss", "div {\n  width: wide;\n  display: block; height: 7px }");
    let head = "<link type='text/rcss' href='a.rcss'/>\n<link type='text/rcss' href='gone.rcss'/>";
    project
        .write("main.rml", format!("<rml><head>{head}</head><body>\n<div id='a'/><img src='gone.png'/></body></rml>"));
    let mut game = Game::of(project);
    let diagnostics = game.diagnostics();
    for place in ["a.rcss:2", "main.rml:2", "main.rml:3"] {
        assert!(diagnostics.contains(place), "{place} in {diagnostics}");
    }
    assert_eq!(game.size_of("a").y, 7.0);
}

#[test]
fn an_image_or_font_first_needed_later_loads_in_the_background_and_repaints() {
    let mut game = Game { ui: Runtime::new(), ..Game::new("", "") };
    game.main = game.load("main.rml").unwrap();
    supply(&mut game, "main.rml", page("", "<div id='box'>Hi</div>"));
    game.ui.show(game.main).unwrap();
    game.frame(0.0);
    assert_eq!(game.display_list().resolve().len(), 0);

    game.load_font("sans.ttf", false).unwrap();
    supply(&mut game, "sans.ttf", FONT);
    assert!(game.frame(0.0));
    assert_eq!(game.display_list().resolve().len(), 2);

    game.ui.set_inner_rml(game.get("box"), "<img src='late.png'/>").unwrap();
    assert!(!game.is_settled());
    assert_eq!(wanted(&mut game), ["late.png"]);
    game.frame(0.0);
    supply(&mut game, "late.png", png(8, 8));
    assert!(game.frame(0.0) && game.is_settled());
    assert_eq!(game.display_list().resolve().len(), 1);
}

#[test]
fn fonts_register_in_the_order_asked_for_and_a_bad_one_holds_up_nothing() {
    let mut ui = Runtime::new();
    let [bad, good] = ["bad.ttf", "good.ttf"].map(|path| ui.load_font(path, false).unwrap());
    supply(&mut ui, "good.ttf", FONT);
    assert!(ui.font_status(good).is_pending());
    supply(&mut ui, "bad.ttf", "not a font");
    assert!(matches!(ui.font_status(bad), Poll::Ready(Err(error)) if error.code() == "invalid-font"));
    assert_eq!(ui.font_status(good), Poll::Ready(Ok(())));
}

#[test]
fn a_hui_brings_its_document_its_fonts_and_its_dp_ratio() {
    let project = Project::default();
    project.write(
        "Assets/ui/menu.hui",
        r#"{"Version": 1, "Name": "Menu", "Extra": [], "GeneratedRmlPath": "Assets/ui/Menu.rml",
            "GeneratedRcssPath": "Assets/ui/menu.rcss", "Nodes": [{"Style": {"FontPath": "Assets/fonts/sans.ttf"}}]}"#,
    );
    project.write("Assets/ui/menu.rml", page("img { width: 100dp }", "<img id='logo' src='Assets/art/logo.png'/>"));
    project.write("Assets/fonts/sans.ttf", FONT);
    project.write("Assets/art/logo.png", png(2, 1));
    let mut ui = Runtime::new();
    ui.set_source(project);
    let menu = ui.load("Assets/ui/menu.hui").unwrap();
    assert_eq!(ui.load_status(menu), Poll::Ready(Ok(())));
    assert_eq!(ui.take_diagnostics(), []);
    assert_eq!(ui.font_families().count(), 1);

    let logo = ui.element(menu, "logo").unwrap();
    for (size, ratio) in [([2560.0, 1080.0], 1.5), ([100.0, 100.0], 0.5), ([9000.0, 9000.0], 3.0)] {
        ui.set_size(size.into()).unwrap();
        assert_eq!(ui.element_box(logo).unwrap().size(), Vec2::new(100.0, 50.0) * ratio);
    }
    ui.unload(menu).unwrap();
    assert_eq!(ui.dp_ratio(), 1.0);
}

#[test]
#[cfg(feature = "svg")]
fn a_picture_that_arrives_during_a_load_costs_the_same_however_many_elements_await_another() {
    const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>";
    let [few, many] = [1, 300].map(|count| {
        let mut ui = Runtime::new();
        let document = ui.load("a.rml").unwrap();
        let others = "<svg src='late.svg'/>".repeat(count);
        supply(&mut ui, "a.rml", format!("<rml><body><svg src='early.svg'/>{others}</body></rml>"));
        let before = crate::counting::allocations();
        supply(&mut ui, "early.svg", SVG);
        let cost = crate::counting::allocations() - before;
        assert_eq!(ui.load_status(document), Poll::Pending);
        supply(&mut ui, "late.svg", SVG);
        assert_eq!(ui.load_status(document), Poll::Ready(Ok(())));
        cost
    });
    assert!(many < few + 100, "{few} and {many}");
}
