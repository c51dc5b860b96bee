// What elements are called: to a person, and in a selector.

import type { Description, UiElement } from "footlight";
import { h } from "../kit/dom.js";

/** The element, its parent, and so on up to the body. */
export function lineage(element: UiElement): UiElement[] {
  const { parent } = element;
  return parent ? [element, ...lineage(parent)] : [element];
}

/** `button#play.big`. */
export function nameOf({ tag, id, classes }: Description): string {
  return [tag, id && `#${id}`, ...classes.map((name) => `.${name}`)].join("");
}

/** The same, in colour. */
export function labelOf({ tag, id, classes, isDisplayed, isGenerated }: Description): HTMLElement {
  const label = h(
    "span.element-name",
    h("span.tag", tag),
    id && h("span.id", `#${id}`),
    classes.map((name) => `.${name}`).join(""),
  );
  label.classList.toggle("undisplayed", !isDisplayed);
  label.classList.toggle("generated", isGenerated);
  return label;
}

/** At most two decimals. */
export function short(number: number): string {
  return String(Math.round(number * 100) / 100);
}
