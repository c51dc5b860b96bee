// Recording in the previewer, and playing what that wrote.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { colorAt, eventually, folderWith } from "./support/browser.js";
import { openPreviewer } from "./support/previewer.js";

const DOCUMENT = `<rml><head><style>
  body { width: 100%; height: 100%; font-family: "Open Sans"; color: white; background-color: black; }
  div, button, input { display: block; width: 100px; height: 20px; } #home, #map { height: 180px; }
  #map { background-color: #0000ff; } #list { height: 40px; overflow: hidden auto; } scrollbarvertical { width: 0; }
  .row { background-color: #ff0000; } .row:nth-child(5) { background-color: #00ff00; } .row:hover { color: black; }
  handle { position: absolute; left: 200px; top: 20px; width: 20px; height: 20px; background-color: #ffff00; }
</style></head><body>
  <div id="home"><button id="go"><span>Go</span></button></div>
  <div id="map"><input/><div id="list">${'<div class="row">row</div>'.repeat(8)}</div></div>
  <handle move_target="#self"/>
</body></rml>`;

const SETTINGS = {
  version: 1,
  entry: "ui.rml",
  documents: { "ui.rml": { screens: { home: "visible", map: "hidden" } } },
  flows: [{ on: "click", at: "#go", do: { push: "map", timeline: "open" } }],
};
const MOTION = { format: "UiMotion", version: 1, timelines: { open: { duration: 0.2 }, nudge: { duration: 0.1 } } };

test("records an interaction as a scenario that replays it", async (t) => {
  const folder = folderWith(t, {
    "ui.rml": DOCUMENT,
    "ui.uimotion.json": JSON.stringify(MOTION),
    "footlight.json": JSON.stringify(SETTINGS),
  });
  const { page, onPage, shows, panel } = await openPreviewer(t, folder, { hash: "#sizes=320x180&zoom=1" });
  const at = (x: number, y: number) => onPage(x, y, 320);
  const recorder = page.getByRole("tabpanel", { name: "Recorder" });
  await page.getByRole("button", { name: "Record a scenario" }).click();
  await recorder.getByRole("button", { name: "Stop" }).waitFor();

  await page.mouse.click(...(await at(8, 10)));
  await shows([0, 0, 255], 90, 150, 320);
  await page.mouse.click(...(await at(50, 10)));
  await page.keyboard.type("Adx");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("a");
  await page.mouse.move(...(await at(90, 50)));
  await recorder.getByText("#list div.row:nth-child(2)").waitFor();
  await page.mouse.wheel(0, 60);
  await shows([0, 255, 0], 90, 50, 320);
  await page.mouse.move(...(await at(210, 30)));
  await page.mouse.down();
  await page.mouse.move(...(await at(260, 130)), { steps: 5 });
  await page.mouse.up();
  await recorder.getByRole("button", { name: "Expect…" }).click();
  await page.mouse.click(...(await at(50, 10)));

  const motion = await panel("Motion");
  await motion.getByRole("combobox", { name: "Timeline" }).selectOption("nudge");
  await motion.getByRole("button", { name: "Play", exact: true }).click();
  await eventually(
    () =>
      motion
        .getByRole("slider")
        .getAttribute("aria-valuenow")
        .then((now) => Number(now) >= 0.1),
    true,
  );
  await page.evaluate(() => {
    location.hash += "&reduceFlash=1";
  });
  await (await panel("Recorder")).getByText("reduceFlash: true").waitFor();
  await page.keyboard.press("Alt+K");
  await page.locator(".cm-content", { hasText: "UiScenario" }).waitFor();
  await page.keyboard.press("ControlOrMeta+S");
  const file = join(folder, "tests/ui.scenario.json");
  await eventually(async () => existsSync(file), true);

  const { steps } = JSON.parse(readFileSync(file, "utf8")) as { steps: Record<string, unknown>[] };
  // How long the user took, and where the pointer happened to rest, vary.
  const deliberate = steps.filter(({ action }) => !["settle", "wait", "hover"].includes(String(action)));
  assert.deepEqual(deliberate, [
    { action: "click", target: "#go" },
    { action: "click", target: "#map input.text" },
    { action: "type", value: "Adx" },
    { action: "key", key: "Backspace" },
    { action: "type", value: "a" },
    { action: "wheel", x: 90, y: 50, deltaY: 60 },
    { action: "down" },
    { action: "up" },
    { action: "expect", target: "#map input.text", visible: true, value: "Ada", class: "text" },
    { action: "timeline", name: "nudge" },
    { action: "accessibility", reduceMotion: false, reduceFlash: true },
    { action: "expect", screen: "map", state: "active" },
    { action: "expect", target: "body handle", focus: true },
    { action: "snapshot", name: "end" },
  ]);

  const out = folderWith(t, {});
  await promisify(execFile)(process.execPath, ["dist/web/cli/main.js", "capture", "--out", out, file]);
  const picture = readFileSync(join(out, "ui.end.png"));
  const colors = [colorAt(picture, 90, 150), colorAt(picture, 90, 50), colorAt(picture, 260, 130)];
  assert.deepEqual(colors, [
    [0, 0, 255],
    [0, 255, 0],
    [255, 255, 0],
  ]);
});

test("a key that is pressed during a timeline waits from the click, however long the UI had rested", async (t) => {
  const slow = { ...MOTION, timelines: { open: { duration: 10 } } };
  const folder = folderWith(t, {
    "ui.rml": DOCUMENT,
    "ui.uimotion.json": JSON.stringify(slow),
    "footlight.json": JSON.stringify(SETTINGS),
  });
  const { page, onPage } = await openPreviewer(t, folder, { hash: "#sizes=320x180&zoom=1" });
  await page.getByRole("button", { name: "Record a scenario" }).click();
  const steps = page.getByRole("list", { name: "Steps" });
  await steps.waitFor();
  await page.mouse.move(...(await onPage(8, 10, 320)));
  await page.waitForTimeout(2000);
  const start = Date.now();
  await page.mouse.down();
  await page.mouse.up();
  await page.waitForTimeout(500);
  await page.keyboard.press("Escape");
  const passed = ((Date.now() - start) / 1000) * 60;
  const [, frames = 0] = /click#go(?:waitframes: (\d+))?key/.exec((await steps.textContent()) ?? "") ?? assert.fail();
  assert.ok(Number(frames) <= passed + 1, `${frames} frames, of ${passed} at most`);
});
