use footlight::Wake;

use super::form;

const BODY: &str = "<form id='f'><input id='a' value='héllo wörld' maxlength='30' size='6'/>
    <textarea id='b' cols='5'>one two three\nfour</textarea><label><input id='c' type='radio' name='n'/>c</label>
    <input id='d' type='radio' name='n'/><input id='e' type='range'/><progress id='p' direction='clockwise'/>
    <select id='s'><option value='1'>1</option><option value='2'>2</option></select>
    <tabset id='t'><tab>A</tab><tab>B</tab><panel><input type='submit' value='go'/></panel></tabset>
    <handle size_target='b' style='height: 20px'/></form>";

#[test]
fn controls_stay_consistent_under_random_use_and_come_to_rest() {
    let keys = "Tab Enter Space Backspace Delete Home End PageUp ArrowLeft ArrowDown Shift+ArrowUp Control+z Control+a";
    let texts = ["", "2", " ", "e\u{301}", "👩‍🚀", "\n", "-1e40", "a few more words"];
    let types = ["text", "password", "range", "checkbox", "submit"];
    for seed in 0..25 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut game = form("sliderbar { width: 10px }", BODY);
        for _ in 0..150 {
            let (x, y, text) = (random.f32() * 130.0, random.f32() * 260.0, random.choice(texts).unwrap());
            let control = game.get(random.choice(["a", "b", "e", "p", "s"]).unwrap());
            match random.u8(..14) {
                0..3 => _ = game.keys(random.choice(Vec::from_iter(keys.split(' '))).unwrap()),
                3 | 4 => game.tap_at(x, y),
                5 => game.hold_at(x, y),
                6 => game.let_go_at(x, y),
                7 => _ = game.enter_text(text),
                8 => _ = game.compose(text),
                9 => game.set_value(control, text).unwrap(),
                10 => game.ui.set_attribute(game.get("a"), "type", random.choice(types).unwrap()).unwrap(),
                11 => game.set_style(control, "display", random.choice(["none", "block", "block"]).unwrap()).unwrap(),
                12 => _ = game.set_selection(control, random.usize(..9)..random.usize(..9)),
                _ => _ = game.frame(0.1),
            }
            assert!(!(game.has_state("c", "checked") && game.has_state("d", "checked")), "seed {seed}");
            let area = game.ui.selection(game.get("b")).unwrap();
            assert!(area.end <= game.value_of("b").chars().count(), "seed {seed}");
        }
        game.let_go_at(390.0, 290.0);
        game.tap_at(390.0, 290.0);
        game.wait(1.0);
        assert_eq!(game.next_wake(), Wake::Never, "seed {seed}");
    }
}
