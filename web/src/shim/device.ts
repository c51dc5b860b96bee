// The page's one graphics device, which every runtime shares. One can be lost at any time, as when a driver resets.

import { Device } from "../../wasm/footlight.js";
import type { Bridge } from "../bridge.js";
import { crashed, unlessCrashed } from "../crash.js";
import { FootlightError, fromWasm } from "../errors.js";

/** Devices that are lost this soon, this many times in a row, will not get better. */
const SHORT_LIFE_MS = 10_000;
const MAX_SHORT_LIVES = 3;

interface Shared {
  opening: Promise<Device>;
  /** Aborted at the loss. A promise would hold on to every runtime that had ever waited for it. */
  lost: AbortSignal;
  users: number;
}

/** A runtime's share in a device. */
export interface Lease {
  device: Device;
  lost: AbortSignal;
  release(): void;
}

let current: Shared | undefined;

function open(): Shared {
  const losing = new AbortController();
  const shared: Shared = { opening: Device.open(), lost: losing.signal, users: 0 };
  const onLost = () => {
    retire(shared);
    losing.abort();
  };
  shared.opening.then(
    (device) => device.lost().then(onLost),
    () => retire(shared),
  );
  return shared;
}

function retire(shared: Shared): void {
  if (current === shared) current = undefined;
}

/** The device is opened for its first user, and freed with its last. */
export async function leaseDevice(): Promise<Lease> {
  current ??= open();
  const shared = current;
  shared.users++;
  const device = await unlessCrashed(shared.opening).catch((thrown: unknown) => {
    throw fromWasm(thrown);
  });
  const release = () => {
    if (--shared.users > 0 || crashed.aborted) return;
    retire(shared);
    device.free();
  };
  return { device, lost: shared.lost, release };
}

/** Holds `lease` until the runtime ends, and takes another whenever its device is lost. `giveUp` hears if none works. */
export function keepSupplied(
  bridge: Bridge,
  canvas: HTMLCanvasElement,
  lease: Lease,
  giveUp: (error: FootlightError) => void,
) {
  let shortLives = 0;

  function hold(held: Lease): void {
    const start = performance.now();
    const onLost = () => {
      bridge.signal.removeEventListener("abort", held.release);
      shortLives = performance.now() - start < SHORT_LIFE_MS ? shortLives + 1 : 0;
      replace()
        .catch((thrown: unknown) => {
          const remedy = "Reload the page. If that doesn't help, restart the browser";
          const message = `The graphics device was lost. ${remedy}. (${fromWasm(thrown).message})`;
          if (!bridge.signal.aborted) giveUp(new FootlightError("device-lost", message));
        })
        .finally(held.release);
    };
    bridge.signal.addEventListener("abort", held.release);
    // An adapter that has expired gives a device that is lost already.
    if (held.lost.aborted) onLost();
    else held.lost.addEventListener("abort", onLost, { signal: bridge.signal });
  }

  async function replace(): Promise<void> {
    if (shortLives === MAX_SHORT_LIVES) throw new Error("each new one is lost too");
    const next = await leaseDevice();
    if (bridge.signal.aborted) return next.release();
    hold(next);
    bridge.call((core) => core.replace_surface(next.device.surface(canvas)));
    bridge.events.dispatchEvent(new Event("device"));
  }

  hold(lease);
}
