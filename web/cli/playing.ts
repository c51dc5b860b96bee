// Plays scenarios with the wasm build, all in one headless browser. `capture` and `test` differ in what they do with
// the outputs.

import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Browser, Page } from "playwright-core";
import { ScenarioFile } from "../wasm/tools.js";
import { launchChrome } from "./chrome.js";
import type { Call } from "./command.js";
import { packaged } from "./core.js";
import { Failure } from "./failure.js";
import { listFiles } from "./folder.js";
import type { Played, Script, Served } from "./player.js";
import { findProject } from "./roots.js";
import { blankPage, files, type Route, serve, site } from "./server.js";

const TIME_LIMIT_MINUTES = 10;
const PLAYER = "/dist/web/cli/player.js";
type PlayerModule = typeof import("./player.js");

/** Something to play. One that can't be has a `failure` in place of a `script`. */
export interface Job {
  /** The scenario's file, or the document's. */
  file: string;
  /** What the names of its outputs start with. */
  name: string;
  /** A folder or a cooked package. */
  root: string;
  script?: Script;
  failure?: string;
  /** The files that its snapshots will write. */
  snapshotFiles: string[];
}

export interface Result extends Played<Buffer> {
  seconds: number;
  /** What drew the pictures. */
  renderer: string;
}

export function unplayable(file: string, failure: string): Job {
  return { file, name: "", root: dirname(file), failure, snapshotFiles: [] };
}

/** The core must have been loaded. */
export function readScenario(file: string): Job {
  const folder = dirname(file);
  try {
    const script = { path: file, text: readFileSync(file, "utf8") };
    const scenario = new ScenarioFile(script.path, script.text);
    const [name, given, snapshotFiles] = [scenario.name(), scenario.root(), scenario.snapshotFiles()];
    scenario.free();
    const root = given === undefined ? (findProject(folder) ?? folder) : resolve(folder, given.replaceAll("\\", "/"));
    if (!existsSync(root)) throw new Error(`its root, ${root}, does not exist`);
    return { file, name, root, script, snapshotFiles };
  } catch (error) {
    return unplayable(file, (error as Error).message);
  }
}

/** Fails each job whose outputs would take the place of an earlier one's, in the folder that `folderOf` gives. */
export function refuseNamesakes(jobs: Job[], folderOf: (job: Job) => string, call: Call): void {
  const firsts = new Map<string, Job>();
  for (const job of jobs.filter(({ failure }) => !failure)) {
    const stem = join(folderOf(job), job.name).toLowerCase();
    const first = firsts.get(stem);
    if (first) job.failure = `its outputs would replace those of ${call.show(first.file)}`;
    else firsts.set(stem, job);
  }
}

async function openPage(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(url);
  try {
    await page.evaluate(async (url) => ((await import(url)) as PlayerModule).prepare(), PLAYER);
  } catch (error) {
    const cause = (error as Error).message.split("\n")[0];
    throw new Failure(`Chrome ${browser.version()} gave no WebGPU device (${cause}). Install a current Chrome.`);
  }
  return page;
}

/** A panic leaves its promise pending, so an uncaught error ends the wait too. */
async function playIn(page: Page, script: Script, root: Served): Promise<Played<string>> {
  const logged: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  const breakdown = new Promise<never>((_, reject) => {
    page.on("console", (message) => !message.text().startsWith("Failed to load") && logged.push(message.text()));
    page.on("pageerror", (error) => reject(new Error([error.message, ...logged].join("\n"))));
    timer = setTimeout(reject, TIME_LIMIT_MINUTES * 60_000, new Error(`took over ${TIME_LIMIT_MINUTES} minutes`));
  });
  const playing = page.evaluate(
    async ({ url, script, root }) => ((await import(url)) as PlayerModule).play(script, root),
    { url: PLAYER, script, root },
  );
  try {
    return await Promise.race([playing, breakdown]);
  } finally {
    clearTimeout(timer);
    page.removeAllListeners("console").removeAllListeners("pageerror");
  }
}

/** Plays each job in turn, whichever fail. The browser starts when it is first needed. */
export async function* playAll(jobs: Job[], call: Call): AsyncGenerator<[Job, Result]> {
  let served = "";
  const routes = new Map<string, Route>([
    ["/dist/web/", site(packaged("dist/web"))],
    ["/assets/fonts/", files(packaged("assets/fonts"))],
    ["/project/", (path) => files(served)(path)],
    ["/package", () => ({ type: "application/zip", body: readFileSync(served) })],
    ["/", blankPage],
  ]);
  const lists = new Map<string, string[]>();
  const serveRoot = async (root: string): Promise<Served> => {
    served = root;
    if (statSync(root).isFile()) return { zip: "/package" };
    const list = lists.get(root) ?? (await listFiles(root));
    lists.set(root, list);
    return { url: "/project/", list };
  };

  const server = await serve(routes);
  let browser: Browser | undefined;
  let page: Page | undefined;
  try {
    for (const [index, job] of jobs.entries()) {
      if (job.failure || !job.script) {
        yield [job, { failure: job.failure ?? "", outputs: [], diagnostics: [], seconds: 0, renderer: "" }];
        continue;
      }
      call.progress(`[${index + 1}/${jobs.length}] ${call.show(job.file)}`);
      if (!browser?.isConnected()) browser = await launchChrome();
      page ??= await openPage(browser, server.url);
      const start = performance.now();
      const played = await playIn(page, job.script, await serveRoot(job.root)).catch(
        (error: Error): Played<string> => ({ failure: error.message, outputs: [], diagnostics: [] }),
      );
      if (played.failure) {
        // The wasm instance or its device may be what failed.
        await page.close();
        page = undefined;
      }
      const outputs = played.outputs.map(([name, text]): [string, Buffer] => [name, Buffer.from(text, "base64")]);
      const renderer = `Chrome ${browser.version()} on ${process.platform} ${process.arch}`;
      yield [job, { ...played, outputs, renderer, seconds: (performance.now() - start) / 1000 }];
    }
  } finally {
    server.close();
    await browser?.close();
  }
}
