//! Small files of our own, read and drawn.
#![cfg(test)]
#![cfg(all(feature = "svg", feature = "lottie"))]

mod exporters;
mod faults;
mod layers;
mod raster;
mod shapes;
mod svg;

use footlight_paint::Image;
use footlight_project::{Diagnostic, Files, Location, ProjectPath};
use footlight_vector::{Format, Graphic, Reading};
use serde_json::{Value, json};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// Reads `art/file`, and checks that it asks for no other file.
fn read(format: Format, bytes: &[u8]) -> (Option<Graphic>, Vec<Diagnostic>) {
    let (mut files, path) = (Files::default(), ProjectPath::new("art/file").unwrap());
    let mut reading = Reading::new(&mut files, path, Location::of_file(path));
    let result = (reading.read(format, bytes), reading.problems);
    assert_eq!(files.take_wanted(), []);
    result
}

/// At 100 by 100 pixels.
fn draw(graphic: &Graphic, frame: f64) -> Image {
    let mut pixels = vec![9; 100 * 100 * 4];
    assert!(graphic.draw(frame, graphic.view(false), [100, 100], &mut pixels));
    Image::from_premultiplied(100, 100, pixels).unwrap()
}

/// 100 units square, and 30 frames at 30 fps.
fn animation(layers: Value) -> Value {
    json!({ "v": "5.7.0", "w": 100, "h": 100, "fr": 30, "ip": 0, "op": 30, "layers": layers })
}

fn frame_of(animation: &Value, frame: f64) -> Image {
    let (graphic, problems) = read(Format::Lottie, animation.to_string().as_bytes());
    assert_eq!(problems, []);
    draw(&graphic.unwrap(), frame)
}

/// `object` with more fields.
fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn rectangle(x: i32, y: i32, width: i32, height: i32) -> Value {
    json!({ "ty": "rc", "p": { "k": [x + width / 2, y + height / 2] }, "s": { "k": [width, height] } })
}

fn fill(color: [u8; 4]) -> Value {
    json!({ "ty": "fl", "c": { "k": color.map(|channel| f32::from(channel) / 255.0) } })
}

/// An even change over frames 0 to 10.
fn ramp(from: Value, to: Value) -> Value {
    json!({ "k": [{ "t": 0, "s": from }, { "t": 10, "s": to }] })
}

/// One red pixel and one blue.
fn png() -> Vec<u8> {
    Image::from_premultiplied(2, 1, [RED, BLUE].concat()).unwrap().to_png().unwrap()
}

fn png_url() -> String {
    png().iter().fold("data:image/png,".into(), |url, byte| format!("{url}%{byte:02x}"))
}

#[track_caller]
fn assert_pixels(image: &Image, expected: &[(u32, u32, [u8; 4])]) {
    for &(x, y, color) in expected {
        let actual = image.pixel(x, y).unwrap();
        assert!(actual.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 4), "({x}, {y}) is {actual:?}, not {color:?}");
    }
}
