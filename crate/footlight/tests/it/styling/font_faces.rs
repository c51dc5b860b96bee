//! `@font-face`

use std::task::Poll;

use footlight::{FileError, Runtime, Target};

use crate::game::{FONT, Game, Project, page};

const STYLE: &str = "@font-face {
        font-family: 'Menu Text'; font-style: italic; font-weight: 700;
        src: local(Menu), url(a.svg) format('svg'), url(gone.ttf), url('fonts/a b.ttf') format('truetype');
    }
    #a { font-family: menu text; font-style: italic } span { display: inline-block }";
const BODY: &str = "<span id='a'>words</span><span id='b'>words</span>";

#[test]
fn a_load_waits_for_the_first_source_that_can_be_read() {
    let mut ui = Runtime::new();
    ui.add_font(FONT, false).unwrap();
    let document = ui.load("main.rml").unwrap();
    for (path, content) in [
        ("main.rml", Ok(page(STYLE, BODY).into_bytes())),
        ("gone.ttf", Err(FileError::NotFound)),
        ("fonts/a b.ttf", Ok(FONT.to_vec())),
    ] {
        assert!(ui.load_status(document).is_pending());
        assert_eq!(ui.take_wanted().iter().map(|path| path.as_str()).collect::<Vec<_>>(), [path]);
        ui.supply(path, content).unwrap();
    }
    assert!(matches!(ui.load_status(document), Poll::Ready(Ok(()))));
    let [a, b] = ["a", "b"].map(|id| ui.element_box(ui.element(document, id).unwrap()).unwrap().width());
    assert!(a > 30.0 && a == b);
    assert_eq!(ui.take_diagnostics(), []);
}

#[test]
fn a_missing_face_is_reported_and_a_reload_tries_again() {
    let mut game = Game::new(STYLE, BODY);
    assert_eq!((game.codes(), game.size_of("a").x), (vec!["unreadable-file"], 0.0));
    game.project.write("fonts/a b.ttf", FONT);
    game.ui.reload(game.main).unwrap();
    assert_eq!(game.size_of("a").x, game.size_of("b").x);
}

#[test]
fn a_face_goes_and_comes_with_the_target() {
    let project = Project::default();
    project.write("main.rml", page(STYLE, BODY));
    project.write("gone.ttf", FONT);
    let mut game = Game::of(project);
    for (target, is_shown) in [(Target::RmlUi62, false), (Target::Footlight, true)] {
        game.ui.set_target(target);
        assert_eq!(game.size_of("a").x > 0.0, is_shown);
    }
}

#[test]
fn faces_share_a_family_by_their_ranges_and_a_list_takes_the_first_family_there_is() {
    let style = "@font-face { font-family: Split; src: url(bold.ttf); font-weight: 400; unicode-range: U+3?, U+41-42 }
        @font-face { font-family: Split; src: url(regular.ttf); unicode-range: U+61-7A }
        @font-face { font-family: Heavy; src: url(bold.ttf) }
        span { display: inline-block; font-size: 60px } .split { font-family: Split } #heavy { font-family: Gone, 'Heavy', Split }";
    let body = "<span id='capitals' class='split'>BBBB</span><span id='heavy'>BBBB</span><span id='plain'>BBBB</span>
        <span id='small' class='split'>mmm</span><span id='light'>mmm</span>";
    let project = Project::default();
    project.write("main.rml", page(style, body));
    project.write("regular.ttf", FONT);
    project.write("bold.ttf", include_bytes!("../../../../../assets/fonts/OpenSans-Bold.ttf"));
    let mut game = Game::of(project);
    let [capitals, heavy, plain, small, light] =
        ["capitals", "heavy", "plain", "small", "light"].map(|id| game.size_of(id).x);
    assert!(capitals == heavy && heavy > plain && small == light, "{capitals} {heavy} {plain} {small} {light}");
    assert_eq!(game.ui.take_diagnostics(), []);
    game.ui.set_target(Target::RmlUi62);
    assert_eq!(game.size_of("heavy").x, 0.0);
}
