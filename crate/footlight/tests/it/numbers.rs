//! Huge, negative and non-finite numbers, wherever a number can go. Nothing panics or runs on, and boxes stay finite.

use fastrand::Rng;
use footlight::{Button, Design, Effect, FrameTime, Input, Modifiers, Segment, Vec2, WheelDelta, json, properties};

use crate::game::{Game, Project, page, png};
use crate::limits::capped;

const WRITTEN: &str = "0 -0 1 -1 0.5 7 1e-30 -1e-45 65536 2147483648 -2147483649 1e9 -1e9 3e38 -3e38 1e999 NaN inf \
    99999999999999999999999999999999999999999";
const NUMBERS: [f64; 12] =
    [0.0, 1.0, -1.0, 40.0, 1e-40, 7e4, 3e38, -3e38, f64::MAX, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

/// `#` stands for a number, and `@` for one with a unit.
const VALUES: &str = "#|@|@ @|# # @|@ @ @ @|# / #|span #|calc(@ * #)|calc(@ / #)|calc(@ - @)|min(@, @)|clamp(@, @, @)\
    |repeat(#, @)|repeat(auto-fill, @)|minmax(@, #fr) #fr|fit-content(@)|rgba(#, #, #, #)|hsl(#, #%, #%)|lab(# # #)|@ red";
const EFFECTS: &str = "transform: scale(#, #) rotate(#deg) translate(@, @)|transform: matrix(#, #, #, #, #, #)\
    |transform: perspective(@) rotate3d(#, #, #, #rad) skew(#deg, #deg)|box-shadow: red @ @ @ @|box-shadow: red @ @ @ inset\
    |filter: blur(@) drop-shadow(red @ @ @) contrast(#)|backdrop-filter: blur(@) hue-rotate(#deg)\
    |decorator: linear-gradient(#deg, red @, blue @)|decorator: repeating-radial-gradient(@ @ at @ @, red @, blue @)\
    |mask-image: repeating-conic-gradient(from #deg, red #deg, blue #%)|decorator: image(a.png repeat)\
    |decorator: ninepatch(outer, inner, @ @)|decorator: image(outer cover @ @)|decorator: tiled-horizontal(outer, inner, outer)\
    |font-effect: shadow(@ @ red)|font-effect: outline(@ red)|animation: #s #s # move|animation: #s infinite alternate move\
    |transition: all #s #s cubic-bezier(#, #, #, #)|animation: 1s steps(#) move";
const DISPLAYS: [&str; 6] = ["block", "flex", "grid", "inline-block", "inline", "table"];
const SHEET: &str = "p, b { display: block; background: red; border: 1px blue } scrollbarvertical { width: 4px }
    sliderbar { min-height: 4px } @keyframes move { from { width: @; transform: rotate(#deg) } to { width: @; opacity: # } }
    @spritesheet sheet { src: a.png; resolution: #x; outer: #px #px #px #px; inner: #px #px #px #px }
    p:nth-child(#n + #) { color: red } @media (min-width: @) and (aspect-ratio: #/#) { b { left: 0 } }";
const ELEMENTS: &str = "<img src='a.png' width='#' height='#' rect='# # # #'/>|<input type='range' min='#' max='#' step='#' value='#'/>\
    |<input size='#' maxlength='#' value='text'/>|<textarea cols='#' rows='#'>text</textarea>|<progress value='#' max='#'/>\
    |<progress direction='clockwise' value='#' style='fill-image: a.png; width: @; height: @'/>|<handle edge_margin='@' size_target='a'/>\
    |<p style='display: table'><p style='display: table-column' span='#'/><p style='display: table-row'><p style='display: table-cell' colspan='#' rowspan='#'/></p></p>\
    |<svg width='#' height='9' viewBox='# # # #'><circle r='#' stroke='red' stroke-width='#'/></svg>|<lottie src='a.json' speed='#' segment='# #'/>\
    |<p data-model='m'>{{ # / n }} {{ list[#] }} {{ list[n] }} {{ n * # + 1 }}</p>|<p data-model='m' data-style-width='n * n + \"px\"'/>\
    |<p data-model='m'>{{ format(n, #) }} {{ round(# * n) }}<input type='range' data-value='n' data-attr-max='n / 0'/></p>";

fn fill_in(template: &str, random: &mut Rng) -> String {
    let numbers = Vec::from_iter(WRITTEN.split(' '));
    let mut text = String::new();
    for (index, character) in template.char_indices() {
        let is_rule = ["@key", "@sprite", "@media"].iter().any(|rule| template[index..].starts_with(rule));
        match character {
            '#' => text += random.choice(&numbers).unwrap(),
            '@' if !is_rule => {
                text.extend([random.choice(&numbers).unwrap(), random.choice(["px", "%", "em", "vw"]).unwrap()]);
            }
            _ => text.push(character),
        }
    }
    text
}

fn one_of(templates: &str, random: &mut Rng) -> String {
    fill_in(random.choice(Vec::from_iter(templates.split('|'))).unwrap(), random)
}

fn game(random: &mut Rng, body: &str) -> Game {
    let project = Project::default();
    project.write("a.png", png(4, 4));
    project.write("a.json", json!({ "w": 9, "h": 9, "fr": 30, "ip": 0, "op": 9, "layers": [] }).to_string());
    project.write("main.rml", page(&fill_in(SHEET, random), body));
    let mut game = Game::sized(project, Vec2::new(200.0, 100.0));
    game.create_model("m", json!({ "n": random.choice(NUMBERS), "list": [1] })).unwrap();
    game
}

#[track_caller]
fn assert_finite(game: &mut Game, history: &str) {
    game.frame(0.3);
    for element in game.ui.snapshot(game.main).unwrap().elements {
        assert!(element.bounds.iter().all(|number| number.is_finite()), "{element:?} after {history}");
    }
}

/// Runs a case for each seed. `FOOTLIGHT_SEEDS` gives more.
fn for_seeds(seeds: u64, case: fn(&mut Rng)) {
    for seed in 0..std::env::var("FOOTLIGHT_SEEDS").map_or(seeds, |seeds| seeds.parse().unwrap()) {
        capped(&format!("seed {seed}"), move || case(&mut Rng::with_seed(seed)));
    }
}

#[test]
fn in_every_property() {
    for_seeds(3, |random| {
        let mut game =
            game(random, "<p id='a'>Some <b id='b'>more <b id='c'>words</b></b><img id='d' src='a.png'/></p>");
        let mut names = Vec::from_iter(properties().into_iter().map(|property| property.name));
        random.shuffle(&mut names);
        let elements = ["a", "b", "c", "d"].map(|id| game.get(id));
        for names in names.chunks(6) {
            let mut history = String::new();
            for element in elements {
                let scrolls = random.choice(["visible", "auto"]).unwrap();
                let place =
                    random.choice(["top: 0", "position: relative", "position: absolute", "float: left"]).unwrap();
                let mut style = format!("display: {}; overflow: {scrolls}; {place};", random.choice(DISPLAYS).unwrap());
                for name in names {
                    let mut values = (0..20).map(|_| one_of(VALUES, random));
                    let taken = values.find(|value| game.set_style(element, name, value).is_ok());
                    style.extend(taken.map(|value| format!("{name}: {value};")));
                }
                style += &one_of(EFFECTS, random);
                game.set_attribute(element, "style", &style).unwrap();
                history += &format!("\n{style}");
            }
            assert_finite(&mut game, &history);
            game.send(Input::mouse_move(Vec2::splat(9.0)));
            assert_finite(&mut game, &history);
        }
    });
}

#[test]
fn in_attributes_and_bindings() {
    for_seeds(15, |random| {
        let body = String::from_iter(ELEMENTS.split('|').map(|element| fill_in(element, random)));
        let mut game = game(random, &body);
        assert_finite(&mut game, &body);
        for control in game.all("input, textarea, handle") {
            game.focus(control).unwrap();
            game.send(Input::key_down(footlight::Key::ArrowRight));
            let position = game.element_box(control).unwrap().center();
            game.send(Input::mouse_down(position, Button::Left));
            game.send(Input::mouse_move(position + 20.0));
            game.send(Input::mouse_up(position + 20.0, Button::Left));
        }
        assert_finite(&mut game, &body);
    });
}

#[test]
fn in_the_size_and_shape_of_an_image() {
    let body = "<img src='a.png' height='3e38'/><img src='a.png' rect='0 0 1e30 1e-7' style='height: 1e9px'/>
        <img src='a.png' width='1e-38' style='min-width: 1e9px'/><svg width='3e38' height='3e38'/><svg width='3e38'/>";
    assert_finite(&mut game(&mut Rng::with_seed(0), body), body);
}

#[test]
fn in_calls() {
    for_seeds(20, |random| {
        let body = "<p id='a' style='overflow: auto; height: 30dp; drag: clone; animation: 1s infinite move'>Words<div/><div/></p>
            <lottie id='b' src='a.json'/><input id='c' value='text'/><input type='range'/><handle move_target='a'>Move</handle>";
        let mut game = game(random, body);
        let [list, lottie, field] = ["a", "b", "c"].map(|id| game.get(id));
        for _ in 0..60 {
            let [x, y, z] = [(); 3].map(|()| random.choice(NUMBERS).unwrap());
            let (call, point, modifiers) = (random.u8(..18), Vec2::new(x as f32, y as f32), Modifiers::empty());
            let near = Vec2::new(random.f32(), random.f32()) * 60.0;
            let history = format!("call {call} with {x:e}, {y:e}, {z:e}");
            match call {
                0 => _ = game.set_size(point),
                1 => _ = game.set_render_size(Some(point)),
                2 => _ = game.set_dp_ratio(x as f32),
                3 => _ = game.set_design(Some(Design { size: point, ratios: [z as f32, y as f32] })),
                4 => _ = game.scroll(list, point),
                5 => game.begin_frame(FrameTime::Fixed(x)),
                6 => game.begin_frame(FrameTime::Real(x)),
                7 => _ = game.input(Input::mouse_move(point), z),
                8 => _ = game.input(Input::mouse_down(near, Button::from_index(random.u8(..3))), z),
                9 => _ = game.input(Input::mouse_up(point, Button::Left), z),
                10 => _ = game.input(Input::Wheel { position: near, delta: WheelDelta::Lines(point), modifiers }, z),
                11 => _ = game.input(Input::GamepadStick(point), z),
                12 => _ = (game.seek_lottie(lottie, x), game.set_lottie_speed(lottie, y)),
                13 => _ = game.set_lottie_segment(lottie, Segment::Frames(x..y)),
                14 => _ = game.set_selection(field, x as usize..y as usize),
                15 => game.set_render_transition(Effect::HalftoneDotReveal, x as f32),
                16 => game.set_double_click_time(x),
                _ => _ = (game.element_at(point), game.next_wake()),
            }
            assert_finite(&mut game, &history);
            assert!(game.presentation_time().is_finite() && game.scroll_offset(list).unwrap().is_finite(), "{history}");
        }
    });
}
