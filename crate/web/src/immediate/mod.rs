//! Immediate mode's calls. They are made every frame, so they take plain numbers and strings rather than JSON.

mod style;

use footlight::immediate::{Align, Canvas, Misuse, Ui, Window, WindowFlags, WindowStatus};
use footlight::{Color, Key, Rect, Vec2};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{Failure, Result, invalid};
use crate::rendering::image_at;

/// In the order of the TypeScript's lists.
const STATUSES: [WindowStatus; 3] = [WindowStatus::Open, WindowStatus::Minimized, WindowStatus::Closed];
const ALIGNS: [Align; 3] = [Align::Left, Align::Center, Align::Right];

impl From<Misuse> for Failure {
    fn from(misuse: Misuse) -> Self {
        footlight::Error::from(misuse).into()
    }
}

fn nth<T: Copy>(choices: [T; 3], index: usize, what: &str) -> Result<T> {
    choices.get(index).copied().ok_or_else(|| invalid(format!("there is no such {what}")))
}

fn rect(numbers: &[f32]) -> Result<Rect> {
    let &[x, y, width, height] = numbers else { return Err(invalid("a box has four numbers")) };
    Ok(Rect::from_xywh(x, y, width, height))
}

fn numbers(rect: Rect) -> Vec<f32> {
    vec![rect.min.x, rect.min.y, rect.width(), rect.height()]
}

fn color(rgba: u32) -> Color {
    let [r, g, b, a] = rgba.to_be_bytes();
    Color::rgba(r, g, b, a)
}

/// Each line is a call on the open window. One that edits a value gives the new value, if there is one.
macro_rules! widgets {
    ($(fn $name:ident($ui:ident $(, $argument:ident: $wire:ty)*) -> $result:ty = $body:expr;)*) => {
        #[wasm_bindgen]
        impl Core {$(
            pub fn $name(&mut self $(, $argument: $wire)*) -> Result<$result> {
                let mut windows = self.runtime.immediate();
                let $ui = &mut windows.ui()?;
                Ok($body)
            }
        )*}
    };
}

/// Lends `value` to a widget, and gives it back if the widget changed it.
fn changed<T>(mut value: T, widget: impl FnOnce(&mut T) -> bool) -> Option<T> {
    widget(&mut value).then_some(value)
}

fn edit(ui: &mut Ui, name: &str, mut text: String) -> JsValue {
    match ui.edit(name, &mut text) {
        edited if edited == Default::default() => JsValue::UNDEFINED,
        edited => js_sys::Array::of2(&text.into(), &edited.submitted.into()).into(),
    }
}

fn begin_canvas(canvas: &Canvas) -> Vec<f32> {
    [canvas.size(), canvas.pointer().unwrap_or(Vec2::NAN)].iter().flat_map(Vec2::to_array).collect()
}

widgets! {
    fn im_row_dynamic(ui, height: f32, columns: usize) -> () = ui.row_dynamic(height, columns);
    fn im_row_static(ui, height: f32, width: f32, columns: usize) -> () = ui.row_static(height, width, columns);
    fn im_row_ratios(ui, height: f32, ratios: &[f32]) -> () = ui.row_ratios(height, ratios);
    fn im_space(ui) -> Vec<f32> = numbers(ui.space());

    fn im_label(ui, text: &str, align: usize) -> () = ui.label_with(nth(ALIGNS, align, "alignment")?, format_args!("{text}"));
    fn im_button(ui, text: &str, repeats: bool) -> bool = if repeats { ui.repeating_button(text) } else { ui.button(text) };
    fn im_option(ui, text: &str, chosen: bool) -> bool = ui.option(text, chosen);
    fn im_checkbox(ui, text: &str, checked: bool) -> Option<bool> = changed(checked, |checked| ui.checkbox(text, checked));
    fn im_slider(ui, value: f32, min: f32, max: f32, step: f32) -> Option<f32> =
        changed(value, |value| ui.slider(value, min..=max, step));
    fn im_progress(ui, done: f32) -> () = ui.progress(done);
    fn im_property_int(ui, name: &str, value: i32, min: i32, max: i32, step: i32, per_pixel: f32) -> Option<i32> =
        changed(value, |value| ui.property_int(name, value, min..=max, step, per_pixel));
    fn im_property_float(ui, name: &str, value: f32, min: f32, max: f32, step: f32, per_pixel: f32) -> Option<f32> =
        changed(value, |value| ui.property_float(name, value, min..=max, step, per_pixel));
    fn im_edit(ui, name: &str, text: String) -> JsValue = edit(ui, name, text);
    fn im_combo(ui, items: Vec<String>, selected: usize) -> Option<usize> =
        changed(selected, |selected| ui.combo(&items, selected));
    fn im_begin_tree(ui, title: &str, open_at_first: bool) -> bool = ui.begin_tree(title, open_at_first);
    fn im_end_tree(ui) -> () = ui.end_tree()?;
    fn im_chart(ui, values: &[f32], min: Option<f32>, max: Option<f32>) -> Option<usize> =
        ui.chart(values, min.zip(max).map(|(min, max)| min..=max));

    fn im_canvas(ui) -> Vec<f32> = begin_canvas(&ui.canvas());
    fn im_scissor(ui, area: &[f32]) -> () = ui.last_canvas().scissor(rect(area).ok());
    fn im_rect(ui, area: &[f32], rgba: u32, radius: f32) -> () = ui.last_canvas().rect(rect(area)?, color(rgba), radius);
    fn im_outline(ui, area: &[f32], rgba: u32, radius: f32) -> () = ui.last_canvas().outline(rect(area)?, color(rgba), radius);
    fn im_line(ui, x0: f32, y0: f32, x1: f32, y1: f32, width: f32, rgba: u32) -> () =
        ui.last_canvas().line(Vec2::new(x0, y0), Vec2::new(x1, y1), width, color(rgba));
    fn im_text(ui, area: &[f32], align: usize, rgba: u32, text: &str) -> () =
        ui.last_canvas().text(rect(area)?, nth(ALIGNS, align, "alignment")?, color(rgba), text);
}

#[wasm_bindgen]
impl Core {
    pub fn im_begin_window(&mut self, name: &str, title: &str, area: &[f32], flags: u8) -> Result<usize> {
        let window = Window { name, title, rect: rect(area)?, flags: WindowFlags::from_bits_truncate(flags) };
        let status = self.runtime.immediate().begin_window(window)?;
        Ok(STATUSES.iter().position(|&each| each == status).unwrap_or_default())
    }

    pub fn im_end_window(&mut self) -> Result<()> {
        Ok(self.runtime.immediate().end_window()?)
    }

    pub fn im_set_window_status(&mut self, name: &str, status: usize) -> Result<()> {
        Ok(self.runtime.immediate().set_window_status(name, nth(STATUSES, status, "status")?)?)
    }

    pub fn im_window_box(&mut self, name: &str) -> Result<Vec<f32>> {
        Ok(numbers(self.runtime.immediate().window_rect(name)?))
    }

    /// With an `area` it goes on the latest canvas, and with none in the next cell.
    pub fn im_image(&mut self, path: &str, area: &[f32]) -> Result<()> {
        let (image, mut windows) = (image_at(&self.images, path)?, self.runtime.immediate());
        match rect(area) {
            Ok(area) => windows.ui()?.last_canvas().image(area, &image),
            Err(_) => windows.ui()?.image(&image),
        }
        Ok(())
    }

    pub fn show_statistics(&mut self, shown: bool) {
        self.runtime.show_statistics(shown);
    }

    pub fn shows_statistics(&self) -> bool {
        self.runtime.shows_statistics()
    }

    pub fn set_statistics_key(&mut self, name: Option<String>) -> Result<()> {
        let key = name.as_deref().map(Key::from_name);
        if key == Some(Key::Unidentified) {
            return Err(invalid("the key must be named as KeyboardEvent.key names it"));
        }
        self.runtime.set_statistics_key(key);
        Ok(())
    }
}
