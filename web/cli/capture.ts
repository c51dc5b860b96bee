// Plays scenarios with the wasm build, all in one headless browser.

import { mkdir, readFile, rename, stat, writeFile } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Browser, Page } from "playwright-core";
import { parseArguments } from "./arguments.js";
import { launchChrome } from "./chrome.js";
import { Failure } from "./failure.js";
import type { Outside } from "./player.js";
import { blankPage, files, type Route, serve, site } from "./server.js";

const USAGE = "Usage: npm run capture -- --out DIR SCENARIO...";
const TIME_LIMIT_MINUTES = 10;

const packaged = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export function parseCaptureArguments(args: string[], cwd: string): { out: string; scenarios: string[] } {
  const { values, positionals } = parseArguments(args, ["out"], USAGE);
  if (!values.out || positionals.length === 0) throw new Failure(USAGE, 2);
  return { out: resolve(cwd, values.out), scenarios: positionals.map((path) => resolve(cwd, path)) };
}

async function openPage(browser: Browser, url: string, outside: Outside): Promise<Page> {
  const page = await browser.newPage();
  for (const [name, callback] of Object.entries(outside)) await page.exposeFunction(name, callback);
  await page.goto(url);
  return page;
}

/** Returns why the scenario failed. A panic leaves its promise pending, so an uncaught error ends the wait too. */
async function playIn(page: Page, path: string): Promise<string | undefined> {
  const text = await readFile(path, "utf8");
  const logged: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  const breakdown = new Promise<never>((_, reject) => {
    page.on("console", (message) => !message.text().startsWith("Failed to load") && logged.push(message.text()));
    page.on("pageerror", (error) => reject(new Error([error.message, ...logged].join("\n"))));
    timer = setTimeout(reject, TIME_LIMIT_MINUTES * 60_000, new Error(`took over ${TIME_LIMIT_MINUTES} minutes`));
  });
  const playing = page.evaluate(
    async ([url, path, text]) => ((await import(url)) as typeof import("./player.js")).play(path, text),
    ["/web/cli/player.js", path, text] as const,
  );
  try {
    return await Promise.race([playing, breakdown]);
  } finally {
    clearTimeout(timer);
    page.removeAllListeners("console").removeAllListeners("pageerror");
  }
}

/** Writes each scenario's outputs into `out`. A failure is reported, and the rest still run. Returns whether all passed. */
export async function capture(out: string, scenarios: string[]): Promise<boolean> {
  await mkdir(out, { recursive: true }).catch((error: Error) => {
    throw new Failure(`Can't make the folder ${out}: ${error.message}`);
  });
  const pathsByName = new Map<string, string>();
  let [current, root] = ["", ""];
  const say = (message: string) => console.error(`${relative(process.env.INIT_CWD ?? "", current)}: ${message}`);
  const outside: Outside = {
    async begin(name, relativeRoot) {
      const earlier = pathsByName.get(name.toLowerCase());
      if (earlier && earlier !== current) throw new Error(`its outputs would replace those of ${earlier}`);
      pathsByName.set(name.toLowerCase(), current);
      root = resolve(dirname(current), relativeRoot);
      if (!(await stat(root).catch(() => undefined))?.isDirectory())
        throw new Error(`the root ${root} is not a folder`);
    },
    async write(name, content) {
      const file = join(out, name);
      if (scenarios.includes(file)) throw new Error(`the output ${name} would replace a scenario`);
      await writeFile(`${file}.partial`, content, "base64");
      await rename(`${file}.partial`, file);
    },
    report: async (diagnostic) => say(diagnostic),
  };
  const routes = new Map<string, Route>([
    ["/web/", site(packaged("dist/web"))],
    ["/fonts/", files(packaged("assets/fonts"))],
    ["/project/", (path) => files(root)(path)],
    ["/", blankPage],
  ]);

  const browser = await launchChrome();
  const server = await serve(routes);
  let page: Page | undefined;
  let allPassed = true;
  try {
    for (current of scenarios) {
      page ??= await openPage(browser, server.url, outside);
      const failure = await playIn(page, current).catch((error: Error) => error.message);
      if (failure === undefined) continue;
      say(`failed: ${failure}`);
      allPassed = false;
      // The wasm instance or its device may be what failed.
      await page.close();
      page = undefined;
    }
  } finally {
    server.close();
    await browser.close();
  }
  return allPassed;
}
