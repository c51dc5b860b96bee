//! Layers, and the files that they come in.

use std::io::Write;

use super::*;

fn solid(color: &str, width: i32) -> Value {
    json!({ "ty": 1, "sc": color, "sw": width, "sh": 100 })
}

#[test]
fn a_child_takes_its_parents_place_but_not_its_opacity_or_frames() {
    let parent =
        json!({ "ty": 3, "ind": 7, "op": 1, "ks": { "p": ramp(json!([0, 0]), json!([80, 0])), "o": { "k": 0 } } });
    let child = with(solid("#ff0000", 10), json!({ "parent": 7, "ip": 2, "op": 6 }));
    let file = animation(json!([child, parent]));
    assert_pixels(&frame_of(&file, 5.0), &[(45, 5, RED), (35, 5, CLEAR)]);
    assert_pixels(&frame_of(&file, 6.0), &[(53, 5, CLEAR)]);
}

#[test]
fn a_layer_can_face_the_way_that_it_moves() {
    let moving = json!({ "ao": 1, "sh": 4, "ks": { "p": ramp(json!([50, 0]), json!([50, 40])) } });
    assert_pixels(
        &frame_of(&animation(json!([with(solid("#ff0000", 30), moving)])), 5.0),
        &[(48, 40, RED), (60, 22, CLEAR)],
    );
}

#[test]
fn the_fill_effect_recolours_only_its_own_layer() {
    let controls = json!([{}, {}, { "v": { "k": [1, 0, 0, 1] } }, {}, {}, {}, { "v": { "k": 1 } }]);
    let recolored = with(solid("#00ff00", 50), json!({ "ef": [{ "ty": 21, "ef": controls }] }));
    let image = frame_of(&animation(json!([recolored, solid("#0000ff", 100)])), 0.0);
    assert_pixels(&image, &[(25, 50, RED), (75, 50, BLUE)]);
}

#[test]
fn masks_combine_in_order() {
    let band = |mode, left: i32, right: i32| json!({ "mode": mode, "pt": { "k": { "c": true, "v": [[left, 0], [right, 0], [right, 100], [left, 100]] } } });
    let kept = |masks: Value| {
        let image =
            frame_of(&animation(json!([with(solid("#ff0000", 100), json!({ "masksProperties": masks }))])), 0.0);
        [10, 30, 50, 70].map(|x| image.pixel(x, 50).unwrap()[3])
    };
    assert_eq!(kept(json!([band("a", 0, 40), band("a", 20, 60)])), [255, 255, 255, 0]);
    assert_eq!(kept(json!([band("a", 0, 40), band("s", 20, 60)])), [255, 0, 0, 0]);
    assert_eq!(kept(json!([band("a", 0, 40), band("i", 20, 60)])), [0, 255, 0, 0]);
    assert_eq!(kept(json!([band("a", 0, 40), band("f", 20, 60)])), [255, 0, 255, 0]);
    assert_eq!(kept(json!([band("s", 20, 60)])), [255, 0, 0, 255]);
    assert_eq!(kept(json!([band("n", 20, 60)])), [255; 4]);
    assert_eq!(kept(json!([with(band("a", 20, 60), json!({ "inv": true, "o": { "k": 20 } }))])), [51, 0, 0, 51]);
}

#[test]
fn mattes_keep_alpha_or_brightness_or_the_opposite() {
    let kept = |kind: i32, frame| {
        let layers = json!([
            with(solid("#333333", 50), json!({ "td": 1, "op": 5 })),
            with(solid("#ff0000", 100), json!({ "tt": kind }))
        ]);
        [25, 75].map(|x| frame_of(&animation(layers.clone()), frame).pixel(x, 50).unwrap()[0])
    };
    assert_eq!([1, 2, 3, 4].map(|kind| kept(kind, 0.0)), [[255, 0], [0, 255], [51, 0], [204, 255]]);
    assert_eq!([1, 2].map(|kind| kept(kind, 5.0)), [[0, 0], [255, 255]]);
}

#[test]
fn a_matte_that_is_named_shows_unless_it_is_marked_as_one() {
    let beside = |marks: Value| {
        let matted = with(solid("#ff0000", 25), json!({ "tt": 1, "tp": 7 }));
        let layers = json!([matted, with(with(solid("#0000ff", 50), json!({ "ind": 7 })), marks)]);
        [10, 40].map(|x| frame_of(&animation(layers.clone()), 0.0).pixel(x, 50).unwrap())
    };
    let seen = [json!({}), json!({ "td": 1 }), json!({ "hd": true })].map(beside);
    assert_eq!(seen, [[RED, BLUE], [RED, CLEAR], [RED, CLEAR]]);
}

#[test]
fn a_composition_is_clipped_and_has_a_clock_of_its_own() {
    let moving = with(solid("#ff0000", 10), json!({ "ks": { "p": ramp(json!([0, 0]), json!([100, 0])) } }));
    let shown = |clock: Value| {
        let layer = with(json!({ "ty": 0, "refId": "inner", "w": 100, "h": 50 }), clock);
        frame_of(&with(animation(json!([layer])), json!({ "assets": [{ "id": "inner", "layers": [moving] }] })), 8.0)
    };
    assert_pixels(&shown(json!({})), &[(85, 25, RED), (85, 75, CLEAR)]);
    assert_pixels(&shown(json!({ "st": 2, "sr": 2 })), &[(35, 25, RED)]);
    assert_pixels(&shown(json!({ "tm": { "k": 0.2 } })), &[(65, 25, RED)]);
}

fn showing_image(name: &str) -> Value {
    let asset = json!({ "id": "image", "u": "images/", "p": name, "w": 100, "h": 100 });
    with(animation(json!([{ "ty": 2, "refId": "image" }])), json!({ "assets": [asset] }))
}

#[test]
fn an_image_may_come_from_a_slot_and_keeps_its_shape_in_its_box() {
    let slotted = json!({
        "assets": [{ "id": "image", "sid": "logo", "w": 100, "h": 100 }],
        "slots": { "logo": { "p": { "p": png_url() } } },
    });
    let image = frame_of(&with(showing_image(""), slotted), 0.0);
    assert_pixels(&image, &[(10, 24, CLEAR), (10, 25, RED), (90, 74, BLUE), (90, 75, CLEAR)]);
}

#[test]
fn an_image_is_embedded_or_in_the_project() {
    assert_pixels(&frame_of(&showing_image(&png_url()), 0.0), &[(10, 50, RED), (90, 50, BLUE)]);

    let (mut files, text) = (Files::default(), showing_image("dots.png").to_string());
    let [path, image] = ["art/a.json", "art/images/dots.png"].map(|path| ProjectPath::new(path).unwrap());
    let mut first = Reading::new(&mut files, path, Location::default());
    first.read(Format::Lottie, text.as_bytes());
    assert_eq!(first.awaited, [image]);
    files.supply(image, Ok(png()));
    let graphic = Reading::new(&mut files, path, Location::default()).read(Format::Lottie, text.as_bytes());
    assert_pixels(&draw(&graphic.unwrap(), 0.0), &[(10, 50, RED)]);
}

#[test]
fn archives_of_both_versions_are_read() {
    for [animations, images] in [["animations", "images"], ["a", "i"]] {
        let entries = [
            ("manifest.json".into(), br#"{"animations": [{"id": "main"}]}"#.to_vec()),
            (format!("{animations}/main.json"), showing_image("dots.png").to_string().into_bytes()),
            (format!("{images}/dots.png"), png()),
        ];
        let mut bytes = Vec::new();
        let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
        for (name, content) in entries {
            let (mut entry, config) = archive.new_file(name.as_str()).start().unwrap();
            let mut writer = config.wrap(&mut entry);
            writer.write_all(&content).unwrap();
            let (_, descriptor) = writer.finish().unwrap();
            entry.finish(descriptor).unwrap();
        }
        archive.finish().unwrap();
        assert_pixels(&draw(&read(Format::Lottie, &bytes).0.unwrap(), 0.0), &[(90, 50, BLUE)]);
    }
}

#[test]
fn a_marker_of_a_moment_runs_to_the_next() {
    let markers =
        json!([{ "cm": "in", "tm": 0, "dr": 0 }, { "cm": "idle", "tm": 10, "dr": 5 }, { "cm": "out", "tm": 20 }]);
    let file = with(animation(json!([])), json!({ "markers": markers })).to_string();
    let graphic = read(Format::Lottie, file.as_bytes()).0.unwrap();
    let marked = ["in", "idle", "out", "other"].map(|name| graphic.timeline().unwrap().marked(name));
    assert_eq!(marked, [Some(0.0..10.0), Some(10.0..15.0), Some(20.0..30.0), None]);
}
