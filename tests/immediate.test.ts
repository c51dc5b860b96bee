// Immediate mode in a page: real clicks and keys, answered in place.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUE, eventually, openStage, pixel, RED } from "./support/browser.js";

test("a window over a document takes its clicks and text, and an equal frame draws nothing", async (t) => {
  const style = "#under { width: 200px; height: 100px; background-color: blue }";
  const { page, stage } = await openStage(t, { body: '<div id="under"/>', style, manualFrames: true });
  const state = await stage.evaluateHandle(({ ui, log, step }) => {
    const state = { name: "", volume: 0.123456789, stop: () => {} };
    ui.onUiEvent((_, id, type) => type === "click" && log.push(id));
    state.stop = ui.immediate.onFrame((tools) => {
      tools.window("tool", { x: 0, y: 0, width: 150, height: 100, flags: [] }, () => {
        tools.rowDynamic(24, 2);
        tools.pushStyle("button", { background: { normal: [255, 0, 0, 255] } });
        if (tools.button("")) log.push("button");
        tools.popStyle();
        state.volume = tools.slider(state.volume, 0, 1, 0.1);
        tools.rowDynamic(24, 1);
        state.name = tools.edit("Name", state.name).text;
      });
    });
    step(2);
    return state;
  });
  const step = () => stage.evaluate(({ step }) => step(2));
  await eventually(() => pixel(page, 30, 24), RED);
  assert.equal(await stage.evaluate(({ ui }) => ui.completeFrame()), false);
  assert.equal(await state.evaluate(({ volume }) => volume), 0.123456789);

  await page.mouse.click(30, 24);
  await step();
  await page.mouse.click(180, 24);
  await page.mouse.click(117, 24);
  await page.mouse.click(60, 54);
  await step();
  await step();
  await page.keyboard.type("Adam");
  await page.keyboard.press("Backspace");
  await step();
  assert.deepEqual(await stage.evaluate(({ log }) => log), ["button", "under"]);
  assert.deepEqual(await state.evaluate(({ name, volume }) => [name, volume]), ["Ada", 0.7]);
  for (const key of ["a", "x", "v", "v"]) await page.keyboard.press(`ControlOrMeta+${key}`);
  await step();
  assert.equal(await state.evaluate(({ name }) => name), "AdaAda");

  await state.evaluate(({ stop }) => stop());
  await step();
  await eventually(() => pixel(page, 30, 24), BLUE);
});

test("misuse throws, a callback that throws is removed, and a key shows the statistics", async (t) => {
  const { page, stage } = await openStage(t, { manualFrames: true });
  const outcome = await stage.evaluate(async ({ ui, step, failure, diagnostics }) => {
    const box = { x: 0, y: 0, width: 100, height: 100 };
    const outside = await failure(() => ui.immediate.button("Save"));
    const styles = [{ radius: "4" }, { colour: [0, 0, 0, 0] }, { accent: { hover: [256, 0, 0, 0] } }, { accent: 1 }];
    const refusals = await Promise.all(
      styles.map((style) => failure(() => ui.immediate.setStyle("button", style as object))),
    );
    ui.immediate.setStyle("spacing", { padding: 20, rowHeight: 30, gap: undefined });
    let cell = box;
    ui.immediate.window("rows", { ...box, flags: [] }, (tools) => {
      cell = tools.space();
    });
    ui.immediate.onFrame((tools) => tools.window("tool", box, () => tools.image("missing")));
    step(3);
    ui.immediate.setStatisticsKey("F3");
    await ui.settled();
    return { cell, codes: [outside, ...refusals, ...diagnostics].map(({ code }) => code) };
  });
  assert.deepEqual(outcome.codes, ["immediate-misuse", ...Array(4).fill("invalid-argument"), "handler-failed"]);
  assert.deepEqual(outcome.cell, { x: 20, y: 20, width: 60, height: 30 });

  await page.mouse.click(10, 10);
  await page.keyboard.press("F3");
  const drawn = await stage.evaluate(({ ui, step }) => {
    step();
    return { shows: ui.immediate.showsStatistics, isTimed: ui.getRenderStats().cpuMs !== null };
  });
  assert.deepEqual(drawn, { shows: true, isTimed: true });
});
