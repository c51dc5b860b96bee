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
