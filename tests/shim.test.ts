// What the shim forwards: input, size, visibility, preferences and the cursor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUE, eventually, openStage, pixel, RED } from "./support/browser.js";

const BUTTON = {
  body: '<button id="a"/>',
  style: `#a { background-color: red; cursor: pointer; } #a:hover { background-color: blue; }
    #a:active { background-color: lime; }`,
};

test("a button answers hover, press and click, and sets the cursor", async (t) => {
  const { page, stage } = await openStage(t, BUTTON);
  const cursor = () => stage.evaluate(({ canvas }) => canvas.style.cursor.replace(/"blob:.*"/, ""));
  await stage.evaluate(({ ui, log }) => ui.onUiEvent((_, id, type) => type === "click" && log.push(id)));
  await page.mouse.move(25, 25);
  await eventually(() => pixel(page, 25, 25), BLUE);
  assert.equal(await cursor(), "pointer");
  await page.mouse.down();
  await eventually(() => pixel(page, 25, 25), [0, 255, 0]);
  await page.mouse.up();
  assert.deepEqual(await stage.evaluate(({ log }) => log), ["a"]);

  await stage.evaluate(({ ui, doc }) => ui.setCursorVisible(doc, false));
  assert.equal(await cursor(), "none");
  await stage.evaluate(async ({ ui, doc, files }) => {
    Object.assign(files, { "hand.png": await new OffscreenCanvas(8, 8).getContext("2d")?.canvas.convertToBlob() });
    ui.setCursorVisible(doc, true);
    ui.setCursorImage(doc, "hand.png", { x: 2, y: 3 });
  });
  await eventually(cursor, "url() 2 3, pointer");
  await page.mouse.move(300, 200);
  await eventually(() => pixel(page, 25, 25), RED);
});

test("buttons held together keep RmlUi's numbers, and a release outside the canvas arrives", async (t) => {
  const { page, stage } = await openStage(t, BUTTON);
  await stage.evaluate(({ element, log }) =>
    element("a").addEventListener("mousedown", ({ button, x, y }) => log.push(`${button} at ${x},${y}`)),
  );
  await page.mouse.move(20, 30);
  for (const button of ["left", "right", "middle"] as const) await page.mouse.down({ button });
  await page.mouse.move(300, 200);
  for (const button of ["left", "right", "middle"] as const) await page.mouse.up({ button });
  const [log, active] = await stage.evaluate(({ log, element }) => [log, element("a").getPseudoClass("active")]);
  assert.deepEqual([log, active], [["0 at 20,30", "1 at 20,30", "2 at 20,30"], false]);
});

test("the wheel scrolls a list, and elsewhere the page", async (t) => {
  const style = "body { pointer-events: none; } #list { overflow: auto; pointer-events: auto; }";
  const { page, stage } = await openStage(t, { style, body: '<div id="list"><div/><div/><div/></div>' });
  await page.evaluate(() => document.body.style.setProperty("height", "2000px"));
  await page.mouse.move(25, 25);
  await page.mouse.wheel(0, 40);
  await eventually(() => stage.evaluate(({ element }) => element("list").getScroll().y), 40);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.mouse.move(150, 50);
  await page.mouse.wheel(0, 40);
  await eventually(() => page.evaluate(() => scrollY), 40);
});

test("keys reach the focused element, and those that it lets pass stay the page's", async (t) => {
  const { page, stage } = await openStage(t, BUTTON);
  await stage.evaluate(({ element, canvas, log }) => {
    canvas.focus();
    element("a").focus();
    element("a").addEventListener("keydown", (event) => event.key === "Escape" && event.stopPropagation());
    element("a").addEventListener("textinput", ({ text }) => log.push(`typed ${text}`));
    addEventListener("keydown", (event) => log.push(`${event.key} ${event.defaultPrevented ? "consumed" : "free"}`));
  });
  for (const key of ["Escape", "F2", "Control+e"]) await page.keyboard.press(key);
  const log = () => stage.evaluate(({ log }) => log.splice(0));
  assert.deepEqual(await log(), ["Escape consumed", "F2 free", "Control free", "e free"]);
  await page.keyboard.press("e");
  assert.equal((await log())[0], "typed e");
});

test("sizes follow the canvas and the device pixel ratio", async (t) => {
  const style = "#a { width: 50dp; height: 50dp; background-color: red; }";
  const { page, stage } = await openStage(t, { style, body: '<div id="a"/>' }, { deviceScaleFactor: 2 });
  const sizes = () => stage.evaluate(({ ui, canvas }) => [ui.layoutSize.width, canvas.width, ui.dpRatio]);
  const hovered = () => stage.evaluate(({ ui }) => ui.hovered?.tag);
  assert.deepEqual(await sizes(), [400, 400, 2]);
  await stage.evaluate(({ canvas }) => canvas.style.setProperty("width", "300px"));
  await eventually(sizes, [600, 600, 2]);
  await page.mouse.move(52, 25);
  assert.equal(await hovered(), "body");

  await stage.evaluate(({ ui }) => ui.setLayoutSize({ width: 150, height: 50 }));
  assert.deepEqual(await sizes(), [150, 600, 1]);
  await eventually(() => pixel(page, 95, 95), RED);
  await page.mouse.move(95, 95);
  assert.equal(await hovered(), "div");
});

test("a canvas that CSS does not size keeps its size on a dense display", async (t) => {
  const { stage } = await openStage(t, {}, { deviceScaleFactor: 2 });
  const sizes = await stage.evaluate(async ({ create }) => {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    await create({ canvas });
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
  });
  assert.deepEqual(sizes, [300, 150, 600, 300]);
});

test("reduced motion and flash follow the browser's preference, until the game sets them", async (t) => {
  const { page, stage } = await openStage(t, {}, { reducedMotion: "reduce" });
  const themes = () => stage.evaluate(({ ui }) => [ui.hasTheme("reduce_motion"), ui.hasTheme("reduce_flash")]);
  assert.deepEqual(await themes(), [true, true]);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await eventually(themes, [false, false]);
  await stage.evaluate(({ ui }) => ui.setAccessibility({ reduceFlash: true }));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  assert.deepEqual(await themes(), [false, true]);
});

test("a hidden page's clock stands still", async (t) => {
  const { stage } = await openStage(t, { manualFrames: true });
  const deltas = await stage.evaluate(async ({ ui }) => {
    const deltaAfterPause = async (hidden?: boolean) => {
      await new Promise((resolve) => setTimeout(resolve, 20));
      if (hidden !== undefined) {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }
      ui.beginFrame();
      ui.completeFrame();
      return Math.sign(ui.presentationDelta);
    };
    return [
      await deltaAfterPause(),
      await deltaAfterPause(),
      await deltaAfterPause(true),
      await deltaAfterPause(false),
    ];
  });
  assert.deepEqual(deltas, [0, 1, 0, 0]);
});

test("the picture comes back after the device is lost", async (t) => {
  const { page, stage } = await openStage(t, BUTTON);
  await eventually(() => pixel(page, 25, 25), RED);
  const isNew = await stage.evaluate(async ({ ui, element }) => {
    const lost = ui.device;
    lost.destroy();
    const replacement = await new Promise((resolve) => ui.onDeviceReplaced(resolve));
    element("a").setStyle("background-color", "blue");
    return replacement !== lost && replacement === ui.device;
  });
  assert.ok(isNew);
  await eventually(() => pixel(page, 25, 25), BLUE);
});
