// What `footlight export` writes, and what it leaves alone. package.test.ts plays a site.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type TestContext, test } from "node:test";
import { unzipSync } from "fflate";
import { eventually, folderWith, openPage } from "./support/browser.js";
import { host } from "./support/hosting.js";

const saying = (body: string) => `<rml><body style="font-family: Open Sans">${body}</body></rml>`;

/** A project with one document, among `others`. */
function project(t: TestContext, body: string, others: Record<string, string> = {}) {
  const folder = folderWith(t, { "ui/a.rml": saying(body), "ui/unused.svg": "<svg/>", ...others });
  const at = (path: string) => join(folder, path);
  const exported = (out = "site", ...more: string[]) => {
    const args = [resolve("dist/web/cli/main.js"), "export", "ui", "--out", out, "--json", ...more];
    const { status, stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    return { status, ...JSON.parse(stdout) };
  };
  const hasNoto = () => readdirSync(at("site"), { recursive: true }).some((path) => path.includes("NotoSansSC"));
  return { at, exported, hasNoto, everything: () => readdirSync(folder, { recursive: true }).sort() };
}

test("a site has Noto Sans SC only while it may need it, and a title that stays text", async (t) => {
  const { at, exported, hasNoto } = project(t, "Café — open");
  exported();
  assert.deepEqual(Object.keys(unzipSync(readFileSync(at("site/project.zip")))), ["footlight-package.json", "a.rml"]);
  assert.equal(hasNoto(), false);
  const needsIt = (body: string, ...options: string[]) => {
    writeFileSync(at("ui/a.rml"), saying(body));
    exported("site", ...options);
    return hasNoto();
  };
  const title = '</title><script>alert("&amp;")</script>';
  assert.deepEqual(
    [needsIt("<input/>"), needsIt('<input type="range"/>'), needsIt("开始", "--title", title)],
    [true, false, true],
  );

  const [page, { url, served }] = [await openPage(t), await host(t, at("site"))];
  await page.goto(url);
  await page.evaluate(() => document.querySelector("footlight-view")?.whenLoaded().then(Boolean));
  await eventually(async () => served.some((path) => path.includes("NotoSansSC")), true);
  assert.equal(await page.title(), title);
});

test("exporting again replaces and removes only what it wrote", (t) => {
  const { at, exported, everything } = project(t, "Hi", { "ui/site/CNAME": "mine", "ui/mine.txt": "mine" });
  const { files, packed } = exported("ui/site");
  const record = JSON.parse(readFileSync(at("ui/site/footlight-export.json"), "utf8"));
  const mine = createHash("sha256").update("mine").digest("hex");
  for (const name of ["old.js", "edited.js"]) writeFileSync(at(`ui/site/${name}`), "mine");
  Object.assign(record.files, { "old.js": mine, "edited.js": "0", "../mine.txt": mine });
  writeFileSync(at("ui/site/footlight-export.json"), JSON.stringify(record));
  const again = exported("ui/site");
  assert.deepEqual([again.files, again.packed], [files, packed]);
  const kept = ["site/old.js", "site/edited.js", "site/CNAME", "mine.txt"].map((path) => existsSync(at(`ui/${path}`)));
  assert.deepEqual(kept, [false, true, true, true]);

  writeFileSync(
    at("ui/site/footlight-export.json"),
    `\uFEFF${JSON.stringify({ ...record, files: { ...record.files, "index.html": "0" } })}\r\n`,
  );
  assert.equal(exported("ui/site").status, 0);

  writeFileSync(at("ui/site/index.html"), "mine");
  const before = everything();
  const { status, error } = exported("ui/site");
  assert.deepEqual([status, readFileSync(at("ui/site/index.html"), "utf8"), everything()], [2, "mine", before]);
  assert.match(error, /index\.html/);
});

test("the player's fonts do not become those of a project that the site lies in", (t) => {
  const { exported } = project(t, "Hi 开始");
  const { packed } = exported("ui/site");
  assert.deepEqual([packed, exported("elsewhere").packed], [["a.rml"], ["a.rml"]]);
});

test("a project with a missing file leaves nothing", (t) => {
  const { at, exported, everything } = project(t, '<svg src="unused.svg"/>');
  rmSync(at("ui/unused.svg"));
  const before = everything();
  const { status, problems } = exported();
  assert.deepEqual([status, problems[0].code, everything()], [1, "unreadable-file", before]);
  assert.equal(exported("ui/a.rml").status, 2);
});
