// Immediate mode: windows and widgets that are asked for in every frame, and answer in place.

import type { Core } from "../../wasm/footlight.js";
import type { Bridge } from "../bridge.js";
import { FootlightError } from "../errors.js";
import type { Frames } from "../shim/frames.js";
import type { Box, Unsubscribe } from "../types.js";
import { ImmediateCanvas } from "./canvas.js";
import type * as types from "./types.js";
import { ALIGNS, FLAGS, fromBox, STATUSES, toBox } from "./types.js";

const DEFAULT_FLAGS = FLAGS.filter((flag) => flag !== "background");

function bitOf(flag: types.WindowFlag): number {
  if (!FLAGS.includes(flag)) throw new FootlightError("invalid-argument", `"${flag}" is not a window's flag.`);
  return 1 << FLAGS.indexOf(flag);
}

/** The core's numbers have single precision: 0.1 comes back as 0.10000000149. */
const tidy = (value: number | undefined) => value && Number(value.toPrecision(7));
const toInt32 = (value: number) => Math.min(Math.max(value, -(2 ** 31)), 2 ** 31 - 1);

/** A widget that edits a value is given it, and returns it: changed or not. */
export class Immediate {
  readonly #bridge: Bridge;
  readonly #frames: Frames;

  constructor(bridge: Bridge, frames: Frames) {
    this.#bridge = bridge;
    this.#frames = frames;
  }

  /** Calls `draw` in every frame, which is where windows are asked for. One that throws is reported and removed. */
  onFrame(draw: (ui: Immediate) => void): Unsubscribe {
    return this.#frames.addTool(() => draw(this));
  }

  // Statistics

  get showsStatistics(): boolean {
    return this.#bridge.read((core) => core.shows_statistics());
  }

  showStatistics(shown = true): void {
    this.#bridge.call((core) => core.show_statistics(shown));
  }

  /** Has a key, named as `KeyboardEvent.key` names it, show and hide the statistics. `null` ends that. */
  setStatisticsKey(key: string | null): void {
    this.#bridge.call((core) => core.set_statistics_key(key));
  }

  // Windows

  /** Shows a window for this frame. `content` runs unless it is minimized or closed. */
  window(name: string, options: types.WindowOptions, content: (ui: Immediate) => void): types.WindowStatus {
    const { title = name, flags = DEFAULT_FLAGS } = options;
    const bits = flags.reduce((bits, flag) => bits | bitOf(flag), 0);
    const index = this.#ask((core) => core.im_begin_window(String(name), String(title), fromBox(options), bits));
    const status = STATUSES[index] ?? "closed";
    if (status === "open") this.#within(content, (core) => core.im_end_window());
    return status;
  }

  /** Opens, minimizes or closes a window that has been shown before. */
  setWindowStatus(name: string, status: types.WindowStatus): void {
    this.#bridge.call((core) => core.im_set_window_status(String(name), STATUSES.indexOf(status)));
  }

  getWindowBox(name: string): Box {
    return toBox(this.#ask((core) => core.im_window_box(String(name))));
  }

  // Style

  /** Changes the style until `popStyle`, or the end of the window or frame. */
  pushStyle<Name extends keyof types.StyleChanges>(name: Name, change: types.StyleChanges[Name]): void {
    this.#ask((core) => core.im_change_style(name, change, false));
  }

  popStyle(): void {
    this.#ask((core) => core.im_pop_style());
  }

  /** Changes the style for good. */
  setStyle<Name extends keyof types.StyleChanges>(name: Name, change: types.StyleChanges[Name]): void {
    this.#bridge.call((core) => core.im_change_style(name, change, true));
  }

  // Rows. A height of 0 is the style's `rowHeight`.

  rowDynamic(height: number, columns: number): void {
    this.#ask((core) => core.im_row_dynamic(height, columns));
  }

  rowStatic(height: number, itemWidth: number, columns: number): void {
    this.#ask((core) => core.im_row_static(height, itemWidth, columns));
  }

  /** Columns take these fractions of the width. Ratios that add up to more than 1 are scaled to fit. */
  rowRatios(height: number, ratios: ArrayLike<number>): void {
    this.#ask((core) => core.im_row_ratios(height, Float32Array.from(ratios)));
  }

  /** Leaves the next cell empty, and returns its box in the viewport. */
  space(): Box {
    return toBox(this.#ask((core) => core.im_space()));
  }

  // Widgets

  label(text: string, align: types.Align = "left"): void {
    this.#ask((core) => core.im_label(String(text), ALIGNS.indexOf(align)));
  }

  /** Whether it was clicked. With `repeat`, it answers when pressed, and again and again while held. */
  button(text: string, { repeat = false } = {}): boolean {
    return this.#ask((core) => core.im_button(String(text), repeat));
  }

  /** Whether it was clicked, and so is to be the `chosen` one. */
  option(text: string, chosen: boolean): boolean {
    return this.#ask((core) => core.im_option(String(text), chosen));
  }

  checkbox(text: string, checked: boolean): boolean {
    return this.#ask((core) => core.im_checkbox(String(text), checked)) ?? checked;
  }

  /** A `step` of 0 allows any value. */
  slider(value: number, min: number, max: number, step = 0): number {
    return tidy(this.#ask((core) => core.im_slider(value, min, max, step))) ?? value;
  }

  /** `done` is from 0 to 1. */
  progress(done: number): void {
    this.#ask((core) => core.im_progress(done));
  }

  /** A number that is stepped by its arrows, dragged sideways, or clicked and typed. */
  propertyInt(name: string, value: number, { min, max, step, perPixel = step }: types.PropertyOptions): number {
    const [least, most] = [toInt32(min), toInt32(max)];
    return this.#ask((core) => core.im_property_int(String(name), value, least, most, step, perPixel)) ?? value;
  }

  propertyFloat(name: string, value: number, { min, max, step, perPixel = step }: types.PropertyOptions): number {
    return tidy(this.#ask((core) => core.im_property_float(String(name), value, min, max, step, perPixel))) ?? value;
  }

  /** A line of text. The field is known by `name`, which it shows while it is empty. */
  edit(name: string, text: string): types.Edited {
    const [now, submitted] = this.#ask((core) => core.im_edit(String(name), String(text))) ?? [text, false];
    return { text: now, changed: now !== text, submitted };
  }

  /** Returns the index of the selected item. */
  combo(items: readonly string[], selected: number): number {
    return this.#ask((core) => core.im_combo(items.map(String), selected)) ?? selected;
  }

  /** A heading on a row of its own. `content` runs, indented, while it is open. */
  tree(title: string, openAtFirst: boolean, content: (ui: Immediate) => void): void {
    const isOpen = this.#ask((core) => core.im_begin_tree(String(title), openAtFirst));
    if (isOpen) this.#within(content, (core) => core.im_end_tree());
  }

  /** An image that was given to `setImage`, as large as fits its cell. */
  image(path: string): void {
    this.#ask((core) => core.im_image(String(path), new Float32Array()));
  }

  /** A line chart over `range`, or else that of the values. Returns the index of the value under the pointer. */
  chart(values: ArrayLike<number>, range?: { min: number; max: number }): number | null {
    return this.#ask((core) => core.im_chart(Float32Array.from(values), range?.min, range?.max)) ?? null;
  }

  /** Takes the next cell to draw on, until the next canvas or the end of the window. */
  canvas(): ImmediateCanvas {
    return new ImmediateCanvas(this.#bridge);
  }

  /** A widget raises no event, and what it changes shows when the frame completes. */
  #ask<T>(action: (core: Core) => T): T {
    return this.#bridge.read(action);
  }

  #within(content: (ui: Immediate) => void, end: (core: Core) => void): void {
    try {
      content(this);
    } finally {
      if (!this.#bridge.signal.aborted) this.#ask(end);
    }
  }
}
