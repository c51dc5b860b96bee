// Runs in the page: the showcase's start, and its heaviest frame on the GPU.

import { Footlight, type Project } from "../../../web/src/index.js";
import { median, ms, type Row } from "../table.js";
import { count, createRuntime, sleep } from "./stage.js";

/** Opens the showcase and draws its first frame. */
export async function start(project: Project = "/assets"): Promise<void> {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas.style, { width: "1280px", height: "720px" });
  const ui = await Footlight.create({ canvas, project, manualFrames: true });
  await ui.open("footlight.json");
  ui.beginFrame(0);
  if (!ui.completeFrame()) throw new Error("the showcase drew nothing");
}

/** Files are held back until no more are asked for, so each round is one that had to wait for the one before. */
export async function startCounts(): Promise<Row[]> {
  const render = count(GPUDevice.prototype, "createRenderPipeline");
  const compute = count(GPUDevice.prototype, "createComputePipeline");
  const rounds: number[] = [];
  let round: Promise<unknown[]> | undefined;
  let downloads: Promise<unknown>[] = [];
  const read = async (path: string) => {
    const content = fetch(`/assets/${path}`).then((response) => (response.ok ? response.arrayBuffer() : undefined));
    downloads.push(content);
    round ??= sleep(500).then(() => {
      const asked = downloads;
      rounds.push(asked.length);
      [round, downloads] = [undefined, []];
      return Promise.all(asked);
    });
    await round;
    return content;
  };
  await start({ read });
  return [
    ["The showcase's files, in each round of requests", rounds.join(", "), "in parallel"],
    ["Pipelines built for its first frame", String(render() + compute()), "only those that it draws with"],
  ];
}

/** A target's width and height, and the milliseconds that a frame may take there. */
const AIMS = [
  [1920, 1080, 0.5],
  [3840, 2160, 1.5],
] as const;

/** The blurred settings under a transition, by timestamps. */
export async function gpu(): Promise<Row[]> {
  const unmeasured = (cause: string): Row[] => [["The showcase on a GPU", `not measured: ${cause}`]];
  // Told to use Vulkan on a machine with no GPU, Chromium may never answer.
  const silence = new Promise<null>((resolve) => setTimeout(resolve, 15_000, null));
  const adapter = await Promise.race([navigator.gpu?.requestAdapter(), silence]);
  if (!adapter || adapter.info.isFallbackAdapter) return unmeasured("the browser finds no GPU");
  if (!adapter.features.has("timestamp-query")) return unmeasured("the GPU has no timestamps");

  const { ui, frame, drawn } = await createRuntime({});
  const [shown] = (await ui.open("footlight.json")).shown;
  ui.element(shown?.documentId ?? 0, "title-settings").click();
  // The timeline that opens them runs out.
  for (let index = 0; index < 20; index++) {
    ui.beginFrame(0.1);
    ui.completeFrame();
  }
  // Over a game's scene, no blur can be kept from one frame to the next.
  ui.setScene(() => {});
  ui.setRenderTiming(true);
  const rows: Row[] = [];
  for (const [width, height, aim] of AIMS) {
    ui.setLayoutSize({ width, height });
    ui.setRenderSize({ width, height });
    const times: number[] = [];
    for (let index = 0; index < 60; index++) {
      ui.setRenderTransition("halftone_dot_reveal", 0.2 + index / 100);
      frame();
      await drawn();
      const { gpuMs, filterPasses } = ui.getRenderStats();
      if (filterPasses === 0) throw new Error("the frame has no blur");
      // Times come a few frames late, and a GPU takes a while to reach its speed.
      if (gpuMs && index >= 30) times.push(Object.values(gpuMs).reduce((sum, time) => sum + time));
    }
    if (times.length === 0) return unmeasured("no timestamps came back");
    const { vendor, architecture } = ui.device.adapterInfo;
    rows.push([`The showcase on ${vendor} ${architecture}, ${width}x${height}`, ms(median(times)), ms(aim)]);
  }
  return rows;
}
