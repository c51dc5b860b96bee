// Which project a path on the command line means.

import { existsSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, relative, sep } from "node:path";
import { isLicence } from "../wasm/tools.js";
import type { Call } from "./command.js";
import { loadCore } from "./core.js";
import { Failure } from "./failure.js";
import { kindOf } from "./kinds.js";

/** Whether `path` is `folder` or under it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The way from `root` to a file under it, as the core spells it. */
export const pathUnder = (root: string, file: string) => relative(root, file).replaceAll(sep, "/");

function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}

/** The nearest folder at or above this one that has a footlight.json. */
export function findProject(folder: string): string | undefined {
  return ancestors(folder).find((above) => existsSync(join(above, "footlight.json")));
}

/** The core must have been loaded. */
export function hasLicence(folder: string): boolean {
  try {
    return readdirSync(folder).some(isLicence);
  } catch {
    return false;
  }
}

/** The root of the project that a document belongs to. The core must have been loaded. */
export function findRoot(document: string, cwd: string): string {
  const above = ancestors(dirname(document));
  const assets = extname(document).toLowerCase() === ".hui" && above.find((folder) => basename(folder) === "Assets");
  return (
    findProject(dirname(document)) ??
    (assets ? dirname(assets) : undefined) ??
    (isWithin(cwd, document) && hasLicence(cwd) ? cwd : undefined) ??
    above.find(hasLicence) ??
    (isWithin(cwd, document) && dirname(cwd) !== cwd ? cwd : dirname(document))
  );
}

/** A file or folder that the user named. One that is not there is misuse. */
export function needPath(call: Call, operand = "."): { path: string; stats: Stats } {
  const path = call.resolve(operand);
  if (!existsSync(path)) throw new Failure(`${operand} does not exist.`, 2);
  return { path, stats: statSync(path) };
}

/** The absolute path of a folder that the user named. Anything else is misuse. */
export function needFolder(call: Call, operand = "."): string {
  const { path, stats } = needPath(call, operand);
  if (!stats.isDirectory()) throw new Failure(`${operand} is not a folder. Give the project's folder.`, 2);
  return path;
}

/** The project that the operand is, or is a part of. A part alone would lack the settings and files above it. */
export async function needProject(call: Call): Promise<{ root: string; path: string }> {
  const [operand] = call.operands;
  const { path, stats } = needPath(call, operand);
  if (!stats.isDirectory()) {
    const advice = /\.zip$/i.test(path) ? " Unpack it, or drop it on the previewer." : "";
    if (!kindOf(basename(path))) throw new Failure(`${operand} is not a folder or a project's file.${advice}`, 2);
    await loadCore();
  }
  const root = stats.isDirectory() ? (findProject(path) ?? path) : findRoot(path, call.resolve("."));
  if (root !== path) call.note(`${call.show(path)} is a part of the project in ${root}.`);
  return { root, path };
}
