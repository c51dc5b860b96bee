// SVG and Lottie on a canvas, through the TypeScript API.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUE, eventually, openStage, pixel, RED } from "./support/browser.js";

const solid = (sc: string, ip: number, op: number) => ({ ty: 1, sc, sw: 50, sh: 50, ip, op });
const layers = [solid("#ff0000", 0, 5), solid("#0000ff", 5, 10)];
const files = {
  "flash.json": JSON.stringify({ w: 50, h: 50, fr: 10, ip: 0, op: 10, layers, markers: [{ cm: "blue", tm: 5 }] }),
};

test("a Lottie plays by itself to its end, beside an inline SVG", async (t) => {
  const body = `<lottie src="flash.json" loop="false"/><svg width="50" height="50"><circle cx="25" cy="25" r="20" fill="red"/></svg>`;
  const { page } = await openStage(t, { body, files });
  await eventually(() => pixel(page, 25, 25), BLUE);
  assert.deepEqual(await pixel(page, 75, 25), RED);
});

test("a Lottie's controls move its picture", async (t) => {
  const body = '<lottie id="it" src="flash.json" autoplay="false"/><div id="other"/>';
  const { page, stage } = await openStage(t, { body, files });
  await eventually(() => pixel(page, 25, 25), RED);
  const state = await stage.evaluate(({ element }) => {
    const { lottie } = element("it");
    lottie.setSegment({ start: 1, end: 3 });
    lottie.setSegment(null);
    lottie.setSegment("blue");
    lottie.setSpeed(2);
    lottie.setLoop(false);
    lottie.play();
    lottie.pause();
    lottie.seek(7);
    return lottie.getState();
  });
  const frames = { start: 0, end: 10 };
  const segment = { start: 5, end: 10 };
  assert.deepEqual(state, {
    frame: 7,
    playing: false,
    speed: 2,
    looping: false,
    segment,
    frames,
    frameRate: 10,
    markers: ["blue"],
  });
  await eventually(() => pixel(page, 25, 25), BLUE);
  const refusal = await stage.evaluate(({ element, failure }) => failure(() => element("other").lottie.play()));
  assert.equal(refusal.code, "invalid-argument");
});
