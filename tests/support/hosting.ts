// A web server as plain as any host's, and a look at what a page draws.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import type { TestContext } from "node:test";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";

export const STRICT_POLICY = { "Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'" };
/** What a folder is served under, so that no address from the server's root can work. */
const MOUNT = "/some%20where/deep/";
/** It knows nothing of wasm or fonts. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves `folder` for the test, but for names that start with a dot. `served` and `missed` gain each request's path. */
export async function host(t: TestContext, folder: string, headers: Record<string, string> = {}) {
  const [served, missed] = [[] as string[], [] as string[]];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const path = decodeURIComponent(pathname.replace(MOUNT, "")) || "index.html";
    const isOffered = pathname.startsWith(MOUNT) && !/(^|\/)\./.test(path);
    const body = isOffered ? await readFile(join(folder, path)).catch(() => undefined) : undefined;
    (body ? served : missed).push(path);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type, ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${MOUNT}`, served, missed };
}

/** Gains each breach of the content security policy, in whatever `page` goes on to open. */
export async function breachesOf(page: Page): Promise<string[]> {
  const breaches: string[] = [];
  await page.exposeFunction("breach", (what: string) => breaches.push(what));
  await page.addInitScript(`addEventListener("securitypolicyviolation", (e) => breach(e.violatedDirective))`);
  return breaches;
}

/** Which of `colors` are on the page, in more than a few pixels. */
export async function colorsOn(page: Page, ...colors: number[][]): Promise<number[][]> {
  const { data } = PNG.sync.read(await page.screenshot());
  const counts = new Map<number, number>();
  for (let at = 0; at < data.length; at += 4) {
    const color = data.readUIntBE(at, 3);
    counts.set(color, (counts.get(color) ?? 0) + 1);
  }
  return colors.filter((color) => (counts.get(Buffer.from(color).readUIntBE(0, 3)) ?? 0) > 20);
}
