// Runs other programs, never through a shell. Tasks run in the repository's root.

import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Failure } from "../cli/failure.js";

/** Whether the program ran and succeeded. It prints to stderr, which leaves stdout to a task's own results. */
export function attempt(program: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawnSync(program, args, { stdio: ["ignore", 2, 2], ...options }).status === 0;
}

/** As `attempt`, but a failure ends the task. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  if (!attempt(program, args, options)) throw new Failure(`Failed: ${basename(program)} ${args.join(" ")}`);
}

/** What the program prints, or `undefined` if it is missing or fails. */
export function output(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  return status === 0 ? stdout.trim() : undefined;
}

/** What cargo prints, on the lock file as it stands. */
export function askCargo(...args: string[]): string {
  const printed = output("cargo", [...args, "--locked"]);
  if (printed === undefined) throw new Failure(`Failed: cargo ${args.join(" ")}`);
  return printed;
}

/** The workspace, as cargo describes it. */
export function workspace(): {
  target_directory: string;
  packages: { name: string; features: { default: string[] } }[];
} {
  return JSON.parse(askCargo("metadata", "--no-deps", "--format-version", "1"));
}

/** Runs a command of an installed npm package. Naming its script avoids Windows' `.cmd` files, which need a shell. */
export function runPackage(name: string, command: string, args: string[]): void {
  const folder = join("node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  run(process.execPath, [join(folder, bin[command]), ...args]);
}
