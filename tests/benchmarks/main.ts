// `npm run bench`: measures the built package, and prints one table.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Browser, Page } from "playwright-core";
import { CHROME_FLAGS, findChrome, launchChrome } from "../../web/cli/chrome.js";
import { Failure } from "../../web/cli/failure.js";
import { blankPage, files, serve, site } from "../../web/cli/server.js";
import { compressedSize, SHIPPED } from "../../web/tasks/size.js";
import { markdown, median, ms, type Row } from "./table.js";
import { type Workload, writeWorkloads } from "./workloads.js";

interface Bench {
  /** Holds the scenarios, and in `footlight/` their results. */
  folder: string;
  workloads: Workload[];
  /** RmlUi's results for the same scenarios. */
  reference?: string;
  lottie: string[];
  /** Calls a function of a module in `page/`, in a fresh page. */
  inPage<Result = Row[]>(module: string, name: string, argument?: unknown, browser?: Browser): Promise<Result>;
  openPage(browser?: Browser): Promise<Page>;
}

const BURST = "assets/art/showcase-burst.lottie.json";
const HARDWARE_FLAGS = CHROME_FLAGS.filter((flag) => !flag.includes("swiftshader"));

/** Runs the command line, and gives the milliseconds that it took. */
function footlight(...args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, ["dist/web/cli/main.js", ...args], { stdio: ["ignore", "ignore", "pipe"] });
  return performance.now() - start;
}

function result(folder: string | undefined, { name }: Workload): { medianMs: number; submitMs: number } | undefined {
  const file = join(folder ?? "", `${name}.frame.json`);
  return folder && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

function play({ folder }: Bench, workloads: Workload[]) {
  const out = join(folder, "footlight");
  footlight("capture", "--out", out, ...workloads.map(({ path }) => path));
  return workloads.map((workload) => ({ ...workload, medianMs: 0, submitMs: 0, ...result(out, workload) }));
}

/** A browser's clock steps by this. */
const ratio = (theirs: number, ours: number) => `${(theirs / Math.max(ours, 0.005)).toFixed(1)}x`;

const SECTIONS: Record<string, (bench: Bench) => Promise<Row[]>> = {
  async frames(bench) {
    const played = play(bench, bench.workloads);
    const rows = [...new Set(played.map(({ kind, work }) => `${kind}, ${work}`))].map((name): Row => {
      const sizes = played.filter(({ kind, work }) => name === `${kind}, ${work}`);
      const ratios = sizes.flatMap((ours) => {
        const theirs = result(bench.reference, ours);
        return theirs ? [ratio(theirs.medianMs, ours.medianMs)] : [];
      });
      const figures = sizes.map(({ medianMs }) => ms(medianMs)).join(", ");
      return [
        `${name}: ${sizes.map(({ rows }) => rows).join(", ")} rows`,
        figures,
        ratios.length ? `RmlUi ${ratios.join(", ")}` : "",
      ];
    });
    const animated = played.filter(({ kind, work }) => kind === "list" && work === "animate");
    return [...rows, ["`submitMs`, animated list", animated.map(({ submitMs }) => ms(submitMs)).join(", "), "level"]];
  },
  async html(bench) {
    const theirs = await bench.inPage<Record<string, number>>("html", "htmlTimes");
    const chosen = bench.workloads.filter(({ kind, work, rows }) => kind === "list" && `${work}-${rows}` in theirs);
    return play(bench, chosen).map(({ work, rows, medianMs }) => {
      const time = theirs[`${work}-${rows}`] as number;
      return [`list, ${work}: ${rows} rows`, ms(medianMs), `HTML in Chromium ${ms(time)} (${ratio(time, medianMs)})`];
    });
  },
  lottie: (bench) =>
    bench.inPage(
      "lottie",
      "lottie",
      bench.lottie.map((path) => readFileSync(path, "utf8")),
    ),
  still: (bench) => bench.inPage("upkeep", "still"),
  memory: (bench) => bench.inPage("upkeep", "memory"),
  download: async () => [["The wasm, with brotli", `${compressedSize(SHIPPED)} KB`, "1,000 KB"]],
  async start(bench) {
    const times: number[] = [];
    let pipelines = 0;
    for (let run = 0; run < 5; run++) {
      const page = await bench.openPage();
      const session = await page.context().newCDPSession(page);
      await session.send("Performance.enable", { timeDomain: "threadTicks" });
      const busy = async () =>
        1000 *
        Number((await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value);
      const before = await busy();
      pipelines = await call<number>(page, "upkeep", "start");
      times.push((await busy()) - before);
      await page.close();
    }
    return [
      ["The showcase's first frame, in the page's CPU time", `${ms(median(times))}, ${pipelines} pipelines`, "300 ms"],
    ];
  },
  async gpu(bench) {
    // Every other section asks for the software adapter.
    const { chromium } = await import("playwright-core");
    const browser = await chromium.launch({ executablePath: findChrome(), args: HARDWARE_FLAGS });
    return bench.inPage("upkeep", "gpu", undefined, browser).finally(() => browser.close());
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

function call<Result>(page: Page, module: string, name: string, argument?: unknown): Promise<Result> {
  const url = `/dist/tests/benchmarks/page/${module}.js`;
  return page.evaluate(async ([url, name, argument]) => (await import(url))[name](argument), [
    url,
    name,
    argument,
  ] as const);
}

/** `args` are sections, `--out DIR`, `--reference DIR` and any number of `--lottie FILE`. */
export async function bench(args: string[], cwd: string): Promise<void> {
  const options = {
    out: { type: "string" },
    reference: { type: "string" },
    lottie: { type: "string", multiple: true },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const all = Object.keys(SECTIONS);
  const unknown = positionals.find((name) => !all.includes(name));
  if (unknown) throw new Failure(`There is no section "${unknown}". The sections are ${all.join(", ")}.`, 2);

  const folder = values.out ? resolve(cwd, values.out) : mkdtempSync(join(tmpdir(), "footlight-bench-"));
  const routes = {
    "/dist/": site("dist"),
    "/node_modules/": site("node_modules"),
    "/assets/": files("assets"),
    "/": blankPage,
  };
  const [server, software] = await Promise.all([serve(new Map(Object.entries(routes))), launchChrome()]);
  const openPage = async (browser = software) => {
    const page = await browser.newPage({ bypassCSP: true });
    await page.goto(server.url);
    return page;
  };
  const setting: Bench = {
    folder,
    workloads: writeWorkloads(folder),
    reference: values.reference && resolve(cwd, values.reference),
    lottie: values.lottie?.map((path) => resolve(cwd, path)) ?? [BURST],
    openPage,
    async inPage<Result>(module: string, name: string, argument?: unknown, browser?: Browser) {
      const page = await openPage(browser);
      return call<Result>(page, module, name, argument).finally(() => page.close());
    },
  };
  try {
    const rows: Row[] = [];
    for (const [name, measure] of Object.entries(SECTIONS)) {
      if (positionals.length > 0 && !positionals.includes(name)) continue;
      console.error(`Measuring ${name}`);
      rows.push(...(await measure(setting)));
    }
    console.log(markdown(rows));
  } finally {
    server.close();
    await software.close();
    if (!values.out) rmSync(folder, { recursive: true });
  }
}
