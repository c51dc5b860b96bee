// Builds into dist/ what is stale. Cargo knows whether its own outputs are; a stamp says so for the steps after it.

import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { output, run, runPackage, workspace } from "./commands.js";
import { NOTICES, writePlayerNotices, writeSiteNotices } from "./notices.js";
import { needRust, needWasmBindgen, WASM_PACKAGES, WASM_TARGET } from "./setup.js";

/** `quick` rebuilds in seconds and skips wasm-opt. */
const PROFILE = process.env.FOOTLIGHT_PROFILE || "release";

/** Inlining again gains no speed and compresses worse. Ordered by name, like functions lie together for brotli. */
const WASM_OPT = ["-O2", "--one-caller-inline-max-function-size", "0", "--reorder-functions-by-name"];

/** What the previewer and the player are both made from, with their notices. */
const BUNDLED = ["LICENSE", "assets", "dist/web/src", "dist/web/wasm", "package-lock.json", "web/tasks", "www"];

/** Runs cargo's build, and returns the folder of its outputs. */
function buildWithCargo(args: string[], target = ""): string {
  needRust();
  const profile = PROFILE === "release" && target === WASM_TARGET ? "web" : PROFILE;
  run("cargo", ["build", "--profile", profile, ...args, ...(target ? ["--target", target] : [])]);
  return join(workspace().target_directory, target, profile === "dev" ? "debug" : profile);
}

/** Calls `build` to fill `folder`, unless it last did so from these same `inputs`, which are files or folders. */
function whenStale(folder: string, inputs: string[], build: () => void): void {
  const within = (path: string) => readdirSync(path, { recursive: true }).map((name) => join(path, String(name)));
  const files = inputs.flatMap((path) => (statSync(path).isDirectory() ? within(path) : [path]));
  const state = files.map((path) => `${path} ${statSync(path).mtimeMs}\n`).join("");
  const stamp = join("dist", `${folder.replaceAll("/", "-")}.stamp`);
  if (existsSync(folder) && existsSync(stamp) && readFileSync(stamp, "utf8") === state) return;
  rmSync(stamp, { force: true });
  mkdirSync(folder, { recursive: true });
  build();
  writeFileSync(stamp, state);
}

/** A panic's message names its source file, and the shipped wasm should not tell where its builder keeps those. */
function withoutLocalPaths(): string[] {
  needRust();
  // A registry's folder is there only once something has come from it.
  run("cargo", ["fetch", "--locked", "--target", WASM_TARGET]);
  const registries = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const sources = existsSync(registries) ? readdirSync(registries).map((name) => join(registries, name)) : [];
  const folders = [homedir(), registries, ...sources, output("rustc", ["--print", "sysroot"])];
  const flags = folders.map((folder) => `--remap-path-prefix=${folder}=`);
  return ["--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}

/** `args` are cargo's. Returns the folder of its outputs. */
export function compileWasm(args: string[]): string {
  return buildWithCargo([...args, ...(PROFILE === "release" ? withoutLocalPaths() : [])], WASM_TARGET);
}

/** Makes `NAME.js` and `NAME_bg.wasm` of what cargo compiled. */
export function bindWasm(compiled: string, folder: string, name: string): void {
  needWasmBindgen();
  run("wasm-bindgen", [compiled, "--target", "web", "--out-dir", folder, "--out-name", name]);
  if (PROFILE !== "release") return;
  const wasm = join(folder, `${name}_bg.wasm`);
  console.error(`Optimising ${wasm}`);
  runPackage("binaryen", "wasm-opt", [wasm, ...WASM_OPT, "--output", wasm]);
}

/** The wasm of pages, and that of the command line. */
export function buildWasm(): void {
  const [from, to] = [compileWasm(WASM_PACKAGES), "dist/web/wasm"];
  const [page, tools] = [join(from, "footlight_web.wasm"), join(from, "footlight_web_tools.wasm")];
  whenStale(to, [page, tools, "web/tasks/build.ts"], () => {
    bindWasm(page, to, "footlight");
    bindWasm(tools, to, "tools");
  });
}

/** The previewer, as a static site. */
export function buildSite(): void {
  buildWasm();
  whenStale("dist/site", ["web/cli", ...BUNDLED], () => {
    runPackage("vite", "vite", ["build", "www"]);
    writeSiteNotices();
  });
}

/** tsc leaves the outputs of a source that is gone, and the package must not carry them. */
function removeOrphans(): void {
  for (const folder of ["web/cli", "web/src"]) {
    for (const name of readdirSync(join("dist", folder), { recursive: true, encoding: "utf8" })) {
      const source = join(folder, name.replace(/\.(d\.ts|js)$/, ".ts"));
      if (!existsSync(source)) rmSync(join("dist", folder, name), { recursive: true, force: true });
    }
  }
}

/** All that `npm pack` takes. */
export function buildPackage(): void {
  removeOrphans();
  buildSite();
  whenStale("dist/player", ["web/player", ...BUNDLED], () => {
    runPackage("vite", "vite", ["build", "web/player"]);
    writePlayerNotices();
  });
  copyFileSync(join("dist/site", NOTICES), NOTICES);
}

/** Returns the path of the desktop program. */
export function buildDesktop(): string {
  return join(buildWithCargo(["--package", "footlight-desktop"]), "footlight-desktop");
}
