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
import { output, run, runPackage } from "./commands.js";
import { NOTICES, writePlayerNotices, writeSiteNotices } from "./notices.js";
import { needRust, needWasmBindgen, WASM_TARGET } from "./setup.js";

/** `quick` rebuilds in seconds and skips wasm-opt. */
const PROFILE = process.env.FOOTLIGHT_PROFILE || "release";

/** What the previewer and the player are both made from, with their notices. */
const BUNDLED = ["assets", "dist/web/src", "dist/web/wasm", "web/tasks"];

/** Runs cargo's build, and returns the folder of its outputs. */
function buildWithCargo(args: string[], target = ""): string {
  needRust();
  run("cargo", ["build", "--profile", PROFILE, ...args, ...(target ? ["--target", target] : [])]);
  const metadata = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version", "1"]) ?? "{}");
  return join(metadata.target_directory ?? "target", target, PROFILE === "dev" ? "debug" : PROFILE);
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

/** `features` are cargo's arguments. */
export function buildWasm(folder = "dist/web/wasm", features: string[] = []): void {
  const args = ["--package", "footlight-web", ...features, ...(PROFILE === "release" ? withoutLocalPaths() : [])];
  const compiled = join(buildWithCargo(args, WASM_TARGET), "footlight_web.wasm");
  whenStale(folder, [compiled, "web/tasks/build.ts"], () => {
    needWasmBindgen();
    run("wasm-bindgen", [compiled, "--target", "web", "--out-dir", folder, "--out-name", "footlight"]);
    if (PROFILE !== "release") return;
    console.error("Optimising the wasm");
    const wasm = join(folder, "footlight_bg.wasm");
    runPackage("binaryen", "wasm-opt", [wasm, "-O3", "--output", wasm]);
  });
}

/** The previewer, as a static site. */
export function buildSite(): void {
  buildWasm();
  whenStale("dist/site", ["www", ...BUNDLED], () => {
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
