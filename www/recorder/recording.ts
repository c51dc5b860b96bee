// A scenario's steps as they are taken down, with the time between them.

import type { Footlight, UiElement } from "footlight";
import { lineage } from "../inspector/naming.js";
import { Signal } from "../kit/signal.js";
import { selectorOf } from "./targets.js";

export interface Step {
  action: string;
  [field: string]: unknown;
}

/** A longer wait says only that the user was away. */
const MAX_WAIT_FRAMES = 600;

export class Recording {
  readonly steps = new Signal<Step[]>([]);
  readonly #ui: Footlight;
  /** The presentation time of the last step. */
  #time: number;
  /** Whether the UI has moved since then, and whether it has then come to rest. */
  #hasMoved = true;
  #hasRested: boolean;
  /** Whether a frame has passed since then. */
  #hasTicked = false;

  constructor(ui: Footlight, until: AbortSignal) {
    this.#ui = ui;
    this.#time = ui.presentationTime;
    this.#hasRested = ui.getNextWake() === null;
    const watch = () => {
      // The first frame may end a sleep, which the clock makes up for at once though it came before the step.
      if (!this.#hasTicked && ui.presentationTime !== this.#time) {
        [this.#time, this.#hasTicked] = [ui.presentationTime, true];
      }
      const isResting = ui.getNextWake() === null && ui.transport.state?.playing !== false;
      this.#hasMoved ||= !isResting;
      this.#hasRested ||= isResting;
    };
    until.addEventListener("abort", ui.inspector.onChange(watch));
  }

  get last(): Step | undefined {
    return this.steps.value.at(-1);
  }

  /** Adds steps after the time that has passed: until the UI was at rest if it came to that, else frame for frame. */
  add(...steps: Step[]): void {
    const frames = Math.min(Math.round((this.#ui.presentationTime - this.#time) * 60), MAX_WAIT_FRAMES);
    if (this.#hasRested && this.#hasMoved) this.append({ action: "settle" }, ...steps);
    else if (!this.#hasRested && frames > 0) this.append({ action: "wait", frames }, ...steps);
    else this.append(...steps);
  }

  /** Adds steps that follow the last at once. */
  append(...steps: Step[]): void {
    this.steps.value = [...this.steps.value, ...steps];
    this.#time = this.#ui.presentationTime;
    this.#hasTicked = this.#hasMoved = this.#hasRested = false;
  }

  /** Puts a step in the place of the last. */
  amend(step: Step): void {
    this.steps.value = this.steps.value.slice(0, -1);
    this.append(step);
  }

  snapshot(): void {
    const taken = this.steps.value.filter(({ action }) => action === "snapshot").length;
    this.add({ action: "snapshot", name: `shot-${taken + 1}` });
  }

  /** Expects an element to be as it now is. Says whether it could be named. */
  expect(picked: UiElement): boolean {
    // A part such as a slider's bar stands for its control.
    const element = lineage(picked).find((each) => !this.#ui.inspector.describe(each).isGenerated);
    const target = element && selectorOf(this.#ui, element);
    if (!element || !target) return false;
    const { tag, classes } = this.#ui.inspector.describe(element);
    const isControl = ["input", "textarea", "select", "progress"].includes(tag);
    const text = element.getText().replace(/\s+/g, " ").trim();
    const isChoice = /^(checkbox|radio)$/.test(element.getAttribute("type") ?? "");
    const state = () => (isChoice ? { checked: element.getPseudoClass("checked") } : { value: element.getValue() });
    const content = isControl ? state() : text !== "" && { text };
    this.add({
      action: "expect",
      target,
      visible: true,
      ...content,
      ...(classes.length > 0 && { class: classes.join(" ") }),
    });
    return true;
  }

  /** Ends on what the interaction came to: the top screens, the focus and the picture. */
  conclude(): void {
    const ui = this.#ui;
    const screens = ui.transport.stages
      .filter(({ document }) => ui.isVisible(document))
      .flatMap(({ screens }) => screens.filter(({ state }) => state === "Active"))
      .map(({ name }) => ({ action: "expect", screen: name, state: "active" }));
    const target = ui.focused && selectorOf(ui, ui.focused);
    const focus = target ? [{ action: "expect", target, focus: true }] : [];
    this.add(...screens, ...focus, { action: "snapshot", name: "end" });
  }
}
