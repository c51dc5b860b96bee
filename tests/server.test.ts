// `npm start -- FOLDER` serves that folder and nothing outside it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { type TestContext, test } from "node:test";
import { parsePreviewArguments, preview } from "../web/cli/preview.js";
import { folderWith } from "./support/browser.js";

async function serveProject(t: TestContext) {
  const outer = folderWith(t, {
    "game/menu.rml": "menu",
    "game/a b/100% #1.rml": "odd",
    "game/page.html": "<script></script>",
    "game/.hidden/old.rml": "old",
    "game-notes/outside.txt": "outside",
  });
  symlinkSync("menu.rml", join(outer, "game/alias.rml"));
  symlinkSync("../game-notes/outside.txt", join(outer, "game/leaves.rml"));
  symlinkSync("../game-notes", join(outer, "game/notes"));
  symlinkSync(".", join(outer, "game/loop"));
  const server = await preview(join(outer, "game"), 0);
  t.after(server.close);
  // Unlike fetch, this sends the path as it is written.
  const get = async (path: string, options?: RequestOptions) => {
    const [response] = (await once(request(server.url, { path, ...options }).end(), "response")) as [IncomingMessage];
    return { status: response.statusCode, type: response.headers["content-type"], body: await text(response) };
  };
  return { get, url: server.url };
}

test("the folder's files are listed, and served as plain bytes", async (t) => {
  const { get } = await serveProject(t);
  const files = ["a b/100% #1.rml", "alias.rml", "menu.rml", "page.html"];
  assert.deepEqual(JSON.parse((await get("/project.json")).body), { name: "game", files });
  assert.equal((await get("/project/a%20b/100%25%20%231.rml")).body, "odd");
  assert.equal((await get("/project/alias.rml")).body, "menu");
  assert.equal((await get("/project/page.html")).type, "application/octet-stream");
});

test("no path or link leaves the folder", async (t) => {
  const { get } = await serveProject(t);
  const paths = [
    "/project/../game-notes/outside.txt",
    "/project/%2e%2e/game-notes/outside.txt",
    "/project/..%2fgame-notes%2foutside.txt",
    "/project/..%5cgame-notes%5coutside.txt",
    "/project/leaves.rml",
    "/project/notes/outside.txt",
    "/../../package.json",
  ];
  for (const path of paths) assert.equal((await get(path)).status, 403, path);
});

test("a bad request is refused, and the server goes on", async (t) => {
  const { get } = await serveProject(t);
  assert.equal((await get("/project/menu.rml", { headers: { Host: "example.com" } })).status, 403);
  assert.equal((await get("/project/menu.rml", { method: "PUT" })).status, 405);
  assert.equal((await get("/project/%zz")).status, 400);
  assert.equal((await get("/project/menu.rml%00")).status, 404);
  assert.equal((await get("/project/a%20b")).status, 404);
  assert.equal((await get("/project/menu.rml")).body, "menu");
});

test("misuse and a busy port are explained", async (t) => {
  assert.throws(() => parsePreviewArguments(["absent"], "."), { status: 2, message: /absent is not a folder/ });
  assert.throws(() => parsePreviewArguments(["--port", "x"], "."), { status: 2, message: /port must be a number/ });
  assert.throws(() => parsePreviewArguments(["--open"], "."), { status: 2, message: /Usage/ });
  const { url } = await serveProject(t);
  await assert.rejects(preview(".", Number(new URL(url).port)), /Can't serve on port/);
});
