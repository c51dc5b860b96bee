// The clock, the frame loop and the director, through the TypeScript API.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openStage } from "./support/browser.js";

const timeline = {
  duration: 0.5,
  unlockMarker: "ready",
  tracks: [
    { at: 0, action: "class", target: "$source", name: "leaving" },
    { at: 0.2, action: "marker", name: "switch" },
    { at: 0.3, action: "sound", name: "whoosh" },
    { at: 0.4, action: "marker", name: "ready" },
  ],
};
const SCREENS = {
  body: '<div id="home"/><div id="map"/>',
  style: "#home { transition: opacity 0.2s; opacity: 1; } #home.leaving { opacity: 0; }",
  files: { "ui.uimotion.json": JSON.stringify({ format: "UiMotion", version: 1, timelines: { go: timeline } }) },
};

async function openScreens(t: Parameters<typeof openStage>[0], manualFrames: boolean) {
  const { page, stage } = await openStage(t, { ...SCREENS, manualFrames });
  const directed = await stage.evaluateHandle(async (stage) => {
    const director = stage.ui.createDirector(stage.doc, await stage.ui.loadMotionAsset("ui.uimotion.json"));
    director.registerScreen("home", "home", { visible: true });
    director.registerScreen("map", "map");
    const state = () =>
      `${director.getScreenState("home")} ${director.getScreenState("map")} ${director.isInputLocked()}`;
    return { ...stage, director, state };
  });
  return { page, stage: directed };
}

test("a push goes through its states, cues and lock", async (t) => {
  const { stage } = await openScreens(t, true);
  const log = await stage.evaluate(({ director, step, state, log }) => {
    step();
    log.push(`ticket ${director.pushScreen("map", "go", (...cue) => log.push(cue.join(" ")))}`, state());
    for (const frames of [25, 20, 10]) {
      step(frames);
      log.push(state());
    }
    return [...log, director.getScreenStack().join()];
  });
  assert.deepEqual(log, [
    "ticket 1",
    "Exiting PreEntering true",
    "marker switch 1",
    "Suspended Entering true",
    "sound whoosh 1",
    "marker ready 1",
    "Suspended Entering false",
    "Suspended Active false",
    "home,map",
  ]);
});

test("a callback that throws rolls the timeline back, and the root can't be popped", async (t) => {
  const { stage } = await openScreens(t, true);
  const result = await stage.evaluate(async ({ director, step, state, element, diagnostics, failure }) => {
    director.playTransition("go", "home", "map", "replace", () => {
      throw new Error("on purpose");
    });
    step(30);
    await failure(() => director.popScreen("go"));
    return [
      state(),
      element("home").getClass("leaving"),
      diagnostics.some(({ message }) => /on purpose/.test(message)),
    ];
  });
  assert.deepEqual(result, ["Active Hidden false", false, true]);
});

test("a render transition can be set and cleared", async (t) => {
  const { stage } = await openStage(t);
  const result = await stage.evaluate(({ ui }) => {
    ui.setRenderTransition("star_petal_reveal", 0.25);
    const set = ui.getRenderTransition();
    ui.clearRenderTransition();
    return [set, ui.getRenderTransition()];
  });
  assert.deepEqual(result, [{ effect: "star_petal_reveal", progress: 0.25 }, null]);
});

test("a still UI asks for no frames, and a click after 10 s asleep plays the whole transition", async (t) => {
  const { page, stage } = await openScreens(t, false);
  await stage.evaluate(async ({ ui, director, element, log }) => {
    await ui.settled();
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (callback) =>
      request((time) => {
        callback(time);
        log.push(element("home").getStyle("opacity") ?? "");
      });
    element("home").addEventListener("click", () => director.pushScreen("map", "go"));
  });
  await page.waitForTimeout(10_000);
  assert.deepEqual(await stage.evaluate(({ log }) => log), []);

  // With no move first, which would wake the loop before the click does.
  await stage.evaluate(({ element }) => element("home").click());
  await eventually(() => stage.evaluate(({ state }) => state()), "Suspended Active false");
  const opacities = (await stage.evaluate(({ log }) => log)).map(Number);
  assert.equal(opacities[0], 1);
  assert.ok(
    opacities.some((opacity) => opacity > 0 && opacity < 1),
    `the fade was seen: ${opacities}`,
  );
  assert.ok((await stage.evaluate(({ ui }) => ui.presentationTime)) > 10, "time slept counts in full");
});

test("calls that need no frame don't put off the timer for what is due", async (t) => {
  const style = "#a.on { animation: 0.01s 0.5s fade; } @keyframes fade { to { opacity: 0; } }";
  const { stage } = await openStage(t, { style, body: '<div id="a"/>' });
  await stage.evaluate(({ element, log }) => {
    element("a").addEventListener("animationend", () => log.push("ended"));
    element("a").setClass("on");
    setInterval(() => element("a").getBox(), 50);
  });
  await eventually(() => stage.evaluate(({ log }) => log), ["ended"]);
});
