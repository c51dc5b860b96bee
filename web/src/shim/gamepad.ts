// Forwards gamepads. A browser has no events for their buttons, so they are polled, but only while one is connected.
// Dead zone and repeat are the core's.

import type { Bridge } from "../bridge.js";
import { forward } from "./input.js";
import type { Keyboard } from "./keyboard.js";

/** By their index in the standard mapping. */
const BUTTONS = { a: 0, b: 1, left_shoulder: 4, right_shoulder: 5, up: 12, down: 13, left: 14, right: 15 };
/** A stick at rest trembles. Steps this coarse keep that from waking the UI. */
const STICK_STEPS = 10;

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === "standard");
  } catch {
    // A frame's permissions policy can forbid them.
    return [];
  }
}

export function forwardGamepads(bridge: Bridge, keyboard: Keyboard): void {
  const held = new Set<string>();
  let stick = { x: 0, y: 0 };
  let isPolling = false;

  /** All pads act as one. With none, everything is released. */
  function forwardChanges(pads: Gamepad[]): void {
    for (const [name, index] of Object.entries(BUTTONS)) {
      const pressed = pads.some((pad) => pad.buttons[index]?.pressed);
      if (pressed === held.has(name)) continue;
      if (pressed) held.add(name);
      else held.delete(name);
      forward(bridge, { type: "gamepadbutton", gamepadButton: name, pressed });
    }
    const axis = (index: number) => {
      const sum = pads.reduce((sum, pad) => sum + (pad.axes[index] ?? 0), 0);
      return Math.round(Math.max(-1, Math.min(1, sum)) * STICK_STEPS) / STICK_STEPS;
    };
    const [x, y] = [axis(0), axis(1)];
    if (x === stick.x && y === stick.y) return;
    stick = { x, y };
    forward(bridge, { type: "gamepadstick", x, y });
  }

  function poll(): void {
    const pads = connectedPads();
    // A player with only a pad can't click the canvas first, so it is enough that nothing else has the focus.
    forwardChanges(keyboard.hasFocus || document.activeElement === document.body ? pads : []);
    isPolling = pads.length > 0 && !bridge.signal.aborted;
    if (isPolling) requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", () => isPolling || poll(), { signal: bridge.signal });
  poll();
}
