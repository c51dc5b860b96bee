//! Loads a document, clicks, steps the clock, and looks at the state and the pixels.
//! Run it with `wasm-pack test --headless --chrome`.
#![cfg(target_arch = "wasm32")]

use footlight::gpu::Offscreen;
use footlight::project::MemoryFiles;
use footlight::{Button, Color, FrameTime, Input, ProjectPath, Runtime, Vec2, json};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

/// Runs frames of 1/60 s. Nothing else moves the clock, so a slow machine gets the same result.
fn step(ui: &mut Runtime, frames: u32) {
    for _ in 0..frames {
        ui.begin_frame(FrameTime::Fixed(1.0 / 60.0));
        ui.complete_frame();
    }
}

/// Draws the last frame over black, and reads one pixel of it.
async fn pixel(gpu: &mut Offscreen, ui: &mut Runtime, x: u32, y: u32) -> [u8; 4] {
    let size = ui.size().as_uvec2().into();
    let capture = gpu.renderer.capture(ui.display_list_mut(), size, Color::BLACK).unwrap();
    capture.read().await.unwrap().pixel(x, y).unwrap()
}

#[wasm_bindgen_test]
async fn buying_costs_gold_and_turns_the_button_green() {
    // A page has no disk, so the files are built into the test.
    let mut files = MemoryFiles::default();
    files.insert(ProjectPath::new("shop.rml").unwrap(), include_str!("../../ui/shop.rml"));
    let mut ui = Runtime::new();
    ui.set_source(files);
    ui.set_size(Vec2::new(160.0, 80.0)).unwrap();
    ui.add_font(include_bytes!("../../../assets/fonts/OpenSans-Regular.ttf"), false).unwrap();
    ui.create_model("shop", json!({ "gold": 10 })).unwrap();
    let shop = ui.load("shop.rml").unwrap();
    ui.show(shop).unwrap();
    step(&mut ui, 1);

    let mut gpu = Offscreen::open().await.unwrap();
    assert_eq!(pixel(&mut gpu, &mut ui, 100, 10).await, [0x20, 0x60, 0xc0, 0xff]);

    // Real input, at a point where nothing covers the button.
    let point = ui.aim_at(ui.element(shop, "buy").unwrap()).unwrap().expect("the button is within reach");
    for input in [Input::mouse_down(point, Button::Left), Input::mouse_up(point, Button::Left)] {
        ui.input(input, ui.presentation_time());
    }
    step(&mut ui, 1);
    assert_eq!(ui.model_value("shop", "gold").unwrap().as_f64(), Some(7.0));
    assert_eq!(ui.text(ui.element(shop, "purse").unwrap()).unwrap(), "Gold: 7");
    assert!(ui.movement().is_some(), "the colour is still changing");

    step(&mut ui, 20);
    assert_eq!(pixel(&mut gpu, &mut ui, 100, 10).await, [0x20, 0xa0, 0x60, 0xff]);
    assert_eq!(ui.take_diagnostics(), []);
}
