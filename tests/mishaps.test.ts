// What can go wrong in a browser, and what a still UI costs there.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { CDPSession, Page } from "playwright-core";
import { BLUE, eventually, openStage, pixel, RED } from "./support/browser.js";

const BOX = { body: '<div id="a"/>', style: "#a { background-color: red; }" };

const frames = (page: Page, count: number) =>
  page.evaluate(async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);

test("what keeps a runtime from starting is said on the page, with what to do", async (t) => {
  const { page, stage } = await openStage(t);
  const canvas = await stage.evaluateHandle(({ ui, canvas }) => [ui.dispose(), canvas][1] as HTMLCanvasElement);
  const attempt = async (project = "/assets") => {
    const { code } = await stage.evaluate(
      ({ create, failure }, [canvas, project]) =>
        failure(() => create({ canvas, project: project.endsWith(".zip") ? { zip: project } : project })),
      [canvas, project] as const,
    );
    return `${code}: ${await page.getByRole("alert").innerText()}`;
  };
  await page.route("**/*.zip", (route) => route.fulfill({ status: 500, contentType: "text/plain", body: "<b>Down" }));
  assert.match(await attempt("/game.zip"), /^bad-project: .*<b>Down\. Check the project's address/);

  await page.evaluate(() => Object.assign(navigator.gpu, { requestAdapter: async () => null }));
  assert.match(await attempt(), /^no-webgpu: .*Turn on graphics acceleration/);
  await page.evaluate(() => Reflect.deleteProperty(navigator.gpu, "requestAdapter"));
  await stage.evaluate(async ({ create }, canvas) => (await create({ canvas })).dispose(), canvas);
  assert.equal(await page.getByRole("alert").count(), 0);

  await page.evaluate(() => Object.defineProperty(navigator, "gpu", { value: undefined }));
  assert.match(await attempt(), /^no-webgpu: .*Use a recent Chrome/);
  await page.evaluate(() => Object.defineProperty(window, "isSecureContext", { value: false }));
  assert.match(await attempt(), /^no-webgpu: .*Use HTTPS or localhost/);

  await page.route("**/*.wasm", (route) => route.fulfill({ status: 503, body: "<h1>Busy</h1>" }));
  await page.reload();
  const setUp = (url: string) => import(url).then((stage) => stage.setUp({})).catch((error) => error.code);
  assert.equal(await page.evaluate(setUp, "/dist/tests/support/stage.js"), "no-wasm");
  assert.match(await page.getByRole("alert").innerText(), /Check the connection and reload/);
});

test("a panic rejects what is pending in every runtime, and is shown", async (t) => {
  const { page, stage } = await openStage(t, { ...BOX, manualFrames: true });
  const failures = await stage.evaluate(async ({ ui, create, step, failure, diagnostics }) => {
    const other = await create({ project: { read: () => new Promise(() => {}) }, manualFrames: true });
    const pending = [failure(() => other.load("slow.rml")), failure(() => other.loadFont("slow.ttf"))];
    // wgpu takes this for granted, and so panics.
    GPUTexture.prototype.createView = () => {
      throw new Error("no view");
    };
    const all = await Promise.all([failure(step), ...pending, failure(() => ui.documents)]);
    ui.dispose();
    const reported = diagnostics.filter(({ code }) => code === "crashed");
    return [...all, ...reported, await failure(() => create({}))].map(({ code }) => code);
  });
  assert.deepEqual(failures, Array(7).fill("crashed"));
  assert.equal(
    await page
      .getByRole("alert")
      .filter({ hasText: /Reload the page.*panicked at/ })
      .count(),
    3,
  );
});

test("20 views share one module and one device, and keep their state when that is lost", async (t) => {
  const { page, stage } = await openStage(t, { ...BOX, body: '<div id="a"><input id="name"/></div>' });
  const views = await stage.evaluateHandle(async ({ ui, create, files }) => {
    ui.dispose();
    document.body.replaceChildren();
    const openView = async (_: unknown, index: number) => {
      const canvas = document.body.appendChild(document.createElement("canvas"));
      canvas.style.cssText = "float: left; width: 16px; height: 16px";
      const ui = await create({ canvas, project: { files } });
      const doc = await ui.load("main.rml");
      ui.show(doc);
      ui.element(doc, "name").setValue(`view ${index}`);
      if (index % 2) ui.element(doc, "a").setStyle("background-color", "blue");
      return { ui, doc };
    };
    return Promise.all(Array.from({ length: 20 }, openView));
  });
  const devices = () => views.evaluate((views) => new Set(views.map(({ ui }) => ui.device)).size);
  const downloads = () => performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".wasm")).length;
  assert.deepEqual([await devices(), await page.evaluate(downloads)], [1, 1]);
  await eventually(() => pixel(page, 19 * 16 + 8, 8), BLUE);

  const names = await views.evaluate(async (views) => {
    views.shift()?.ui.dispose();
    const replaced = views.map(({ ui }) => new Promise((resolve) => ui.onDeviceReplaced(resolve)));
    views[0]?.ui.device.destroy();
    await Promise.all(replaced);
    return views.map(({ ui, doc }) => ui.element(doc, "name").getValue());
  });
  assert.deepEqual([await devices(), names.at(-1)], [1, "view 19"]);
  await eventually(() => pixel(page, 19 * 16 + 8, 8), BLUE);
  await eventually(() => pixel(page, 18 * 16 + 8, 8), RED);

  await views.evaluate(([view]) => {
    Object.assign(navigator.gpu, { requestAdapter: async () => null });
    view?.ui.device.destroy();
  });
  await eventually(() => page.getByRole("alert").filter({ hasText: "device was lost. Reload" }).count(), 19);
});

test("a device that is lost before it is handed over is replaced too", async (t) => {
  const { page, stage } = await openStage(t, BOX);
  await stage.evaluate(async ({ ui: first, canvas, create, files }) => {
    first.dispose();
    const { requestDevice } = GPUAdapter.prototype;
    let toLose = 2;
    // What an adapter gives once it has expired.
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      if (toLose-- > 0) await [device.destroy(), device.lost][1];
      return device;
    };
    const ui = await create({ canvas, project: { files } });
    const doc = await ui.load("main.rml");
    ui.show(doc);
    ui.element(doc, "a").setStyle("background-color", "blue");
  });
  await eventually(() => pixel(page, 25, 25), BLUE);
});

/** The page's live objects. Its heap's bytes would not do: they grow as the engine compiles what has become hot. */
async function countObjects(session: CDPSession): Promise<number> {
  const objectGroup = "counting";
  const { result } = await session.send("Runtime.evaluate", { expression: "Object.prototype", objectGroup });
  const { objects } = await session.send("Runtime.queryObjects", {
    prototypeObjectId: `${result.objectId}`,
    objectGroup,
  });
  const functionDeclaration = "function () { return this.length; }";
  const count = await session.send("Runtime.callFunctionOn", { objectId: objects.objectId, functionDeclaration });
  await session.send("Runtime.releaseObjectGroup", { objectGroup });
  return count.result.value;
}

test("500 rounds of create and dispose leave nothing behind", async (t) => {
  const { page, stage } = await openStage(t, { ...BOX, manualFrames: true });
  const session = await page.context().newCDPSession(page);
  const rounds = async (count: number) => {
    const wasm = await stage.evaluate(
      async ({ create, files }, [count, url]) => {
        for (let round = 0; round < count; round++) {
          const canvas = document.body.appendChild(document.createElement("canvas"));
          canvas.style.cssText = "width: 8px; height: 8px";
          const ui = await create({ canvas, project: { files }, manualFrames: true, onDiagnostic() {} });
          ui.show(await ui.load("main.rml"));
          ui.onUiEvent(() => {});
          if (round % 50 === 0) ui.completeFrame();
          ui.dispose();
          canvas.remove();
        }
        await new Promise((resolve) => setTimeout(resolve, 300));
        return (await (await import(url)).default()).memory.buffer.byteLength as number;
      },
      [count, "/dist/web/wasm/footlight.js"] as const,
    );
    for (let pass = 0; pass < 3; pass++) await session.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
    return { wasm, nodes, jsEventListeners, objects: await countObjects(session) };
  };
  const [before, after] = [await rounds(20), await rounds(500)];
  t.diagnostic(JSON.stringify({ before, after }));
  assert.equal(after.wasm, before.wasm);
  assert.ok(after.nodes < before.nodes + 20 && after.jsEventListeners < before.jsEventListeners + 20);
  assert.ok(after.objects < before.objects + 50);
});

test("a canvas survives having no size, being detached, zoom and a move to another monitor", async (t) => {
  const { page, stage } = await openStage(t, { ...BOX, style: "#a { width: 50dp; background-color: red; }" });
  for (const [mishap, color] of [
    ["no size", BLUE],
    ["detached", RED],
  ] as const) {
    await stage.evaluate(
      ({ canvas }, mishap) => (mishap === "detached" ? canvas.remove() : canvas.style.setProperty("width", "0")),
      mishap,
    );
    await stage.evaluate(({ element }, color) => element("a").setStyle("background-color", `rgb(${color})`), color);
    await frames(page, 3);
    await stage.evaluate(({ canvas }) => document.body.appendChild(canvas).style.setProperty("width", "200px"));
    await eventually(() => pixel(page, 25, 25), color);
  }

  const late = await stage.evaluateHandle(async ({ create, files }) => {
    const canvas = document.createElement("canvas");
    canvas.style.cssText = "position: absolute; left: 200px; top: 0; width: 60px; height: 60px";
    const ui = await create({ canvas, project: [{ files }, "/assets"] });
    await ui.loadFont("fonts/OpenSans-Regular.ttf");
    ui.show(await ui.load("main.rml"));
    await new Promise(requestAnimationFrame);
    document.body.append(canvas);
    return ui;
  });
  await eventually(() => late.evaluate((ui) => ui.layoutSize), { width: 60, height: 60 });
  await eventually(() => pixel(page, 225, 25), RED);
  await late.evaluate((ui) => ui.dispose());

  // Zoom changes the ratio and the window's size in CSS pixels; another monitor, the ratio alone.
  const session = await page.context().newCDPSession(page);
  const sizes = () =>
    stage.evaluate(({ ui, canvas, element }) => [ui.dpRatio, canvas.width, element("a").getBox().width]);
  for (const [width, deviceScaleFactor] of [
    [320, 1.25],
    [320, 2],
    [400, 1],
  ] as const) {
    await session.send("Emulation.setDeviceMetricsOverride", { width, height: 300, deviceScaleFactor, mobile: false });
    // An emulated change is noticed only when media queries are next evaluated.
    await session.send("Emulation.setEmulatedMedia", { media: deviceScaleFactor === 2 ? "" : "screen" });
    await eventually(sizes, [deviceScaleFactor, 200 * deviceScaleFactor, 50 * deviceScaleFactor]);
  }
  assert.deepEqual(await stage.evaluate(({ diagnostics }) => diagnostics), []);
});

test("a font that comes late lays out and draws the text that waited for it", async (t) => {
  const { page, stage } = await openStage(t, {
    body: '<span id="a">\u2014</span>',
    style: "#a { font-size: 80px; color: red; }",
  });
  const [before, after] = await stage.evaluate(async ({ ui: first, canvas, create, files }) => {
    first.dispose();
    const ui = await create({ canvas, project: [{ files }, "/assets"] });
    ui.setSubstituteFont("");
    const doc = await ui.load("main.rml");
    ui.show(doc);
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const quads = ui.getDisplayList().length;
    await ui.loadFont("fonts/OpenSans-Regular.ttf");
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return [quads, [ui.getDisplayList().length, ui.element(doc, "a").getBox().width]];
  });
  assert.deepEqual([before, after], [0, [1, 80]]);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a still UI asks for no frame, timer or upload, and a gamepad is polled without drawing", async (t) => {
  const { page, stage } = await openStage(t, { ...BOX, body: '<div id="a"><button>Go</button></div>' });
  await page.getByRole("button").waitFor();
  const countCalls = (hasPad: boolean) =>
    stage.evaluate(async (_, hasPad) => {
      const wait = setTimeout.bind(window);
      await new Promise((resolve) => wait(resolve, 400));
      const called = new Set<string>();
      const spied = [
        [window, ["requestAnimationFrame", "setTimeout", "requestIdleCallback"]],
        [GPUQueue.prototype, ["submit", "writeBuffer", "writeTexture"]],
        [GPUCanvasContext.prototype, ["getCurrentTexture"]],
      ] as [object, string[]][];
      for (const [owner, names] of spied) {
        for (const name of names) {
          const apply = (...call: Parameters<typeof Reflect.apply>) => called.add(name) && Reflect.apply(...call);
          Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
        }
      }
      if (hasPad) {
        Object.assign(navigator, { getGamepads: () => [{ mapping: "standard", buttons: [], axes: [0.02, -0.01] }] });
        dispatchEvent(new Event("gamepadconnected"));
      }
      await new Promise((resolve) => wait(resolve, 400));
      return [...called];
    }, hasPad);
  assert.deepEqual(await countCalls(false), []);
  assert.deepEqual(await countCalls(true), ["requestAnimationFrame"]);
});

test("with no screen reader, the browser lays out only the mirror's rows that are near those in view", async (t) => {
  const body = `<div id="list">${"<button/>".repeat(200)}</div>`;
  const { page } = await openStage(t, { body, style: "#list { overflow: auto; }", manualFrames: true });
  const areLaidOut = (rows: Element[]) => rows.map((row) => row.checkVisibility({ contentVisibilityAuto: true }));
  const firstAndLast = async () =>
    (await page.getByRole("button").evaluateAll(areLaidOut)).filter((_, row) => row % 199 === 0);
  await eventually(firstAndLast, [true, false]);
});
