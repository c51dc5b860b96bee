// What the inspector draws over the picture, and picking on it.

import type { BoxModel, Quad, UiElement } from "footlight";
import { fill, h } from "../kit/dom.js";
import type { Signal } from "../kit/signal.js";
import { follow } from "../shell/following.js";
import type { Preview } from "../workbench.js";
import { labelOf, short } from "./naming.js";

const SVG = "http://www.w3.org/2000/svg";
const AREAS = ["margin", "border", "padding", "content"];

function shape(kind: string, quads: Quad[]): SVGElement {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("class", kind);
  path.setAttribute("d", quads.map((quad) => `M${quad.join("L")}Z`).join(""));
  return path;
}

/** The hovered element's four boxes and name, and the selected one's outline. Both follow what moves. */
export class Highlight {
  readonly #preview: Preview;
  readonly #svg = document.createElementNS(SVG, "svg");
  readonly #tip = h("div.highlight-tip", { hidden: true });
  #hovered: UiElement | null = null;
  #selected: UiElement | null = null;
  #drawn = "";

  constructor(preview: Preview, until: AbortSignal) {
    this.#preview = preview;
    this.#svg.setAttribute("preserveAspectRatio", "none");
    const layer = h("div.highlight", { ariaHidden: "true" }, this.#svg, this.#tip);
    preview.overlay.append(layer);
    until.addEventListener("abort", () => layer.remove());
    follow(preview.ui, 0, () => this.#draw(), until);
  }

  hover(element: UiElement | null): void {
    this.#hovered = element;
    this.#draw();
  }

  select(element: UiElement | null): void {
    this.#selected = element;
    this.#draw();
  }

  #draw(): void {
    const { ui, signal } = this.#preview;
    if (signal.aborted) return;
    const [hovered, selected] = [this.#hovered, this.#selected].map((each) => each && ui.edits.successor(each));
    const [model, chosen] = [hovered, selected].map((each) => (each ? ui.inspector.boxModel(each) : null));
    const description = hovered && ui.inspector.describe(hovered);
    const { width, height } = ui.layoutSize;
    const key = JSON.stringify([model, description, chosen?.outlines, width, height]);
    if (key === this.#drawn) return;
    this.#drawn = key;

    // Each area is its box less the next one in.
    const areas = model?.outlines.flatMap((boxes) => AREAS.map((kind, at) => shape(kind, boxes.slice(at, at + 2))));
    const outlines = chosen?.outlines.map(([, border]) => shape("selected", [border]));
    this.#svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(this.#svg, ...(areas ?? []), ...(outlines ?? []));
    this.#tip.hidden = !model?.outlines.length;
    if (!model || !description) return;
    fill(this.#tip, labelOf(description), h("span.muted", borderSize(model).map(short).join(" × ")));
    this.#placeTip(model.outlines.flatMap(([, border]) => border));
  }

  /** Under the element, else over it, and never outside the picture. */
  #placeTip(corners: Quad): void {
    const { overlay, ui } = this.#preview;
    const scale = overlay.clientWidth / ui.layoutSize.width;
    const [xs, ys] = [corners.map(([x]) => x * scale), corners.map(([, y]) => y * scale)];
    const { offsetWidth, offsetHeight } = this.#tip;
    const below = Math.max(...ys) + 4;
    const top = below + offsetHeight <= overlay.clientHeight ? below : Math.min(...ys) - 4 - offsetHeight;
    const left = Math.min(Math.min(...xs), overlay.clientWidth - offsetWidth);
    this.#tip.style.translate = `${Math.max(left, 0)}px ${Math.max(top, 0)}px`;
  }
}

function borderSize({ content: [width, height], border, padding }: BoxModel): number[] {
  const [top = 0, right = 0, bottom = 0, left = 0] = border.map((side, at) => side + (padding[at] ?? 0));
  return [left + width + right, top + height + bottom];
}

interface PickListeners {
  onHover(element: UiElement | null): void;
  onPick(element: UiElement): void;
}

/** While `isPicking`, takes the pointer from the UI. A click or Escape ends that. */
export function pickOn(preview: Preview, isPicking: Signal<boolean>, until: AbortSignal, hear: PickListeners): void {
  const { ui, overlay } = preview;
  const shield = h("div.pick-shield");
  const elementAt = ({ clientX, clientY }: MouseEvent) => {
    const { left, top, width, height } = shield.getBoundingClientRect();
    const size = ui.layoutSize;
    return ui.inspector.pick(((clientX - left) * size.width) / width, ((clientY - top) * size.height) / height);
  };
  shield.onpointermove = (event) => hear.onHover(elementAt(event));
  shield.onpointerleave = () => hear.onHover(null);
  shield.onclick = (event) => {
    const element = elementAt(event);
    isPicking.value = false;
    if (element) hear.onPick(element);
  };
  const cancel = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !isPicking.value) return;
    event.stopPropagation();
    isPicking.value = false;
  };
  addEventListener("keydown", cancel, { capture: true, signal: until });
  isPicking.watch((isOn) => {
    if (isOn) return overlay.append(shield);
    shield.remove();
    hear.onHover(null);
  }, until);
  until.addEventListener("abort", () => shield.remove());
}
