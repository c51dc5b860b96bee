// What the benchmark measures, section by section.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Browser } from "playwright-core";
import { CHROME_FLAGS, findChrome } from "../../web/cli/chrome.js";
import { output } from "../../web/tasks/commands.js";
import { compressedSize, SHIPPED, sizeWith } from "../../web/tasks/size.js";
import { cpuTimes } from "./start.js";
import { CLOCK_STEP_MS, median, ms, type Row } from "./table.js";
import type { Workload } from "./workloads.js";

export interface Bench {
  /** Holds the scenarios, and in `footlight/` their results. */
  folder: string;
  workloads: Workload[];
  /** RmlUi's results for the same scenarios. */
  reference?: string;
  lottie: string[];
  /** Of a blank page, beside which the package and the showcase are served. */
  url: string;
  /** Calls a function of a module in `page/`, in a fresh page. */
  inPage<Result = Row[]>(module: string, name: string, argument?: unknown, browser?: Browser): Promise<Result>;
}

/** What a scenario's `measure` writes. */
interface Timings {
  medianMs: number;
  drawCalls: number;
  submitMs: number;
}

const HARDWARE_FLAGS = [
  ...CHROME_FLAGS.filter((flag) => !/swiftshader|Vulkan/.test(flag)),
  // A headless browser uses no GPU unless it is told to, and on Linux only through Vulkan.
  "--enable-gpu",
  "--ignore-gpu-blocklist",
  ...(process.platform === "linux"
    ? ["--enable-features=Vulkan", "--use-angle=vulkan", "--disable-vulkan-surface"]
    : []),
  // Timestamps are otherwise rounded to 0.1 ms, for each of a frame's passes.
  "--enable-webgpu-developer-features",
];

export const pageModule = (name: string) => `/dist/tests/benchmarks/page/${name}.js`;

/** Runs the command line, and gives the milliseconds that it took. */
function footlight(...args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, ["dist/web/cli/main.js", ...args], { stdio: ["ignore", "ignore", "pipe"] });
  return performance.now() - start;
}

const resultPath = (folder: string, { name }: Workload) => join(folder, `${name}.frame.json`);
const readTimings = (path: string): Timings => JSON.parse(readFileSync(path, "utf8"));

function play({ folder }: Bench, workloads: Workload[]): (Workload & Timings)[] {
  const out = join(folder, "footlight");
  footlight("capture", "--out", out, ...workloads.map(({ path }) => path));
  return workloads.map((workload) => ({ ...workload, ...readTimings(resultPath(out, workload)) }));
}

const ratio = (theirs: number, ours: number) => `${(theirs / Math.max(ours, CLOCK_STEP_MS)).toFixed(1)}x`;

/** One workload on one kind of document, at each of its sizes. */
function workloadRow(sizes: (Workload & Timings)[], reference?: string): Row {
  const ratios = sizes.flatMap((ours) => {
    const path = reference && resultPath(reference, ours);
    return path && existsSync(path) ? [ratio(readTimings(path).medianMs, ours.medianMs)] : [];
  });
  return [
    `${sizes[0]?.kind}, ${sizes[0]?.work}: ${sizes.map(({ rows }) => rows).join(", ")} rows`,
    sizes.map(({ medianMs }) => ms(medianMs)).join(", "),
    ratios.length > 0 ? `RmlUi ${ratios.join(", ")}` : "",
  ];
}

export const SECTIONS: Record<string, (bench: Bench) => Promise<Row[]>> = {
  async frames(bench) {
    const played = play(bench, bench.workloads);
    const sizesOf = (kind: string, work: string) => played.filter((each) => each.kind === kind && each.work === work);
    const smallest = played.filter(({ rows }) => rows === 50);
    const growth = (works: string[]) => {
      const each = works.map((work) => {
        const [, middle = 0, large = 0] = sizesOf("list", work).map(({ medianMs }) =>
          Math.max(medianMs, CLOCK_STEP_MS),
        );
        return `${work} ${ratio(large, middle)}`;
      });
      return each.join(", ");
    };
    const submits = sizesOf("list", "animate").map(({ submitMs }) => ms(submitMs));
    return [
      ...smallest.map(({ kind, work }) => workloadRow(sizesOf(kind, work), bench.reference)),
      ["The most draw calls in any of those", String(Math.max(...played.map(({ drawCalls }) => drawCalls))), "8"],
      ["Full work, from 500 to 5,000 rows", growth(["load", "rebuild", "prose", "resize", "animate"]), "10x"],
      ["A small change, from 500 to 5,000 rows", growth(["label", "bind", "hover", "scroll", "idle"]), "1x"],
      ["`submitMs` of the animated list: 50, 500, 5000 rows", submits.join(", "), "level"],
    ];
  },
  async html(bench) {
    const theirs = await bench.inPage<Record<string, number>>("html", "htmlTimes");
    const chosen = bench.workloads.filter(({ kind, work, rows }) => kind === "list" && `${work}-${rows}` in theirs);
    return play(bench, chosen).map(({ work, rows, medianMs }) => {
      const time = theirs[`${work}-${rows}`] as number;
      return [
        `list, ${work}: ${rows} rows`,
        ms(medianMs),
        `HTML in Chromium, unpainted, ${ms(time)} (${ratio(time, medianMs)})`,
      ];
    });
  },
  lottie: (bench) =>
    bench.inPage(
      "lottie",
      "lottie",
      bench.lottie.map((path) => ({ name: basename(path), text: readFileSync(path, "utf8") })),
    ),
  still: (bench) => bench.inPage("upkeep", "still"),
  /** The shipped wasm can't count them, so the native tests do, which pass only on none. */
  async allocations() {
    const report = output("cargo", ["test", "--package", "footlight", "--test", "it", "allocat"]);
    const passed = Number(report?.match(/(\d+) passed/)?.[1]);
    const figure = passed > 0 ? `none, in ${passed} native tests` : "the tests of them fail";
    return [["Allocations in still and animated frames", figure, "none"]];
  },
  async memory({ inPage }) {
    return [
      ...(await inPage("upkeep", "memoryPerElement")),
      ...(await inPage("upkeep", "memoryGrowth", "frames")),
      ...(await inPage("upkeep", "memoryGrowth", "reloads")),
    ];
  },
  download: async () => [["The wasm, with brotli", `${compressedSize(SHIPPED)} KB`, "1,000 KB"]],
  /** It takes a release build of its own. */
  lean: async () => [["The wasm with no optional feature", `${sizeWith([])} KB`, "550 KB"]],
  async start({ url, inPage }) {
    const times = await cpuTimes(url, `import("${pageModule("showcase")}").then(({ start }) => start())`, 5);
    return [
      ["The showcase's first frame, in CPU time of the page's main thread", ms(median(times)), "300 ms"],
      ...(await inPage("showcase", "startCounts")),
    ];
  },
  async gpu(bench) {
    // Every other section asks for the software adapter.
    const { chromium } = await import("playwright-core");
    const browser = await chromium.launch({ executablePath: findChrome(), args: HARDWARE_FLAGS });
    return bench.inPage("showcase", "gpu", undefined, browser).finally(() => browser.close());
  },
  calls: (bench) => bench.inPage("calls", "calls"),
  async commands({ folder }) {
    const small = join(folder, "small");
    rmSync(small, { recursive: true, force: true });
    footlight("init", small);
    const commands = {
      check: [],
      cook: ["--out", join(folder, "cooked.zip")],
      capture: ["--out", join(folder, "pictures")],
    };
    return Object.entries(commands).map(([command, options]) => {
      const times = [small, "assets"].map((project) =>
        median([0, 1, 2].map(() => footlight(command, project, ...options))),
      );
      return [`\`footlight ${command}\`, on a new project and the showcase`, times.map(ms).join(", ")];
    });
  },
};
