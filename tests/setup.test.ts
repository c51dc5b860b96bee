// Set-up on machines that are made of stand-in programs, so that nothing is really installed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { folderWith } from "./support/browser.js";

const UNIX = { skip: process.platform === "win32" && "the stand-ins are shell scripts" };

/** A rustc of this version, which has the wasm target if `library` exists. */
const rustc = (version: string, library: string) =>
  `case $1 in --version) echo rustc ${version};; *) echo ${library};; esac`;

/** Asks for Rust with only `programs` installed. Each is a script; those in `bin/` are on the PATH. */
function askForRust(t: TestContext, programs: Record<string, string>) {
  const scripts = Object.entries(programs).map(([path, script]) => [path, `#!/bin/sh\n${script}\n`]);
  const home = folderWith(t, { log: "", ...Object.fromEntries(scripts) });
  for (const path of Object.keys(programs)) chmodSync(join(home, path), 0o755);
  const script = `(await import("./dist/web/tasks/setup.js")).needRust(); console.log(process.env.PATH)`;
  const env = { HOME: home, PATH: join(home, "bin") };
  const options = { env, encoding: "utf8" } as const;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", script], options);
  const firstOnPath = stdout.trim().split(":")[0]?.replace(home, "~");
  return { firstOnPath, stderr, log: readFileSync(join(home, "log"), "utf8").trim() };
}

const CACHED = { ".cache/footlight/rust-1.96.0/bin/rustc": rustc("1.96.0", "/") };

test("the user's Rust is preferred, unless it is too old or lacks the target", UNIX, (t) => {
  const chosen = (own: string) => askForRust(t, { ...CACHED, "bin/rustc": own }).firstOnPath;
  assert.equal(chosen(rustc("1.100.0", "/")), "~/bin");
  assert.equal(chosen(rustc("1.80.0", "/")), "~/.cache/footlight/rust-1.96.0/bin");
  assert.equal(chosen(rustc("1.100.0", "/absent")), "~/.cache/footlight/rust-1.96.0/bin");
});

test("rustup is asked for a missing target", UNIX, (t) => {
  const programs = { "bin/rustc": rustc("1.96.0", "$HOME/wasm"), "bin/rustup": 'echo "$@" > ~/log; : > ~/wasm' };
  const { log, stderr } = askForRust(t, programs);
  assert.deepEqual([log, stderr], ["target add wasm32-unknown-unknown", ""]);
});

test("with no way to install Rust, set-up says what to install", UNIX, (t) => {
  assert.match(askForRust(t, {}).stderr, /Install Rust 1\.\d+ or later .*rustup target add/);
});

test("`prepare` builds for a pack or another project's install, and not for the checkout's own", (t) => {
  const npm = "console.log(...process.argv.slice(2)); process.exit(1);";
  const runner = readFileSync("web/tasks/run.js");
  const checkout = folderWith(t, { "web/tasks/run.mjs": runner, "package-lock.json": "{}", "npm.js": npm });
  const prepare = (npm_command: string, npm_config_local_prefix: string) => {
    const env = { npm_command, npm_config_local_prefix, npm_execpath: join(checkout, "npm.js") };
    return spawnSync(process.execPath, [join(checkout, "web/tasks/run.mjs"), "prepare"], { env, encoding: "utf8" })
      .stderr;
  };
  assert.deepEqual([prepare("ci", checkout), prepare("install", checkout)], ["", ""]);
  assert.match(prepare("pack", checkout), /^ci .*--ignore-scripts/);
  assert.match(prepare("install", folderWith(t, {})), /^ci .*--ignore-scripts/);
});
