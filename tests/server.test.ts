// The preview server reads, writes and watches one folder, and nothing outside it.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { type TestContext, test } from "node:test";
import { preview } from "../web/cli/preview.js";
import type { Change } from "../web/cli/watch.js";
import { eventually, folderWith } from "./support/browser.js";

const NEW = { "If-None-Match": "*" };
const replacing = (content: string) => ({ "If-Match": `"${createHash("sha256").update(content).digest("hex")}"` });

async function serveProject(t: TestContext) {
  const outer = folderWith(t, {
    "game/menu.rml": "menu",
    "game/a b/100% #1 菜单.RML": "odd",
    "game/icon.svg": "<svg><script/></svg>",
    "game/page.html": "page",
    "game/notes.txt": "notes",
    "game/.env.json": "dot",
    "game/.hidden/old.rml": "old",
    "game/node_modules/kit/part.rml": "installed",
    "game-notes/outside.rml": "outside",
  });
  const at = (path: string) => join(outer, "game", path);
  fs.symlinkSync("menu.rml", at("alias.rml"));
  fs.symlinkSync("../game-notes/outside.rml", at("leaves.rml"));
  fs.symlinkSync("../game-notes/absent.rml", at("dangles.rml"));
  fs.symlinkSync(".hidden/old.rml", at("hides.rml"));
  fs.symlinkSync("notes.txt", at("disguised.rml"));
  fs.symlinkSync("../game-notes", at("notes"));
  fs.symlinkSync(".", at("loop"));
  const server = await preview(at(""), 0);
  t.after(server.close);
  // Unlike fetch, this sends the path as it is written.
  const open = async (path: string, options?: RequestOptions, body?: string) =>
    (await once(request(server.url, { path, agent: false, ...options }).end(body), "response"))[0] as IncomingMessage;
  const get = async (...parts: Parameters<typeof open>) => {
    const response = await open(...parts);
    return { status: response.statusCode, type: response.headers["content-type"], body: await text(response) };
  };
  const put = async (path: string, body: string, headers: RequestOptions["headers"]) =>
    (await get(`/project/${path}`, { method: "PUT", headers }, body)).status;
  const list = async (): Promise<string[]> => JSON.parse((await get("/project.json")).body).files;
  const read = (path: string) => fs.readFileSync(at(path), "utf8");
  return { at, open, get, put, list, read, url: server.url };
}

const FILES = ["a b/100% #1 菜单.RML", "alias.rml", "icon.svg", "menu.rml"];
const FORBIDDEN = [
  "../game-notes/outside.rml",
  "%2e%2e/game-notes/outside.rml",
  "..%2fgame-notes%2foutside.rml",
  "..%5cgame-notes%5coutside.rml",
  "leaves.rml",
  "notes/outside.rml",
  "notes/new.rml",
  ".env.json",
  "%2ehidden/old.rml",
  "node_modules/kit/part.rml",
  "a%20b/../menu.rml",
  "hides.rml",
  "page.html",
  "notes.txt",
  "disguised.rml",
];

test("a project's kinds of file are listed, and served as plain bytes, on loopback", async (t) => {
  const { get, list, url } = await serveProject(t);
  assert.equal(new URL(url).hostname, "127.0.0.1");
  assert.deepEqual(await list(), FILES);
  assert.equal((await get(`/project/a%20b/${encodeURIComponent("100% #1 菜单.RML")}`)).body, "odd");
  assert.equal((await get("/project/alias.rml")).body, "menu");
  assert.equal((await get("/project/icon.svg")).type, "application/octet-stream");
});

test("no path or link reads or writes what is outside, hidden or of another kind", async (t) => {
  const { at, get, put, read } = await serveProject(t);
  for (const path of FORBIDDEN) {
    assert.equal((await get(`/project/${path}`)).status, 403, path);
    for (const headers of [NEW, replacing("outside")]) assert.equal(await put(path, "new", headers), 403, path);
  }
  for (const path of ["/../../package.json", "/.env"]) assert.equal((await get(path)).status, 403, path);
  for (const path of ["%252e%252e/game-notes/outside.rml", encodeURI(at("../game-notes/outside.rml"))]) {
    assert.equal((await get(`/project/${path}`)).status, 404, path);
  }
  assert.equal(await put("dangles.rml", "new", NEW), 404);
  assert.equal(await put("picture.png", "new", NEW), 403);
  assert.deepEqual([fs.readdirSync(at("../game-notes")), read("leaves.rml")], [["outside.rml"], "outside"]);
});

test("a foreign host or origin and a bad request are refused, and the server goes on", async (t) => {
  const { open, get, put, read, url } = await serveProject(t);
  const hosts = ["example.com", "localhost.example.com", "example.localhost"].map((Host) => ({ Host }));
  const origins = ["http://example.com", "null", "http://127.0.0.1:1"].map((Origin) => ({ Origin }));
  for (const headers of [...hosts, ...origins]) {
    for (const path of ["/project/menu.rml", "/project.json", "/changes", "/"]) {
      assert.equal((await open(path, { headers })).destroy().statusCode, 403, path);
    }
    assert.equal(await put("menu.rml", "new", { ...headers, ...replacing("menu") }), 403);
  }
  assert.equal((await get("/project/menu.rml", { method: "DELETE" })).status, 405);
  assert.equal((await get("/index.html", { method: "PUT" })).status, 405);
  assert.equal((await get("/project/%zz")).status, 400);
  assert.equal((await get("/project/menu%00.rml")).status, 404);
  assert.equal(await put("menu.rml", "", { ...replacing("menu"), "Content-Length": String(2 ** 30) }), 413);
  assert.equal(read("menu.rml"), "menu");
  assert.equal(await put("menu.rml", "new", { Origin: new URL(url).origin, ...replacing("menu") }), 200);
});

test("a save replaces only the version that it names, whole, and keeps links and modes", async (t) => {
  const { at, put, read } = await serveProject(t);
  const before = fs.readdirSync(at(""));
  assert.equal(await put("menu.rml", "new", {}), 428);
  assert.equal(await put("menu.rml", "new", NEW), 412);
  assert.equal(await put("menu.rml", "new", replacing("older")), 412);
  assert.equal(await put("absent.rml", "new", replacing("menu")), 412);

  fs.chmodSync(at("menu.rml"), 0o640);
  const reader = fs.openSync(at("menu.rml"), "r");
  const rivals = await Promise.all(["one", "two"].map((body) => put("alias.rml", body, replacing("menu"))));
  assert.deepEqual(rivals.toSorted(), [200, 412]);
  assert.equal(read("menu.rml"), rivals[0] === 200 ? "one" : "two");
  assert.equal(fs.readFileSync(reader, "utf8"), "menu", "a program that was reading sees the old file to its end");
  fs.closeSync(reader);
  assert.deepEqual([fs.statSync(at("menu.rml")).mode & 0o777, fs.readdirSync(at(""))], [0o640, before]);
  assert.ok(fs.lstatSync(at("alias.rml")).isSymbolicLink());

  fs.chmodSync(at("menu.rml"), 0o444);
  assert.equal(await put("menu.rml", "new", replacing(read("menu.rml"))), 403);
  assert.equal(await put("new/folder/footlight.json", "{}", NEW), 200);
  assert.equal(read("new/folder/footlight.json"), "{}");
});

test("a save that is cut short changes nothing, and holds up no other", async (t) => {
  const { at, put, read, list, url } = await serveProject(t);
  const before = fs.readdirSync(at(""));
  const headers = { ...replacing("menu"), "Content-Length": "100", Expect: "100-continue" };
  const cut = request(new URL("project/menu.rml", url), { method: "PUT", agent: false, headers });
  await once(cut, "continue");
  await new Promise((resolve) => cut.write("half", resolve));
  await list();
  await once(cut.destroy(), "error");
  await list();
  assert.equal(await put("menu.rml", "whole", replacing("menu")), 200);
  assert.deepEqual([read("menu.rml"), fs.readdirSync(at(""))], ["whole", before]);
});

test("changes are pushed, through saves by rename, moved folders and a folder that vanishes", async (t) => {
  const { at, open, get, put, list } = await serveProject(t);
  await list();
  const heard = new Set<string>();
  const stream = await open("/changes");
  const lines = createInterface(stream).on("error", () => {});
  lines.on("line", (line) => {
    const { written = [], removed = [] }: Partial<Change> = line.startsWith("data:") ? JSON.parse(line.slice(5)) : {};
    for (const path of written) heard.add(path);
    for (const path of removed) heard.add(`no ${path}`);
  });
  const hears = async (expected: string, action: () => void) => {
    heard.clear();
    action();
    await eventually(async () => heard.has(expected), true);
  };

  for (const version of ["first", "second"]) {
    await hears("menu.rml", () => {
      fs.writeFileSync(at("menu.rml~"), version);
      fs.renameSync(at("menu.rml~"), at("menu.rml"));
    });
  }
  await hears("menu.rml", () => fs.appendFileSync(at("menu.rml"), "!"));
  await hears("moved/100% #1 菜单.RML", () => fs.renameSync(at("a b"), at("moved")));
  await hears("moved/new.rcss", () => fs.writeFileSync(at("moved/new.rcss"), ""));
  assert.deepEqual(await list(), [...FILES.slice(1), "moved/100% #1 菜单.RML", "moved/new.rcss"]);

  await hears("no menu.rml", () => fs.rmSync(at(""), { recursive: true }));
  await eventually(list, []);
  assert.equal((await get("/project/menu.rml")).status, 404);
  assert.deepEqual([await put("menu.rml", "new", NEW), fs.existsSync(at(""))], [404, false]);
  await hears("deep/back.rml", () => {
    fs.mkdirSync(at("deep"), { recursive: true });
    fs.writeFileSync(at("deep/back.rml"), "");
  });
  await hears("deep/back.rml", () => fs.writeFileSync(at("deep/back.rml"), "again"));
  stream.destroy();
});

test("a busy port is explained", async (t) => {
  const { at, url } = await serveProject(t);
  await assert.rejects(preview(at(""), Number(new URL(url).port)), /another program is using it/);
});
