// `footlight capture` and `footlight test` as a user runs them, and the Playwright example.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { findChrome } from "../web/cli/chrome.js";
import { BLUE, colorAt, folderWith, openPage, RED } from "./support/browser.js";

const PROGRAM = fileURLToPath(new URL("../web/cli/main.js", import.meta.url));

function footlight(cwd: string, args: string[], env = process.env) {
  return spawnSync(process.execPath, [PROGRAM, ...args], { cwd, env, encoding: "utf8" });
}

function npmCapture(cwd: string, ...args: string[]) {
  const npm = [process.env.npm_execpath ?? "", "--prefix", process.cwd(), "run", "--silent", "capture", "--"];
  return spawnSync(process.execPath, [...npm, ...args], { cwd, encoding: "utf8" });
}

const scenario = (fields: object, ...steps: object[]) =>
  JSON.stringify({ format: "UiScenario", version: 1, viewport: [64, 32], ...fields, steps });
const shot = (name: string) => ({ action: "snapshot", name });

test("scenarios give pictures, boxes and timings, and one that fails stops no other", (t) => {
  const folder = folderWith(t, {
    "ui/main.rml": `<rml><head><style>
      div { display: block; width: 20px; height: 10px; background-color: red; colour: red; }
      div:hover { background-color: blue; }
    </style></head><body><div id="a"/></body></rml>`,
    "plays/absent.json": scenario({ root: "../ui", document: "absent.rml" }),
    "plays/garbled.json": "{",
    "plays/menu.scenario.json": scenario(
      { root: "../ui", document: "main.rml" },
      shot("start"),
      { action: "move", x: 5, y: 5 },
      shot("hover"),
      { action: "measure", name: "idle", warmup: 1, frames: 3, cycle: [[]] },
    ),
  });
  const plays = readdirSync(join(folder, "plays")).map((name) => `plays/${name}`);
  const { status, stdout, stderr } = npmCapture(folder, "--out", "out", ...plays);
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
});

test("a folder gives a picture of each document at rest, and none replaces a source", (t) => {
  const page = (body: string) => `<rml><head><style>
    body { width: 100%; height: 100%; background-color: blue; animation: 0.1s arrive; }
    @keyframes arrive { from { opacity: 0; } to { opacity: 1; } }
  </style></head><body>${body}</body></rml>`;
  const folder = folderWith(t, {
    "ui/menus/主 menu.rml": page(""),
    "ui/logo.rml": page(`<img src="logo.png"/>`),
    "ui/frame.rml": `<template name="frame" content="c"><head/><body id="c"/></template>`,
  });
  assert.equal(footlight(folder, ["capture", "--out", "out", "--size", "30x20", "ui"]).status, 0);
  assert.deepEqual(readdirSync(join(folder, "out")), ["logo.png", "menus-主 menu.png"]);
  const picture = readFileSync(join(folder, "out/menus-主 menu.png"));
  assert.deepEqual([colorAt(picture, 29, 19), colorAt(picture, 0, 20)], [BLUE, []]);

  writeFileSync(join(folder, "ui/logo.png"), picture);
  const { status, stderr } = footlight(folder, ["capture", "--out", "ui", "ui/logo.rml"]);
  assert.deepEqual([status, readFileSync(join(folder, "ui/logo.png"))], [2, picture]);
  assert.match(stderr, /would replace a source/);
});

test("test records goldens, passes on them, and reports each kind of change", async (t) => {
  const document = (body: string, shade = "#203040") => `<rml><head><style>
    body { width: 100%; height: 100%; background-color: ${shade}; font-family: Open Sans; font-size: 12px; color: #aaa; }
    svg { position: absolute; right: 0; width: 8px; height: 8px; }
  </style></head><body>${body}</body></rml>`;
  const icon = (shape: string) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">${shape}</svg>`;
  const names = ["digit", "error", "icon", "same", "shade"];
  const folder = folderWith(t, {
    "footlight.json": `{ "version": 1 }`,
    "digit.rml": document("108"),
    "error.rml": document(""),
    "icon.rml": document(`<svg src="icon.svg"/>`),
    "icon.svg": icon(`<circle cx="4" cy="4" r="3" fill="gray"/>`),
    "same.rml": document(`<img src="known-to-be-missing.png"/>`),
    "shade.rml": document("108"),
    ...Object.fromEntries(
      names.map((name) => [`t/${name}.scenario.json`, scenario({ document: `${name}.rml` }, shot("a"))]),
    ),
  });
  const write = (path: string, content: string) => writeFileSync(join(folder, path), content);
  const run = (...args: string[]) => {
    const { status, stdout } = footlight(folder, ["test", "--json", ...args]);
    const { scenarios } = JSON.parse(stdout) as { scenarios: { faults: { kind: string }[] }[] };
    return [status, ...scenarios.map(({ faults }) => [...new Set(faults.map(({ kind }) => kind))].join())];
  };
  assert.deepEqual(run("t/digit.scenario.json"), [1, "missing-golden"]);

  const markup = "</pre><b id='injected'>&";
  write(
    "t/step.scenario.json",
    scenario({ document: "digit.rml" }, { action: "expect", target: "body", text: markup }),
  );
  assert.equal(run("--update", "--filter", "DIGIT", "--filter", "step")[0], 1);
  assert.ok(!existsSync(join(folder, "t/goldens")), "an update is all or nothing");
  assert.equal(run("--update", ...names.flatMap((name) => ["--filter", name]))[0], 0);

  write("digit.rml", document("109"));
  write("error.rml", document("").replace("<head>", `<head><link type="text/rcss" href="gone.rcss"/>`));
  write("icon.svg", icon(""));
  write("same.rml", `\n\n${readFileSync(join(folder, "same.rml"))}`);
  write("shade.rml", document("108", "#203140"));
  assert.deepEqual(run("--junit", "junit.xml"), [1, "different", "new-error", "different", "", "different", "failed"]);

  const page = await openPage(t);
  await page.goto(pathToFileURL(join(folder, ".footlight/test-report.html")).href);
  assert.equal(await page.textContent("h1"), "5 of 6 scenarios failed");
  assert.deepEqual(await page.$$eval("img", (all) => all.map((image) => image.naturalWidth)), Array(9).fill(64));
  assert.ok((await page.innerText("body")).includes(markup));
  const failures = await page.evaluate(
    (xml) =>
      [...new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("failure")].map((each) => each.textContent),
    readFileSync(join(folder, "junit.xml"), "utf8"),
  );
  assert.deepEqual([failures.length, failures[4]?.includes(markup)], [5, true]);
});

test("the names of a folder and its scenarios stay text in the reports", async (t) => {
  const name = `"'><b id=injected>&amp;`;
  const folder = join(folderWith(t, { [`${name}/${name}.scenario.json`]: "{" }), name);
  assert.equal(footlight(folder, ["test", "--junit", "junit.xml"]).status, 1);
  const page = await openPage(t);
  await page.goto(pathToFileURL(join(folder, ".footlight/test-report.html")).href);
  const shown = [await page.innerText("header p"), await page.getAttribute("nav a", "title")];
  assert.deepEqual(
    [...shown, await page.locator("#injected").count()],
    [`Footlight · ${name}`, `${name}.scenario.json`, 0],
  );
  const inJUnit = await page.evaluate(
    (xml) => new DOMParser().parseFromString(xml, "text/xml").querySelector("testcase")?.getAttribute("name"),
    readFileSync(join(folder, "junit.xml"), "utf8"),
  );
  assert.equal(inJUnit, `${name}.scenario.json`);
});

test("the commands of the docs work on a new project, and a scenario plays its cooked package", (t) => {
  const folder = folderWith(t, { "zip.json": scenario({ root: "demo.zip" }, { action: "expect", screen: "title" }) });
  const sections = /## capture\n.*?### Chrome/s.exec(readFileSync("docs/command-line.md", "utf8").replaceAll("\r", ""));
  const lines = sections?.[0].match(/(?<=^npx footlight ).*/gm) ?? [];
  assert.equal(lines.length, 4);
  for (const line of ["init demo", "cook demo --out demo.zip", `${lines[0]} zip.json`, ...lines.slice(1)]) {
    const { status, stdout, stderr } = footlight(folder, line.split(" "));
    assert.equal(status, 0, line + stdout + stderr);
  }
});

test("what can't be played says why, with no browser", (t) => {
  const folder = folderWith(t, {
    "empty/a.rml": "<rml/>",
    "a.png": "",
    "a.scenario.json": scenario({ document: "empty/a.rml" }),
  });
  const cases: [string[], number, RegExp][] = [
    [["capture", "a.scenario.json"], 2, /--out DIR is missing/],
    [["capture", "--out", "out", "--size", "big", "empty"], 2, /WIDTHxHEIGHT/],
    [["capture", "--out", "out", "--size", "9x9", "a.scenario.json"], 2, /its own `viewport`/],
    [["test", "--report", "empty/a.rml"], 2, /is not a report/],
    [["test", "empty"], 1, /no \*\.scenario\.json/],
    [["test", "--filter", "b"], 1, /fits --filter/],
    [["test", "empty/a.rml"], 2, /not a folder or a \*\.scenario\.json/],
    [["capture", "--out", "out", "absent.rml", "a.png"], 1, /does not exist.*not a scenario.*Nothing was written/s],
    [["test"], 1, /CHROME_PATH/],
  ];
  for (const [args, expected, message] of cases) {
    const { status, stdout, stderr } = footlight(folder, args, { CHROME_PATH: join(folder, "no-chrome") });
    assert.deepEqual([status, message.test(stdout + stderr)], [expected, true], stdout + stderr);
  }
});

test("the Playwright example passes", () => {
  const env = { ...process.env, CHROME_PATH: findChrome(), NODE_TEST_CONTEXT: undefined };
  const { status, stdout } = spawnSync(process.execPath, ["examples/playwright/shop.test.js"], {
    env,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
});
