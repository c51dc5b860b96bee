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
  await stage.evaluate(({ ui, files }) => {
    Object.assign(files, { "hand.png": "no longer a picture" });
    return ui.edits.apply(["hand.png"]);
  });
  await eventually(cursor, "pointer");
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

test("the right button pans when dragged and clicks when not, and the browser opens no menu for it", async (t) => {
  const { page, stage } = await openStage(t, { style: "body { pointer-events: none; }" });
  await stage.evaluate(({ ui, log }) => {
    ui.setFallbackDrags([1]);
    ui.onFallbackEvent(({ eventType, x }) => /click|drag(start|end)/.test(eventType) && log.push(`${eventType} ${x}`));
    addEventListener("contextmenu", (event) => event.defaultPrevented || log.push("menu"));
  });
  await page.mouse.click(20, 20, { button: "right" });
  await page.mouse.down({ button: "right" });
  await page.mouse.move(300, 20);
  await page.mouse.up({ button: "right" });
  assert.deepEqual(await stage.evaluate(({ log }) => log), ["click 20", "dragstart 20", "dragend 300"]);
});

test("a capture hears moves outside the canvas, and a press ends when the page or the browser takes it", async (t) => {
  const { page, stage } = await openStage(t, BUTTON, { hasTouch: true });
  await stage.evaluate(({ ui, element, log }) => {
    element("a").addEventListener("mousedown", () => ui.capturePointer(element("a")));
    element("a").addEventListener("mousemove", ({ x = 0 }) => x > 200 && log.push(`moved to ${x}`));
    element("a").addEventListener("click", () => log.push("click"));
  });
  const isActive = () => stage.evaluate(({ element }) => element("a").getPseudoClass("active"));
  const mishaps = {
    stolen: async () => {
      await page.mouse.move(300, 200);
      await page.evaluate(() => document.body.setPointerCapture(1));
      await page.mouse.move(310, 200);
    },
    "released while detached": async () => {
      await stage.evaluate(({ canvas }) => canvas.remove());
      await page.mouse.up();
      await stage.evaluate(({ canvas }) => document.body.prepend(canvas));
      await page.mouse.move(21, 20);
    },
    blurred: () => stage.evaluate(({ canvas }) => canvas.blur()),
  };
  // Some browsers blur what is removed, which would end the press by itself.
  await stage.evaluate(({ canvas }) => canvas.removeAttribute("tabindex"));
  for (const [name, mishap] of Object.entries(mishaps)) {
    if (name === "blurred") await stage.evaluate(({ canvas }) => canvas.setAttribute("tabindex", "0"));
    await page.mouse.move(20, 20);
    await page.mouse.down();
    assert.equal(await isActive(), true);
    await mishap();
    assert.equal(await isActive(), false, name);
    await page.mouse.up();
  }
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 20, y: 20 }] });
  await eventually(isActive, true);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  await eventually(isActive, false);
  assert.deepEqual(await stage.evaluate(({ log }) => log), ["moved to 300"]);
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

  const offsets = await stage.evaluate(({ ui, canvas, element }) => {
    ui.setSmoothScrolling(false);
    const turn = (deltaMode: number, deltaY: number) => {
      canvas.dispatchEvent(new WheelEvent("wheel", { clientX: 5, clientY: 5, deltaMode, deltaY }));
      return element("list").getScroll().y;
    };
    return [turn(WheelEvent.DOM_DELTA_PAGE, -0.25), turn(WheelEvent.DOM_DELTA_LINE, 3)];
  });
  assert.deepEqual(offsets, [40 - 25, 15 + 80]);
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
  await page.keyboard.press("Alt+d");
  assert.deepEqual(await log(), ["Alt free", "d free"]);

  await stage.evaluate(({ ui, log }) => ui.onFallbackEvent(({ eventType, key }) => log.push(`${eventType} ${key}`)));
  await page.keyboard.down("F2");
  await stage.evaluate(({ canvas }) => canvas.blur());
  assert.deepEqual(await log(), ["keydown F2", "F2 free", "keyup F2"]);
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

test("a canvas of a fractional size has the device pixels that it covers", async (t) => {
  const { stage } = await openStage(t);
  // From 0.4 to 100.8 it covers 101 pixels, though its width rounds to 100.
  await stage.evaluate(({ canvas }) => Object.assign(canvas.style, { marginLeft: "0.4px", width: "100.4px" }));
  await eventually(() => stage.evaluate(({ ui, canvas }) => [ui.layoutSize.width, canvas.width]), [101, 101]);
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

test("a canvas that CSS does not size keeps its border box, and with only a width keeps its shape", async (t) => {
  const { stage } = await openStage(t, {}, { deviceScaleFactor: 1.5 });
  const sizes = await stage.evaluate(async ({ create }) => {
    const add = async (cssText: string) => {
      const canvas = document.body.appendChild(document.createElement("canvas"));
      canvas.style.cssText = cssText;
      await create({ canvas, manualFrames: true });
      return canvas;
    };
    const [framed, fluid] = [await add("box-sizing: border-box; border: 5px solid"), await add("width: 300px")];
    // As when a window's edge is dragged: first slowly, then far.
    for (const width of [...Array.from({ length: 20 }, (_, step) => 301 + step), 100]) {
      fluid.style.width = `${width}px`;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
    return [framed, fluid].map(({ clientWidth, clientHeight }) => [clientWidth, clientHeight]);
  });
  assert.deepEqual(sizes, [
    [300, 150],
    [100, 50],
  ]);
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
