// Keeps a canvas supplied with a working device. One can be lost at any time, as when a driver resets.

import { Surface } from "../../wasm/footlight.js";
import type { Bridge } from "../bridge.js";
import { fromWasm } from "../errors.js";

/** Devices that are lost this soon, this many times in a row, will not get better. */
const SHORT_LIFE_MS = 10_000;
const MAX_SHORT_LIVES = 3;

/** `lost` settles when the runtime's present device is lost. */
export async function replaceLostDevices(bridge: Bridge, canvas: HTMLCanvasElement, lost: Promise<unknown>) {
  try {
    for (let shortLives = 0; ; ) {
      const start = performance.now();
      await lost;
      if (bridge.signal.aborted) return;
      shortLives = performance.now() - start < SHORT_LIFE_MS ? shortLives + 1 : 0;
      if (shortLives === MAX_SHORT_LIVES) throw new Error("each new one is lost too");
      const surface = await Surface.open(canvas);
      if (bridge.signal.aborted) return surface.free();
      lost = surface.lost();
      bridge.call((core) => core.replace_surface(surface));
      bridge.events.dispatchEvent(new Event("device"));
    }
  } catch (thrown) {
    bridge.reportError("device-lost", "", `the graphics device was lost: ${fromWasm(thrown).message}`);
  }
}
