// Ten workloads on each kind of document, as scenario files that RmlUi can be made to play too.

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { content, items, KINDS, type Kind, page, paragraphs, wrapped } from "./documents.js";

export interface Workload {
  /** The scenario's name: kind, workload and rows. */
  name: string;
  kind: string;
  work: string;
  rows: number;
  path: string;
}

interface Plan {
  cycle: object[][];
  document?: string;
  models?: object;
  /** Whether a frame does all the work there is, and so is slow. */
  isFull?: boolean;
}

const FONTS = ["Regular", "Bold", "Italic"].map((face) => `fonts/OpenSans-${face}.ttf`);
const CHINESE = { path: "fonts/NotoSansSC-Regular.otf", fallback: true };

const each = (count: number, steps: (index: number) => object[]) => Array.from({ length: count }, (_, i) => steps(i));
const replace = (markup: (seed: number) => string): Plan => ({
  cycle: each(2, (i) => [{ action: "rml", target: "list", value: markup(i * 7919) }]),
  isFull: true,
});

const WORKS: Record<string, (kind: Kind, rows: number) => Plan> = {
  load: () => ({ cycle: [[{ action: "reload" }]], isFull: true }),
  rebuild: (kind, rows) => replace((seed) => content(kind, rows, seed, ".{frame}")),
  prose: (kind, rows) => replace((seed) => paragraphs(kind, rows, seed, ".{frame}")),
  resize: () => ({ cycle: each(50, (i) => [{ action: "resize", width: 900 + 7 * i, height: 720 }]), isFull: true }),
  animate: (kind, rows) => ({ cycle: [[]], document: page(kind, content(kind, rows), ` class="moving"`) }),
  label: () => ({
    cycle: each(20, (i) => [
      { action: "text", target: "score", value: "{frame}00" },
      { action: "text", target: "clock", value: "{frame}" },
      { action: "style", target: "fill", name: "width", value: `${5 * i}%` },
    ]),
  }),
  bind(kind, rows) {
    const row = kind.row(0, "{{ it.name }}", "{{ it.text }}", "{{ it.price }}").replace(/ /, ` data-for="it : items" `);
    return {
      cycle: each(3, (i) => [{ action: "model", model: "shop", pointer: `/items/${i}/price`, value: "{frame}" }]),
      document: page(kind, wrapped(kind, row), ` data-model="shop"`),
      models: { shop: { items: items(kind, rows) } },
    };
  },
  hover: () => ({ cycle: each(12, (i) => [{ action: "move", x: 100 + 90 * i, y: 60 + ((i * 263) % 600) }]) }),
  scroll: () => ({ cycle: each(60, (i) => [{ action: "scroll", target: "list", y: 4 * i }]) }),
  idle: () => ({ cycle: [[]] }),
};

/** Writes the scenarios and their files into `folder`. Only the plain list is also played at 5,000 rows. */
export function writeWorkloads(folder: string): Workload[] {
  mkdirSync(folder, { recursive: true });
  cpSync("assets/fonts", join(folder, "fonts"), { recursive: true });
  return Object.entries(KINDS).flatMap(([kindName, kind]) =>
    Object.entries(WORKS).flatMap(([work, plan]) =>
      (kindName === "list" ? [50, 500, 5000] : [50, 500]).map((rows) => {
        const name = `${kindName}_${work}-${rows}`;
        const { cycle, document = page(kind, content(kind, rows)), models, isFull } = plan(kind, rows);
        const frames = isFull ? Math.min(40, 40_000 / rows) : 120;
        // The warm-up's frames are each drawn, and so give `submitMs` where timed frames are drawn in batches.
        const warmup = isFull ? Math.min(10, frames / 2) : work === "animate" ? 40 : 10;
        const scenario = {
          format: "UiScenario",
          version: 1,
          root: ".",
          document: `${name}.rml`,
          target: kind.needsFootlight ? "footlight" : undefined,
          fonts: kind.isChinese ? [...FONTS, CHINESE] : FONTS,
          viewport: [1280, 720],
          models,
          steps: [{ action: "measure", name: "frame", warmup, frames, cycle }],
        };
        const path = join(folder, `${name}.scenario.json`);
        writeFileSync(join(folder, scenario.document), document);
        writeFileSync(path, JSON.stringify(scenario));
        return { name, kind: kindName, work, rows, path };
      }),
    ),
  );
}
