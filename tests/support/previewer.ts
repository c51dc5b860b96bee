// Opens the previewer on a folder. The test fails if the page writes anything to the console.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { preview } from "../../web/cli/preview.js";
import { eventually, openPage, pixel } from "./browser.js";

export interface Visit extends BrowserContextOptions {
  /** The view, as in the address: `#file=menu.rml`. */
  hash?: string;
  /** Runs in the page before its scripts. */
  prepare?: () => void;
}

export async function openPreviewer(t: TestContext, folder: string, visit?: Visit) {
  const server = await preview(folder, 0);
  const previewer = await visitPreviewer(t, server.url, visit);
  t.after(server.close);
  return { ...previewer, server };
}

export async function visitPreviewer(t: TestContext, url: string, { hash = "", prepare, ...options }: Visit = {}) {
  const page = await openPage(t, { viewport: { width: 1100, height: 600 }, ...options });
  const logged: string[] = [];
  page.on("console", (message) => logged.push(message.text()));
  t.after(() => assert.deepEqual(logged, []));
  if (prepare) await page.addInitScript(prepare);
  const ready = () =>
    page.locator('.stage[aria-busy="false"], .contact-sheet[aria-busy="false"]').filter({ visible: true }).waitFor();
  await page.goto(url + hash);
  await ready();

  /** Where a point of the first frame's layout, which is `width` wide, is on the page. */
  const onPage = async (x: number, y: number, width = 1280): Promise<[number, number]> => {
    // A frame that is replaced just then has no box.
    const box = await page.locator(".frame canvas").first().boundingBox();
    if (!box) return onPage(x, y, width);
    return [Math.round(box.x + (x * box.width) / width), Math.round(box.y + (y * box.width) / width)];
  };
  /** Waits until the first frame has this colour at a point. */
  const shows = (color: number[], x = 640, y = 360, width = 1280) =>
    eventually(async () => pixel(page, ...(await onPage(x, y, width))), color);
  /** Goes to a tab, and gives its panel. */
  const panel = async (name: string) => {
    await page.getByRole("tab", { name }).click();
    return page.getByRole("tabpanel", { name });
  };
  return { page, logged, ready, onPage, shows, panel };
}

/** A document that is one colour all over. */
export function filled(color: string, style = "", body = ""): string {
  const base = `body { width: 100%; height: 100%; font-family: "Open Sans"; background-color: ${color}; }`;
  return `<rml><head><style>${base}\n${style}</style></head><body>${body}</body></rml>`;
}

/** The file that `action` hands the user. */
export async function downloadOf(page: Page, action: () => Promise<void>): Promise<{ name: string; content: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}
