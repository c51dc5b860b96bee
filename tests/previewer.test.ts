// The page that `npm start` serves, used as a person would.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { preview } from "../web/cli/preview.js";
import { BLUE, eventually, folderWith, openPage, pixel, RED } from "./support/browser.js";

async function openPreviewer(t: TestContext, folder: string, prepare?: () => void) {
  const server = await preview(folder, 0);
  t.after(server.close);
  const page = await openPage(t, { viewport: { width: 900, height: 600 }, reducedMotion: "reduce" });
  const logged: string[] = [];
  page.on("console", (message) => logged.push(message.text()));
  if (prepare) await page.addInitScript(prepare);
  await page.goto(server.url);
  await ready(page);
  return { page, logged };
}

const ready = (page: Page) => page.locator('#stage[aria-busy="false"]').waitFor();
const rows = (page: Page, list: string) => page.locator(`#${list} li`).allInnerTexts();

/** Where a point of the 1280 x 720 layout is on the page. */
async function onPage(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  return [Math.round(box.x + (x * box.width) / 1280), Math.round(box.y + (y * box.height) / 720)];
}

const filled = (color: string, extra = "") =>
  `<rml><head><style>body { width: 100%; height: 100%; background-color: ${color}; }\n${extra}</style></head><body/></rml>`;

test("the sample's buttons push, open a modal, close it and pop", async (t) => {
  const { page, logged } = await openPreviewer(t, "assets");
  const buttons = [
    [190, 455, "push(chart, forward)"],
    [240, 370, "showModal(cast-off, open_modal)"],
    [640, 455, "closeModal(close_modal)"],
    [158, 555, "pop(back)"],
    [385, 455, "push(logbook, forward)"],
  ] as const;
  const expected: string[] = [];
  for (const [x, y, handler] of buttons) {
    await page.mouse.click(...(await onPage(page, x, y)));
    expected.push(`click ${handler}`, "marker switch", "marker ready");
    await eventually(() => rows(page, "events"), expected);
  }
  assert.deepEqual([await rows(page, "diagnostics"), logged], [[], []]);
});

test("documents are chosen by keyboard, and the address holds the choice", async (t) => {
  const folder = folderWith(t, { "a.rml": filled("red"), "menus/&amp; #2%.RML": filled("blue") });
  const { page } = await openPreviewer(t, folder);
  const shown = async () => pixel(page, ...(await onPage(page, 640, 360)));
  await eventually(shown, RED);
  assert.deepEqual(await page.locator("nav a").allInnerTexts(), ["a.rml", "&amp; #2%.RML"]);
  await page.getByRole("searchbox").fill("MENUS");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await eventually(shown, BLUE);
  await page.reload();
  await eventually(shown, BLUE);
  await page.goto(new URL("#document=absent.rml", page.url()).href);
  await page
    .getByRole("alert")
    .getByText(/absent\.rml.*no such file/)
    .waitFor();
});

test("fonts are found, bad content is listed with its place, and Reload reads the disk again", async (t) => {
  const folder = folderWith(t, {
    "deep/down/Regular.TTF": readFileSync("assets/fonts/OpenSans-Regular.ttf"),
    "broken.otf": "not a font",
    "main.rml": filled("red", "body { colour: red; }"),
  });
  const { page } = await openPreviewer(t, folder);
  assert.equal(await page.locator("#summary").innerText(), "1 document · 2 fonts");
  const [font, property, ...rest] = await rows(page, "diagnostics");
  assert.match(font ?? "", /broken\.otf/);
  assert.match(property ?? "", /main\.rml:2.*colour/);
  assert.deepEqual(rest, []);

  writeFileSync(join(folder, "main.rml"), filled("blue"));
  await page.getByRole("button", { name: "Reload" }).click();
  await eventually(async () => pixel(page, ...(await onPage(page, 640, 360))), BLUE);
});

test("a folder with no documents says so", async (t) => {
  const { page } = await openPreviewer(t, folderWith(t, {}));
  assert.match(await page.getByRole("alert").innerText(), /no \.rml or \.hui documents/);
});

for (const [lack, prepare] of Object.entries({
  WebGPU: () => Object.defineProperty(navigator, "gpu", { value: undefined }),
  "an adapter": () => Object.assign(navigator.gpu, { requestAdapter: async () => null }),
})) {
  test(`a browser without ${lack} gets a clear message`, async (t) => {
    const { page } = await openPreviewer(t, "assets", prepare);
    assert.match(await page.getByRole("alert").innerText(), /draws with WebGPU/);
  });
}
