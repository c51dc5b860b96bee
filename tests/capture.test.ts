// `npm run capture`, as a user runs it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BLUE, colorAt, folderWith, RED } from "./support/browser.js";

function capture(cwd: string, ...args: string[]) {
  const npm = [process.env.npm_execpath ?? "", "--prefix", process.cwd(), "run", "--silent", "capture", "--"];
  return spawnSync(process.execPath, [...npm, ...args], { cwd, encoding: "utf8" });
}

const scenario = (document: string, steps: object[]) =>
  JSON.stringify({ format: "UiScenario", version: 1, root: "../ui", document, viewport: [64, 32], steps });

test("scenarios give pictures, boxes and timings, and one that fails stops no other", (t) => {
  const folder = folderWith(t, {
    "ui/main.rml": `<rml><head><style>
      div { display: block; width: 20px; height: 10px; background-color: red; colour: red; }
      div:hover { background-color: blue; }
    </style></head><body><div id="a"/></body></rml>`,
    "plays/absent.json": scenario("absent.rml", []),
    "plays/garbled.json": "{",
    "plays/menu.scenario.json": scenario("main.rml", [
      { action: "snapshot", name: "start" },
      { action: "move", x: 5, y: 5 },
      { action: "snapshot", name: "hover" },
      { action: "measure", name: "idle", warmup: 1, frames: 3, cycle: [[]] },
    ]),
  });
  const plays = readdirSync(join(folder, "plays")).map((name) => `plays/${name}`);
  const { status, stdout, stderr } = capture(folder, "--out", "out", ...plays);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /absent\.json: failed: .*absent\.rml/);
  assert.match(stderr, /garbled\.json: failed/);
  assert.match(stderr, /menu\.scenario\.json: main\.rml:2.*colour/);

  const read = (name: string) => readFileSync(join(folder, "out", `menu.${name}`));
  const colors = [
    colorAt(read("start.png"), 5, 5),
    colorAt(read("hover.png"), 5, 5),
    colorAt(read("hover.png"), 40, 20),
  ];
  assert.deepEqual(colors, [RED, BLUE, [0, 0, 0]]);
  assert.deepEqual(JSON.parse(String(read("start.json"))).elements.at(-1), {
    tag: "div",
    id: "a",
    box: [0, 0, 20, 10],
  });
  assert.equal(JSON.parse(String(read("idle.json"))).drawCalls, 1);
  assert.equal(capture(folder, "--out", "out", "plays/menu.scenario.json").status, 0);
});

test("misuse shows the usage", () => {
  const { status, stderr } = capture(".", "menu.json");
  assert.equal(status, 2);
  assert.match(stderr, /Usage: .*--out DIR/);
});
