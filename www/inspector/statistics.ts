// The Statistics panel: what the last frame that did any work cost.

import type { Footlight, RenderStats } from "footlight";
import { sizeOf } from "../../web/cli/words.js";
import { empty, section } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { follow, renderer, whileShown } from "../shell/following.js";
import type { Workbench } from "../workbench.js";

const INTERVAL_MS = 250;

type Rows = Record<string, string>;

const milliseconds = (time: number) => `${time.toFixed(2)} ms`;
const whole = (number: number) => number.toLocaleString("en");
const total = (passes: RenderStats["cpuMs"]) =>
  passes ? milliseconds(Object.values(passes).reduce((sum, time) => sum + time)) : "–";

function groups(stats: RenderStats): Record<string, Rows> {
  return {
    Time: {
      Bindings: milliseconds(stats.bindingMs),
      Animation: milliseconds(stats.animationMs),
      Style: milliseconds(stats.styleMs),
      Layout: milliseconds(stats.layoutMs),
      Paint: milliseconds(stats.paintMs),
      Submit: total(stats.cpuMs),
      GPU: total(stats.gpuMs),
    },
    Work: {
      "Views evaluated": whole(stats.viewsEvaluated),
      "Elements restyled": whole(stats.elementsRestyled),
      "Elements laid out": whole(stats.elementsLaidOut),
      "Elements repainted": whole(stats.elementsRepainted),
    },
    Drawing: {
      "Draw calls": whole(stats.drawCalls),
      Quads: whole(stats.quads),
      Layers: whole(stats.layersDrawn),
      "Filter passes": whole(stats.filterPasses),
      Uploaded: sizeOf(stats.uploadBytes),
      Textures: `${whole(stats.textures)} · ${sizeOf(stats.textureBytes)}`,
      "Unsupported effects": whole(stats.unsupportedFeatureRequests),
    },
  };
}

/** A UI that comes to rest ends on a frame that does nothing, which is of no interest. */
function keepLatestWork(ui: Footlight, until: AbortSignal): () => RenderStats {
  let latest = ui.getRenderStats();
  const sample = () => {
    const stats = ui.getRenderStats();
    const work = stats.elementsRestyled + stats.elementsLaidOut + stats.elementsRepainted + stats.viewsEvaluated;
    if (work > 0 || ui.getNextWake() === 0) latest = stats;
  };
  follow(ui, 0, sample, until);
  return () => latest;
}

function showStatistics(parent: HTMLElement, ui: Footlight, latest: () => RenderStats, until: AbortSignal): void {
  const lists = Object.keys(groups(latest())).map((title) => {
    const list = h("dl.pairs.figures");
    const row = ([name, value]: [string, string]) => h("div", h("dt", name), h("dd", value));
    return { title, list, render: renderer(list, (rows: Rows = {}) => Object.entries(rows).map(row)) };
  });
  fill(
    parent,
    h("div.bar.muted", "The last frame that changed anything"),
    h("div.scroll", ...lists.map(({ title, list }) => section(title, list))),
  );
  const update = () => {
    const rows = groups(latest());
    for (const { title, render } of lists) render(rows[title]);
  };
  ui.setRenderTiming(true);
  follow(ui, INTERVAL_MS, update, until);
}

export function addStatistics(bench: Workbench): void {
  const panel = bench.addPanel({ id: "stats", title: "Stats", dock: "side" });
  bench.preview.during((preview, until) => {
    fill(panel.element, empty("Open a document to see what its frames cost."));
    if (!preview) return;
    const latest = keepLatestWork(preview.ui, until);
    whileShown(panel, until, (shown) => {
      showStatistics(panel.element, preview.ui, latest, shown);
      shown.addEventListener("abort", () => preview.signal.aborted || preview.ui.setRenderTiming(false));
    });
  });
}
