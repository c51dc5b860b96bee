// Where every npm script starts. Plain JavaScript, since it runs before anything is installed: it installs the npm
// packages, compiles the TypeScript, and hands over to main.ts.

import { spawnSync } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

/** @param {string} path */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string[]} args */
function node(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(1);
}

const npm = process.env.npm_execpath;
if (!npm) {
  console.error("Run this through npm, as in `npm start` or `npm test`.");
  process.exit(2);
}
// npm runs `prepare` before it packs, as it does for an install from a git URL. It also runs it after installing the
// checkout's own dependencies, which calls for no build.
const { npm_command = "", npm_config_local_prefix = "" } = process.env;
const isOwnInstall = () =>
  /^(ci|install)/.test(npm_command) && realpathSync(npm_config_local_prefix) === realpathSync(".");
if (process.argv[2] === "prepare" && isOwnInstall()) process.exit();

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  // The last two undo what is inherited from `npm install --global` and `npm pack --dry-run`.
  node(npm, "ci", "--include=dev", "--ignore-scripts", "--no-global", "--no-dry-run");
}
// Checking needs the wasm's declarations, which the tasks have yet to build. `npm test` checks.
node("node_modules/typescript/bin/tsc", "--noCheck");
await import(new URL("../../dist/web/tasks/main.js", import.meta.url).href);
