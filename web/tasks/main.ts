// The npm scripts. Each makes sure of its tools, builds what is stale, and runs.

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Failure } from "../cli/failure.js";
import { buildDesktop, buildPackage, buildSite, buildWasm } from "./build.js";
import { run, runPackage } from "./commands.js";
import { needChrome, needGraphicsDriver, needRust, needRustLinters } from "./setup.js";
import { size } from "./size.js";
import { test } from "./test.js";

/** npm runs scripts in the repository's root, but the user's paths start where the user is. */
const cwd = process.env.INIT_CWD ?? process.cwd();

/** Runs the `footlight` program, which can't be loaded until the wasm is built. */
async function footlight(...args: string[]): Promise<void> {
  const { runCommandLine } = await import("../cli/commands.js");
  process.exitCode = await runCommandLine(args, cwd);
}

const TASKS: Record<string, (args: string[]) => void | Promise<void>> = {
  async start(args) {
    buildSite();
    const { positionals } = parseArgs({ args, options: { port: { type: "string" } }, strict: false });
    await footlight("preview", ...(positionals.length > 0 ? [] : [resolve("assets")]), ...args);
  },
  build: buildPackage,
  prepare: buildPackage,
  test,
  async bench(args) {
    needChrome();
    buildWasm();
    await (await import("../../tests/benchmarks/main.js")).bench(args, cwd);
  },
  size,
  format() {
    needRust();
    needRustLinters();
    run("cargo", ["fmt", "--all"]);
    runPackage("@biomejs/biome", "biome", ["check", "--write"]);
  },
  async capture(args) {
    needChrome();
    buildWasm();
    await footlight("capture", ...args);
  },
  "capture:native"(args) {
    needGraphicsDriver();
    process.exitCode = spawnSync(buildDesktop(), ["capture", ...args], { cwd, stdio: "inherit" }).status ?? 1;
  },
};

const [name = "", ...args] = process.argv.slice(2);
try {
  const task = TASKS[name];
  if (!task) throw new Failure(`There is no task "${name}".`, 2);
  await task(args);
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(error.message);
  process.exitCode = error.status;
}
