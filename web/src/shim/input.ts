// Hands input to the core. Only a browser event that the UI consumed has its default prevented: any other still
// scrolls the page, moves the focus or runs a shortcut.

import type { Bridge } from "../bridge.js";

/** The fields are those of `Forwarded` in crate/web/src/input.rs. */
export type Input = { type: string } & Record<string, unknown>;

/** Returns whether the input was consumed. `cause` gives it its time and modifier keys. */
export function forward(bridge: Bridge, input: Input, cause?: Event): boolean {
  if (bridge.signal.aborted) return false;
  const { timeStamp, shiftKey, ctrlKey, altKey, metaKey } = (cause ?? {}) as Partial<KeyboardEvent>;
  bridge.call((core) => core.input({ timeStamp, shiftKey, ctrlKey, altKey, metaKey, ...input }));
  // The handlers have now had their say, and one of them may have disposed of the runtime.
  const consumed = bridge.signal.aborted || bridge.read((core) => core.input_consumed());
  if (consumed) cause?.preventDefault();
  return consumed;
}

/** A function that adds listeners to `element`, for as long as the runtime lasts. */
export function listenTo(element: HTMLElement, { signal }: Bridge) {
  return <Type extends keyof HTMLElementEventMap>(type: Type, listener: (event: HTMLElementEventMap[Type]) => void) =>
    element.addEventListener(type, listener, { signal, passive: false });
}
