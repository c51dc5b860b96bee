// Draws a score under a ruler, with a playhead that can be dragged, or moved by keyboard.

import { fill, h } from "../kit/dom.js";
import type { SourcePlace } from "../workbench.js";
import type { Lane, Mark, Score } from "./lanes.js";

const TICK_STEPS = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 600];
const MIN_TICK_PX = 56;
/** For telling, before they are drawn, which marks would overlap. */
const [CHARACTER_PX, MARK_PX] = [6.7, 20];

export interface ChartListeners {
  onScrub(seconds: number): void;
  onStep(frames: number): void;
  onToggle(): void;
  onOpen(at: SourcePlace): void;
}

export class Chart {
  readonly element: HTMLElement;
  readonly #listeners: ChartListeners;
  readonly #ruler = h("div.ruler", { role: "slider", tabIndex: 0, ariaLabel: "Playhead", ariaValueMin: "0" });
  readonly #lanes = h("div.lanes");
  readonly #playhead = h("div.playhead");
  #score: Score = { range: 1, end: 1, lanes: [] };
  #drawn = "";

  constructor(listeners: ChartListeners) {
    this.#listeners = listeners;
    const sheet = h(
      "div.sheet",
      h("div.lane.axis", h("span"), this.#ruler),
      this.#lanes,
      h("div.sweep", this.#playhead),
    );
    this.element = h("div.chart.scroll", sheet);
    const scrub = ({ clientX }: PointerEvent) => {
      const { left, width } = this.#ruler.getBoundingClientRect();
      listeners.onScrub(Math.min(Math.max((clientX - left) / width, 0), 1) * this.#score.range);
    };
    sheet.onpointerdown = (event) => {
      if (event.button !== 0 || !(event.target as Element).matches(".ruler, .ruler *, .marks, span.mark")) return;
      event.preventDefault();
      sheet.setPointerCapture(event.pointerId);
      this.#ruler.focus({ preventScroll: true });
      scrub(event);
    };
    sheet.onpointermove = (event) => sheet.hasPointerCapture(event.pointerId) && scrub(event);
    this.#ruler.onkeydown = (event) => this.#onKey(event);
    new ResizeObserver(() => this.show(this.#score)).observe(this.#ruler);
  }

  show(score: Score): void {
    const width = this.#ruler.clientWidth;
    const key = JSON.stringify([score, width]);
    if (key === this.#drawn) return;
    [this.#score, this.#drawn] = [score, key];
    const step = TICK_STEPS.find((each) => (each / score.range) * width >= MIN_TICK_PX) ?? score.range;
    const times = Array.from({ length: Math.ceil(score.range / step - 0.3) }, (_, index) => index * step);
    fill(this.#ruler, ...times.map((time) => h("span", { style: { left: this.#share(time) } }, `${+time.toFixed(2)}`)));
    fill(this.#lanes, ...score.lanes.map((lane) => this.#renderLane(lane, width)));
    this.#ruler.ariaValueMax = score.range.toFixed(3);
    this.element.style.setProperty("--end", this.#share(score.end));
  }

  /** `null` takes the playhead away. */
  moveTo(seconds: number | null): void {
    const value = Math.min(seconds ?? 0, this.#score.range).toFixed(3);
    const left = this.#share(Number(value));
    if (this.#ruler.ariaValueNow !== value) this.#ruler.ariaValueNow = value;
    if (this.#playhead.style.left !== left) this.#playhead.style.left = left;
    if (this.#playhead.hidden !== (seconds === null)) this.#playhead.hidden = seconds === null;
  }

  #share(seconds: number): string {
    return `${+((seconds / this.#score.range) * 100).toFixed(3)}%`;
  }

  /** A mark that would overlap an earlier one goes on another line. Near the end, its text is to its left. */
  #renderLane({ label, marks }: Lane, width: number): HTMLElement {
    const pixels = (seconds: number) => (seconds / this.#score.range) * width;
    const lineEnds: number[] = [];
    const elements = marks.map((mark) => {
      const length = mark.end === undefined ? mark.text.length * CHARACTER_PX + MARK_PX : pixels(mark.end - mark.start);
      const isFlipped = mark.end === undefined && pixels(mark.start) + length > width + MARK_PX / 2;
      const left = pixels(mark.start) - (isFlipped ? length : 0);
      const free = lineEnds.findIndex((end) => end <= left + 0.5);
      const line = free < 0 ? lineEnds.length : free;
      lineEnds[line] = left + length;
      const element = this.#renderMark(mark);
      element.classList.toggle("flipped", isFlipped);
      element.style.setProperty("--line-index", String(line));
      return element;
    });
    const row = h("div.marks", { style: { "--lines": String(lineEnds.length) } }, ...elements);
    return h("div.lane", { role: "group", ariaLabel: label }, h("span", { title: label }, label), row);
  }

  #renderMark({ kind, text, start, end, isSkipped, location }: Mark): HTMLElement {
    const times = [start, end].flatMap((time) => (time === undefined ? [] : `${+time.toFixed(3)} s`));
    const title = [text, times.join(" to "), isSkipped && "skipped"].filter(Boolean).join(" · ");
    const style = { left: this.#share(start), ...(end !== undefined && { width: this.#share(end - start) }) };
    const onclick = () => {
      this.#listeners.onScrub(start);
      if (location) this.#listeners.onOpen(location);
    };
    const element = location
      ? h("button.mark", { type: "button", title, style, onclick }, text)
      : h("span.mark", { title, style }, text);
    element.classList.add(`mark-${kind}`, end === undefined ? "moment" : "stretch");
    element.classList.toggle("skipped", Boolean(isSkipped));
    return element;
  }

  #onKey(event: KeyboardEvent): void {
    const { onScrub, onStep, onToggle } = this.#listeners;
    const frames = event.shiftKey ? 10 : 1;
    const actions: Record<string, () => void> = {
      ArrowLeft: () => onStep(-frames),
      ArrowDown: () => onStep(-frames),
      ArrowRight: () => onStep(frames),
      ArrowUp: () => onStep(frames),
      Home: () => onScrub(0),
      End: () => onScrub(this.#score.end),
      " ": onToggle,
    };
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
