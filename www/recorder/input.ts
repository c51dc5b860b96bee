// Turns what the user does to the picture into steps.
//
// A press is named before the UI hears of it, since its handlers may change what is there.

import type { Footlight, Point } from "footlight";
import type { Preview } from "../workbench.js";
import type { Recording, Step } from "./recording.js";
import { isField, type Place, placeAt } from "./targets.js";

/** A press that moves further than this, in CSS pixels, is a drag. */
const SLOP = 4;
const DOUBLE_CLICK_MS = 300;
/** A pointer that rests for this long is hovering on purpose. */
const DWELL_MS = 500;
/** A wheel's line is a third of a notch of 80dp. */
const LINE_DP = 80 / 3;
const MODIFIERS = new Set(["Shift", "Control", "Alt", "Meta", "CapsLock", "Unidentified"]);

interface Press {
  start: PointerEvent;
  place: Place;
  /** How many moves of its drag have been written. */
  moves: number;
}

/** The step without the fields that are at their defaults. */
function tidy(step: Step): Step {
  const isSet = ([name, value]: [string, unknown]) => Boolean(value) || name === "x" || name === "y";
  return Object.fromEntries(Object.entries(step).filter(isSet)) as Step;
}

const isAt = (step: Step | undefined, place: Place) => Object.entries(place).every(([name, it]) => step?.[name] === it);

function recordPointers({ ui, canvas }: Preview, recording: Recording, signal: AbortSignal): void {
  const presses = new Map<number, Press>();
  let [dwell, lastClick] = [0, Number.NEGATIVE_INFINITY];
  const scale = () => ui.layoutSize.width / canvas.getBoundingClientRect().width;
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: Math.floor((clientX - left) * scale()), y: Math.floor((clientY - top) * scale()) };
  };
  // On the way down to the canvas, so before the runtime's own listeners.
  const on = <Type extends keyof WindowEventMap>(type: Type, hear: (event: WindowEventMap[Type]) => void) =>
    addEventListener(type, (event) => event.target === canvas && hear(event), { capture: true, signal });
  /** One stage of a drag. */
  const stage = ({ pointerType, button, isPrimary }: PointerEvent, phase: string, point: Point): Step[] => {
    if (pointerType === "touch") return [tidy({ action: "touch", phase, ...point, finger: isPrimary ? 0 : 1 })];
    const press =
      phase === "move" ? [] : [tidy({ action: phase === "start" ? "down" : "up", button: [0, 2, 1][button] })];
    return [{ action: "hover", ...point }, ...press];
  };
  const hover = (point: Point) => {
    const place = placeAt(ui, point);
    if (!isAt(recording.last, place)) recording.add({ action: "hover", ...place });
  };
  const click = ({ start, place }: Press, time: number) => {
    const { button, shiftKey: shift, ctrlKey: ctrl, pointerType } = start;
    if (pointerType === "touch") return recording.add({ action: "touch", ...place });
    const step = tidy({ action: "click", ...place, button: [0, 2, 1][button], shift, ctrl });
    const isDouble = time - lastClick < DOUBLE_CLICK_MS && JSON.stringify(recording.last) === JSON.stringify(step);
    lastClick = time;
    if (isDouble) recording.amend({ ...step, count: 2 });
    else if (recording.last?.action === "hover" && isAt(recording.last, place)) recording.amend(step);
    else recording.add(step);
  };

  on("pointerdown", (event) => {
    clearTimeout(dwell);
    presses.set(event.pointerId, { start: event, place: placeAt(ui, pointOf(event)), moves: 0 });
  });
  on("pointermove", (event) => {
    clearTimeout(dwell);
    const [press, point] = [presses.get(event.pointerId), pointOf(event)];
    if (!press) {
      dwell = window.setTimeout(() => signal.aborted || hover(point), DWELL_MS);
    } else if (press.moves > 0 || Math.hypot(event.x - press.start.x, event.y - press.start.y) > SLOP) {
      if (press.moves === 0) recording.add(...stage(press.start, "start", pointOf(press.start)));
      // The first move starts the drag and the last says where it is. Those between change nothing.
      const [move] = stage(press.start, "move", point) as [Step];
      if (++press.moves > 2 && recording.last?.action === move.action && recording.last.finger === move.finger)
        recording.amend(move);
      else recording.append(move);
    }
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    on(type, (event) => {
      const press = presses.get(event.pointerId);
      presses.delete(event.pointerId);
      if (press?.moves)
        recording.append(...stage(press.start, type === "pointerup" ? "end" : "cancel", pointOf(event)).slice(-1));
      else if (press && type === "pointerup") click(press, event.timeStamp);
    });
  }
  on("pointerleave", () => clearTimeout(dwell));
  on("wheel", (event) => {
    clearTimeout(dwell);
    if (event.ctrlKey) return;
    const unit = [scale(), LINE_DP * ui.dpRatio, ui.layoutSize.height][event.deltaMode] ?? 1;
    const [point, last] = [pointOf(event), recording.last];
    const earlier = last?.action === "wheel" && isAt(last, point) ? last : undefined;
    const sum = (axis: "deltaX" | "deltaY") =>
      Math.round((Number(earlier?.[axis] ?? 0) + event[axis] * unit) * 100) / 100;
    const step = tidy({ action: "wheel", ...point, deltaX: sum("deltaX"), deltaY: sum("deltaY") });
    if (earlier) recording.amend(step);
    else recording.add(step);
  });
}

function recordKeys(ui: Footlight, recording: Recording, signal: AbortSignal): void {
  const type = (value: string) => {
    const { last } = recording;
    if (last?.action === "type") recording.amend({ action: "type", value: last.value + value });
    else recording.add({ action: "type", value });
  };
  const stop = ui.onUiEventEx((_document, _id, kind, event) => {
    const { key = "", text = "", shiftKey: shift, altKey } = event;
    const ctrl = event.ctrlKey || event.metaKey;
    if (kind === "textinput" && isField(ui.focused)) type(text);
    // A character's key is known by its text, and a paste by what it brings.
    const bringsText = ctrl ? key === "v" : [...key].length === 1;
    if (kind !== "keydown" || altKey || MODIFIERS.has(key) || (bringsText && isField(ui.focused))) return;
    recording.add(tidy({ action: "key", key, shift, ctrl }));
  });
  signal.addEventListener("abort", stop);
  const paste = ({ clipboardData, target }: ClipboardEvent) => {
    const text = clipboardData?.getData("text/plain");
    if (text && isField(ui.focused) && (target as Element).closest(".frame")) type(text);
  };
  addEventListener("paste", paste, { capture: true, signal });
}

export function recordInput(preview: Preview, recording: Recording, until: AbortSignal): void {
  recordPointers(preview, recording, until);
  recordKeys(preview.ui, recording, until);
}
