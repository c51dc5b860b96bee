// The UI's events, in the log.

import type { Footlight, UiEvent } from "footlight";
import type { Workbench } from "../workbench.js";
import { nameOf } from "./naming.js";

/** These come with every move of the pointer, or once for each ancestor, and would bury the rest. */
const CHATTER = new Set(["mousemove", "mouseover", "mouseout", "drag", "dragmove", "blur", "keyup", "resize"]);

function detailOf({ key, text, value, checked, animationName, property, target }: UiEvent): string {
  if (target.getAttribute("type") === "password") return "";
  const state = checked === undefined ? value : checked ? "checked" : "unchecked";
  return [key ?? text ?? state, animationName, property].filter(Boolean).join(" ");
}

export function logEvents(bench: Workbench, ui: Footlight, until: AbortSignal): void {
  const stop = ui.onUiEventEx((_document, _id, type, event) => {
    const { target } = event;
    // A handler before this one may have removed it.
    if (CHATTER.has(type) || ui.edits.successor(target) !== target) return;
    if (type === "focus" && target !== ui.focused) return;
    bench.log("event", `${type} ${nameOf(ui.inspector.describe(target))}`, detailOf(event));
  });
  until.addEventListener("abort", stop);
}
