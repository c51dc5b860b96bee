// Keeps the core's sizes in step with the canvas. Unless overridden, one layout pixel is one device pixel and one dp
// is one CSS pixel.

import type { Bridge } from "../bridge.js";
import type { Box, Point, Size } from "../types.js";

export interface Overrides {
  layoutSize?: Size;
  renderSize?: Size;
  dpRatio?: number;
}

export class Viewport {
  readonly #bridge: Bridge;
  readonly #canvas: HTMLCanvasElement;
  #overrides: Overrides = {};

  /** `onResize` is called after the browser has changed the canvas's size, which blanks it. */
  constructor(bridge: Bridge, canvas: HTMLCanvasElement, onResize: () => void) {
    this.#bridge = bridge;
    this.#canvas = canvas;
    const follow = () => {
      this.override({});
      onResize();
    };
    const observer = new ResizeObserver(follow);
    observer.observe(canvas);
    bridge.signal.addEventListener("abort", () => observer.disconnect());

    // A move to another monitor changes the ratio, but not the size in CSS pixels.
    const watchRatio = () => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      for (const listener of [watchRatio, follow]) {
        query.addEventListener("change", listener, { once: true, signal: bridge.signal });
      }
    };
    watchRatio();
    this.override({});
  }

  /** Throws, and changes nothing, if a value is out of range. */
  override(changes: Overrides): void {
    const overrides = { ...this.#overrides, ...changes };
    try {
      this.#apply(overrides);
      this.#overrides = overrides;
    } catch (error) {
      this.#apply(this.#overrides);
      throw error;
    }
  }

  /** Layout pixels for each CSS pixel. */
  get scale(): Point {
    const [layout, shown] = [this.#bridge.read((core) => core.size()), this.#contentBox()];
    return { x: layout.x / (shown.width || 1), y: layout.y / (shown.height || 1) };
  }

  /** Where an event happened, in layout pixels. Its offset already allows for borders and CSS transforms. */
  locate({ offsetX, offsetY }: MouseEvent): Point {
    const [{ left, top }, scale] = [this.#contentBox(), this.scale];
    return { x: (offsetX - left) * scale.x, y: (offsetY - top) * scale.y };
  }

  /** Where a box of the layout is in the browser's viewport. */
  onPage({ x, y, width, height }: Box): Box {
    const [canvas, { left, top }, scale] = [this.#canvas, this.#contentBox(), this.scale];
    const corner = canvas.getBoundingClientRect();
    return {
      x: corner.x + canvas.clientLeft + left + x / scale.x,
      y: corner.y + canvas.clientTop + top + y / scale.y,
      width: width / scale.x,
      height: height / scale.y,
    };
  }

  /** Moves a fixed element by the difference, since a transformed ancestor shifts what `left` and `top` count from. */
  moveTo(element: HTMLElement, { x, y }: Point): void {
    const { style } = element;
    const now = element.getBoundingClientRect();
    if (Math.abs(x - now.x) + Math.abs(y - now.y) < 0.5) return;
    style.left = `${Number.parseFloat(style.left) + x - now.x}px`;
    style.top = `${Number.parseFloat(style.top) + y - now.y}px`;
  }

  #contentBox() {
    const { paddingLeft, paddingRight, paddingTop, paddingBottom } = getComputedStyle(this.#canvas);
    const px = (length: string) => Number.parseFloat(length) || 0;
    const [left, top] = [px(paddingLeft), px(paddingTop)];
    const { clientWidth, clientHeight } = this.#canvas;
    return { left, top, width: clientWidth - left - px(paddingRight), height: clientHeight - top - px(paddingBottom) };
  }

  #apply({ layoutSize, renderSize, dpRatio }: Overrides): void {
    const canvas = this.#canvas;
    const shown = this.#contentBox();
    const isShown = shown.width >= 1 && shown.height >= 1;
    const device = isShown
      ? { x: Math.round(shown.width * devicePixelRatio) || 1, y: Math.round(shown.height * devicePixelRatio) || 1 }
      : { x: canvas.width || 1, y: canvas.height || 1 };
    const orDevice = (size?: Size) => (size ? { x: size.width, y: size.height } : device);
    this.#bridge.call((core) => {
      core.set_size(orDevice(layoutSize));
      core.set_dp_ratio(dpRatio ?? (layoutSize ? 1 : devicePixelRatio));
      core.resize_canvas(orDevice(renderSize));
    });

    // A canvas that CSS does not size follows its own pixels, and would grow without end.
    const after = this.#contentBox();
    if (isShown && Math.abs(after.width - shown.width) > 1) canvas.style.width = `${shown.width}px`;
    if (isShown && Math.abs(this.#contentBox().height - shown.height) > 1) canvas.style.height = `${shown.height}px`;
  }
}
