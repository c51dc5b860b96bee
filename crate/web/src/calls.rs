//! The runtime's calls, as JavaScript makes them. Each line of the table forwards to the method of the same name.

use footlight::project::FileError;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{FromJs, IntoJs, Result};

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $wire:ty),*) -> $result:ty;)*) => {
        #[wasm_bindgen]
        impl Core {$(
            pub fn $name(&mut self, $($argument: $wire),*) -> Result<$result> {
                self.runtime.$name($(FromJs::from_js($argument)?),*).into_js()
            }
        )*}
    };
}

#[cfg(feature = "inspect")]
pub(crate) use forward;

forward! {
    fn take_wanted() -> Vec<String>;
    fn take_diagnostics() -> Vec<JsValue>;
    fn is_settled() -> bool;
    fn load_font(path: &str, fallback: bool) -> u32;
    fn font_status(font: u32) -> bool;
    fn load_font_when_needed(path: &str) -> ();
    fn set_substitute_font(family: &str) -> ();
    fn substituted_fonts() -> Vec<String>;

    fn load_translations(language: &str, path: &str) -> ();
    fn translations_status(path: &str) -> bool;
    fn add_translations(language: &str, json: &str) -> ();
    fn set_language(language: &str) -> ();
    fn language() -> String;
    fn translate(text: &str) -> String;
    fn set_pseudo_locale(enabled: bool) -> ();
    fn pseudo_locale() -> bool;

    fn target() -> JsValue;
    fn set_target(target: JsValue) -> ();
    fn dialect() -> JsValue;
    fn set_dialect(dialect: JsValue) -> ();

    fn load(path: &str) -> u32;
    fn load_status(document: u32) -> bool;
    fn reload(document: u32) -> ();
    fn unload(document: u32) -> ();
    fn successor(element: u64) -> Option<u64>;
    fn show(document: u32) -> ();
    fn hide(document: u32) -> ();
    fn set_active(document: u32) -> ();
    fn is_visible(document: u32) -> bool;
    fn active_document() -> Option<u32>;
    fn documents() -> Vec<u32>;
    fn document_path(document: u32) -> String;
    fn title(document: u32) -> String;
    fn snapshot(document: u32) -> JsValue;
    fn cursor() -> JsValue;
    fn set_cursor_visible(document: u32, visible: bool) -> ();

    fn body(document: u32) -> u64;
    fn element(document: u32, id: &str) -> u64;
    fn create_element(document: u32, tag: &str) -> u64;
    fn element_at(point: JsValue) -> Option<u64>;
    fn focused() -> Option<u64>;
    fn hovered() -> Option<u64>;
    fn query_selector(element: u64, selector: &str) -> Option<u64>;
    fn query_selector_all(element: u64, selector: &str) -> Vec<u64>;
    fn select_all(document: u32, selector: &str) -> Vec<u64>;
    fn matches(element: u64, selector: &str) -> bool;
    fn document_of(element: u64) -> u32;
    fn tag(element: u64) -> String;
    fn parent(element: u64) -> Option<u64>;
    fn children(element: u64) -> Vec<u64>;
    fn text(element: u64) -> String;
    fn set_text(element: u64, text: &str) -> ();
    fn inner_rml(element: u64) -> String;
    fn set_inner_rml(element: u64, rml: &str) -> ();
    fn attribute(element: u64, name: &str) -> Option<String>;
    fn set_attribute(element: u64, name: &str, value: &str) -> ();
    fn remove_attribute(element: u64, name: &str) -> ();
    fn has_class(element: u64, name: &str) -> bool;
    fn set_class(element: u64, name: &str, enabled: bool) -> ();
    fn has_pseudo_class(element: u64, name: &str) -> bool;
    fn set_pseudo_class(element: u64, name: &str, enabled: bool) -> ();
    fn style(element: u64, name: &str) -> Option<String>;
    fn set_style(element: u64, name: &str, value: &str) -> ();
    fn remove_style(element: u64, name: &str) -> ();
    fn value(element: u64) -> String;
    fn set_value(element: u64, value: &str) -> ();
    fn focus(element: u64) -> bool;
    fn blur(element: u64) -> ();
    fn click(element: u64) -> ();
    fn scroll(element: u64, offset: JsValue) -> ();
    fn scroll_offset(element: u64) -> JsValue;
    fn element_box(element: u64) -> JsValue;
    fn is_displayed(element: u64) -> bool;
    fn insert(parent: u64, child: u64, before: Option<u64>) -> ();
    fn remove(element: u64) -> ();

    fn on_ui_event_host(handler: u32) -> u32;
    fn on_ui_event_ex_host(handler: u32) -> u32;
    fn on_inline_handler_host(handler: u32) -> u32;
    fn add_listener_host(element: u64, kind: &str, capture: bool, handler: u32) -> u32;
    fn remove_listener(listener: u32) -> ();
    fn take_released_handlers() -> Vec<u32>;
    fn stop_propagation() -> ();
    fn stop_immediate_propagation() -> ();
    fn prevent_default() -> ();
    fn on_world_event_host(handler: u32) -> u32;
    fn on_fallback_event_host(handler: u32) -> u32;
    fn world_moved() -> ();
    fn release_pointer() -> ();
    fn set_interactivity(element: u64, interactivity: JsValue) -> ();
    fn set_tab_wraps(wraps: bool) -> ();
    fn set_smooth_scrolling(smooth: bool) -> ();
    fn scroll_into_view(element: u64) -> ();
    fn input_consumed() -> bool;
    fn set_double_click_time(seconds: f64) -> ();

    fn text_input() -> JsValue;
    fn compose(text: &str) -> bool;
    fn copy() -> Option<String>;
    fn cut() -> Option<String>;
    fn paste(text: &str) -> bool;
    fn selection(element: u64) -> JsValue;
    fn set_selection(element: u64, characters: JsValue) -> ();
    fn submit(form: u64) -> ();
    fn active_tab(tabset: u64) -> usize;
    fn set_active_tab(tabset: u64, index: usize) -> ();

    fn create_model(name: &str, data: JsValue) -> ();
    fn model_value(model: &str, path: &str) -> JsValue;
    fn set_model_value(model: &str, path: &str, value: JsValue) -> ();
    fn remove_model_value(model: &str, path: &str) -> JsValue;
    fn on_model_change_host(model: &str, handler: u32) -> u32;
    fn on_model_call_host(model: &str, name: &str, handler: u32) -> u32;

    fn play_lottie(element: u64) -> ();
    fn pause_lottie(element: u64) -> ();
    fn seek_lottie(element: u64, frame: f64) -> ();
    fn set_lottie_speed(element: u64, speed: f64) -> ();
    fn set_lottie_loop(element: u64, looping: bool) -> ();
    fn lottie_state(element: u64) -> JsValue;

    fn load_motion_asset(path: &str) -> u32;
    fn motion_status(motion: u32) -> bool;
    fn create_director(document: u32, motion: u32) -> ();
    fn register_screen(document: u32, name: &str, element_id: &str, options: JsValue) -> ();
    fn play_transition(document: u32, timeline: &str, source: &str, target: &str, operation: JsValue, callback: Option<u32>) -> u32;
    fn push_screen(document: u32, screen: &str, timeline: &str, callback: Option<u32>) -> u32;
    fn replace_screen(document: u32, screen: &str, timeline: &str, callback: Option<u32>) -> u32;
    fn show_modal(document: u32, screen: &str, timeline: &str, callback: Option<u32>) -> u32;
    fn pop_screen(document: u32, timeline: &str, callback: Option<u32>) -> u32;
    fn close_modal(document: u32, timeline: &str, callback: Option<u32>) -> u32;
    fn cancel_transition(document: u32) -> ();
    fn skip_transition(document: u32) -> ();
    fn shutdown_director(document: u32) -> ();
    fn reset_to_screen(document: u32, screen: &str) -> ();
    fn is_transitioning(document: u32) -> bool;
    fn is_input_locked(document: u32) -> bool;
    fn screen_state(document: u32, screen: &str) -> JsValue;
    fn screen_stack(document: u32) -> Vec<String>;
    fn set_render_transition(effect: JsValue, progress: f32) -> ();
    fn clear_render_transition() -> ();
    fn render_transition() -> JsValue;

    fn accessibility() -> JsValue;
    fn set_accessibility(settings: JsValue) -> ();
    fn has_theme(name: &str) -> bool;
    fn set_theme(name: &str, active: bool) -> ();
    fn size() -> JsValue;
    fn set_size(layout: JsValue) -> ();
    fn render_size() -> JsValue;
    fn dp_ratio() -> f32;
    fn set_dp_ratio(ratio: f32) -> ();
    fn set_window_visible(visible: bool) -> ();
    fn update() -> ();
    fn movement() -> JsValue;
    fn presentation_time() -> f64;
    fn presentation_delta() -> f64;
    fn unregister_tag(tag: &str) -> ();
    fn repaint(element: u64) -> ();
    fn stats() -> JsValue;
}

#[wasm_bindgen]
impl Core {
    /// Hands over a wanted file. With neither its content nor a failure, there is no such file.
    pub fn supply(&mut self, path: &str, content: Option<Vec<u8>>, failure: Option<String>) -> Result<()> {
        let content = content.ok_or_else(|| failure.map_or(FileError::NotFound, FileError::Other));
        self.runtime.supply(path, content).into_js()
    }

    pub fn add_font(&mut self, bytes: &[u8], fallback: bool) -> Result<()> {
        self.runtime.add_font(bytes, fallback).into_js()
    }

    pub fn languages(&self) -> Vec<String> {
        self.runtime.languages().map(String::from).collect()
    }

    pub fn font_families(&self) -> Vec<String> {
        self.runtime.font_families().map(String::from).collect()
    }

    pub fn set_cursor_image(&mut self, document: u32, path: Option<String>, hot_spot: JsValue) -> Result<()> {
        let image = path.as_deref().zip(Some(FromJs::from_js(hot_spot)?));
        self.runtime.set_cursor_image(FromJs::from_js(document)?, image).into_js()
    }
}
