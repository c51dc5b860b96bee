//! 1,000 widgets a frame, from an input event to batches, in Footlight and in egui.
//!
//! Both have one window with 125 rows of 8 widgets, all in view, in the same font. Each frame moves the pointer. Their
//! frames alternate, so that both meet the same load on the machine.

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use footlight::immediate::{Align, Window};
use footlight::{FrameTime, Input, Rect, Runtime, Vec2};

const FONT: &[u8] = include_bytes!("../../../../assets/fonts/OpenSans-Regular.ttf");
const ROWS: usize = 125;
const VIEWPORT: [f32; 2] = [1200.0, 4000.0];
const WARM_UP: usize = 50;
const FRAMES: usize = 500;

/// What one frame shows. `tick` is in a label and a bar of every row.
#[derive(Clone, Copy)]
struct Frame {
    pointer: [f32; 2],
    tick: usize,
}

/// Gives the number of quads.
fn footlight_frame(runtime: &mut Runtime, Frame { pointer, tick }: Frame) -> Result<usize, Box<dyn Error>> {
    runtime.input(Input::mouse_move(pointer.into()), 0.0);
    runtime.begin_frame(FrameTime::Fixed(1.0 / 60.0));
    runtime.immediate().window(Window::new("Widgets", Rect::new(Vec2::ZERO, VIEWPORT.into())), |ui| {
        ui.row_static(22.0, 120.0, 8);
        for row in 0..ROWS {
            ui.label("Setting");
            ui.label_with(Align::Left, format_args!("Value {}", row + tick));
            black_box(ui.button("Apply"));
            ui.checkbox("Enabled", &mut row.is_multiple_of(2));
            black_box(ui.option("Choice", row.is_multiple_of(3)));
            ui.slider(&mut 0.5, 0.0..=1.0, 0.0);
            ui.progress(((row + tick) % 100) as f32 / 100.0);
            ui.property_float("", &mut 1.5, 0.0..=10.0, 0.1, 0.01);
        }
    })?;
    runtime.complete_frame();
    runtime.display_list_mut().mark_uploaded();
    Ok(runtime.display_list().order().len())
}

/// Gives the number of triangles.
fn egui_frame(context: &egui::Context, Frame { pointer, tick }: Frame) -> usize {
    let input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, VIEWPORT.into())),
        events: vec![egui::Event::PointerMoved(pointer.into())],
        ..Default::default()
    };
    let mut output = context.run_ui(input, |ui| {
        egui::Window::new("Widgets").fixed_pos([0.0, 0.0]).fixed_size(VIEWPORT).show(ui.ctx(), |ui| {
            for row in 0..ROWS {
                ui.horizontal(|ui| {
                    ui.add(egui::Label::new("Setting").selectable(false));
                    ui.add(egui::Label::new(format!("Value {}", row + tick)).selectable(false));
                    black_box(ui.button("Apply").clicked());
                    ui.checkbox(&mut row.is_multiple_of(2), "Enabled");
                    black_box(ui.radio(row.is_multiple_of(3), "Choice").clicked());
                    ui.add(egui::Slider::new(&mut 0.5, 0.0..=1.0).show_value(false));
                    ui.add(egui::ProgressBar::new(((row + tick) % 100) as f32 / 100.0).desired_width(120.0));
                    ui.add(egui::DragValue::new(&mut 1.5).range(0.0..=10.0).speed(0.01));
                });
            }
        });
    });
    output.textures_delta.clear();
    let batches = context.tessellate(output.shapes, output.pixels_per_point);
    let triangles = |batch: &egui::ClippedPrimitive| match &batch.primitive {
        egui::epaint::Primitive::Mesh(mesh) => mesh.indices.len() / 3,
        _ => 0,
    };
    batches.iter().map(triangles).sum()
}

fn egui_context() -> egui::Context {
    let mut fonts = egui::FontDefinitions::empty();
    fonts.font_data.insert("Open Sans".into(), Arc::new(egui::FontData::from_static(FONT)));
    fonts.families.values_mut().for_each(|family| family.push("Open Sans".into()));
    let context = egui::Context::default();
    context.set_fonts(fonts);
    context
}

fn timed<R>(times: &mut Vec<f64>, work: impl FnOnce() -> R) -> R {
    let start = Instant::now();
    let result = work();
    times.push(start.elapsed().as_secs_f64() * 1000.0);
    result
}

fn median(mut times: Vec<f64>) -> f64 {
    times[WARM_UP..].sort_by(f64::total_cmp);
    times[WARM_UP + FRAMES / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut runtime, context) = (Runtime::new(), egui_context());
    runtime.set_size(VIEWPORT.into())?;
    runtime.add_font(FONT, false)?;
    for (case, changes) in [("nothing changes", false), ("250 widgets change", true)] {
        let (mut ours, mut theirs, mut drawn) = (Vec::new(), Vec::new(), (0, 0));
        for index in 0..WARM_UP + FRAMES {
            let frame = Frame { pointer: [1100.0, 100.0 + index as f32], tick: if changes { index } else { 0 } };
            drawn.0 = timed(&mut ours, || footlight_frame(&mut runtime, frame))?;
            drawn.1 = timed(&mut theirs, || egui_frame(&context, frame));
        }
        let (ours, theirs, (quads, triangles)) = (median(ours), median(theirs), drawn);
        println!(
            "{case}: Footlight {ours:.3} ms ({quads} quads), egui {theirs:.3} ms ({triangles} triangles), {:.1}x",
            theirs / ours
        );
    }
    Ok(())
}
