// Keeping a panel in step with a running UI, at no cost while the panel is hidden or the UI is still.

import type { Footlight } from "footlight";
import { type Child, fill } from "../kit/dom.js";
import type { Panel } from "./dock.js";

/** Calls `start` each time that the panel comes to show before `until`, with a signal for when it no longer does. */
export function whileShown(panel: Panel, until: AbortSignal, start: (shown: AbortSignal) => void): void {
  panel.isShown.during((isShown, shown) => isShown && start(shown), until);
}

/** Calls `update` now, and after the UI may have changed: at once if that was not within the last `intervalMs`. */
export function follow(ui: Footlight, intervalMs: number, update: () => void, until: AbortSignal): void {
  let [timer, isDue] = [0, false];
  const run = () => {
    isDue = timer !== 0;
    if (isDue || until.aborted) return;
    update();
    if (intervalMs === 0) return;
    timer = window.setTimeout(() => {
      timer = 0;
      if (isDue) run();
    }, intervalMs);
  };
  until.addEventListener("abort", ui.inspector.onChange(run));
  run();
}

/** Makes a function that fills `element` from some data, unless that is as it last was. So focus and scroll stay. */
export function renderer<Data>(element: Element, render: (data: Data) => Child[]): (data: Data) => void {
  let shown: string | undefined;
  return (data) => {
    const key = JSON.stringify(data);
    if (key === shown) return;
    shown = key;
    const controls = () => [...element.querySelectorAll<HTMLElement>("button, input, select")];
    const focused = controls().indexOf(document.activeElement as HTMLElement);
    fill(element, ...render(data));
    controls()[focused]?.focus();
  };
}
