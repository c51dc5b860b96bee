import type { Bridge } from "../bridge.js";
import type { Color } from "../rendering.js";
import type { Box, Point } from "../types.js";
import { ALIGNS, type Align, fromBox } from "./types.js";

const pack = ([r, g, b, a]: Color) => ((r & 255) << 24) | ((g & 255) << 16) | ((b & 255) << 8) | (a & 255);

/** A cell of a window to draw on: in dp from its top left corner, and never outside it. */
export class ImmediateCanvas {
  readonly #bridge: Bridge;
  readonly width: number;
  readonly height: number;
  /** Where the pointer is, if it is over the canvas. */
  readonly pointer: Point | null;

  constructor(bridge: Bridge) {
    const [width = 0, height = 0, x = Number.NaN, y = 0] = bridge.read((core) => core.im_canvas());
    this.#bridge = bridge;
    this.width = width;
    this.height = height;
    this.pointer = Number.isNaN(x) ? null : { x, y };
  }

  /** Clips what follows to `box`, in place of the scissor before. `null` ends that. */
  scissor(box: Box | null): void {
    this.#bridge.read((core) => core.im_scissor(box ? fromBox(box) : new Float32Array()));
  }

  rect(box: Box, color: Color, radius = 0): void {
    this.#bridge.read((core) => core.im_rect(fromBox(box), pack(color), radius));
  }

  /** A line of one dp just inside `box`. */
  outline(box: Box, color: Color, radius = 0): void {
    this.#bridge.read((core) => core.im_outline(fromBox(box), pack(color), radius));
  }

  line(from: Point, to: Point, width: number, color: Color): void {
    this.#bridge.read((core) => core.im_line(from.x, from.y, to.x, to.y, width, pack(color)));
  }

  text(box: Box, text: string, color: Color, align: Align = "left"): void {
    this.#bridge.read((core) => core.im_text(fromBox(box), ALIGNS.indexOf(align), pack(color), String(text)));
  }

  /** Stretches an image that was given to `setImage`. */
  image(box: Box, path: string): void {
    this.#bridge.read((core) => core.im_image(String(path), fromBox(box)));
  }
}
