// Runs in the page: a runtime to measure, and the stopwatch.

import { type Content, Footlight } from "../../../web/src/index.js";
import { median } from "../table.js";

export const SIZE = { width: 1280, height: 720 };

/** Laid out at 1280x720, but drawn small: nobody times the pixels, and a software adapter takes long over them. */
export async function createRuntime(files: Record<string, Content>, manualFrames = true) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas.style, { width: "160px", height: "90px" });
  const ui = await Footlight.create({ canvas, manualFrames, project: [{ files }, "/assets"] });
  ui.setLayoutSize(SIZE);
  ui.setDpRatio(1);
  await Promise.all(["Regular", "Bold", "Italic"].map((face) => ui.loadFont(`fonts/OpenSans-${face}.ttf`)));
  const frame = () => {
    ui.beginFrame(1 / 60);
    return ui.completeFrame();
  };
  const dispose = () => {
    ui.dispose();
    canvas.remove();
  };
  return { ui, canvas, files, frame, dispose, drawn: () => ui.device.queue.onSubmittedWorkDone() };
}

export async function show(rml: string, files: Record<string, Content> = {}, models: Record<string, object> = {}) {
  const stage = await createRuntime({ "main.rml": rml, ...files });
  const [model] = Object.entries(models).map(([name, data]) => stage.ui.createModel(name, data));
  const id = await stage.ui.load("main.rml");
  stage.ui.show(id);
  stage.frame();
  await stage.drawn();
  return { ...stage, id, model, element: (name: string) => stage.ui.element(id, name) };
}

/** The median milliseconds of `work` over `count` runs, after as many to warm up. `rest` follows each, untimed. */
export async function time(count: number, work: (run: number) => unknown, rest?: () => unknown): Promise<number> {
  const samples: number[] = [];
  for (let run = 0; run < 2 * count; run++) {
    const start = performance.now();
    const result = work(run);
    if (result instanceof Promise) await result;
    samples.push(performance.now() - start);
    if (rest) await rest();
  }
  return median(samples.slice(count));
}

export const sleep = (time: number) => new Promise((resolve) => setTimeout(resolve, time));

/** Counts the calls of a method from now on. */
export function count<Name extends string>(
  owner: Record<Name, (...args: never[]) => unknown>,
  name: Name,
): () => number {
  const original = owner[name];
  let calls = 0;
  owner[name] = function (this: unknown, ...args) {
    calls++;
    return original.apply(this, args);
  };
  return () => calls;
}
