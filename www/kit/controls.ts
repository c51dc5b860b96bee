// The small controls that every panel is made of. Each has a name for screen readers.

import { type Child, h } from "./dom.js";
import { type IconName, icon } from "./icons.js";
import type { Signal } from "./signal.js";

export function button(label: string, onclick: () => void, iconName?: IconName): HTMLButtonElement {
  return h("button.button", { type: "button", onclick }, iconName && icon(iconName), label);
}

export function iconButton(name: IconName, label: string, onclick?: () => void): HTMLButtonElement {
  return h("button.tool", { type: "button", title: label, ariaLabel: label, onclick: onclick ?? null }, icon(name));
}

/** An icon that stays pressed while `state` is true. */
export function toggleButton(name: IconName, label: string, state: Signal<boolean>): HTMLButtonElement {
  const control = iconButton(name, label, () => {
    state.value = !state.value;
  });
  state.watch((isOn) => {
    control.ariaPressed = String(isOn);
  });
  return control;
}

/** A word that is on or off, such as a class or `:hover`. */
export function chip(label: string, isOn: boolean, onChange: (isOn: boolean) => void): HTMLButtonElement {
  const control = h("button.chip", { type: "button", ariaPressed: String(isOn) }, label);
  control.onclick = () => {
    control.ariaPressed = String(control.ariaPressed !== "true");
    onChange(control.ariaPressed === "true");
  };
  return control;
}

export function checkbox(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLLabelElement {
  const input = h("input", { type: "checkbox", checked });
  input.onchange = () => onChange(input.checked);
  return h("label.checkbox", input, label);
}

export function select<Value extends string>(
  label: string,
  options: readonly (readonly [value: Value, text: string])[],
  current: Value,
  onChange: (value: Value) => void,
): HTMLSelectElement {
  const choices = options.map(([value, text]) => h("option", { value, selected: value === current }, text));
  const control = h("select", { ariaLabel: label, title: label }, ...choices);
  control.onchange = () => onChange(control.value as Value);
  return control;
}

/** A group that folds away under its title. */
export function section(title: string, ...children: Child[]): HTMLDetailsElement {
  return h("details.section", { open: true }, h("summary", icon("chevron"), title), h("div", ...children));
}

/** A control with its name to the left. */
export function field(label: string, ...controls: Child[]): HTMLElement {
  return h("div.field", h("span", label), h("div", ...controls));
}

/** What a panel says while it has nothing to show. */
export function empty(text: string): HTMLElement {
  return h("p.empty", text);
}

/** `file:line` as a link. Only the file's name shows; its folder is in the tooltip. */
export function place(location: { file: string; line: number }, onclick: () => void): HTMLButtonElement {
  const title = location.line ? `${location.file}:${location.line}` : location.file;
  return h("button.place", { type: "button", title, onclick }, title.slice(location.file.lastIndexOf("/") + 1));
}

/** One of the runtime's messages, which start in lower case and put names between backticks. */
export function prose(message: string): HTMLElement {
  const parts = message.replace(/^[a-z']+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1)).split(/`([^`]*)`/);
  return h("span.prose", ...parts.map((part, index) => (index % 2 ? h("code", part) : part)));
}
