// One browser and server for a test file, and for each test a page that fails it on any uncaught error.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";
import { launchChrome } from "../../web/cli/chrome.js";
import { blankPage, files, type Server, serve, site } from "../../web/cli/server.js";
import type { Setting } from "./stage.js";

const PATIENCE_MS = 60_000;
export const RED = [255, 0, 0];
export const BLUE = [0, 0, 255];

let browser: Promise<Browser> | undefined;
let server: Promise<Server> | undefined;

after(async () => {
  await (await browser)?.close();
  (await server)?.close();
});

/** Call it before the file's first page is opened. */
export function launchAsUnderScreenReader(): void {
  browser ??= launchChrome(["--force-renderer-accessibility"]);
}

export async function openPage(t: TestContext, options: BrowserContextOptions = {}): Promise<Page> {
  browser ??= launchChrome();
  const page = await (await browser).newPage({ viewport: { width: 400, height: 300 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** A page that shows a document, and a handle for running code beside it. */
export async function openStage(t: TestContext, setting: Setting = {}, options?: BrowserContextOptions) {
  server ??= serve(
    new Map([
      ["/dist/", site("dist")],
      ["/assets/", files("assets")],
      ["/", blankPage],
    ]),
  );
  const page = await openPage(t, options);
  await page.goto((await server).url);
  const stage = await page.evaluateHandle(
    async ([url, setting]) => ((await import(url)) as typeof import("./stage.js")).setUp(setting),
    ["/dist/tests/support/stage.js", setting] as const,
  );
  return { page, stage };
}

export function colorAt(png: Buffer, x: number, y: number): number[] {
  const { data, width } = PNG.sync.read(png);
  return [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
}

/** The colour that a person sees at a point of the page. */
export async function pixel(page: Page, x: number, y: number): Promise<number[]> {
  return colorAt(await page.screenshot({ clip: { x, y, width: 1, height: 1 } }), 0, 0);
}

/** Asserts that `read` comes to give `expected`. */
export async function eventually<T>(read: () => Promise<T>, expected: T): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  let actual = await read();
  while (!isDeepStrictEqual(actual, expected) && Date.now() < deadline) actual = await sleep(25).then(read);
  assert.deepEqual(actual, expected);
}

/** A folder with these files, which lasts for the test. */
export function folderWith(t: TestContext, contents: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(join(tmpdir(), "footlight-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
