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
  /** The device pixels that the browser last said the canvas covers. */
  #observed: Point | undefined;

  /** `onResize` is called after the browser has changed the canvas's size, which blanks it. */
  constructor(bridge: Bridge, canvas: HTMLCanvasElement, onResize: () => void) {
    this.#bridge = bridge;
    this.#canvas = canvas;
    const follow = () => {
      this.override({});
      onResize();
    };
    const observer = new ResizeObserver(([entry]) => {
      const size = entry?.devicePixelContentBoxSize?.[0];
      this.#observed = size && { x: size.inlineSize, y: size.blockSize };
      follow();
    });
    // Safari has no such box, and refuses its name.
    const knowsDevicePixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    observer.observe(canvas, { box: knowsDevicePixels ? "device-pixel-content-box" : "content-box" });
    bridge.signal.addEventListener("abort", () => observer.disconnect());

    // Zoom or a move to another monitor can change the ratio, and not the size that is observed.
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

  /**
   * Only the browser knows how it snapped a fractional box, and a canvas that is a pixel off is blurred. Its figure
   * counts unless it is far off: as when it is stale, of a vertical writing mode, or under an emulated ratio.
   */
  #devicePixels({ width, height }: Size): Point {
    const [x, y, observed] = [width * devicePixelRatio, height * devicePixelRatio, this.#observed];
    const error = observed ? Math.max(Math.abs(observed.x - x), Math.abs(observed.y - y)) : Infinity;
    const size = observed && error < devicePixelRatio / 2 + 1 ? observed : { x, y };
    return { x: Math.round(size.x) || 1, y: Math.round(size.y) || 1 };
  }

  #apply({ layoutSize, renderSize, dpRatio }: Overrides): void {
    const canvas = this.#canvas;
    const shown = this.#contentBox();
    const isShown = shown.width >= 1 && shown.height >= 1;
    const device = isShown ? this.#devicePixels(shown) : { x: canvas.width || 1, y: canvas.height || 1 };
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
