//! Draws on a real WebGPU device, and reads back what the canvas shows.

use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::Core;
use crate::convert::to_json;
use crate::surface::Device;

wasm_bindgen_test_configure!(run_in_browser);

const SIDE: u32 = 64;
const DOCUMENT: &str = r#"<rml><head><style>
    body { font-family: "Open Sans"; font-size: 24px; color: white; }
    div { display: block; width: 32px; height: 16px; background-color: red; }
    div:hover { background-color: #0000ff80; }
</style></head><body><div/>Hi</body></rml>"#;

fn new_canvas() -> HtmlCanvasElement {
    web_sys::window().unwrap().document().unwrap().create_element("canvas").unwrap().unchecked_into()
}

/// Dropping the device destroys it.
async fn show_document(canvas: &HtmlCanvasElement) -> (Core, Device) {
    let device = Device::open().await.unwrap();
    let mut core = Core::new(device.surface(canvas.clone()).unwrap());
    let size = to_json(&serde_json::json!({ "x": SIDE, "y": SIDE }));
    core.set_size(size.clone()).unwrap();
    core.resize_canvas(size).unwrap();
    core.add_font(include_bytes!("../../../assets/fonts/OpenSans-Regular.ttf"), false).unwrap();
    let document = core.load("main.rml").unwrap();
    assert_eq!(core.take_wanted().unwrap(), ["main.rml"]);
    core.supply("main.rml", Some(DOCUMENT.into()), None).unwrap();
    core.show(document).unwrap();
    (core, device)
}

/// Runs a frame, and returns whether it drew.
fn frame(core: &mut Core) -> bool {
    core.begin_fixed_frame(0.01);
    core.complete_frame().unwrap()
}

/// The canvas's rows of pixels, with straight alpha.
fn rows(canvas: &HtmlCanvasElement) -> Vec<Vec<[u8; 4]>> {
    let copy: CanvasRenderingContext2d = new_canvas().get_context("2d").unwrap().unwrap().unchecked_into();
    copy.draw_image_with_html_canvas_element(canvas, 0.0, 0.0).unwrap();
    let bytes = copy.get_image_data(0.0, 0.0, SIDE.into(), SIDE.into()).unwrap().data();
    bytes.as_chunks().0.chunks(SIDE as usize).map(<[_]>::to_vec).collect()
}

#[wasm_bindgen_test]
async fn a_box_and_a_line_of_text_reach_the_canvas() {
    let canvas = new_canvas();
    let (mut core, _device) = show_document(&canvas).await;
    assert!(frame(&mut core));
    let rows = rows(&canvas);
    assert_eq!([rows[15][31], rows[15][32], rows[16][31]], [[255, 0, 0, 255], [0; 4], [0; 4]]);
    let ink = rows[16..].concat().into_iter().filter(|&pixel| pixel == [255; 4]).count();
    assert!((20..300).contains(&ink), "{ink} pixels of text");
}

#[wasm_bindgen_test]
async fn only_a_frame_that_changed_is_drawn() {
    let canvas = new_canvas();
    let (mut core, _device) = show_document(&canvas).await;
    assert_eq!([frame(&mut core), frame(&mut core)], [true, false]);
    core.input(&to_json(&serde_json::json!({ "type": "move", "x": 8, "y": 8 }))).unwrap();
    assert!(frame(&mut core));
    assert_eq!(rows(&canvas)[8][8], [0, 0, 255, 128]);
}
