// The plain data of immediate mode. Lengths are in dp.

import type { Color } from "../rendering.js";
import type { Box } from "../types.js";

export const ALIGNS = ["left", "center", "right"] as const;
export type Align = (typeof ALIGNS)[number];

export const STATUSES = ["open", "minimized", "closed"] as const;
export type WindowStatus = (typeof STATUSES)[number];

/** In the order of the core's bits. */
export const FLAGS = ["border", "title", "movable", "scalable", "closable", "minimizable", "background"] as const;
export type WindowFlag = (typeof FLAGS)[number];

/** A movable window takes its place from here only at first, and a scalable one its size. */
export interface WindowOptions extends Box {
  /** The default is its name. */
  title?: string;
  /** The default is all but `background`. */
  flags?: readonly WindowFlag[];
}

export interface PropertyOptions {
  min: number;
  max: number;
  /** What an arrow adds. */
  step: number;
  /** What each dp of a drag adds. The default is `step`. */
  perPixel?: number;
}

export interface Edited {
  text: string;
  changed: boolean;
  /** Enter was pressed. */
  submitted: boolean;
}

/** A colour, or the path of an image that was given to `setImage`. */
export type Fill = Color | string;
export type States = Partial<Record<"normal" | "hover" | "active", Fill>>;

export interface Look {
  background?: States;
  /** What shows a value: a thumb, a mark, a bar, a line or a selection. */
  accent?: States;
  text?: Color;
  border?: Color;
  radius?: number;
}

type Chrome = "window" | "title" | "scrollbar";
type Widget =
  "button" | "option" | "checkbox" | "slider" | "progress" | "property" | "edit" | "combo" | "tree" | "chart";

/** What each name changes. Whatever is left out stays as it is. */
export interface StyleChanges extends Record<Chrome | Widget, Look> {
  font: { family?: string; weight?: number; size?: number };
  spacing: { padding?: number; gap?: number; rowHeight?: number; indent?: number };
}

export function fromBox({ x, y, width, height }: Box): Float32Array {
  return Float32Array.of(x, y, width, height);
}

export function toBox([x = 0, y = 0, width = 0, height = 0]: Float32Array): Box {
  return { x, y, width, height };
}
