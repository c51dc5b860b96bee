// The package as a user gets it: packed, and installed in an empty folder outside the checkout, with no Rust in reach.
// The pages' code is that of docs/typescript.md.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after, before, type TestContext, test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { findChrome } from "../web/cli/chrome.js";
import { BLUE, eventually, openPage, RED } from "./support/browser.js";
import { breachesOf, colorsOn, host, STRICT_POLICY } from "./support/hosting.js";

const GREEN = [0, 255, 0];
const MANUAL = readFileSync("docs/typescript.md", "utf8");
const examples = (language: string) =>
  [...MANUAL.matchAll(/^```(\w+)\n(.*?)^```/gms)].filter(([, own]) => own === language).map(([, , code]) => code ?? "");
const [FIVE_LINES = ""] = examples("ts");
const ENTRY = "node_modules/footlight/dist/web/src/index.js";
/** Green text on red, in a family that nobody has. */
const PROJECT = {
  "ui/menu.rml": `<rml><body style="width: 100%; height: 100%; font-family: Lato; font-size: 60px; color: #0f0;">
    <div id="title-root" style="display: block; width: 120px; background-color: #f00;">Hi</div><div id="map-root"/>
    </body></rml>`,
  "ui/menu.uimotion.json": readFileSync("web/starter/menu.uimotion.json", "utf8").replace('"open"', '"open_map"'),
};

const home = mkdtempSync(join(tmpdir(), "footlight user "));
const installed = join(home, "node_modules/footlight");
const hasRust = (folder: string) => ["cargo", "rustc", "cargo.exe"].some((name) => existsSync(join(folder, name)));
/** Without what an `npm test` around this has set, which names the checkout. */
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_TEST)/.test(name))),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !hasRust(folder))
    .join(delimiter),
  CHROME_PATH: findChrome(),
};

function write(files: Record<string, string>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), content);
  }
}

function node(args: string[], cwd = home): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, `${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

const NPM = process.env.npm_execpath ?? join(dirname(process.execPath), "../lib/node_modules/npm/bin/npm-cli.js");
const npx = (...args: string[]) => node([NPM, "exec", "--no", "--", ...args]);
const tool = (path: string) => resolve("node_modules", path);

/** Runs a server for the test, and gives the address that it prints. */
async function started(t: TestContext, args: string[], cwd = home): Promise<string> {
  const server = spawn(process.execPath, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(server, "exit");
  t.after(() => server.kill() && exit);
  let printed = "";
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    printed += chunk;
    const [url] = /http:\S+\//.exec(stripVTControlCharacters(printed)) ?? [];
    if (url) return url;
  }
  throw new Error(`the server stopped: ${printed}`);
}

/** Opens `url`, and waits for the document's box and its text. The wasm and the fonts must both have been found. */
async function assertShows(t: TestContext, url: string, ...others: number[][]) {
  const page = await openPage(t);
  const [breaches, logged] = [await breachesOf(page), [] as string[]];
  page.on("console", (message) => logged.push(message.text()));
  await page.goto(url);
  await eventually(() => colorsOn(page, RED, GREEN, ...others), [RED, GREEN, ...others]);
  await eventually(async () => logged.some((line) => /lato.*shown in `Open Sans`.*missing-font/i.test(line)), true);
  assert.deepEqual(breaches, []);
  return { page, logged };
}

const pageWith = (script: string) => `<!doctype html><body><script type="module" src="${script}"></script>`;

before(() => {
  // The stage has built it. Some versions of npm run `prepare` all the same, so this has the checkout's own tools.
  execFileSync(process.execPath, [NPM, "pack", "--ignore-scripts", "--silent", "--pack-destination", home]);
  const tarball = readdirSync(home).find((name) => name.endsWith(".tgz"));
  write({ "package.json": '{ "private": true, "type": "module" }', ...PROJECT });
  node([NPM, "install", "--prefer-offline", "--no-audit", `./${tarball}`]);
});
after(() => rmSync(home, { recursive: true }));

test("a new project passes check and test, and is cooked, previewed and exported", async (t) => {
  npx("footlight", "init", "demo");
  assert.match(npx("footlight", "check", "demo"), /no problems/);
  assert.match(npx("footlight", "test", "demo"), /1 scenario passed/);
  assert.match(npx("footlight", "cook", "demo", "--out", "demo.zip"), /Cooked/);
  const { files } = JSON.parse(npx("footlight", "export", "demo", "--out", "site", "--json"));

  const page = await openPage(t, { viewport: { width: 640, height: 360 } });
  const breaches = await breachesOf(page);
  const { url, served, missed } = await host(t, join(home, "site"), STRICT_POLICY);
  await page.goto(url);
  await eventually(() => page.title(), "My game");
  await page.keyboard.press("Enter");
  await page.getByText("Journeys begun: 1").waitFor({ state: "attached" });
  const unused = files.filter((file: string) => !served.includes(file) && !file.endsWith("icon.svg"));
  assert.deepEqual([unused, missed, breaches], [["THIRD-PARTY-NOTICES.txt", "footlight-export.json"], [], []]);

  await page.goto(await started(t, [join(installed, "dist/web/cli/main.js"), "preview", "demo", "--port", "0"]));
  await page.locator("footlight-mirror").getByText("Journeys begun: 0").waitFor({ state: "attached" });
});

test("it depends only on what drives Chrome, and carries notices but no source or trace of the machine", () => {
  const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  assert.deepEqual(Object.keys(dependencies), ["playwright-core"]);
  assert.deepEqual(
    ["crate", "dist/tests", "dist/web/tasks"].filter((path) => existsSync(join(installed, path))),
    [],
  );
  const [all = "", player = ""] = [".", "dist/player"].map((folder) =>
    readFileSync(join(installed, folder, "THIRD-PARTY-NOTICES.txt"), "utf8"),
  );
  for (const notices of [all, player]) {
    for (const part of [
      /^- wgpu \d/m,
      /^taffy \d/m,
      /Mozilla Public License/,
      /SIL OPEN FONT LICENSE/i,
      /^Open Sans/m,
    ]) {
      assert.match(notices, part);
    }
    assert.doesNotMatch(notices, /^- (winit|syn|footlight\S*) \d/m);
    assert.ok(![process.cwd(), `${homedir()}/`, ".cargo"].some((path) => notices.includes(path)));
  }
  assert.deepEqual([all.includes("- @codemirror/view"), player.includes("@codemirror")], [true, false]);
});

test("importing it on a server does nothing", () => {
  const script = `const before = Object.keys(globalThis).length;
    globalThis.fetch = () => process.exit(1);
    const { Footlight, FootlightError } = await import("footlight");
    const error = await Footlight.create({}).catch((error) => error);
    console.log(Object.keys(globalThis).length - before, error instanceof FootlightError, error.code);`;
  assert.equal(node(["--input-type=module", "--eval", script]), "0 true no-webgpu\n");
});

test("it works from a plain script, under a sub-path and a strict policy", async (t) => {
  write({ "plain.html": pageWith("plain.js"), "plain.js": FIVE_LINES.replace('"footlight"', `"./${ENTRY}"`) });
  await assertShows(t, `${(await host(t, home, STRICT_POLICY)).url}plain.html`);
});

test("the element works with no code, and from another origin", async (t) => {
  const other = await host(t, home, { "Access-Control-Allow-Origin": "*" });
  const [html = ""] = examples("html");
  write({
    "near.html": `<!doctype html>${html}`,
    "far.html": `<!doctype html>${html.replace(ENTRY, other.url + ENTRY)}`,
  });
  await assertShows(t, `${(await host(t, home, STRICT_POLICY)).url}near.html`);
  const own = await host(t, home);
  await assertShows(t, `${own.url}far.html`);
  assert.deepEqual(own.served, ["far.html", "ui/menu.rml"]);
});

test("every example of the manual has the right types, and runs under Vite's server and from its build", async (t) => {
  const app = join(home, "vite");
  write({ "vite/index.html": pageWith("/main.ts"), "vite/main.ts": examples("ts").join("\n") });
  write({ "vite/misuse.ts": '// @ts-expect-error\ndocument.createElement("footlight-view").src = 1;' });
  cpSync(join(home, "ui"), join(app, "public/ui"), { recursive: true });
  const strictly = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022,dom"];
  node([tool("typescript/bin/tsc"), ...strictly, "main.ts", "misuse.ts"], app);

  const vite = tool("vite/bin/vite.js");
  const { logged } = await assertShows(t, await started(t, [vite, "--host", "127.0.0.1", "--port", "0"], app), BLUE);
  assert.deepEqual(
    logged.filter((line) => /threw|handler-failed/.test(line)),
    [],
  );
  node([vite, "build", "--base", "./"], app);
  await assertShows(t, (await host(t, join(app, "dist"), STRICT_POLICY)).url, BLUE);
});

test("it works from webpack", async (t) => {
  const app = join(home, "webpack");
  write({
    "webpack/src/index.js": FIVE_LINES,
    "webpack/dist/index.html": pageWith("main.js").replace(/ type="\w+"/, ""),
  });
  cpSync(join(home, "ui"), join(app, "dist/ui"), { recursive: true });
  const script = `require(process.argv[1])({}, (error, stats) => console.log(error ?? stats.toString("errors-only")))`;
  assert.equal(node(["--eval", script, tool("webpack")], app).trim(), "");
  await assertShows(t, (await host(t, join(app, "dist"), STRICT_POLICY)).url);
});

test("the manual lists the code of every error", () => {
  const sources = readdirSync("web/src", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  const script = sources.map((name) => readFileSync(join("web/src", name), "utf8")).join("");
  const ofCore = readFileSync("crate/footlight/src/error.rs", "utf8").matchAll(/=> "([a-z-]+)"/g);
  const codes = [...script.matchAll(/new FootlightError\(\s*"([a-z-]+)"/g), ...ofCore].map(([, code]) => code);
  const listed = MANUAL.slice(MANUAL.indexOf("## Errors"));
  assert.ok(codes.includes("no-wasm") && codes.includes("stale-element"));
  assert.deepEqual(
    codes.filter((code) => !listed.includes(`\`${code}\``)),
    [],
  );
});
