// Loads a document, clicks, steps the clock, and looks at the state and the pixels. Run it with `node --test`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** WebGPU on Chrome's software adapter. With only some of these, the device is lost at the first draw. */
const FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
const TYPES = { html: "text/html", js: "text/javascript", wasm: "application/wasm" };

/** Stands in for your own development server. WebGPU needs localhost or HTTPS. */
async function serve(t) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = pathname.startsWith("/footlight/")
      ? new URL(`.${pathname.slice("/footlight".length)}`, import.meta.resolve("footlight/package.json"))
      : new URL(`..${pathname}`, import.meta.url);
    const content = await readFile(file).catch(() => undefined);
    response.writeHead(content ? 200 : 404, { "Content-Type": TYPES[pathname.split(".").pop()] ?? "text/plain" });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test("buying costs gold and turns the button green", async (t) => {
  const { CHROME_PATH: executablePath } = process.env;
  const browser = await chromium.launch({
    args: FLAGS,
    ...(executablePath ? { executablePath } : { channel: "chrome" }),
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 160, height: 80 } });
  await page.goto(`${await serve(t)}/playwright/index.html`);
  await page.waitForFunction(() => window.game);

  async function pixel(x, y) {
    const picture = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
    return [...PNG.sync.read(picture).data.subarray(0, 3)];
  }
  assert.deepEqual(await pixel(100, 10), [0x20, 0x60, 0xc0]);

  const { x, y, width, height } = await page.evaluate(() => game.element("buy").getBox());
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.evaluate(() => game.step(20));

  assert.equal(await page.evaluate(() => game.shop.get("gold")), 7);
  assert.equal(await page.evaluate(() => game.element("purse").getText()), "Gold: 7");
  assert.deepEqual(await pixel(100, 10), [0x20, 0xa0, 0x60]);
});
