// A folder as a sealed set of files: no path, however it is spelled or linked, reaches anything outside it.

import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";

/** Why a file can't be had, as an HTTP status and a cause. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    cause: string,
  ) {
    super(cause);
  }
}

/** The real location of the file at `path` under `folder`. */
export async function locate(folder: string, path: string): Promise<string> {
  const segments = path.split(/[/\\]/);
  if (segments.includes("..")) throw new Refusal(403, "the path leaves the project's folder");
  const real = await realpath(join(folder, ...segments)).catch(() => undefined);
  if (real === undefined) throw new Refusal(404, "no such file");
  const within = relative(await realpath(folder), real);
  if (within.split(sep)[0] === ".." || isAbsolute(within)) {
    throw new Refusal(403, "a symbolic link leaves the project's folder");
  }
  if (!(await stat(real)).isFile()) throw new Refusal(404, "not a file");
  return real;
}

/** Every file under `folder`, apart from hidden ones and installed packages. Linked folders are not entered. */
export async function listFiles(folder: string, prefix = ""): Promise<string[]> {
  const paths: string[][] = [];
  // One unreadable folder must not hide the rest.
  for (const entry of await readdir(join(folder, prefix), { withFileTypes: true }).catch(() => [])) {
    const path = prefix + entry.name;
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isDirectory()) paths.push(await listFiles(folder, `${path}/`));
    else if (entry.isFile() || (await locate(folder, path).catch(() => false))) paths.push([path]);
  }
  return paths.flat().sort();
}
