//! Roles, names, states and bounds.

use footlight::reader::Role;
use footlight::{Callback, Rect, Vec2};

use super::Copy;
use crate::directing::menu;
use crate::game::Game;

fn check(cases: &[(&str, &str)]) {
    for (body, speech) in cases {
        assert_eq!(Copy::of(&mut Game::new(".stop { tab-index: auto }", body).ui).speech(), *speech, "{body}");
    }
}

#[test]
fn roles_and_states_come_from_tags_types_and_attributes() {
    check(&[
        ("<h3>Map</h3><p>Far <em>away</em></p>", "heading 'Map' 3; text 'Map'; paragraph; text 'Far'; text 'away'"),
        ("<button disabled>Go</button><input type='submit' value='Send'/>", "button 'Go' disabled; button 'Send'"),
        ("<input type='checkbox' checked/><input type='radio'/>", "checkbox On; radio Off"),
        (
            "<input type='range' min='9' max='1' value='4'/><progress value='7' max='5'/>",
            "slider 4 of 1..9; progressbar 5 of 0..5",
        ),
        ("<input value='Ann'/><textarea>Dear</textarea>", "textbox =Ann; textbox =Dear"),
        ("<select><option value='a'>A</option><option value='b' selected>B</option></select>", "combobox =B closed"),
        (
            "<tabset><tab>A</tab><panel>a</panel><tab>B</tab><panel>b</panel></tabset>",
            "tablist; tab 'A' selected; tab 'B'; tabpanel; text 'a'",
        ),
        ("<div role='odd SWITCH' aria-checked='1'>Rain</div>", "switch 'Rain' On"),
        ("<button aria-pressed='mixed' aria-expanded='true' aria-disabled='true'/>", "button Mixed open disabled"),
        ("<div role='meter' aria-valuenow='3' aria-valuetext='Low'>3</div>", "meter =Low 3 of 0..100"),
        ("<div role='alert'/><div aria-live='polite'/>", "alert Assertive; none Polite"),
        ("<p role='none'>a</p><button role='presentation'>b</button>", "text 'a'; button 'b'"),
        ("<img alt='Fox'/><img alt=''/><img/>", "img 'Fox'"),
    ]);
}

#[test]
fn names_come_in_the_order_of_the_web() {
    check(&[
        (
            "<button aria-labelledby='b gone a' aria-label='No'>No</button><p id='a' style='display: none'>Two</p><i id='b' aria-hidden='true'>One</i>",
            "button 'One Two'",
        ),
        ("<button aria-label='Close' title='Shut it'>x</button>", "button 'Close' (Shut it)"),
        (
            "<button><img alt='Buy'/>Sw<b>ord</b><div>5\n gold</div><i aria-hidden='true'>*</i></button>",
            "button 'Buy Sword 5 gold'",
        ),
        ("<input id='a' title='Hint'/><label for='a'>Name</label>", "textbox 'Name' (Hint) =; text 'Name'"),
        ("<label><input type='checkbox'/> Mute</label>", "checkbox 'Mute' Off; text 'Mute'"),
        ("<input placeholder='Search'/><button title='Go'/>", "textbox 'Search' =; button 'Go'"),
        (
            "<div>Music</div> <input type='range'/> <input type='radio'/> Low<br/><input type='radio'/> High",
            "text 'Music'; slider 'Music' 0 of 0..100; radio 'Low' Off; text 'Low'; radio 'High' Off; text 'High'",
        ),
    ]);
}

#[test]
fn what_invites_a_click_is_a_button_unless_it_holds_controls() {
    check(&[
        (
            "<div onclick='a'>A</div><p data-event-click='b'>B</p><div class='stop'><b>C</b></div>",
            "button 'A'; button 'B'; button 'C'",
        ),
        (
            "<img onclick='a' alt='Bag'/><div onclick='b' aria-checked='false'>Rain</div>",
            "button 'Bag'; checkbox 'Rain' Off",
        ),
        ("<div onclick='a'>Sword<div onclick='b'>Sell</div></div>", "group; text 'Sword'; button 'Sell'"),
    ]);
    let mut game = Game::new("", "<div id='a'>A</div>");
    let (mut copy, a) = (Copy::of(&mut game.ui), game.get("a"));
    let listener = game.ui.add_listener(a, "click", false, |_, _| Ok(())).unwrap();
    copy.follow(&mut game.ui, usize::MAX);
    assert_eq!(copy.speech(), "button 'A'");
    game.ui.remove_listener(listener);
    copy.follow(&mut game.ui, usize::MAX);
    assert_eq!(copy.speech(), "text 'A'");
}

#[test]
fn a_password_is_told_nowhere() {
    let body = "<label>Key<input id='key' type='password' value='hunter2' aria-valuetext='hunter2'/></label>
        <button aria-labelledby='key'/><div onclick='a'><input type='password' value='hunter2'/></div>";
    let copy = Copy::of(&mut Game::new("", body).ui);
    assert!(copy.nodes[&copy.find(Role::TextBox, "Key")].is_password);
    assert!(!format!("{copy:?}").contains("hunter2"));
}

#[test]
fn what_is_hidden_or_under_a_modal_is_left_out() {
    check(&[("<p style='display: none'>a</p><p style='visibility: hidden'>b</p><p aria-hidden='true'>c</p>", "")]);

    let mut game = menu();
    let main = game.main;
    for id in ["go", "back", "yes", "no"] {
        let button = game.get(id);
        game.ui.set_text(button, id).unwrap();
    }
    let under = game.add("under.rml", "", "Under");
    let over = game.add("over.rml", "", "Over");
    let mut copy = Copy::of(&mut game.ui);
    let mut speech = |game: &mut Game| {
        game.frame(0.0);
        copy.follow(&mut game.ui, usize::MAX);
        (copy.speech(), copy.focus.map(|focus| copy.nodes[&focus].name.clone()))
    };
    assert_eq!(speech(&mut game).0, "button 'go'");
    [under, main].into_iter().for_each(|document| game.ui.show(document).unwrap());
    assert_eq!(speech(&mut game).0, "text 'Under'; button 'go'");
    game.ui.show_modal(main, "ask", "cut", Callback::NONE).unwrap();
    assert_eq!(speech(&mut game), ("dialog modal; button 'yes'; button 'no'".into(), Some("no".into())));
    game.ui.show(over).unwrap();
    assert_eq!(speech(&mut game).0, "dialog modal; button 'yes'; button 'no'; text 'Over'");
    game.ui.close_modal(main, "cut", Callback::NONE).unwrap();
    game.ui.unload(over).unwrap();
    assert_eq!(speech(&mut game).0, "text 'Under'; button 'go'");
}

#[test]
fn bounds_go_through_scrolling_and_transforms() {
    let style =
        "#outer { position: absolute; left: 50px; top: 40px; height: 60px; transform: scale(2); transform-origin: 0 0 }
        #list { height: 40px; overflow: auto; margin-top: 10px } #free { position: absolute; left: 5px; top: 0 }
        #line { height: auto; text-align: right } #line button { display: inline-block; width: 30px }";
    let body = "<div id='outer'><div id='list'><div/><button>Row</button><div/><div><button id='free'>Free</button></div></div></div>
        <div id='line'><span>a <b><button id='in'>In</button></b></span></div>";
    let mut game = Game::new(style, body);
    let (mut copy, list, inside) = (Copy::of(&mut game.ui), game.get("list"), game.get("in"));
    game.ui.scroll(list, Vec2::new(0.0, 15.0)).unwrap();
    copy.follow(&mut game.ui, usize::MAX);
    let bounds = |name| copy.bounds(copy.find(Role::Button, name));
    assert_eq!(bounds("Row"), Rect::from_xywh(50.0, 70.0, 200.0, 40.0));
    assert_eq!(bounds("Free"), Rect::from_xywh(60.0, 40.0, 200.0, 40.0));
    assert_eq!(bounds("In").min, game.ui.element_box(inside).unwrap().min.round());
}

#[test]
fn generated_text_is_read_and_followed() {
    let style = "button::before { content: 'Buy ' } p::after, .dear::after { content: ' for ' attr(price) }";
    let mut game = Game::new(style, "<button id='a' price='5'>bread</button><p price='2'>Tea</p>");
    let mut copy = Copy::of(&mut game.ui);
    assert_eq!(copy.speech(), "button 'Buy bread'; paragraph; text 'Tea'; text 'for 2'");
    let button = game.get("a");
    game.ui.set_class(button, "dear", true).unwrap();
    copy.follow(&mut game.ui, usize::MAX);
    assert!(copy.speech().starts_with("button 'Buy bread for 5';"));
    game.ui.set_attribute(button, "price", "6").unwrap();
    copy.follow(&mut game.ui, usize::MAX);
    assert!(copy.speech().starts_with("button 'Buy bread for 6';"));
}
