//! Files that are wrong, or too much: each is reported, and none panics or runs on.

use footlight_vector::MAX_FILE_BYTES;

use super::*;
use crate::svg::document;

/// Whether there is anything to draw, and all that is reported.
fn report(format: Format, text: impl ToString) -> (bool, String) {
    let (graphic, problems) = read(format, text.to_string().as_bytes());
    (graphic.is_some(), problems.iter().map(|problem| format!("{problem}\n")).collect())
}

#[track_caller]
fn assert_reports((is_drawn, text): (bool, String), expected: (bool, &str)) {
    assert!(is_drawn == expected.0 && text.contains(expected.1), "{is_drawn}: {text}");
}

fn is_finished(animation: &Value) -> bool {
    let graphic = read(Format::Lottie, animation.to_string().as_bytes()).0;
    graphic.is_some_and(|graphic| graphic.draw(3.0, graphic.view(false), [16, 16], &mut [0; 16 * 16 * 4]))
}

#[test]
fn what_is_not_supported_is_named() {
    let layer = |layer| report(Format::Lottie, animation(json!([with(json!({ "ty": 3, "nm": "Star" }), layer)])));
    assert_reports(
        layer(json!({ "ks": { "r": { "k": 0, "x": "time" } } })),
        (true, "\"Star\" has an After Effects expression"),
    );
    assert_reports(layer(json!({ "ddd": 1 })), (true, "3D layers"));
    assert_reports(layer(json!({ "ty": 5 })), (true, "text"));
    assert_reports(layer(json!({ "bm": 17 })), (true, "blend mode 17"));
    assert_reports(layer(json!({ "ef": [{ "ty": 29 }] })), (true, "an effect"));
    assert_reports(layer(json!({ "ty": 4, "shapes": [{ "ty": "gr", "bm": 1 }] })), (true, "a blend mode on a shape"));
    let mask = |mask| layer(json!({ "masksProperties": [mask] }));
    assert_reports(mask(json!({ "f": { "k": [4, 4] } })), (true, "a mask's feather"));
    assert_reports(mask(json!({ "x": ramp(json!([0]), json!([9])) })), (true, "a mask's expansion"));
    assert_eq!(mask(json!({ "f": { "k": [0, 0] }, "x": { "k": 0 } })), (true, String::new()));
    assert_reports(report(Format::Svg, document("\n<script/>")), (true, "art/file:2: error: `<script>`"));
    assert_reports(report(Format::Svg, document("<g onload='go()'/>")), (true, "script"));
}

#[test]
fn images_outside_the_project_are_refused() {
    let cases = [
        ("https://example.invalid/a.png", "network image"),
        ("//example.invalid/a.png", "network image"),
        ("/home/artist/a.png", "absolute path"),
        ("C:\\art\\a.png", "absolute path"),
        ("file:///a.png", "absolute path"),
        ("../../a.png", "leaves the project"),
    ];
    for (reference, cause) in cases {
        let lottie = with(animation(json!([])), json!({ "assets": [{ "id": "a", "p": reference }] }));
        assert_reports(report(Format::Lottie, lottie), (true, cause));
        assert_reports(report(Format::Svg, document(&format!("<image href='{reference}'/>"))), (true, cause));
    }
}

#[test]
fn budgets_are_advice() {
    let large = with(animation(json!([])), json!({ "w": 513, "fr": 60, "op": 240 }));
    for advice in ["512x512", "30 fps", "3 s"] {
        assert_reports(report(Format::Lottie, &large), (true, advice));
    }
    assert!(read(Format::Lottie, large.to_string().as_bytes()).0.unwrap().is_complete());
}

#[test]
fn broken_and_oversized_files_fail() {
    assert_reports(report(Format::Lottie, "{\n\n?"), (false, "art/file:3"));
    assert_reports(report(Format::Lottie, with(animation(json!([])), json!({ "fr": 0 }))), (false, "`fr`"));
    assert_reports(report(Format::Lottie, "PK and no more"), (false, "zip"));
    assert_reports(report(Format::Svg, "<svg>\n</g>"), (false, "art/file:2"));
    let padded = |length: usize| document(&" ".repeat(length - document("").len()));
    assert_reports(report(Format::Svg, padded(MAX_FILE_BYTES)), (true, ""));
    assert_reports(report(Format::Svg, padded(MAX_FILE_BYTES + 1)), (false, "1 MiB"));
}

#[test]
fn svg_that_nests_or_expands_without_end_fails() {
    assert_reports(report(Format::Svg, document(&"<g><!-- </g> -->".repeat(50_000))), (false, "deep"));
    let doubling: String = (1..20)
        .map(|level| format!("<g id='g{}'>{}</g>", level - 1, format!("<use href='#g{level}'/>").repeat(4)))
        .collect();
    assert_reports(report(Format::Svg, document(&doubling)), (false, "expand"));
    let link = |n| {
        format!(
            "<style>.m{n} {{ mask: url(#m{}) }}</style><mask id='m{n}'><path class='m{n}' d='M0 0H9V9'/></mask>",
            n + 1
        )
    };
    assert_reports(report(Format::Svg, document(&String::from_iter((0..900).map(link)))), (false, "deep"));
    let dots = |n| {
        format!(
            "<marker id='k{n}'><g marker-mid='url(#k{})'><path d='M0 0{}'/></g></marker>",
            n + 1,
            " 1 1 2 2".repeat(20)
        )
    };
    assert_reports(report(Format::Svg, document(&String::from_iter((0..9).map(dots)))), (false, "expand"));
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "a".repeat(100_000));
    assert_reports(report(Format::Svg, entity.clone() + &document("&a;")), (true, ""));
    assert_reports(report(Format::Svg, entity + &document(&"&a;".repeat(1000))), (false, "expand"));
}

#[test]
fn an_arc_too_large_to_cut_into_curves_fails() {
    let arc = |end: &str| report(Format::Svg, document(&format!("<path d='M0 0A2 2 0 0 1 9 {end}'/>")));
    for end in ["122E33", "1e+300", &"9".repeat(60)] {
        assert_reports(arc(end), (false, "digits"));
    }
    assert_reports(report(Format::Svg, document("<circle r='3e38'/>")), (false, "digits"));
    assert_eq!(["1e-30", "0.12345678901234567", "1e3"].map(arc), [const { (true, String::new()) }; 3]);
}

#[test]
fn strokes_of_any_width_are_read_cropped_and_drawn() {
    for width in ["1e5", "999in", "1e30"] {
        let path = format!("<path stroke='red' d='M77 7A38 38 0 1 0 -999999 77' stroke-width='{width}'/>");
        let graphic = read(Format::Svg, document(&path.repeat(20)).as_bytes()).0.unwrap();
        assert!(graphic.view(true).size().is_finite());
        graphic.draw(0.0, graphic.view(true), [16, 16], &mut [0; 16 * 16 * 4]);
    }
}

#[test]
fn a_region_that_rounds_to_nothing_never_panics() {
    for (region, shape) in
        [("width='1e-9' height='1'", "x='1' width='9'"), ("width='1%' height='1'", "x='9' width='1e-6'")]
    {
        for (tag, user) in [("pattern", "fill"), ("mask", "mask"), ("filter", "filter")] {
            let content = "<rect width='9' height='9' fill='white'/><feFlood/>";
            let text =
                format!("<{tag} id='a' x='0' {region}>{content}</{tag}><rect {shape} height='9' {user}='url(#a)'/>");
            assert!(report(Format::Svg, document(&text)).0, "{text}");
        }
    }
}

#[test]
fn an_image_too_small_to_fit_fails() {
    let image = |width| format!("<image width='{width}' height='2e9' href='{}'/>", png_url());
    assert_reports(report(Format::Svg, document(&image("1e-45"))), (false, "digits"));
    let inside = format!("<svg viewBox='0 0 1e-43 1'>{}</svg>", image("1%"));
    assert_reports(report(Format::Svg, document(&inside)), (false, "digits"));
    assert_eq!(report(Format::Svg, document(&image("1e-9"))), (true, String::new()));
}

#[test]
fn relative_units_do_not_get_round_the_limits() {
    let image = format!("<image width='1em' height='2e9' href='{}'/>", png_url());
    let nested = |open: &str, close: &str, inside: &str| document(&(open.repeat(9) + inside + &close.repeat(9)));
    for text in [
        document(&format!("<g font-size='1e-45'>{image}</g>")),
        nested("<g>", "</g>", &format!("<style>g {{ /* small */ font-size: 0.001% }}</style>{image}")),
        nested("<svg width='99999%'>", "</svg>", "<circle r='50%'/>"),
    ] {
        assert_reports(report(Format::Svg, text), (false, "digits"));
    }
    assert_eq!(
        report(Format::Svg, nested("<svg width='50%' font-size='2em'>", "</svg>", &image)),
        (true, String::new())
    );
}

#[test]
fn arcs_that_make_millions_of_curves_are_refused() {
    let path = |arcs: &str, count| format!("<path id='a' d='M0 0{}'/>", arcs.repeat(count));
    for shapes in [
        path("a.0001 9999999999e9 0 1 1 9999999999e9 0", 1),
        path("a9999999999e9 9999999999e9 0 1 1 1 0", 2000),
        path("a9e9 9e9 0 1 1 1 0", 100) + &"<use href='#a'/>".repeat(1000),
        "<circle r='9999999999e9'/>".repeat(2000),
        format!("<g font-size='9999999999e9'>{}</g>", "<ellipse rx='1em' ry='1em'/>".repeat(2000)),
    ] {
        assert_reports(report(Format::Svg, document(&shapes)), (false, "arcs expand"));
    }
    for shapes in [path("a2 2 0 0 1 4 0a0 5 0 0 1-4 0", 30_000), "<circle r='50'/>".repeat(50_000)] {
        assert_eq!(report(Format::Svg, document(&shapes)), (true, String::new()));
    }
}

#[test]
fn a_mitre_limit_that_overflows_never_panics() {
    let stroked = |limit| document(&format!("<path stroke='red' d='M0 0H9V9' style='stroke-miterlimit: {limit}'/>"));
    assert_reports(report(Format::Svg, stroked("1e300")), (false, "stroke-miterlimit"));
    for limit in ["3e38", "-1e300"] {
        assert_eq!(report(Format::Svg, stroked(limit)), (true, String::new()));
    }
}

#[test]
fn circles_and_multiplying_copies_end() {
    let inner = json!({ "ty": 0, "refId": "a" });
    assert!(!is_finished(&with(
        animation(json!([inner])),
        json!({ "assets": [{ "id": "a", "layers": [inner, inner] }] })
    )));
    let solid = json!({ "ty": 1, "sw": 9, "sh": 9, "ind": 1 });
    assert!(!is_finished(&animation(json!([
        with(solid.clone(), json!({ "tt": 1, "tp": 1 })),
        with(solid.clone(), json!({ "tt": 1 }))
    ]))));
    assert!(is_finished(&animation(json!([with(solid, json!({ "parent": 1 }))]))));

    let shapes = |shapes| animation(json!([{ "ty": 4, "shapes": shapes }]));
    let repeater = json!({ "ty": "rp", "c": { "k": 1e9 } });
    assert!(!is_finished(&shapes(json!([rectangle(0, 0, 9, 9), repeater, repeater, repeater, fill(RED)]))));
    let dust = json!({ "ty": "st", "w": { "k": 1 }, "d": [{ "n": "d", "v": { "k": 0.0001 } }] });
    assert!(!is_finished(&shapes(json!([rectangle(0, 0, 90, 90), dust]))));
}

/// Replaces some of the numbers in `json` with awkward values.
fn spoil(json: &mut Value, random: &mut fastrand::Rng) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| spoil(item, random)),
        Value::Object(fields) => fields.values_mut().for_each(|field| spoil(field, random)),
        _ if random.u8(..12) == 0 => {
            let awkward = json!([0, -1, 2, 1e-30, 3e38, -3e38, 1e300, 40_000, -900_000, 0.001, null, [], "?"]);
            *json = awkward[random.usize(..13)].clone();
        }
        _ => {}
    }
}

#[test]
fn awkward_numbers_never_panic() {
    let placement = json!({ "ty": "tr", "p": ramp(json!([5, 5]), json!([9, 9])), "s": { "k": [90, 90] }, "r": { "k": 5 }, "sk": { "k": 5 } });
    let gradient = json!({ "g": { "p": 2, "k": { "k": [0, 1, 0, 0, 1, 0, 0, 1, 0, 1] } }, "s": { "k": [0, 0] }, "e": { "k": [50, 9] } });
    let path = json!({ "k": { "c": true, "v": [[0, 0], [90, 9], [50, 90]], "o": [[9, 9], [0, 0], [9, 0]] } });
    let items = json!([
        rectangle(10, 10, 50, 50),
        { "ty": "sh", "ks": path },
        { "ty": "sr", "pt": { "k": 5 }, "or": { "k": 40 }, "os": { "k": 40 }, "ir": { "k": 9 } },
        { "ty": "rd", "r": { "k": 4 } },
        { "ty": "tm", "s": { "k": 10 }, "e": { "k": 80 }, "o": { "k": 90 }, "m": 2 },
        with(json!({ "ty": "gs", "t": 2, "h": { "k": 9 }, "w": { "k": 9 }, "lj": 1, "ml": 4, "d": [{ "v": { "k": 30 } }] }), gradient.clone()),
        with(json!({ "ty": "gf" }), gradient),
        { "ty": "rp", "c": { "k": 2 }, "o": { "k": 1 }, "tr": placement },
        placement,
    ]);
    let layers = json!([
        { "ty": 2, "refId": "image", "ks": placement, "ind": 1 },
        { "ty": 4, "tt": 4, "bm": 1, "parent": 1, "shapes": [{ "ty": "gr", "it": items }], "masksProperties": [{ "pt": path, "o": { "k": 50 } }] },
    ]);
    let sound = with(animation(layers), json!({ "assets": [{ "id": "image", "p": png_url(), "w": 50, "h": 50 }] }));
    let mut random = fastrand::Rng::with_seed(1);
    let finished = (0..400).filter(|_| {
        let mut spoiled = sound.clone();
        spoil(&mut spoiled, &mut random);
        is_finished(&spoiled)
    });
    assert!(finished.count() > 200);
}
