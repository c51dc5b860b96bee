// The one way that commands write files: all of them or none, and never over a source.

import { lstatSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Failure } from "./failure.js";

export interface OutputRules {
  /** Files that must not be replaced, under any name. */
  sources?: Iterable<string>;
  /** Whether any other file may be. It may, unless this is false. */
  overwrite?: boolean;
}

/** The same for two paths of one file, whatever their links or letter case. */
function identity(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

function refuseReplacements(targets: string[], { sources = [], overwrite = true }: OutputRules): void {
  const existing = targets.filter((target) => lstatSync(target, { throwIfNoEntry: false }));
  if (existing.length === 0) return;
  if (!overwrite) throw new Failure(`Nothing was written, since these exist already:\n  ${existing.join("\n  ")}`, 2);
  const protectedFiles = new Set([...sources].map(identity));
  for (const target of existing) {
    const stats = statSync(target, { throwIfNoEntry: false });
    if (!stats) continue;
    if (!stats.isFile()) throw new Failure(`The output ${target} would replace something that is not a file.`, 2);
    if (protectedFiles.has(identity(target))) throw new Failure(`The output ${target} would replace a source file.`, 2);
  }
}

/**
 * Writes each content to its absolute path, making folders as needed. Every file is complete under a temporary name
 * before the first takes its place, and a failure removes what was made.
 */
export function writeOutputs(files: Iterable<readonly [string, Uint8Array | string]>, rules: OutputRules = {}): void {
  const contents = new Map(files);
  const outputs = [...contents].map(([target, content], index) => {
    const temporary = join(dirname(target), `.${basename(target).slice(0, 40)}.${process.pid}-${index}.partial`);
    return { target, temporary, content };
  });
  const made: string[] = [];
  try {
    for (const { target } of outputs) {
      const firstNewFolder = mkdirSync(dirname(target), { recursive: true });
      if (firstNewFolder) made.push(firstNewFolder);
    }
    // With the folders there, this also sees an output that is in the way of another.
    refuseReplacements([...contents.keys()], rules);
    for (const { temporary, content } of outputs) {
      made.push(temporary);
      writeFileSync(temporary, content, { flag: "wx" });
    }
    for (const { temporary, target } of outputs) renameSync(temporary, target);
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    throw error instanceof Failure ? error : new Failure(`Can't write the output: ${(error as Error).message}`);
  }
}
