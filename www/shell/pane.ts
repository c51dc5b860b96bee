// A part of the window that can be resized and put away. Both are remembered.

import { h } from "../kit/dom.js";
import type { Signal } from "../kit/signal.js";
import { stored } from "../kit/stored.js";

const SMALLEST = 120;
const KEY_STEP = 24;

export class Pane {
  readonly element: HTMLElement;
  /** Goes between the pane and the stage. */
  readonly splitter: HTMLElement;
  readonly isOpen: Signal<boolean>;

  /** `edge` is the side of the stage that it is on. */
  constructor(label: string, edge: "left" | "right" | "bottom", usualSize: number, startsOpen: boolean) {
    const size = stored<number>(`${label} size`, usualSize);
    const isRow = edge !== "bottom";
    this.isOpen = stored<boolean>(`${label} open`, startsOpen);
    this.element = h("section.pane", { ariaLabel: label });
    this.splitter = h("div.splitter", {
      role: "separator",
      tabIndex: 0,
      ariaLabel: `Resize ${label.toLowerCase()}`,
      ariaOrientation: isRow ? "vertical" : "horizontal",
      ariaValueMin: String(SMALLEST),
    });
    const limit = () => Math.round(0.7 * (isRow ? innerWidth : innerHeight));
    size.watch((pixels) => {
      this.element.style.flexBasis = `${pixels}px`;
      Object.assign(this.splitter, { ariaValueNow: String(pixels), ariaValueMax: String(limit()) });
    });
    this.isOpen.watch((isOpen) => {
      this.element.hidden = this.splitter.hidden = !isOpen;
    });

    const shown = () => (isRow ? this.element.offsetWidth : this.element.offsetHeight);
    const move = (from: number, by: number) => {
      size.value = Math.round(Math.max(SMALLEST, Math.min(limit(), from + (edge === "left" ? by : -by))));
    };
    this.splitter.onpointerdown = (down) => {
      const from = shown();
      down.preventDefault();
      this.splitter.setPointerCapture(down.pointerId);
      this.splitter.onpointermove = (to) => move(from, isRow ? to.clientX - down.clientX : to.clientY - down.clientY);
    };
    this.splitter.onlostpointercapture = () => {
      this.splitter.onpointermove = null;
    };
    this.splitter.ondblclick = () => move(usualSize, 0);
    this.splitter.onkeydown = ({ key }) => {
      const step = (isRow ? { ArrowLeft: -1, ArrowRight: 1 }[key] : { ArrowUp: -1, ArrowDown: 1 }[key]) ?? 0;
      if (step) move(shown(), step * KEY_STEP);
    };
  }

  toggle(): void {
    this.isOpen.value = !this.isOpen.value;
  }
}
