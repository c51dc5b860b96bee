// Keeps the core's sizes in step with the canvas. Unless overridden, one layout pixel is one device pixel and one dp
// is one CSS pixel.

import type { Bridge } from "../bridge.js";
import type { Box, Point, Size } from "../types.js";

export interface Overrides {
  layoutSize?: Size;
  renderSize?: Size;
  dpRatio?: number;
}

/** With its fractions, and of the box that CSS's `width` and `height` set. */
function styledSize(canvas: HTMLCanvasElement): Size {
  const { width, height } = getComputedStyle(canvas);
  return { width: Number.parseFloat(width), height: Number.parseFloat(height) };
}

/**
 * What CSS leaves open of a canvas's size follows its pixels. So it would grow without end, or lose its shape as those are
 * rounded. This fixes no more than it must, so that a canvas with a width of 100% still follows the page.
 */
function holdSize(canvas: HTMLCanvasElement, size: Size): void {
  const change = (side: keyof Size) => Math.abs(styledSize(canvas)[side] - size[side]);
  if (change("width") + change("height") > 0) canvas.style.aspectRatio = `${size.width} / ${size.height}`;
  for (const side of ["width", "height"] as const) if (change(side) > 1) canvas.style[side] = `${size[side]}px`;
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

  /**
   * Lays a fixed element over a box of the layout, with one of its CSS pixels to a layout pixel. It is placed by measuring,
   * since a transformed ancestor changes where it counts from, and in what units.
   */
  cover(element: HTMLElement, box: Box): void {
    const [width, height] = [Math.max(box.width, 1), Math.max(box.height, 1)];
    const wanted = this.#onPage({ ...box, width, height });
    const { style } = element;
    Object.assign(style, { width: `${width}px`, height: `${height}px` });
    const now = element.getBoundingClientRect();
    if ((["x", "y", "width", "height"] as const).every((side) => Math.abs(wanted[side] - now[side]) < 0.25)) return;
    Object.assign(style, { transformOrigin: "0 0", transform: "" });
    const rest = element.getBoundingClientRect();
    const scale = [wanted.width / rest.width, wanted.height / rest.height];
    const shift = [((wanted.x - rest.x) * width) / rest.width, ((wanted.y - rest.y) * height) / rest.height];
    style.transform = `translate(${shift[0]}px, ${shift[1]}px) scale(${scale})`;
  }

  /** Where a box of the layout is in the browser's viewport. The page may have scaled the canvas. */
  #onPage({ x, y, width, height }: Box): Box {
    const [canvas, { left, top }, scale] = [this.#canvas, this.#contentBox(), this.scale];
    const seen = canvas.getBoundingClientRect();
    const zoom = { x: seen.width / canvas.offsetWidth, y: seen.height / canvas.offsetHeight };
    return {
      x: seen.x + (canvas.clientLeft + left + x / scale.x) * zoom.x,
      y: seen.y + (canvas.clientTop + top + y / scale.y) * zoom.y,
      width: (width / scale.x) * zoom.x,
      height: (height / scale.y) * zoom.y,
    };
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
    const before = styledSize(canvas);
    this.#bridge.call((core) => {
      core.set_size(orDevice(layoutSize));
      core.set_dp_ratio(dpRatio ?? (layoutSize ? 1 : devicePixelRatio));
      core.resize_canvas(orDevice(renderSize));
    });
    if (isShown) holdSize(canvas, before);
  }
}
