//! Showing, stacking, reloading and unloading.

use footlight::{Button, Error, Vec2};

use crate::game::{Game, Project, page};

const RED: &str = "body { background-color: red }";

impl Game {
    fn document_at_corner(&mut self) -> Option<footlight::DocumentId> {
        self.element_at(Vec2::ONE).map(|element| self.document_of(element).unwrap())
    }
}

#[test]
fn a_document_is_hidden_until_shown() {
    let mut game = Game::new("", "");
    game.record(&["load", "show", "hide", "unload"]);
    let red = game.add("red.rml", RED, "");
    let quads = |game: &mut Game| (game.frame(0.0), game.display_list().resolve().len());
    assert_eq!((quads(&mut game).1, game.is_visible(red)), (0, Ok(false)));
    game.show(red).unwrap();
    assert_eq!(quads(&mut game), (true, 1));
    game.hide(red).unwrap();
    assert_eq!(quads(&mut game), (true, 0));
    game.unload(red).unwrap();
    assert_eq!(game.log.take(), "load body, show body, hide body, unload body");
    assert_eq!(game.show(red), Err(Error::NoSuchDocument(red)));
}

#[test]
fn showing_focuses_the_first_tabbable_autofocus_element_and_scrolls_to_it() {
    let mut game = Game::new(
        "#list { height: 100px; overflow-y: auto } .tall { height: 200px } button { tab-index: auto }",
        "<div autofocus/><button autofocus style='display: none'/>
         <div id='list'><div class='tall'/><button id='wanted' autofocus/><div class='tall'/></div>",
    );
    assert_eq!(game.focus_id(), "wanted");
    assert_eq!(game.ui.scroll_offset(game.get("list")), Ok(Vec2::new(0.0, 120.0)));
    assert_eq!(game.has_pseudo_class(game.get("wanted"), "focus-visible"), Ok(true));
    assert_eq!(Game::new("", "<div/>").focus_id(), "body");
}

#[test]
fn set_active_shows_and_focuses_one_and_hides_the_others() {
    let mut game = Game::new("", "");
    let (main, other) = (game.main, game.add("other.rml", "", ""));
    game.set_active(other).unwrap();
    assert_eq!((game.is_visible(main), game.is_visible(other)), (Ok(false), Ok(true)));
    assert_eq!((game.active_document(), game.focused()), (Some(other), game.body(other).ok()));
    assert_eq!(game.has_pseudo_class(game.get("body"), "focus"), Ok(false));

    game.show(main).unwrap();
    game.hide(main).unwrap();
    assert_eq!(game.focused(), game.body(other).ok());
    game.unload(other).unwrap();
    assert_eq!((game.active_document(), game.focused()), (None, None));
}

#[test]
fn documents_stack_by_z_index_and_then_by_the_last_show_or_press() {
    let mut game = Game::new("", "");
    let (main, small) = (game.main, game.add("small.rml", "body { width: 50px }", ""));
    game.show(small).unwrap();
    assert_eq!(game.document_at_corner(), Some(small));
    game.click_at(Vec2::new(200.0, 5.0), Button::Left);
    assert_eq!(game.document_at_corner(), Some(main));
    game.ui.set_style(game.body(small).unwrap(), "z-index", "1").unwrap();
    game.show(main).unwrap();
    assert_eq!((game.document_at_corner(), game.documents()), (Some(small), vec![main, small]));
}

#[test]
fn reload_rereads_sheets_and_templates_and_keeps_id_visibility_and_active_state() {
    let project = Project::default();
    let write = |width: u32, text: &str| {
        project.write("a.rcss", format!("div {{ display: block; width: {width}px }}"));
        project.write(
            "t.rml",
            format!("<template name='t' content='in'><head/><body><div id='in'>{text}</div></body></template>"),
        );
    };
    write(10, "old");
    let head = "<title>Main</title><link type='text/rcss' href='a.rcss'/><link type='text/template' href='t.rml'/>";
    project.write("main.rml", format!("<rml><head>{head}</head><body id='body' template='t'/></rml>"));
    let mut game = Game::of(project.clone());
    let (main, old) = (game.main, game.get("in"));
    game.set_active(main).unwrap();

    write(20, "new");
    game.reload(main).unwrap();
    assert_eq!((game.size_of("in").x, game.text(game.get("in")).unwrap().as_str()), (20.0, "new"));
    assert_eq!((game.is_visible(main), game.active_document(), game.title(main)), (Ok(true), Some(main), Ok("Main")));
    assert_eq!(game.focus_id(), "body");
    assert_eq!(game.text(old).unwrap_err().code(), "stale-element");

    game.hide(main).unwrap();
    game.reload(main).unwrap();
    assert_eq!(game.is_visible(main), Ok(false));
}

#[test]
fn reloading_a_document_behind_another_takes_neither_the_front_nor_the_focus() {
    let mut game = Game::new("", "");
    let front = game.add("front.rml", "", "");
    game.show(front).unwrap();
    game.ui.reload(game.main).unwrap();
    assert_eq!((game.document_at_corner(), game.focused()), (Some(front), game.body(front).ok()));
}

#[test]
fn a_failed_reload_keeps_the_old_document() {
    let mut game = Game::new("", "<div id='a'>kept</div>");
    let (main, element) = (game.main, game.get("a"));
    game.project.write("main.rml", "<rml></rml>");
    assert_eq!(game.reload(main).unwrap_err().code(), "no-body");
    assert_eq!(game.text(element).as_deref(), Ok("kept"));

    game.project.write("main.rml", page("", "<div id='a'>mended</div>"));
    game.reload(main).unwrap();
    assert_eq!(game.text(game.get("a")).as_deref(), Ok("mended"));
}

#[test]
fn reload_and_unload_from_a_handler_run_in_order_once_the_outermost_dispatch_ends() {
    let mut game = Game::new("", "<div id='outer'/><div id='inner'/>");
    let (main, outer, inner, log) = (game.main, game.get("outer"), game.get("inner"), game.log.clone());
    game.record(&["click", "load", "unload"]);
    let in_inner = game.add_listener(inner, "click", false, move |ui, _| ui.reload(main).and(ui.unload(main)));
    let in_outer = game.add_listener(outer, "click", false, move |ui, _| {
        ui.click(inner)?;
        log.add(format!("still a {}", ui.tag(inner)?));
        Ok(())
    });
    in_inner.and(in_outer).unwrap();
    game.click_on("outer");
    assert_eq!(game.log.take(), "click inner, still a div, click outer, load body, unload body");
    assert_eq!(game.documents(), []);
}

#[test]
fn sizes_and_the_dp_ratio_reach_layout_and_nonsense_is_refused() {
    let mut game = Game::new("div { width: 50vw; height: 10dp }", "<div id='a'/>");
    game.record(&["resize"]);
    game.set_size(Vec2::new(600.0, 400.0)).unwrap();
    game.set_dp_ratio(2.0).unwrap();
    game.set_render_size(Some(Vec2::new(1200.0, 800.0))).unwrap();
    assert!(game.set_size(Vec2::NAN).is_err() && game.set_size(Vec2::NEG_ONE).is_err());
    assert!(game.set_dp_ratio(0.0).is_err() && game.set_render_size(Some(Vec2::INFINITY)).is_err());
    assert!(game.frame(0.0));
    assert_eq!(game.size_of("a"), Vec2::new(300.0, 20.0));
    assert_eq!((game.display_list().size, game.render_size()), (Vec2::new(600.0, 400.0), Vec2::new(1200.0, 800.0)));
    assert_eq!(game.log.take(), "resize body");
}
