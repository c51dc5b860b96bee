// Naming an element, or a point on the picture, so that a scenario finds the same one.

import type { Footlight, Point, UiElement } from "footlight";
import { lineage } from "../inspector/naming.js";

export type Place = { target: string } | Point;

/** A name that a selector can hold as it is. */
const PLAIN = /^[a-z_][\w-]*$/i;
const PRESSABLE = new Set(["a", "button", "label", "tab"]);

/** The shortest selector, of those tried, that matches this element and no other in the documents that show. */
export function selectorOf(ui: Footlight, element: UiElement): string | undefined {
  const bodies = ui.documents.filter((id) => ui.isVisible(id)).map((id) => ui.body(id));
  const isSole = (selector: string) => {
    const matches = bodies.flatMap((body) => body.querySelectorAll(selector));
    return matches.length === 1 && matches[0] === element;
  };
  /** From the element up to the nearest with an id: how each is known, and the same with its place. */
  const path: { name: string; placed: string }[] = [];
  for (const each of lineage(element)) {
    const { tag, id, classes, isGenerated } = ui.inspector.describe(each);
    if (isGenerated || !PLAIN.test(tag)) return undefined;
    const firstClass = classes.find((name) => PLAIN.test(name));
    const name = PLAIN.test(id) ? `#${id}` : firstClass ? `${tag}.${firstClass}` : tag;
    const place = (each.parent?.children.indexOf(each) ?? -1) + 1;
    const isAnchor = PLAIN.test(id) || place === 0;
    path.unshift({ name, placed: isAnchor ? name : `${name}:nth-child(${place})` });
    if (isAnchor) break;
  }
  const [anchor, own] = [path[0], path.at(-1)];
  if (!anchor || !own) return undefined;
  // A bare word would be taken for an id.
  const short = path.length === 1 ? [own.name] : [`${anchor.name} ${own.name}`, `${anchor.name} ${own.placed}`];
  return [...short, path.map(({ placed }) => placed).join(" > ")].find((it) => !PLAIN.test(it) && isSole(it));
}

/** Whether it takes typed text. */
export function isField(element: UiElement | null): boolean {
  const isText = (input: UiElement) => !/^(checkbox|radio|range|submit|button)$/.test(input.getAttribute("type") ?? "");
  return element?.tag === "textarea" || (element?.tag === "input" && isText(element));
}

/** What a pointer meets in the middle of an element, where a scenario aims. */
function hitAtMiddle(ui: Footlight, element: UiElement): UiElement | null {
  const corners = ui.inspector.boxModel(element)?.outlines[0]?.[1] ?? [];
  const middle = (axis: 0 | 1) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4;
  return corners.length > 0 ? ui.elementAt(middle(0), middle(1)) : null;
}

/** A selector if aiming at its element does the same as aiming at `point`, and else the point. */
export function placeAt(ui: Footlight, point: Point): Place {
  const hit = ui.elementAt(point.x, point.y);
  // Where a field is pressed decides where its caret goes, and likewise a slider's value.
  if (!hit || hit.getAttribute("type") === "range" || (isField(hit) && hit.getValue() !== "")) return point;
  const button = lineage(hit).find(({ tag }) => PRESSABLE.has(tag));
  const middle = button && hitAtMiddle(ui, button);
  const aimed = middle && lineage(middle).includes(button) ? button : hitAtMiddle(ui, hit) === hit ? hit : undefined;
  const target = aimed && selectorOf(ui, aimed);
  return target ? { target } : point;
}
