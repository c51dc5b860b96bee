// An element's cascade, laid out as a style sheet.

import type { Declaration, MatchedRule } from "footlight";
import { place } from "../kit/controls.js";
import { type Child, h } from "../kit/dom.js";
import type { SourcePlace } from "../workbench.js";

export interface Cascade {
  rules: MatchedRule[];
  /** Of the element and its ancestors, by level. */
  names: string[];
}

const TITLES = { animation: "Animated", inline: "Inline style", builtIn: "", sheet: "" };
const REMARKS = { applied: "", overridden: "Overridden", invalid: "Invalid, and ignored" };

/** A value, with a swatch before each hexadecimal colour. */
export function withSwatches(value: string): Child[] {
  return value
    .split(/(#(?:[\da-f]{3,4}){1,2}\b)/i)
    .flatMap((part, at) => [at % 2 === 1 && h("i.swatch", { style: { "--color": part } }), part]);
}

function renderDeclaration({ name, value, standing, location }: Declaration, open: (at: SourcePlace) => void) {
  const parts = [h("span.property", name), ": ", ...withSwatches(value), ";"];
  const line = h(`li.${standing}`, { title: REMARKS[standing] }, h(standing === "applied" ? "span" : "del", ...parts));
  if (location.file) line.ondblclick = () => open(location);
  return line;
}

export function renderCascade({ rules, names }: Cascade, open: (at: SourcePlace) => void): Child[] {
  if (rules.length === 0) return [h("p.muted", "No rule applies.")];
  return rules.flatMap(({ origin, levelsUp, selector, media, location, declarations }, at) => [
    levelsUp !== (rules[at - 1]?.levelsUp ?? 0) && h("p.inherited", "Inherited from ", h("code", names[levelsUp])),
    h(
      "div.rule",
      media && h("div.media", media),
      h(
        "header",
        h(selector ? "span.selector" : "span.muted", selector || TITLES[origin]),
        origin === "builtIn" && h("small", "built in"),
        location.file && place(location, () => open(location)),
      ),
      h("ul", ...declarations.map((declaration) => renderDeclaration(declaration, open))),
    ),
  ]);
}
