// Asks the browser for frames only while the core wants them. A still UI costs nothing.

import type { Bridge } from "../bridge.js";

/** Starts the loop. Returns a function that runs a frame at once. */
export function runFrames(bridge: Bridge): () => void {
  const { signal } = bridge;
  let request: number | undefined;

  function frame(): void {
    if (request !== undefined) cancelAnimationFrame(request);
    request = undefined;
    // The timeline's time is that of the display's frame, and so is even where callbacks are not.
    const seconds = Number(document.timeline.currentTime ?? performance.now()) / 1000;
    if (!signal.aborted) bridge.call((core) => core.begin_real_frame(seconds));
    if (!signal.aborted) bridge.call((core) => core.complete_frame());
  }

  function wake(): void {
    request ??= requestAnimationFrame(frame);
  }

  bridge.events.addEventListener("change", () => bridge.read((core) => core.wants_frame(wake)) && wake());
  signal.addEventListener("abort", () => request !== undefined && cancelAnimationFrame(request));
  return frame;
}
