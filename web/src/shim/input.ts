// Forwards the canvas's pointer, wheel and key events. Only an event that the UI consumed has its default prevented:
// any other still scrolls the page, moves the focus or runs a browser shortcut.

import type { Core } from "../../wasm/footlight.js";
import type { Bridge } from "../bridge.js";
import type { Viewport } from "./viewport.js";

/** For each of the DOM's button numbers, its bit in `buttons` and RmlUi's number. Both swap middle and right. */
const BUTTONS = [0, 2, 1, 3, 4, 5];
const LINES_PER_NOTCH = 3;

function common(event: MouseEvent | KeyboardEvent) {
  const { shiftKey, ctrlKey, altKey, metaKey, timeStamp } = event;
  return { shiftKey, ctrlKey, altKey, metaKey, timeStamp };
}

/** Whether a key press types its `key`. AltGr arrives as Ctrl and Alt together. */
function typesText(event: KeyboardEvent): boolean {
  return [...event.key].length === 1 && !event.metaKey && (!event.ctrlKey || event.altKey);
}

export function forwardInput(bridge: Bridge, canvas: HTMLCanvasElement, viewport: Viewport): void {
  const { signal } = bridge;
  const on = <Type extends keyof HTMLElementEventMap>(type: Type, use: (event: HTMLElementEventMap[Type]) => void) =>
    canvas.addEventListener(type, use, { signal, passive: false });

  function forward(event: Event, input: Parameters<Core["input"]>[0]): boolean {
    if (signal.aborted) return false;
    bridge.call((core) => core.input(input));
    // The handlers have now had their say, and one of them may have disposed of the runtime.
    const consumed = signal.aborted || bridge.read((core) => core.input_consumed());
    if (consumed) event.preventDefault();
    return consumed;
  }

  function forwardPointer(type: string, event: PointerEvent): boolean {
    if (signal.aborted) return false;
    const { pointerId, pointerType } = event;
    const button = BUTTONS[event.button];
    return forward(event, { type, ...common(event), ...viewport.locate(event), pointerId, pointerType, button });
  }

  let lastPressWasConsumed = false;
  function press(event: PointerEvent): void {
    lastPressWasConsumed = forwardPointer("down", event);
    // The release must arrive even if it happens outside the canvas.
    if (event.isTrusted && canvas.isConnected && !document.pointerLockElement)
      canvas.setPointerCapture(event.pointerId);
  }

  on("pointerdown", press);
  on("pointerup", (event) => forwardPointer("up", event));
  on("pointercancel", (event) => forwardPointer("cancel", event));
  on("pointerleave", (event) => forwardPointer("leave", event));
  on("pointermove", (event) => {
    // A second button that goes down or up while another is held is reported as a move.
    const bit = event.isTrusted ? BUTTONS[event.button] : undefined;
    if (bit === undefined) forwardPointer("move", event);
    else if (event.buttons & (1 << bit)) press(event);
    else forwardPointer("up", event);
  });
  on("contextmenu", (event) => lastPressWasConsumed && event.preventDefault());

  on("wheel", (event) => {
    const inNotches = event.deltaMode === WheelEvent.DOM_DELTA_LINE;
    const unit = inNotches
      ? { x: 1 / LINES_PER_NOTCH, y: 1 / LINES_PER_NOTCH }
      : event.deltaMode === WheelEvent.DOM_DELTA_PAGE
        ? bridge.read((core) => core.size())
        : viewport.scale;
    const delta = { deltaX: event.deltaX * unit.x, deltaY: event.deltaY * unit.y, inNotches };
    forward(event, { type: "wheel", ...common(event), ...viewport.locate(event), ...delta });
  });

  if (!canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
  on("keydown", (event) => {
    const fields = { ...common(event), key: event.key, repeat: event.repeat };
    forward(event, { type: "keydown", ...fields });
    if (typesText(event)) forward(event, { type: "text", ...fields });
  });
  on("keyup", (event) => forward(event, { type: "keyup", ...common(event), key: event.key }));
  on("blur", (event) => forward(event, { type: "blur" }));
}
