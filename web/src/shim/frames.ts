// Runs frames. The browser is asked for them only while the core wants them, so a still UI costs nothing.

import type { Bridge } from "../bridge.js";
import { crashed } from "../crash.js";
import { describe, FootlightError } from "../errors.js";
import type { Scene } from "../rendering.js";
import type { Unsubscribe } from "../types.js";

export class Frames {
  readonly #bridge: Bridge;
  readonly #canvas: HTMLCanvasElement;
  readonly #isManual: boolean;
  /** They make immediate-mode calls, and need every frame. */
  readonly #tools = new Set<() => void>();
  #request: number | undefined;
  /** When the last frame began, in seconds. */
  #lastFrame = 0;
  #scene: Scene | null = null;

  /** If `isManual`, the game begins and completes each frame itself. */
  constructor(bridge: Bridge, canvas: HTMLCanvasElement, isManual: boolean) {
    this.#bridge = bridge;
    this.#canvas = canvas;
    this.#isManual = isManual;
    if (isManual) return;
    const wake = () => {
      this.#request ??= requestAnimationFrame(() => this.runNow());
    };
    bridge.events.addEventListener("change", () => {
      const slept = performance.now() / 1000 - this.#lastFrame;
      if (bridge.read((core) => core.wants_frame(wake, slept)) || this.#tools.size > 0) wake();
    });
    bridge.signal.addEventListener("abort", () => this.#cancelRequest());
  }

  setScene(scene: Scene | null): void {
    this.#bridge.call((core) => core.set_has_scene(Boolean(scene)));
    this.#scene = scene;
  }

  addTool(tool: () => void): Unsubscribe {
    this.#bridge.call(() => this.#tools.add(tool));
    return () => void this.#tools.delete(tool);
  }

  /** Runs a whole frame, in place of the one that was asked for. */
  runNow(): void {
    this.#cancelRequest();
    if (this.#isManual || this.#bridge.signal.aborted) return;
    // The timeline's time is that of the display's frame, and so is even where callbacks are not.
    this.#lastFrame = Number(document.timeline.currentTime ?? performance.now()) / 1000;
    try {
      this.#bridge.call((core) => core.begin_real_frame(this.#lastFrame));
      if (!this.#bridge.signal.aborted) this.complete();
    } catch (thrown) {
      // A crash has been reported already.
      if (!crashed.aborted) throw thrown;
    }
  }

  /** Draws the scene, and then the UI. Returns whether the picture changed. */
  complete(): boolean {
    // Read through the bridge, which refuses a runtime that was disposed before this frame.
    const signal = this.#bridge.read(() => this.#bridge.signal);
    for (const tool of this.#tools) if (!signal.aborted) this.#runTool(tool);
    if (this.#scene && !signal.aborted) this.#drawScene(this.#scene);
    if (signal.aborted) return false;
    return this.#bridge.call((core) => core.complete_frame());
  }

  /** Draws the present picture again, since only in the task that drew it is a canvas sure to be readable. */
  async capture(): Promise<Blob> {
    this.#bridge.call((core) => core.redraw());
    this.complete();
    const png = await new Promise<Blob | null>((resolve) => this.#canvas.toBlob(resolve));
    if (!png) throw new FootlightError("draw-failed", "The canvas could not be read.");
    return png;
  }

  #drawScene(scene: Scene): void {
    const device: GPUDevice = this.#bridge.read((core) => core.device());
    try {
      scene(device, (this.#canvas.getContext("webgpu") as GPUCanvasContext).getCurrentTexture());
    } catch (thrown) {
      // It would only throw again in every frame.
      if (!this.#bridge.signal.aborted) this.setScene(null);
      this.#bridge.reportError("handler-failed", "", `the scene threw, and is no longer drawn: ${describe(thrown)}`);
    }
  }

  #runTool(tool: () => void): void {
    try {
      tool();
    } catch (thrown) {
      this.#tools.delete(tool);
      this.#bridge.reportError("handler-failed", "", `onFrame threw, and is no longer called: ${describe(thrown)}`);
    }
  }

  #cancelRequest(): void {
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    this.#request = undefined;
  }
}
