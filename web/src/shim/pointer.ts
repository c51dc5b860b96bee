// Forwards mouse, touch, pen and wheel.

import type { Bridge } from "../bridge.js";
import { forward, listenTo } from "./input.js";
import type { Keyboard } from "./keyboard.js";
import type { Viewport } from "./viewport.js";

/** For each of the DOM's button numbers, its bit in `buttons` and RmlUi's number. Both swap middle and right. */
const BUTTONS = [0, 2, 1, 3, 4, 5];
const LINES_PER_NOTCH = 3;

export function forwardPointers(bridge: Bridge, canvas: HTMLCanvasElement, viewport: Viewport, keyboard: Keyboard) {
  const on = listenTo(canvas, bridge);
  /** Whether the UI has consumed any part of the latest press. */
  let ownsPress = false;
  /** The pointers that have pressed here, and whose release has yet to come. */
  const pressing = new Set<number>();

  function send(type: string, event: PointerEvent): boolean {
    if (bridge.signal.aborted) return false;
    const { pointerId, pointerType } = event;
    const button = BUTTONS[event.button];
    return forward(bridge, { type, ...viewport.locate(event), pointerId, pointerType, button }, event);
  }

  function press(event: PointerEvent): void {
    keyboard.commitComposition();
    ownsPress = send("down", event);
    // A prevented press gives no focus by itself.
    if (ownsPress && event.pointerType === "mouse") keyboard.takeFocus();
    // The release must arrive even if it happens outside the canvas.
    const canCapture = event.isTrusted && canvas.isConnected && !document.pointerLockElement;
    if (canCapture) canvas.setPointerCapture(event.pointerId);
    if (event.isTrusted) pressing.add(event.pointerId);
  }

  function cancel(event: PointerEvent): void {
    pressing.delete(event.pointerId);
    send("cancel", event);
  }

  function release(event: PointerEvent): void {
    if (event.buttons === 0) pressing.delete(event.pointerId);
    ownsPress = send("up", event) || ownsPress;
    // A phone raises its keyboard only as the finger lifts.
    if (ownsPress && event.pointerType !== "mouse") keyboard.takeFocus();
  }

  on("pointerdown", press);
  on("pointerup", release);
  on("pointercancel", cancel);
  // The page has taken the pointer, and its release will go elsewhere. A lock ends the capture too, but keeps the events.
  on("lostpointercapture", (event) => pressing.has(event.pointerId) && !document.pointerLockElement && cancel(event));
  on("pointerleave", (event) => send("leave", event));
  on("pointermove", (event) => {
    // A capture that the page took before it began, or that ended with the canvas detached, is lost without a word.
    if (event.buttons === 0 && event.isTrusted && pressing.has(event.pointerId)) cancel(event);
    // A second button that goes down or up while another is held is reported as a move.
    const bit = event.isTrusted ? BUTTONS[event.button] : undefined;
    if (bit === undefined) ownsPress = (send("move", event) && event.buttons !== 0) || ownsPress;
    else if (event.buttons & (1 << bit)) press(event);
    else release(event);
  });

  // The browser pans, zooms and opens its menu from these, each of which follows its pointer event. Unlike
  // `touch-action`, preventing them decides for one press at a time.
  for (const type of ["touchstart", "touchmove", "touchend", "contextmenu"] as const) {
    on(type, (event) => ownsPress && event.cancelable && event.preventDefault());
  }

  on("wheel", (event) => {
    // Firefox gives lines only if the mode is read before the deltas.
    const inNotches = event.deltaMode === WheelEvent.DOM_DELTA_LINE;
    const inPages = event.deltaMode === WheelEvent.DOM_DELTA_PAGE;
    const notch = { x: 1 / LINES_PER_NOTCH, y: 1 / LINES_PER_NOTCH };
    const unit = inNotches ? notch : inPages ? bridge.read((core) => core.size()) : viewport.scale;
    const delta = { deltaX: event.deltaX * unit.x, deltaY: event.deltaY * unit.y, inNotches };
    forward(bridge, { type: "wheel", ...viewport.locate(event), ...delta }, event);
  });
}
