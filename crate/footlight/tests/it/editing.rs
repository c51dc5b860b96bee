//! Hot reloading: what an edit redoes, what it keeps, and what a broken one leaves.

use std::task::Poll;

use footlight::{Callback, EditOutcome, ElementId, Input, ScreenOptions, Vec2, json};

use crate::counting::live_bytes;
use crate::game::{FONT, Game, Project, page, png};

impl Game {
    pub fn edit(&mut self, path: &str, content: impl Into<Vec<u8>>) -> EditOutcome {
        self.project.write(path, content);
        self.ui.files_changed(&[path]).unwrap();
        self.frame(0.0);
        let Poll::Ready(outcome) = self.ui.edit_outcome() else { panic!("the edit is unfinished") };
        outcome.clone()
    }

    pub fn all(&mut self, selector: &str) -> Vec<ElementId> {
        self.ui.query_selector_all(self.ui.body(self.main).unwrap(), selector).unwrap()
    }

    fn values(&mut self, selector: &str) -> Vec<String> {
        self.all(selector).into_iter().map(|control| self.ui.value(control).unwrap()).collect()
    }
}

fn linking(files: &[(&str, &str)], head: &str, body: &str) -> Game {
    let project = Project::default();
    files.iter().for_each(|(path, content)| project.write(path, *content));
    project.write("main.rml", page("", body).replace("</head>", &format!("{head}</head>")));
    Game::of(project)
}

const SHEET: &str = "<link type='text/rcss' href='a.rcss'/>";

#[test]
fn a_sheet_is_swapped_under_the_elements_at_once_and_other_documents_are_left_alone() {
    let mut game = linking(&[("a.rcss", "#a { width: 10px; transition: width 1s }")], SHEET, "<div id='a'/>");
    let other = game.add("other.rml", "", &"<div/>".repeat(50));
    game.show(other).unwrap();
    game.frame(0.0);
    let element = game.get("a");
    let outcome = game.edit("a.rcss", "#a { width: 30px; transition: width 1s }");
    assert_eq!((outcome.rebuilt, outcome.refused), (vec![], vec![]));
    assert_eq!((game.get("a"), game.size_of("a").x), (element, 30.0));
    assert!(game.stats().elements_restyled <= 2);

    game.edit("unused.rcss", "div { width: 1px }");
    assert_eq!(game.stats().elements_restyled, 0);
}

#[test]
fn only_an_animation_whose_keyframes_were_edited_starts_again() {
    let sheet = |end| {
        format!(
            "@keyframes a {{ from {{ width: 0px }} to {{ width: {end}px }} }} #a {{ animation: 1s a }}
             @keyframes b {{ from {{ width: 0px }} to {{ width: 100px }} }} #b {{ animation: 1s b }}"
        )
    };
    let mut game = linking(&[("a.rcss", &sheet(100))], SHEET, "<div id='a'/><div id='b'/>");
    game.wait(0.5);
    game.edit("a.rcss", sheet(200));
    game.wait(0.25);
    assert_eq!((game.size_of("a").x, game.size_of("b").x), (50.0, 75.0));
}

#[test]
fn a_template_rebuilds_the_documents_that_use_it_with_no_load_event() {
    let template = |width| format!("<template name='t'><body><div id='a' style='width: {width}px'/></body></template>");
    let mut game =
        linking(&[("t.rml", &template(5))], "<link type='text/template' href='t.rml'/>", "<template src='t'/>");
    game.record(&["load", "show"]);
    let old = game.get("a");
    assert_eq!(game.edit("t.rml", template(7)).rebuilt, [game.main]);
    assert_eq!((game.size_of("a").x, game.successor(old), game.log.take()), (7.0, Some(game.get("a")), String::new()));
}

const FORM_STYLE: &str = ".list { height: 50px; overflow: auto } input, textarea, select { tab-index: auto }";
const ROWS: &str = "<div>1</div><div>2</div><div>3</div><div>4</div><div>5</div><div>6</div>";

#[test]
fn state_is_kept_without_ids_whatever_the_edit_puts_before_or_around_it() {
    let form = format!(
        "<div class='list'>{ROWS}</div><p><input/><span>Name</span></p><p><input/><span>Clan</span></p>
         <textarea>old</textarea><input type='checkbox' checked/><input type='range' value='3'/>
         <select><option value='a'/><option value='b'/></select>
         <tabset><tab>1</tab><panel/><tab>2</tab><panel/></tabset>"
    );
    let before = format!("<div class='list'>x{ROWS}</div><p><input/><span>Rank</span></p><input/>{form}");
    let rewritten =
        form.replace("<div>2", "<div>two").replace("Name", "Title").replace("class='list'", "class='list wide'");
    for (edited, skipped) in [(before, 1), (format!("<section><b/>{form}</section>"), 0), (rewritten, 0)] {
        let mut game = Game::new(FORM_STYLE, &form);
        let [list, tabs, area, range, select, checkbox] =
            [".list", "tabset", "textarea", ".range", "select", ".checkbox"].map(|selector| game.all(selector)[0]);
        game.scroll(list, Vec2::new(0.0, 40.0)).unwrap();
        game.set_active_tab(tabs, 1).unwrap();
        [(area, "new"), (range, "9"), (select, "b")].iter().for_each(|&(it, value)| game.set_value(it, value).unwrap());
        game.click(checkbox).unwrap();
        let field = game.all("p input")[0];
        game.focus(field).unwrap();
        game.send(Input::Text("Ada".into()));
        game.set_selection(field, 1..2).unwrap();

        assert_eq!(game.edit("main.rml", page(FORM_STYLE, &edited)).refused, []);
        let (list, tabs) = (game.all(".list")[skipped], game.all("tabset")[0]);
        assert_eq!((game.scroll_offset(list).unwrap().y, game.active_tab(tabs).unwrap()), (40.0, 1), "{edited}");
        assert_eq!(game.values("textarea, .range, select"), ["new", "9", "b"], "{edited}");
        assert_eq!(game.all(":checked.checkbox"), []);
        game.send(Input::Text("n".into()));
        assert_eq!(game.values("p input")[skipped..], ["Ana", ""], "{edited}");
        assert_eq!(game.values("input.text").concat(), "Ana");
    }
}

#[test]
fn what_the_host_toggled_is_kept_and_what_it_left_alone_follows_the_markup() {
    let mut game = Game::new("", "<div class='a b c'/><input value='1'/>");
    let div = game.all("div")[0];
    game.set_class(div, "open", true).unwrap();
    game.set_class(div, "a", false).unwrap();
    for (classes, value) in [("a b d", "2"), ("a b d e", "3")] {
        game.edit("main.rml", page("", &format!("<div class='{classes}'/><input value='{value}'/>")));
        let div = game.all("div")[0];
        assert_eq!(game.attribute(div, "class").unwrap().unwrap(), format!("{} open", &classes[2..]));
        assert_eq!(game.values("input"), [value]);
    }
}

#[test]
fn the_rows_of_a_loop_keep_their_own_state_and_bindings_stay_the_models() {
    let body = |class| format!("<p data-model='m'><input data-for='n : list' data-class-{class}='n > 1'/></p>");
    let mut game = Game::new("", &body("big"));
    game.create_model("m", json!({ "list": [1, 2, 3] })).unwrap();
    game.frame(0.0);
    let second = game.all("input")[1];
    game.set_value(second, "typed").unwrap();
    game.edit("main.rml", page("", &format!("<input/>{}", body("large"))));
    assert_eq!(game.values("p input")[..3], ["", "typed", ""]);
    assert_eq!((game.all(".big").len(), game.all(".large").len()), (0, 2));
}

const MOTION: &str = r#"{"format": "UiMotion", "version": 1, "timelines": {"go": {"duration": 0.25, "tracks": []}}}"#;

#[test]
fn the_screen_stack_is_kept_and_a_director_takes_edited_timelines() {
    let body = "<div id='home'/><div id='shop' style='display: none'/>";
    let mut game = Game::new("", body);
    game.project.write("m.uimotion.json", MOTION);
    let (main, motion) = (game.main, game.load_motion_asset("m.uimotion.json").unwrap());
    game.create_director(main, motion).unwrap();
    for (screen, visible) in [("home", true), ("shop", false)] {
        game.register_screen(main, screen, screen, ScreenOptions { visible, modal: false }).unwrap();
    }
    game.push_screen(main, "shop", "go", Callback::NONE).unwrap();
    game.wait(0.5);
    game.edit("main.rml", page("", &format!("<p/>{body}")));
    assert_eq!(game.screen_stack(main).unwrap(), ["home", "shop"]);
    assert_eq!((game.size_of("home").y, game.size_of("shop").y), (0.0, 20.0));

    assert_eq!(game.edit("m.uimotion.json", "{").refused.len(), 1);
    game.edit("m.uimotion.json", MOTION.replace("\"go\"", "\"back\""));
    assert_ne!(game.pop_screen(main, "back", Callback::NONE).unwrap(), 0);
}

#[test]
fn a_broken_edit_keeps_the_last_good_picture_and_says_why() {
    let good = "#a { width: 10px; color: nope }";
    let mut game = linking(&[("a.rcss", good)], SHEET, "<div id='a'/>");
    let markup = page("", "<div id='a'/>").replace("</head>", &format!("{SHEET}</head>"));
    let element = game.get("a");
    for (path, broken, sound, code) in [
        ("a.rcss", "#a { width: 20px;\n#b { color: red }", good, "rcss-syntax"),
        ("a.rcss", "#a { width: 2; color: nope }", good, "invalid-value"),
        ("main.rml", &markup.replace("<div id='a'/>", "<div id='a' style='width: 5px'>"), &markup, "unclosed-tag"),
        ("main.rml", "", &markup, "no-body"),
    ] {
        game.diagnostics();
        let refused = game.edit(path, broken).refused;
        assert!(refused.iter().any(|fault| (fault.code, fault.location.file.as_str()) == (code, path)), "{refused:?}");
        assert!(game.diagnostics().contains(code));
        assert_eq!((game.get("a"), game.size_of("a").x), (element, 10.0));
        assert_eq!(game.edit(path, sound).refused, []);
    }
    // A fault that was there already stops nothing, and is reported where it now is.
    game.diagnostics();
    assert_eq!(game.edit("a.rcss", "\n#a { width: 30px; color: nope; glow: 1 }").refused, []);
    assert_eq!(game.size_of("a").x, 30.0);
    assert!(game.diagnostics().contains("a.rcss:2:19"));
}

#[test]
fn a_sheet_edit_reports_again_all_that_is_still_wrong_with_the_markup() {
    let body = "<p data-model='m'>{{ 1 | lost }}<img src='lost.png'/></b><div id='a'/>";
    let mut game = linking(&[("a.rcss", "#a { font-family: Lost }")], SHEET, body);
    game.create_model("m", json!({})).unwrap();
    game.frame(0.0);
    let before = game.take_diagnostics();
    let reread = game.edit("a.rcss", "").reread;
    let after = game.take_diagnostics();
    let gone = before.iter().filter(|problem| !after.contains(problem)).map(|problem| problem.code);
    assert_eq!(Vec::from_iter(gone), ["missing-font"], "{before:?}");
    assert_eq!((after.len(), reread.len()), (3, 2));
}

#[test]
fn images_graphics_and_fonts_are_read_again_and_broken_ones_stay_as_they_were() {
    let svg = |width| format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='5'/>");
    let mut game = linking(&[("a.svg", &svg(5))], "", "<img id='img' src='a.png'/><svg id='svg' src='a.svg'/>");
    assert!(game.diagnostics().contains("unreadable-image"));
    for width in [4, 9] {
        game.edit("a.png", png(width, 2));
        game.edit("a.svg", svg(width));
        assert_eq!([game.size_of("img").x, game.size_of("svg").x], [width as f32; 2]);
    }
    assert_eq!(game.diagnostics(), "");
    assert_eq!([game.edit("a.png", "half").refused.len(), game.edit("a.svg", "<svg").refused.len()], [1, 1]);
    assert_eq!([game.size_of("img").x, game.size_of("svg").x], [9.0; 2]);

    let project = Project::default();
    project.write("f.ttf", FONT);
    project.write("main.rml", page("span { display: inline-block }", "<span id='a'>Some words</span>"));
    let mut ui = footlight::Runtime::new();
    ui.set_source(project.clone());
    ui.load_font("f.ttf", false).unwrap();
    let main = ui.load("main.rml").unwrap();
    let mut game = Game { ui, project, main, log: Default::default(), time: 0.0 };
    let regular = game.size_of("a").x;
    assert_eq!((game.edit("f.ttf", "half").refused.len(), game.size_of("a").x), (1, regular));
    game.edit("f.ttf", &include_bytes!("../../../../assets/fonts/OpenSans-Bold.ttf")[..]);
    assert!(game.size_of("a").x > regular);
}

#[test]
fn a_file_that_changes_while_the_host_reads_it_is_read_again() {
    let mut ui = footlight::Runtime::new();
    let main = ui.load("main.rml").unwrap();
    ui.take_wanted();
    ui.supply("main.rml", Ok(page("", "first").into())).unwrap();
    for _ in 0..2 {
        ui.files_changed(&["main.rml"]).unwrap();
        ui.take_wanted();
    }
    ui.supply("main.rml", Ok(page("", "second").into())).unwrap();
    assert_eq!((ui.take_wanted().len(), ui.edit_outcome()), (1, Poll::Pending));
    ui.supply("main.rml", Ok(page("", "third").into())).unwrap();
    assert!(ui.edit_outcome().is_ready());
    assert_eq!(ui.text(ui.body(main).unwrap()).unwrap(), "third");
}

#[test]
fn memory_is_flat_over_500_edits_that_each_name_another_image() {
    let mut game = Game::new("", "");
    let image = png(64, 64);
    (0..250).for_each(|index| game.project.write(&format!("{index}.png"), image.clone()));
    let mut cycle = |indices: std::ops::Range<usize>| {
        for index in indices {
            let style = format!("div {{ decorator: image({index}.png) }}");
            game.edit("main.rml", page(&style, &format!("<div/><img src='{index}.png'/>")));
            game.edit(&format!("{index}.png"), image.clone());
            assert_eq!(game.all("img").into_iter().map(|it| game.element_box(it).unwrap().width()).sum::<f32>(), 64.0);
        }
        live_bytes()
    };
    let warm = cycle(0..10);
    let growth = cycle(10..250) - warm;
    // Each name is interned for good. The pixels of one image are 16 KB.
    assert!(growth < 240 * 400, "{growth} bytes");
}

#[test]
fn properties_are_listed_with_their_keywords() {
    let properties = footlight::properties();
    let find = |name| properties.iter().find(|property| property.name == name).unwrap();
    assert!(find("display").keywords.contains(&"flex") && find("color").inherited && find("border").takes_color);
    assert_eq!((&find("overflow").longhands[..], find("opacity").initial), (&["overflow-x", "overflow-y"][..], "1"));
    let mut game = Game::new("", "");
    let body = game.get("body");
    for property in properties.iter().filter(|property| property.longhands.is_empty()) {
        property.keywords.iter().for_each(|keyword| game.set_style(body, property.name, keyword).unwrap());
    }
}

#[test]
fn after_random_edits_the_picture_is_that_of_a_fresh_load_of_the_last_good_files() {
    const RULES: [&str; 7] = [
        "div { background-color: red }",
        ".a { padding: 3px; color: blue }",
        "p > .a { display: none }",
        ".b { decorator: image(a.png); height: 30px; overflow: auto }",
        "p { display: block; font-size: 20px }",
        "input { border: 1px red }",
        "@media (min-width: 1px) { div:first-child { opacity: 0.5 } }",
    ];
    fn markup(random: &mut fastrand::Rng, depth: u32) -> String {
        let element = |random: &mut fastrand::Rng| match random.u32(..depth.min(3) + 4) {
            0 => "text".into(),
            1 => "<img src='a.png'/>".into(),
            2 => format!("<input value='{}'/>", random.u32(..2)),
            3 => "<select><option>x</option><option selected value='y'>y</option></select>".into(),
            4 => format!("<p>{}</p>", markup(random, depth - 1)),
            _ => format!("<div class='{}'>{}</div>", ["a", "b", "a b"][random.usize(..3)], markup(random, depth - 1)),
        };
        (0..random.u32(..4)).map(|_| element(random)).collect()
    }
    let mut random = fastrand::Rng::with_seed(1);
    let mut game = linking(&[("a.rcss", "")], SHEET, "");
    for _ in 0..150 {
        let (path, content): (_, Vec<u8>) = match random.u32(..3) {
            0 => ("a.rcss", RULES.iter().filter(|_| random.bool()).copied().collect::<String>().into()),
            1 => ("a.png", png(random.u32(1..9), 4)),
            _ => ("main.rml", page("", &markup(&mut random, 3)).replace("</head>", &format!("{SHEET}</head>")).into()),
        };
        game.edit(path, &content[..random.usize(..=content.len())]);
        assert_eq!(game.edit(path, content).refused, []);
        assert_eq!(game.display_list().resolve(), Game::of(game.project.clone()).display_list().resolve());
    }
}
