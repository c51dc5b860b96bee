//! What a shape layer holds.

use super::*;

fn shapes_at(frame: f64, shapes: Value) -> Image {
    frame_of(&animation(json!([{ "ty": 4, "shapes": shapes }])), frame)
}

fn stroke() -> Value {
    json!({ "ty": "st", "c": { "k": [1, 0, 0] }, "w": { "k": 4 }, "lc": 1 })
}

fn line(y: i32) -> Value {
    json!({ "ty": "sh", "ks": { "k": { "v": [[0, y], [100, y]] } } })
}

fn trim(start: i32, end: i32) -> Value {
    json!({ "ty": "tm", "s": { "k": start }, "e": { "k": end } })
}

#[test]
fn a_paint_covers_the_outlines_before_it_and_the_first_is_in_front() {
    let group = json!({ "ty": "gr", "it": [rectangle(0, 0, 20, 20), { "ty": "tr", "p": { "k": [40, 0] } }] });
    let image =
        shapes_at(0.0, json!([group, fill(RED), rectangle(0, 0, 100, 10), fill(BLUE), rectangle(0, 50, 100, 50)]));
    assert_pixels(&image, &[(50, 5, RED), (50, 15, RED), (10, 5, BLUE), (10, 15, CLEAR), (50, 70, CLEAR)]);
}

#[test]
fn a_group_fades_as_one() {
    let items = json!([rectangle(0, 0, 20, 20), fill(RED), rectangle(0, 0, 40, 20), fill(BLUE), { "ty": "tr", "o": { "k": 50 } }]);
    let image = shapes_at(0.0, json!([{ "ty": "gr", "it": items }]));
    assert_pixels(&image, &[(10, 10, [128, 0, 0, 128]), (30, 10, [0, 0, 128, 128])]);
}

#[test]
fn a_trim_cuts_each_outline_or_all_in_turn_and_wraps() {
    let trimmed = |trim| shapes_at(0.0, json!([line(10), line(30), stroke(), trim]));
    assert_pixels(&trimmed(trim(0, 25)), &[(20, 10, RED), (20, 30, RED), (30, 10, CLEAR)]);
    assert_pixels(&trimmed(with(trim(0, 25), json!({ "m": 2 }))), &[(45, 10, RED), (55, 10, CLEAR), (20, 30, CLEAR)]);
    let wrapped = trimmed(with(trim(40, 0), json!({ "o": { "k": 288 } })));
    assert_pixels(&wrapped, &[(90, 10, RED), (10, 10, RED), (50, 10, CLEAR)]);
}

#[test]
fn an_ellipse_starts_at_the_top_and_runs_either_way() {
    let quarter = |direction| {
        let ellipse = json!({ "ty": "el", "d": direction, "p": { "k": [50, 50] }, "s": { "k": [80, 80] } });
        shapes_at(0.0, json!([ellipse, trim(0, 25), stroke()]))
    };
    assert_pixels(&quarter(1), &[(78, 21, RED), (21, 21, CLEAR)]);
    assert_pixels(&quarter(3), &[(78, 21, CLEAR), (21, 21, RED)]);
}

#[test]
fn a_lone_dash_length_is_also_the_gap() {
    let dashes = json!({ "d": [{ "n": "d", "v": { "k": 20 } }, { "n": "o", "v": { "k": 10 } }] });
    let image = shapes_at(0.0, json!([line(10), with(stroke(), dashes)]));
    assert_pixels(&image, &[(5, 10, RED), (20, 10, CLEAR), (40, 10, RED), (60, 10, CLEAR)]);
}

#[test]
fn a_repeater_steps_and_fades_its_copies() {
    let step = json!({ "p": { "k": [30, 0] }, "so": { "k": 100 }, "eo": { "k": 50 } });
    let repeater = json!({ "ty": "rp", "c": { "k": 2 }, "o": { "k": 1 }, "tr": step });
    let image = shapes_at(0.0, json!([rectangle(0, 0, 10, 10), fill(RED), repeater]));
    assert_pixels(&image, &[(5, 5, CLEAR), (35, 5, RED), (65, 5, [128, 0, 0, 128]), (95, 5, CLEAR)]);
}

#[test]
fn corners_are_rounded_by_a_modifier_or_a_radius() {
    let square = rectangle(0, 0, 100, 100);
    let modified = shapes_at(0.0, json!([square, fill(RED), { "ty": "rd", "r": { "k": 30 } }]));
    assert_pixels(&modified, &[(6, 6, CLEAR), (11, 11, RED), (93, 93, CLEAR), (50, 1, RED)]);
    let own = shapes_at(0.0, json!([with(square, json!({ "r": { "k": 500 } })), fill(RED)]));
    assert_pixels(&own, &[(12, 12, CLEAR), (17, 17, RED)]);
}

#[test]
fn a_gradient_joins_its_colours_and_opacities() {
    let stops = json!({ "p": 2, "k": { "k": [0, 1, 0, 0, 1, 0, 0, 1, 0.5, 1, 1, 0] } });
    let gradient = json!({ "ty": "gf", "g": stops, "s": { "k": [0, 0] }, "e": { "k": [100, 0] } });
    let painted =
        |kind| shapes_at(0.0, json!([rectangle(0, 0, 100, 100), with(gradient.clone(), json!({ "t": kind }))]));
    assert_pixels(&painted(1), &[(0, 90, RED), (49, 90, [128, 0, 127, 255]), (74, 90, [33, 0, 96, 130])]);
    assert_pixels(&painted(2), &[(0, 0, RED), (0, 49, [128, 0, 127, 255]), (90, 90, CLEAR)]);
}

#[test]
fn a_star_has_the_nearest_whole_number_of_points() {
    let growing = ramp(json!([5]), json!([11]));
    let star = |points: &Value| json!([{ "ty": "sr", "pt": points, "p": { "k": [50, 50] }, "or": { "k": 50 }, "ir": { "k": 20 } }, fill(RED)]);
    for (frame, points) in [(1.0, 6), (5.5, 8), (8.0, 10)] {
        let fixed = shapes_at(0.0, star(&json!({ "k": points })));
        assert!(shapes_at(frame, star(&growing)).pixels() == fixed.pixels(), "{points} points");
        assert_pixels(&fixed, &[(50, 20, RED), (50, 80, RED), (5, 5, CLEAR)]);
    }
}

#[test]
fn a_conic_gradient_turns_clockwise_from_its_angle() {
    let stops = json!({ "p": 2, "k": { "k": [0.25, 1, 0, 0, 0.25, 0, 0, 1] } });
    let paint = json!({ "ty": "gf", "t": 3, "s": { "k": [50, 50] }, "a": { "k": 90 }, "g": stops });
    let image = shapes_at(0.0, json!([rectangle(0, 0, 100, 100), paint]));
    assert_pixels(&image, &[(25, 75, RED), (25, 25, BLUE), (75, 25, BLUE), (75, 75, BLUE)]);
}

#[test]
fn bloating_pulls_corners_in_and_pushes_sides_out() {
    let image = shapes_at(0.0, json!([rectangle(30, 30, 40, 40), { "ty": "pb", "a": { "k": 50 } }, fill(RED)]));
    assert_pixels(&image, &[(50, 27, RED), (50, 23, CLEAR), (31, 31, CLEAR)]);
}

#[test]
fn a_slot_stands_in_for_a_property_unless_it_is_missing() {
    let paint = |id| json!({ "ty": "fl", "c": { "k": [1, 0, 0], "sid": id } });
    let shapes = json!([rectangle(0, 0, 10, 10), paint("none"), rectangle(0, 0, 20, 20), paint("theme")]);
    let slots = json!({ "slots": { "theme": { "p": { "k": [0, 0, 1] } } } });
    let image = frame_of(&with(animation(json!([{ "ty": 4, "shapes": shapes }])), slots), 0.0);
    assert_pixels(&image, &[(5, 5, RED), (15, 15, BLUE)]);
}

#[test]
fn the_animated_mitre_limit_outranks_the_plain_one() {
    let pen = with(stroke(), json!({ "w": { "k": 20 }, "lj": 1, "ml": 4, "ml2": ramp(json!([1]), json!([2])) }));
    let corner = |frame| shapes_at(frame, json!([rectangle(30, 30, 40, 40), pen])).pixel(22, 22).unwrap();
    assert_eq!([corner(0.0), corner(10.0)], [CLEAR, RED]);
}

#[test]
fn keyframes_hold_ease_and_follow_curves() {
    let dot_at = |frame, first: Value| {
        let position = json!({ "k": [with(json!({ "t": 0, "s": [10, 10] }), first), { "t": 10, "s": [90, 10] }] });
        shapes_at(frame, json!([{ "ty": "rc", "p": position, "s": { "k": [6, 6] } }, fill(RED)]))
    };
    assert_pixels(&dot_at(5.0, json!({})), &[(50, 10, RED)]);
    assert_pixels(&dot_at(20.0, json!({})), &[(90, 10, RED)]);
    assert_pixels(&dot_at(9.0, json!({ "h": 1 })), &[(10, 10, RED)]);
    let cubed = json!({ "o": { "x": 1.0 / 3.0, "y": 0 }, "i": { "x": 2.0 / 3.0, "y": 0 } });
    assert_pixels(&dot_at(5.0, cubed), &[(20, 10, RED)]);
    assert_pixels(&dot_at(5.0, json!({ "to": [0, 80], "ti": [0, 80] })), &[(50, 70, RED)]);
}

#[test]
fn old_files_have_byte_colours_and_close_paths_from_outside() {
    let path = json!({ "ty": "sh", "closed": true, "ks": { "k": { "v": [[10, 10], [90, 10], [10, 90]] } } });
    let shapes = json!([path, with(stroke(), json!({ "c": { "k": [128, 0, 0, 255] } }))]);
    let old = with(animation(json!([{ "ty": 4, "shapes": shapes }])), json!({ "v": "4.0.0" }));
    assert_pixels(&frame_of(&old, 0.0), &[(10, 50, [128, 0, 0, 255])]);
}
