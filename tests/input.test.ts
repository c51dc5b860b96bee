// Real text, composition, clipboard, touch and pen events, and a simulated gamepad, through the shim.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { eventually, openStage } from "./support/browser.js";

const FIELDS = {
  body: '<input id="a" type="text"/><input id="secret" type="password" value="hidden"/><textarea id="b"/>',
  style: "input, textarea { display: block; width: 180px; height: 30px; tab-index: auto; }",
};
const BUTTONS = {
  body: '<button id="a"/><button id="b"/><button id="c"/><button id="d"/>',
  style: "button { height: 25px; tab-index: auto; nav: auto; }",
};

async function openFields(t: TestContext, hasTouch = false) {
  const { page, stage } = await openStage(t, FIELDS, { hasTouch, permissions: ["clipboard-read", "clipboard-write"] });
  const value = (id: string) => stage.evaluate(({ element }, id) => element(id).getValue(), id);
  return { page, stage, value, devtools: await page.context().newCDPSession(page) };
}

const pageFocus = (page: Page) =>
  page.evaluate(() => document.activeElement?.getAttribute("type") ?? document.activeElement?.localName);

test("typing edits a field, and only a field that wants text has the page's focus", async (t) => {
  const { page, value } = await openFields(t);
  await page.mouse.click(20, 15);
  await page.keyboard.type("Hi 😀!");
  for (const key of ["Backspace", "Backspace", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual([await value("a"), await pageFocus(page)], ["Hi ", "input"]);
  await page.keyboard.press("Tab");
  assert.equal(await pageFocus(page), "password");
  await page.keyboard.press("Tab");
  await page.keyboard.type("a\nb");
  assert.equal(await value("b"), "a\nb");
  await page.mouse.click(195, 15);
  assert.equal(await pageFocus(page), "canvas");
});

test("a key that opens a field is not typed in it, and shortcuts and AltGr work in any layout", async (t) => {
  const { page, stage, value, devtools } = await openFields(t);
  await stage.evaluate(({ ui, canvas, element }) => {
    canvas.focus();
    ui.onFallbackEvent(({ key }) => key === "t" && element("a").focus());
  });
  await page.keyboard.type("thi");
  assert.equal(await value("a"), "hi");
  const [alt, control] = [1, 2];
  await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key: "ф", code: "KeyA", modifiers: control });
  const altGr = { key: "ż", code: "KeyZ", modifiers: control | alt };
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...altGr });
  await page.keyboard.insertText("ż");
  assert.equal(await value("a"), "ż");
});

test("a key comes up under the name that it went down with, whatever happens while it is held", async (t) => {
  const { page, stage, devtools } = await openFields(t);
  await page.mouse.click(20, 15);
  await stage.evaluate(({ element, log }) => {
    for (const type of ["keydown", "keyup"]) {
      element("a").addEventListener(type, ({ key }) => log.push(`${type.slice(3)} ${key}`), { capture: true });
    }
  });
  const send = (type: "rawKeyDown" | "keyUp", key: string, code: string, more = {}) =>
    devtools.send("Input.dispatchKeyEvent", { type, key, code, ...more });
  const heard = () => stage.evaluate(({ log }) => log.splice(0).join(", "));
  const [meta, shift] = [{ modifiers: 4 }, { modifiers: 8 }];

  await send("rawKeyDown", "@", "Digit2", shift);
  await send("rawKeyDown", "2", "Digit2", { autoRepeat: true });
  await send("keyUp", "2", "Digit2");
  assert.equal(await heard(), "down @, down @, up @", "Shift is let go first");

  await page.evaluate(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  await send("rawKeyDown", "Meta", "MetaLeft", meta);
  await send("rawKeyDown", "k", "KeyK", meta);
  await send("keyUp", "Meta", "MetaLeft");
  assert.equal(await heard(), "down Meta, down k, up k, up Meta", "macOS reports no release under Command");

  await send("rawKeyDown", "Shift", "ShiftLeft", shift);
  await devtools.send("Input.imeSetComposition", { text: "N", selectionStart: 1, selectionEnd: 1 });
  await send("keyUp", "N", "KeyN", shift);
  await send("keyUp", "Shift", "ShiftLeft");
  assert.equal(await heard(), "down Shift, up Shift", "a composition begins");
});

test("an input method composes at the caret, and commits or cancels", async (t) => {
  const { page, value, devtools } = await openFields(t);
  const compose = (text: string) =>
    devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  const anchor = () => page.locator("input:focus").boundingBox();
  await page.mouse.click(20, 15);
  const start = await anchor();
  await page.keyboard.type("mm");
  const typed = await anchor();
  assert.ok(start && typed && typed.x > start.x + 20 && typed.y < 30, "the candidate window follows the caret");

  await compose("ni");
  await compose("nihao");
  assert.ok(((await anchor())?.x ?? 0) > typed.x + 20, "the provisional text shows");
  await devtools.send("Input.insertText", { text: "你好" });
  await compose("に");
  await compose("");
  assert.equal(await value("a"), "mm你好");

  await compose("日本");
  await page.mouse.click(20, 75);
  assert.deepEqual([await value("a"), await value("b")], ["mm你好日本", ""]);
});

test("on a page that scales the canvas, the caret's field and the mirror lie where they are seen", async (t) => {
  const { page, stage } = await openFields(t);
  await page.mouse.click(20, 15);
  await page.keyboard.type("mm");
  const boxes = async () => [
    await page.locator("input:focus").boundingBox(),
    await page.locator("footlight-mirror textarea").boundingBox(),
  ];
  const numbers = (all: Awaited<ReturnType<typeof boxes>>, scale = 1) =>
    all.flatMap((box) => Object.values(box ?? {})).map((length) => Math.round(length / scale));
  const unscaled = numbers(await boxes());
  for (const scaled of ["canvas", "body"]) {
    await page.locator(scaled).evaluate(({ style }) => Object.assign(style, { transformOrigin: "0 0", scale: "3" }));
    await stage.evaluate(({ ui }) => ui.update());
    await eventually(async () => numbers(await boxes(), 3), unscaled);
    await page.locator(scaled).evaluate(({ style }) => style.removeProperty("scale"));
    await stage.evaluate(({ ui }) => ui.update());
    await eventually(async () => numbers(await boxes()), unscaled);
  }
});

test("cut, copy and paste use the system's clipboard, but a password is never copied", async (t) => {
  const { page, value } = await openFields(t);
  const shortcuts = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(`ControlOrMeta+${key}`);
  };
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await page.mouse.click(20, 15);
  await page.keyboard.type("<word>");
  await shortcuts("a", "x");
  assert.deepEqual([await value("a"), await clipboard()], ["", "<word>"]);
  await page.keyboard.press("Tab");
  await shortcuts("a", "c");
  assert.equal(await clipboard(), "<word>");
  await page.evaluate(() => navigator.clipboard.writeText("one\ntwo"));
  await page.keyboard.press("Tab");
  await shortcuts("v");
  assert.equal(await value("b"), "one\ntwo");
});

test("a tap focuses a real field, whose edits come with no keys, as from a phone's keyboard", async (t) => {
  const { page, value, devtools } = await openFields(t, true);
  await page.touchscreen.tap(20, 15);
  assert.equal(await pageFocus(page), "input");
  await page.keyboard.insertText("word");
  const deletion = { key: "Unidentified", windowsVirtualKeyCode: 229, commands: ["deleteBackward"] };
  await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", ...deletion });
  assert.equal(await value("a"), "wor");
});

test("Tab goes through the UI and leaves the canvas at either end", async (t) => {
  const { page, stage } = await openFields(t);
  await stage.evaluate(({ canvas }) => {
    const button = (id: string) => Object.assign(document.createElement("button"), { id });
    canvas.before(button("before"));
    canvas.after(button("after"));
  });
  const pageId = () => page.evaluate(() => document.activeElement?.id);
  await page.locator("canvas").click({ position: { x: 20, y: 15 } });
  await page.keyboard.press("Shift+Tab");
  assert.equal(await pageId(), "before");
  await page.locator("canvas").click({ position: { x: 20, y: 45 } });
  await page.keyboard.press("Tab");
  assert.equal(await stage.evaluate(({ ui }) => ui.focused?.tag), "textarea");
  await page.keyboard.press("Tab");
  assert.equal(await pageId(), "after");
});

test("a finger flings a list, and elsewhere scrolls the page", async (t) => {
  const style = `body { pointer-events: none; } #long { height: 5000px; } scrollbarvertical { width: 4px; }
    #list { height: 100px; overflow: auto; pointer-events: auto; }`;
  const { page, stage } = await openStage(
    t,
    { style, body: '<div id="list"><div id="long"/></div>' },
    { hasTouch: true },
  );
  await page.evaluate(() => document.body.style.setProperty("height", "2000px"));
  const devtools = await page.context().newCDPSession(page);
  async function swipeUp(x: number) {
    // The events carry their own times, so the speed does not depend on this machine's.
    const start = Date.now() / 1000;
    for (let step = 0; step <= 8; step++) {
      const type = step === 0 ? "touchStart" : step === 8 ? "touchEnd" : "touchMove";
      const touchPoints = step === 8 ? [] : [{ x, y: 90 - step * 10 }];
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + step * 0.01 });
    }
  }
  await swipeUp(25);
  await eventually(() => stage.evaluate(({ element }) => element("list").getScroll().y > 100), true);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await swipeUp(150);
  await eventually(() => page.evaluate(() => scrollY > 0), true);
});

test("a pen hovers and clicks", async (t) => {
  const { page, stage } = await openStage(t, BUTTONS);
  await stage.evaluate(({ ui, log }) => ui.onUiEvent((_, id, type) => type === "click" && log.push(id)));
  const devtools = await page.context().newCDPSession(page);
  const pen = { x: 20, y: 35, pointerType: "pen" } as const;
  await devtools.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...pen });
  assert.equal(await stage.evaluate(({ element }) => element("b").getPseudoClass("hover")), true);
  for (const type of ["mousePressed", "mouseReleased"] as const) {
    await devtools.send("Input.dispatchMouseEvent", { type, ...pen, button: "left", clickCount: 1 });
  }
  assert.deepEqual(await stage.evaluate(({ log }) => log), ["b"]);
});

test("a gamepad moves the focus with repeat, activates with A and goes back with B", async (t) => {
  const { stage } = await openStage(t, BUTTONS);
  const pad = await stage.evaluateHandle(({ ui, element, log }) => {
    const pad = { mapping: "standard", axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    Object.assign(navigator, { getGamepads: () => [null, pad] });
    dispatchEvent(new Event("gamepadconnected"));
    element("a").focus();
    ui.onUiEvent((_, id, type) => type === "click" && log.push(id));
    ui.onFallbackEvent(({ eventType, key, gamepad }) => eventType === "keydown" && gamepad && log.push(`${key}`));
    return pad;
  });
  const tap = (index: number) =>
    pad.evaluate(async (pad, index) => {
      for (const pressed of [true, false]) {
        pad.buttons[index] = { pressed };
        await new Promise(requestAnimationFrame);
      }
    }, index);
  const focus = () => stage.evaluate(({ ui }) => ui.focused?.getAttribute("id"));
  await tap(13);
  assert.equal(await focus(), "b");
  await tap(0);
  await tap(1);
  assert.deepEqual(await stage.evaluate(({ log }) => log), ["b", "Escape"]);
  await pad.evaluate((pad) => pad.axes.splice(1, 1, 0.9));
  await eventually(focus, "d");
});

test("the world gets what documents let pass, and its questions can't break the runtime", async (t) => {
  const { page, stage } = await openStage(t, {
    body: '<div id="a"/>',
    style: "body { pointer-events: none; } div { pointer-events: auto; }",
  });
  await stage.evaluate(({ ui, log }) => {
    ui.setWorld({ hit: (x) => (x < 150 ? 2 : ui.documents.length), parent: (object) => (object === 2 ? 1 : null) });
    const hear = (layer: string) => (event: { eventType: string; current?: number | null }) =>
      event.eventType === "click" && log.push(`${layer} ${event.current ?? "-"}`);
    ui.onWorldEvent(hear("world"));
    ui.onFallbackEvent(hear("fallback"));
  });
  for (const x of [25, 100, 175]) await page.mouse.click(x, 25);
  const [log, messages] = await stage.evaluate(({ log, diagnostics }) => [log, diagnostics.map((d) => d.message)]);
  assert.deepEqual(log, ["world 2", "world 1", "fallback -", "fallback -"]);
  assert.match(messages?.[0] ?? "", /the world threw: The runtime can't be called/);
});
