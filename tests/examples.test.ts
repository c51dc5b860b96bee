// The example pages, used as a person would.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { preview } from "../web/cli/preview.js";
import type { Footlight } from "../web/src/index.js";
import { colorAt, eventually, openPage, pixel } from "./support/browser.js";

/** What the examples leave for the browser's console. */
declare const ui: Footlight;
declare const documentId: number;

async function openExample(t: TestContext, name: string) {
  const server = await preview("assets", 0);
  t.after(server.close);
  const page = await openPage(t, { viewport: { width: 1000, height: 700 }, reducedMotion: "reduce" });
  const logged: string[] = [];
  page.on("console", (message) => logged.push(message.text()));
  await page.goto(`${server.url}examples/${name}.html`);
  await page.waitForFunction(() => "documentId" in globalThis);
  const canvas = await page.locator("#ui").boundingBox();
  assert.ok(canvas);
  /** The middle of an element, on the page. */
  const middleOf = async (id: string): Promise<[number, number]> => {
    const box = await page.evaluate((id) => ui.element(documentId, id).getBox(), id);
    return [canvas.x + box.x + box.width / 2, canvas.y + box.y + box.height / 2];
  };
  return { page, canvas, logged, middleOf };
}

test("in the world, the right button pans or opens a menu, and a double click opens an island", async (t) => {
  const { page, canvas, logged, middleOf } = await openExample(t, "world");
  const [x, y] = [canvas.x + canvas.width / 2, canvas.y + canvas.height / 2];
  const isShown = (id: string) => page.evaluate((id) => !ui.element(documentId, id).getClass("hidden"), id);
  const text = (id: string) => page.evaluate((id) => ui.element(documentId, id).getText(), id);

  await page.mouse.move(x + 100, y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(x - 90, y - 105, { steps: 4 });
  await page.mouse.up({ button: "right" });
  assert.equal(await isShown("menu"), false);
  await page.mouse.dblclick(x, y);
  assert.deepEqual([await isShown("details"), await text("title")], [true, "The Needles"]);

  await page.mouse.click(...(await middleOf("close")));
  await page.mouse.click(x, y, { button: "right" });
  assert.deepEqual([await isShown("details"), await isShown("menu")], [false, true]);
  await page.mouse.click(...(await middleOf("open")));
  assert.deepEqual([await isShown("details"), await isShown("menu"), logged], [true, false, []]);
});

test("in the world, the slider keeps its drag outside the canvas", async (t) => {
  const { page, middleOf } = await openExample(t, "world");
  const zoom = () => page.evaluate(() => Number(ui.element(documentId, "zoom").getValue()));
  const [x, y] = await middleOf("zoom");
  await page.mouse.move(x - 28, y);
  await page.mouse.down();
  await page.mouse.move(990, 690, { steps: 3 });
  assert.equal(await zoom(), 200);
  await page.mouse.move(5, 690, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(x, y);
  assert.equal(await zoom(), 50);
});

test("the scene moves under a panel that blurs it", async (t) => {
  const { page, canvas, logged, middleOf } = await openExample(t, "scene");
  /** Drags a slider's handle between two points, each measured from the slider's middle. */
  async function slide(id: string, from: number, to: number): Promise<void> {
    const [x, y] = await middleOf(id);
    await page.mouse.move(x + from, y);
    await page.mouse.down();
    await page.mouse.move(x + to, y);
    await page.mouse.up();
  }
  /** The largest step in red between neighbours, along the panel's top padding. */
  async function sharpness(): Promise<number> {
    const { y } = await page.evaluate(() => ui.element(documentId, "glass").getBox());
    const png = await page.screenshot({ clip: { x: canvas.x + 60, y: canvas.y + y + 10, width: 200, height: 1 } });
    const reds = Array.from({ length: 200 }, (_, x) => colorAt(png, x, 0)[0] ?? 0);
    return Math.max(...reds.slice(1).map((red, x) => Math.abs(red - (reds[x] ?? 0))));
  }
  await slide("blur", -23, -140);
  await eventually(async () => (await sharpness()) > 15, true);
  await slide("blur", -115, 0);
  await eventually(async () => (await sharpness()) < 5, true);

  const [x, y] = await middleOf("glass");
  const still = String(await pixel(page, x + 300, y));
  await slide("speed", -115, 115);
  await eventually(async () => String(await pixel(page, x + 300, y)) !== still, true);
  assert.deepEqual(logged, []);
});
