// The deepest nests that the limits allow fit the wasm's stack, and the browser's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openStage } from "./support/browser.js";

const nest = (open: string, middle: string, close: string, depth: number) =>
  open.repeat(depth) + middle + close.repeat(depth);
const series = (length: number, item: (index: number) => string) => Array.from({ length }, (_, n) => item(n)).join("");

/** With the body and the elements around and within a nest, this is the deepest tree. */
const DEPTH = 197;
const GRIDS = 32;
const TEMPLATES = 16;
const LEVELS = [
  ...["block", "inline", "inline-block", "flex", "inline-flex"].map((it) => `display: ${it}`),
  "display: flex; flex-direction: column",
  "float: left",
  "position: absolute; transform: rotate(1deg); opacity: 0.99",
  "display: block; overflow: auto",
];

const style = `
  #leaf { display: block; flex: none; ${series(63, (n) => `--v${n}: var(--v${n + 1});`)} --v63: 7px;
    width: calc(${nest("(", "var(--v0)", ")", 70)}); height: ${nest("var(--none, ", "5px", ")", 15)} }
  ${nest(":is(", `${"* ".repeat(30)}#leaf`, ")", 8)} { padding-left: 1px }
  t { display: table } r { display: table-row } c { display: table-cell }`;
const leaf = `<p id="leaf" data-model="m" data-style-padding-top="${nest("(", "n", ")", 60)} + 'px'"/>`;

const square = { ty: "rc", p: { k: [5, 5] }, s: { k: [10, 10] } };
const shapes = { ty: 4, shapes: [square, { ty: "fl", c: { k: [1, 0, 0, 1] } }] };
const precomposed = (n: number) => [n < 45 ? { ty: 0, refId: `c${n}`, w: 10, h: 10, ks: { o: { k: 99 } } } : shapes];
const assets = Array.from({ length: 45 }, (_, n) => ({ id: `c${n}`, layers: precomposed(n + 1) }));
const svg = (content: string) => `<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10">${content}</svg>`;
const rect = (more = "") => `<rect width="10" height="10" fill="white" ${more}/>`;
const pictures = '<svg src="groups.svg"/><svg src="masks.svg"/><svg src="patterns.svg"/><lottie src="deep.json"/>';

const files: Record<string, string> = {
  "groups.svg": svg(nest('<g opacity="0.99">', rect(), "</g>", 46)),
  "masks.svg": svg(
    series(23, (n) => `<mask id="m${n}">${rect(`mask="url(#m${n + 1})"`)}</mask>`) + rect('mask="url(#m0)"'),
  ),
  "patterns.svg": svg(
    series(23, (n) => `<pattern id="p${n}" width="1" height="1">${rect(`style="fill: url(#p${n + 1})"`)}</pattern>`) +
      rect('style="fill: url(#p0)"'),
  ),
  "deep.json": JSON.stringify({ w: 10, h: 10, fr: 30, ip: 0, op: 9, layers: precomposed(0), assets }),
};
for (let n = 0; n < TEMPLATES; n++) {
  const inner = n + 1 < TEMPLATES ? `<template src="t${n + 1}"/>` : leaf;
  files[`t${n}.rml`] = `<template name="t${n}"><head/><body>${nest("<p>", inner, "</p>", 12)}</body></template>`;
}
const links = series(TEMPLATES, (n) => `<link type="text/template" href="t${n}.rml"/>`);
const bodies = [
  // Grids take the most stack, so each nest starts with as many as there can be.
  ...LEVELS.map((level) =>
    nest('<p style="display: grid">', nest(`<p style="${level}">`, leaf, "</p>", DEPTH - GRIDS), "</p>", GRIDS),
  ),
  nest("<t><r><c>", leaf, "</c></r></t>", 65),
  nest("<p>", leaf + pictures, "</p>", DEPTH),
  '<template src="t0"/>',
];
for (const [index, body] of bodies.entries()) {
  const head = `<head>${links}<style>body { font-family: "Open Sans" } ${style}</style></head>`;
  files[`${index}.rml`] = `<rml>${head}<body>${body}</body></rml>`;
}

test("the deepest nests load, lay out, paint and unload", async (t) => {
  const { stage } = await openStage(t, { files, manualFrames: true });
  const found = await stage.evaluate(async ({ ui, step, diagnostics }, count) => {
    ui.createModel("m", { n: 2 });
    const sizes: number[][] = [];
    for (let index = 0; index < count; index++) {
      const doc = await ui.load(`${index}.rml`);
      ui.show(doc);
      step();
      const { width, height } = ui.element(doc, "leaf").getBox();
      sizes.push([width, height]);
      ui.body(doc).getInnerRml();
      ui.unload(doc);
    }
    return { sizes, problems: diagnostics.map(({ message }) => message) };
  }, bodies.length);
  assert.deepEqual(found, { sizes: bodies.map(() => [8, 7]), problems: [] });
});
