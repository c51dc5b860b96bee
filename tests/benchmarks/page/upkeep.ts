// Runs in the page: what a UI costs while it is left running.

import init from "../../../web/wasm/footlight.js";
import { content, KINDS, type Kind, page } from "../documents.js";
import type { Row } from "../table.js";
import { count, createRuntime, show, sleep } from "./stage.js";

const LIST = KINDS.list as Kind;

/** Wasm memory never shrinks, and what one figure has freed would hide the next. So each wants a fresh page. */
const heap = async () => (await init()).memory.buffer.byteLength;
const showMoving = () => show(page(LIST, content(LIST, 500), ` class="moving"`));

export async function still(): Promise<Row[]> {
  const requested = count(window, "requestAnimationFrame");
  const submits = count(GPUQueue.prototype, "submit");
  const [buffers, textures] = [count(GPUQueue.prototype, "writeBuffer"), count(GPUQueue.prototype, "writeTexture")];
  const overTwoSeconds = async () => {
    await sleep(2000);
    const totals = () => [requested(), submits(), buffers() + textures()];
    const before = totals();
    await sleep(2000);
    return totals().map((total, index) => total - Number(before[index]));
  };
  const { ui, dispose } = await createRuntime({ "main.rml": page(LIST, content(LIST, 500)) }, false);
  ui.show(await ui.load("main.rml"));
  const [frames, drawn, uploads] = await overTwoSeconds();
  Object.assign(navigator, { getGamepads: () => [{ mapping: "standard", axes: [0, 0], buttons: [] }] });
  dispatchEvent(new Event("gamepadconnected"));
  const [polls, drawnWithPad, uploadsWithPad] = await overTwoSeconds();
  dispose();

  const moving = await showMoving();
  const first = submits();
  for (let frame = 0; frame < 100; frame++) moving.frame();
  moving.dispose();
  return [
    ["A still UI, over 2 s", `${frames} frames asked for, ${drawn} drawn, ${uploads} uploads`, "none"],
    ["The same with a gamepad", `${polls} polls, ${drawnWithPad} drawn, ${uploadsWithPad} uploads`, "only polls"],
    ["Submits in an animated frame", String((submits() - first) / 100), "1"],
  ];
}

/** What a runtime takes before it has any rows is left out. */
export async function memoryPerElement(): Promise<Row[]> {
  const stage = await show(page(LIST, ""));
  const before = await heap();
  stage.files["main.rml"] = page(LIST, content(LIST, 5000));
  await stage.ui.reload(stage.id);
  stage.frame();
  const each = ((await heap()) - before) / stage.element("list").querySelectorAll("*").length;
  return [["Peak memory for each element at 5,000 rows", `${(each / 1024).toFixed(2)} KB`, "1.5 KB"]];
}

export async function memoryGrowth(kind: "frames" | "reloads"): Promise<Row[]> {
  const stage = await showMoving();
  const run = async (times: number) => {
    for (let index = 0; index < times; index++) {
      if (kind === "frames") stage.element("score").setText(index);
      else await stage.ui.reload(stage.id);
      stage.frame();
      if (index % 50 === 0) await stage.drawn();
    }
    return heap();
  };
  const times = kind === "frames" ? 10_000 : 500;
  // What screen readers are told is built in the page's idle time.
  await sleep(5000);
  const before = await run(times / 25);
  const growth = (await run(times)) - before;
  return [[`Memory after ${times.toLocaleString("en")} ${kind}`, `${growth / 1024} KB more`, "flat"]];
}
