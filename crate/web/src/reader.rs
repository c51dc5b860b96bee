//! What a screen reader is told, and what it asks for. Ids cross as text, since JSON has no number wide enough.

use footlight::Vec2;
use footlight::reader::{Action, Id, Live, Node, Toggle};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::to_json;

fn ids(ids: &[Id]) -> Value {
    ids.iter().map(|id| id.0.to_string()).collect()
}

/// The TypeScript's `Told`.
fn told(id: Id, node: &Node, has_new_children: bool) -> Value {
    let toggle = node.toggle.map(|toggle| match toggle {
        Toggle::Off => "false",
        Toggle::On => "true",
        Toggle::Mixed => "mixed",
    });
    let live = node.live.map(|live| match live {
        Live::Off => "off",
        Live::Polite => "polite",
        Live::Assertive => "assertive",
    });
    let mut told = json!({
        "id": id.0.to_string(), "role": node.role.name(), "name": node.name, "description": node.description,
        "value": node.value, "toggle": toggle, "expanded": node.expanded, "selected": node.selected,
        "level": node.level, "live": live, "isDisabled": node.is_disabled, "isFocusable": node.is_focusable,
        "isEditable": node.is_editable, "isMultiline": node.is_multiline, "isPassword": node.is_password,
        "size": node.size.to_array(), "transform": node.transform,
        "range": node.range.map(|range| [Some(range.value), Some(range.min), Some(range.max), range.step]),
        "scroll": node.scroll.map(|scroll| [scroll.offset.x, scroll.offset.y, scroll.max.x, scroll.max.y]),
        "children": has_new_children.then(|| ids(&node.children)),
    });
    if let Value::Object(members) = &mut told {
        members.retain(|_, member| !member.is_null());
    }
    told
}

#[wasm_bindgen]
impl Core {
    /// The TypeScript's `Update`, or null.
    pub fn reader_update(&mut self, limit: usize) -> JsValue {
        let Some(update) = self.runtime.reader_update(limit) else { return JsValue::NULL };
        let changed = update
            .changed
            .iter()
            .filter_map(|change| Some(told(change.id, self.runtime.reader_node(change.id)?, change.has_new_children)));
        let mut members = json!({
            "removed": ids(&update.removed), "roots": ids(&update.roots),
            "focus": update.focus.map(|id| id.0.to_string()), "isComplete": update.is_complete,
        });
        members["changed"] = changed.collect();
        to_json(&members)
    }

    pub fn reader_activate(&mut self, id: u64) -> bool {
        self.runtime.reader_action(Id(id), Action::Activate)
    }

    pub fn reader_focus(&mut self, id: u64) -> bool {
        self.runtime.reader_action(Id(id), Action::Focus)
    }

    pub fn reader_set_value(&mut self, id: u64, value: &str) -> bool {
        self.runtime.reader_action(Id(id), Action::SetValue(value))
    }

    pub fn reader_scroll_to(&mut self, id: u64, x: f32, y: f32) -> bool {
        self.runtime.reader_action(Id(id), Action::ScrollTo(Vec2::new(x, y)))
    }
}
