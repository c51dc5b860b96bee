// `npm run bench`: measures the built package, and prints one table.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { launchChrome } from "../../web/cli/chrome.js";
import { Failure } from "../../web/cli/failure.js";
import { blankPage, files, serve, site } from "../../web/cli/server.js";
import { type Bench, pageModule, SECTIONS } from "./sections.js";
import { markdown, type Row } from "./table.js";
import { writeWorkloads } from "./workloads.js";

const BURST = "assets/art/showcase-burst.lottie.json";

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
  const setting: Bench = {
    folder,
    workloads: writeWorkloads(folder),
    reference: values.reference && resolve(cwd, values.reference),
    lottie: values.lottie?.map((path) => resolve(cwd, path)) ?? [BURST],
    url: server.url,
    async inPage(module, name, argument, browser = software) {
      const page = await browser.newPage({ bypassCSP: true });
      await page.goto(server.url);
      const call = [pageModule(module), name, argument] as const;
      return page
        .evaluate(async ([url, name, argument]) => (await import(url))[name](argument), call)
        .finally(() => page.close());
    },
  };
  const rows: Row[] = [];
  try {
    for (const [name, measure] of Object.entries(SECTIONS)) {
      if (positionals.length > 0 && !positionals.includes(name)) continue;
      console.error(`Measuring ${name}`);
      rows.push(...(await measure(setting)));
    }
  } finally {
    // A section that fails does not cost the figures before it.
    console.log(markdown(rows));
    server.close();
    await software.close();
    if (!values.out) rmSync(folder, { recursive: true });
  }
}
