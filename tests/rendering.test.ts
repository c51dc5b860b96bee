// What a game adds to the picture, and what it asks of the renderer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUE, colorAt, eventually, openStage, pixel, RED } from "./support/browser.js";

const WHITE = [255, 255, 255];

test("an image can be the game's pixels or its texture, which it may redraw", async (t) => {
  const { page, stage } = await openStage(t, { style: "img { width: 50px; height: 50px; }" });
  const texture = await stage.evaluateHandle(({ ui, doc }) => {
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const texture = ui.device.createTexture({ size: [1, 1], format: "rgba8unorm", usage });
    ui.device.queue.writeTexture({ texture }, Uint8Array.of(0, 0, 255, 255), {}, [1, 1]);
    ui.setImage("pixels", new ImageData(Uint8ClampedArray.of(255, 0, 0, 255), 1));
    ui.setImage("camera", texture);
    ui.body(doc).setInnerRml('<img src="pixels"/><img id="camera" src="camera"/>');
    return texture;
  });
  await eventually(async () => [await pixel(page, 25, 25), await pixel(page, 75, 25)], [RED, BLUE]);
  const refused = await stage.evaluate(({ ui, element, failure }, texture) => {
    ui.device.queue.writeTexture({ texture }, Uint8Array.of(255, 0, 0, 255), {}, [1, 1]);
    element("camera").repaint();
    const unreadable = ui.device.createTexture({ size: [1, 1], format: "rgba8unorm", usage: GPUTextureUsage.COPY_DST });
    return failure(() => ui.setImage("camera", unreadable));
  }, texture);
  assert.equal(refused.code, "invalid-argument");
  await eventually(() => pixel(page, 75, 25), RED);
});

test("a game's tag draws figures, and one that fails is reported", async (t) => {
  const style = "sight { display: block; width: 50px; height: 50px; }";
  const { page, stage } = await openStage(t, { style, body: '<sight id="a"/>' });
  await stage.evaluate(({ ui }) => {
    ui.setImage("dot", new ImageData(Uint8ClampedArray.of(0, 0, 255, 255), 1));
    ui.registerTag("sight", (_, size) => [
      { x: 0, y: 0, ...size, radius: 25, borderWidth: 8, borderColor: [255, 0, 0, 255] },
      { x: 20, y: 20, width: 10, height: 10, image: "dot" },
    ]);
  });
  const along = () => Promise.all([4, 14, 25].map((x) => pixel(page, x, 25)));
  await eventually(along, [RED, WHITE, BLUE]);
  await stage.evaluate(({ ui }) => ui.registerTag("sight", (_, size) => [{ x: 0, y: 0, ...size, image: "absent" }]));
  await eventually(along, [WHITE, WHITE, WHITE]);
  assert.match(await stage.evaluate(({ diagnostics }) => diagnostics[0]?.message ?? ""), /<sight>.*"absent"/);
});

test("low quality drops filters, and the statistics and capabilities say so", async (t) => {
  const body = '<div style="background-color: yellow; filter: invert(1)"/>';
  const { page, stage } = await openStage(t, { body });
  const report = () =>
    stage.evaluate(({ ui }) => {
      const { peakLayerDepth, cpuMs } = ui.getRenderStats();
      return [ui.getRenderQuality(), ui.getRenderCapabilities().filters, peakLayerDepth, cpuMs !== null];
    });
  await eventually(() => pixel(page, 25, 25), BLUE);
  assert.deepEqual(await report(), ["high", true, 1, false]);
  await stage.evaluate(({ ui }) => {
    ui.setRenderTiming(true);
    ui.setRenderQuality("low");
  });
  await eventually(() => pixel(page, 25, 25), [255, 255, 0]);
  assert.deepEqual(await report(), ["low", false, 0, true]);
});

test("a capture and an offscreen copy hold the scene and the UI", async (t) => {
  const { stage } = await openStage(t, { body: '<div style="background-color: red"/>', manualFrames: true });
  const { png, copied } = await stage.evaluate(async ({ ui }) => {
    const { device } = ui;
    ui.setScene((device, texture) => {
      const encoder = device.createCommandEncoder();
      const clear = { loadOp: "clear", storeOp: "store", clearValue: [0, 0, 1, 1] as number[] } as const;
      encoder.beginRenderPass({ colorAttachments: [{ view: texture.createView(), ...clear }] }).end();
      device.queue.submit([encoder.finish()]);
    });
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ size: [64, 32], format: "rgba8unorm", usage });
    ui.setOffscreenCopy(texture);
    const png = [...new Uint8Array(await (await ui.capture()).arrayBuffer())];

    const buffer = device.createBuffer({ size: 256, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture, origin: [0, 8] }, { buffer }, [64, 1]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    const row = [...new Uint8Array(buffer.getMappedRange())];
    return { png, copied: [8, 40].map((x) => row.slice(x * 4, x * 4 + 3)) };
  });
  assert.deepEqual(
    [25, 125].map((x) => colorAt(Buffer.from(png), x, 25)),
    [RED, BLUE],
  );
  assert.deepEqual(copied, [RED, BLUE]);
});

test("a scene that throws is reported once, and the UI still shows", async (t) => {
  const { page, stage } = await openStage(t, { body: '<div style="background-color: red"/>' });
  await stage.evaluate(({ ui }) =>
    ui.setScene(() => {
      throw new Error("on purpose");
    }),
  );
  await eventually(() => stage.evaluate(({ diagnostics }) => diagnostics.map(({ code }) => code)), ["handler-failed"]);
  await eventually(() => pixel(page, 25, 25), RED);
  assert.equal(await stage.evaluate(({ diagnostics }) => diagnostics.length), 1);
});

test("a frame is one submit, a still one none, and an effect's pipeline waits until it is drawn", async (t) => {
  const style = `@keyframes sway { from { transform: translateX(0px) } to { transform: translateX(9px) } }
    div { background-color: red; } .moving { animation: 1s infinite sway; } .blurred { filter: blur(9px); }`;
  const { stage } = await openStage(t, { style, body: '<div id="a"/>', manualFrames: true });
  const frames = await stage.evaluate(({ ui, element }) => {
    let calls: string[] = [];
    const watch = (owner: object, name: string) => {
      const original = Reflect.get(owner, name);
      Reflect.set(owner, name, (...args: unknown[]) => calls.push(name) && original.apply(owner, args));
    };
    for (const name of ["submit", "writeBuffer", "writeTexture"]) watch(ui.device.queue, name);
    for (const name of ["createRenderPipeline", "createTexture", "createBuffer"]) watch(ui.device, name);
    const frame = () => {
      calls = [];
      ui.beginFrame(1 / 60);
      ui.completeFrame();
      return calls;
    };
    const steadyWith = (name: string) => {
      element("a").setClass(name, true);
      const pipelines = [...frame(), ...frame()].filter((call) => call === "createRenderPipeline").length;
      return { pipelines, steady: frame() };
    };
    return { still: steadyWith("still"), moving: steadyWith("moving"), blurred: steadyWith("blurred") };
  });
  assert.deepEqual(frames.still, { pipelines: 1, steady: [] });
  assert.deepEqual(frames.moving, { pipelines: 0, steady: ["writeBuffer", "submit"] });
  assert.equal(frames.blurred.pipelines, 3);
  assert.deepEqual(
    frames.blurred.steady.filter((call) => call !== "writeBuffer"),
    ["submit"],
  );
});
