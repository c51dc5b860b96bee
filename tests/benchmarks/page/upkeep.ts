// Runs in the page: what a UI costs while it is left running, and at its start.

import { Footlight } from "../../../web/src/index.js";
import init from "../../../web/wasm/footlight.js";
import { content, KINDS, type Kind, page } from "../documents.js";
import { median, ms, type Row } from "../table.js";
import { createRuntime, show } from "./stage.js";

const LIST = KINDS.list as Kind;

const heap = async () => (await init()).memory.buffer.byteLength;
const sleep = (time: number) => new Promise((resolve) => setTimeout(resolve, time));

/** Counts the calls of a method from now on. */
function count<Name extends string>(owner: Record<Name, (...args: never[]) => unknown>, name: Name): () => number {
  const original = owner[name];
  let calls = 0;
  owner[name] = function (this: unknown, ...args) {
    calls++;
    return original.apply(this, args);
  };
  return () => calls;
}

export async function still(): Promise<Row[]> {
  const requested = count(window, "requestAnimationFrame");
  const [submits, writes] = [count(GPUQueue.prototype, "submit"), count(GPUQueue.prototype, "writeBuffer")];
  const { ui, dispose } = await createRuntime({ "main.rml": page(LIST, content(LIST, 500)) }, false);
  ui.show(await ui.load("main.rml"));
  await sleep(2000);
  const before = [requested(), submits(), writes()];
  await sleep(2000);
  const [frames, drawn, uploads] = [requested(), submits(), writes()].map(
    (calls, index) => calls - Number(before[index]),
  );
  dispose();

  const moving = await show(page(LIST, content(LIST, 500), ` class="moving"`));
  const first = submits();
  for (let frame = 0; frame < 100; frame++) moving.frame();
  moving.dispose();
  return [
    ["A still UI, over 2 s", `${frames} frames asked for, ${drawn} drawn, ${uploads} uploads`, "none"],
    ["Submits in an animated frame", String((submits() - first) / 100), "1"],
  ];
}

/** Wasm memory never shrinks, so this wants a fresh page. */
export async function memory(): Promise<Row[]> {
  const small = await show(page(LIST, content(LIST, 500), ` class="moving"`));
  const run = async (times: number, work: (run: number) => unknown) => {
    const before = await heap();
    for (let index = 0; index < times; index++) {
      await work(index);
      small.frame();
      if (index % 50 === 0) await small.drawn();
    }
    return `${((await heap()) - before) / 1024} KB more`;
  };
  const [label, reload] = [(index: number) => small.element("score").setText(index), () => small.ui.reload(small.id)];
  await run(20, reload);
  await run(200, label);
  const rows: Row[] = [
    ["Memory after 10,000 frames", await run(10_000, label), "flat"],
    ["Memory after 500 reloads", await run(500, reload), "flat"],
  ];
  const before = await heap();
  const large = await show(page(LIST, content(LIST, 5000)));
  const each = ((await heap()) - before) / large.element("list").querySelectorAll("*").length;
  return [["Peak memory for each element at 5,000 rows", `${(each / 1024).toFixed(2)} KB`, "1.5 KB"], ...rows];
}

/** Opens the showcase in a fresh page, and gives the number of pipelines that its first frame built. */
export async function start(): Promise<number> {
  const pipelines = count(GPUDevice.prototype, "createRenderPipeline");
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas.style, { width: "1280px", height: "720px" });
  const ui = await Footlight.create({ canvas, project: "/assets", manualFrames: true });
  await ui.open("footlight.json");
  ui.beginFrame(0);
  ui.completeFrame();
  return pipelines();
}

/** The showcase's frames on the GPU, while its blurred settings open under a transition. */
export async function gpu(): Promise<Row[]> {
  const { ui, frame, drawn } = await createRuntime({});
  const { isFallbackAdapter, architecture } = ui.device.adapterInfo;
  if (isFallbackAdapter || !ui.device.features.has("timestamp-query")) {
    return [["The showcase on a GPU", `not measured: the adapter is ${architecture || "without timestamps"}`]];
  }
  const [shown] = (await ui.open("footlight.json")).shown;
  ui.element(shown?.documentId ?? 0, "title-settings").click();
  ui.setRenderTiming(true);
  const rows: Row[] = [];
  for (const [width, height, target] of [
    [1920, 1080, 0.5],
    [3840, 2160, 1.5],
  ] as const) {
    ui.setLayoutSize({ width, height });
    ui.setRenderSize({ width, height });
    const times: number[] = [];
    for (let index = 0; index < 120; index++) {
      ui.setRenderTransition("halftone_dot_reveal", 0.2 + index / 200);
      frame();
      await drawn();
      times.push(Object.values(ui.getRenderStats().gpuMs ?? {}).reduce((sum, time) => sum + time, 0));
    }
    rows.push([`The showcase on a GPU, ${width}x${height}`, ms(median(times.slice(60))), ms(target)]);
  }
  return rows;
}
