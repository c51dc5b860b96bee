// The `footlight` program as a process: its help, its exit statuses, and what it leaves on disk.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { fileURLToPath } from "node:url";
import { strToU8, unzipSync, zipSync } from "fflate";
import { COMMANDS } from "../web/cli/commands.js";
import { writeOutputs } from "../web/cli/outputs.js";
import { openStage } from "./support/browser.js";

const PROGRAM = fileURLToPath(new URL("../web/cli/main.js", import.meta.url));

/** An empty folder, and the program run in it. */
function scratch(t: TestContext) {
  const folder = mkdtempSync(join(tmpdir(), "footlight 命令 "));
  t.after(() => rmSync(folder, { recursive: true }));
  const run = (...args: string[]) => spawnSync(process.execPath, [PROGRAM, ...args], { cwd: folder, encoding: "utf8" });
  const json = (...args: string[]) => JSON.parse(run(...args, "--json").stdout);
  const everything = () => readdirSync(folder, { recursive: true }).sort();
  return { run, json, everything, at: (path: string) => join(folder, path) };
}

test("each command has help, and a page of the docs that names it", (t) => {
  const { run, json } = scratch(t);
  const [overview, docs] = [run("--help").stdout, readFileSync("docs/command-line.md", "utf8")];
  for (const [name, command] of COMMANDS) {
    assert.ok(overview.includes(command.summary) && docs.includes(`\`${name} ${command.operands}`), name);
  }
  assert.match(run("cook", "--help").stdout, /Usage: footlight cook ENTRY --out FILE.*--root FOLDER.*--json/s);
  assert.equal(json("--version").version, JSON.parse(readFileSync("package.json", "utf8")).version);
});

test("misuse exits with 2 and says what was meant", (t) => {
  const { run, json } = scratch(t);
  const cases: [string[], RegExp][] = [
    [[], /Usage: footlight COMMAND/],
    [["chekc"], /Did you mean check\?/],
    [["check", "--strikt"], /Did you mean --strict\?/],
    [["check", "nowhere"], /nowhere does not exist/],
    [["check"], /nothing to check/],
    [["cook", "."], /--out FILE is missing/],
    [["cook", ".", "--out", "--root"], /--out must be followed by FILE/],
    [["cook", ".", "--out", "packed/"], /such as packed\/ui\.zip/],
    [["preview", "--port", "x"], /port must be a number/],
  ];
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = run(...args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, message);
  }
  assert.deepEqual(json("check", "nowhere"), { ok: false, error: "nowhere does not exist." });
});

test("a new project is clean, and check fails on errors, or with --strict on warnings", (t) => {
  const { run, json, at } = scratch(t);
  assert.equal(run("init", "demo").status, 0);
  const clean = run("check", "demo", "--strict");
  assert.deepEqual([clean.status, clean.stderr], [0, ""]);
  assert.match(clean.stdout, /^Checked \d+ files: no problems\.\n$/);

  writeFileSync(at("demo/more.rcss"), "p {\n  colr: red;\n}");
  const warned = run("check", "demo");
  assert.match(warned.stdout, /^demo\/more\.rcss:2:3: warning: .*\n.*colr: red;\n.*\^\n {2}fix: did you mean `color`/);
  assert.deepEqual([warned.status, run("check", "demo", "--strict").status], [0, 1]);

  rmSync(at("demo/art/emblem.svg"));
  const { ok, errors, silenced, problems } = json("check", "demo", "--silence", "unknown-property");
  assert.deepEqual(
    [ok, errors, silenced, problems[0].file, problems[0].code],
    [false, 1, 1, "menu.rml", "unreadable-file"],
  );
});

test("a file or a subfolder stands for its project, but only what is named is packed", async (t) => {
  const { run, json, at } = scratch(t);
  run("init", "demo");
  mkdirSync(at("demo/more"));
  writeFileSync(at("demo/more/a b.rml"), '<rml><body style="display: grid"/></rml>');
  for (const part of ["demo/more", "demo/more/a b.rml"]) assert.deepEqual(json("check", part), json("check", "demo"));
  const cooked = run("cook", "demo/more", "--out", "more.zip");
  assert.match(cooked.stderr, /footlight\.json is outside demo.more, and is not used/);
  writeFileSync(at("ui.zip"), "");
  assert.match(run("check", "ui.zip").stderr, /Unpack it/);

  const server = spawn(process.execPath, [PROGRAM, "preview", at("demo/more/a b.rml"), "--port", "0", "--json"]);
  t.after(() => server.kill());
  const { folder, url } = JSON.parse(String(await once(server.stdout, "data")));
  assert.deepEqual([folder, new URL(url).hash], [at("demo"), "#file=more/a+b.rml"]);
});

test("a file's name can't steer the terminal", (t) => {
  const { run, at } = scratch(t);
  writeFileSync(at("a\x1b[2J.scenario.json"), "{");
  for (const { stdout, stderr } of [run("test"), run("capture", "a\x1b[2J.scenario.json", "--out", "out")]) {
    assert.match(stdout + stderr, /a \[2J\.scenario\.json/);
    assert.ok(!(stdout + stderr).includes("\x1b"));
  }
});

test("init keeps a licence, and overwrites nothing", (t) => {
  const { run, everything, at } = scratch(t);
  writeFileSync(at("menu.rml"), "mine");
  assert.equal(run("init", ".").status, 2);
  assert.deepEqual([everything(), readFileSync(at("menu.rml"), "utf8")], [["menu.rml"], "mine"]);
  rmSync(at("menu.rml"));
  writeFileSync(at("LICENSE"), "mine");
  assert.deepEqual([run("init", ".").status, readFileSync(at("LICENSE"), "utf8")], [0, "mine"]);
});

test("cook gives the same zip each time, and neither replaces a source nor leaves anything after a failure", (t) => {
  const { run, json, everything, at } = scratch(t);
  run("init", "demo");
  const { files } = json("cook", "demo", "--out", "demo/ui.zip");
  const first = readFileSync(at("demo/ui.zip"));
  assert.deepEqual(Object.keys(unzipSync(first)), ["footlight-package.json", ...files]);
  assert.deepEqual(Buffer.from(unzipSync(first)["menu.rcss"] ?? []), readFileSync(at("demo/menu.rcss")));
  assert.equal(run("cook", "demo", "--out", "demo/ui.zip").status, 0);
  assert.deepEqual(readFileSync(at("demo/ui.zip")), first);
  assert.deepEqual(json("cook", "demo/menu.rml", "--out", "one.zip").files, files);

  const refused = run("cook", "demo", "--out", "demo/tests/menu.scenario.json");
  assert.deepEqual([refused.status, /would replace a source/.test(refused.stderr)], [2, true]);

  writeFileSync(at("outside.svg"), "<svg/>");
  rmSync(at("demo/art/emblem.svg"));
  symlinkSync(at("outside.svg"), at("demo/art/emblem.svg"));
  const before = everything();
  const failed = run("cook", "demo", "--out", "new/ui.zip");
  assert.deepEqual(
    [failed.status, /link leads out of the project/.test(failed.stdout), everything()],
    [1, true, before],
  );
});

test("a page plays a cooked package, and explains one that is too new", async (t) => {
  const { run, at } = scratch(t);
  run("init", "demo");
  run("cook", "demo", "--out", "demo.zip");
  const later = zipSync({ "footlight-package.json": strToU8('{"format": "footlight-package", "version": 99}') });
  const { stage } = await openStage(t, { manualFrames: true });
  const { status, diagnostics, refusal } = await stage.evaluate(
    async ({ create, diagnostics, failure }, zips) => {
      const [cooked, later] = zips.map((bytes) => ({ zip: new Uint8Array(bytes) }));
      const ui = await create({ project: cooked, manualFrames: true });
      const documentId = (await ui.open()).shown[0]?.documentId ?? 0;
      ui.element(documentId, "play").click();
      ui.beginFrame(0);
      ui.completeFrame();
      const refusal = await failure(() => create({ project: later }));
      return { status: ui.element(documentId, "status").getText(), diagnostics, refusal: refusal.message };
    },
    [[...readFileSync(at("demo.zip"))], [...later]],
  );
  assert.deepEqual([status, diagnostics], ["Journeys begun: 1", []]);
  assert.match(refusal, /version 99.*update Footlight/);
});

test("outputs are written all or not at all", (t) => {
  const { everything, at } = scratch(t);
  mkdirSync(at("out"));
  writeFileSync(at("out/old"), "old");
  const outputs = ["out/old", "out/a", "new/deep/b", "out/a/c"].map((path) => [at(path), "new"] as const);
  assert.throws(() => writeOutputs(outputs), /Can't write|would replace/);
  assert.deepEqual([everything(), readFileSync(at("out/old"), "utf8")], [["out", join("out", "old")], "old"]);
});
