// A folder as a sealed set of files: no path, however it is spelled or linked, reaches anything outside it or hidden
// in it.

import { createHash, randomUUID } from "node:crypto";
import { existsSync, readFileSync, renameSync } from "node:fs";
import { lstat, mkdir, open, readdir, realpath, rm, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { isHidden, isText, kindOf } from "./kinds.js";

/** Why a file can't be had, as an HTTP status and a cause. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    cause: string,
  ) {
    super(cause);
  }
}

/** In hex. */
export const sha256 = (...contents: (Uint8Array | string)[]) =>
  contents.reduce((sum, content) => sum.update(content), createHash("sha256")).digest("hex");

/** Which paths may be reached. A link's name and its target must both pass. */
type Filter = (path: string) => unknown;

function refuseUnless(isAllowed: Filter, path: string, leaving: string): void {
  const segments = path.split(/[/\\]/);
  if (segments.includes("..")) throw new Refusal(403, `${leaving} leaves the project's folder`);
  if (segments.some(isHidden)) throw new Refusal(403, "the file is hidden");
  if (!isAllowed(path)) throw new Refusal(403, "the file is not of a kind that is allowed here");
}

/** The real location of `path`, which need not exist yet. */
async function resolveWithin(folder: string, path: string, isAllowed: Filter): Promise<string> {
  refuseUnless(isAllowed, path, "the path");
  const root = await realpath(folder).catch(() => undefined);
  if (root === undefined) throw new Refusal(404, "the project's folder is gone");
  const resolve = (place: string): Promise<string> =>
    realpath(place).catch(async (error: NodeJS.ErrnoException) => {
      const isDanglingLink = await lstat(place).then(Boolean, () => false);
      if (error.code !== "ENOENT" || isDanglingLink || place === root) throw new Refusal(404, "no such file");
      return join(await resolve(dirname(place)), basename(place));
    });
  const real = await resolve(join(root, ...path.split(/[/\\]/)));
  const within = relative(root, real);
  // On Windows, the way to another drive is absolute.
  refuseUnless(isAllowed, isAbsolute(within) ? `..${sep}` : within, "a symbolic link");
  return real;
}

/** The real location of the file at `path` under `folder`. By default it must be of a kind that projects have. */
export async function locate(folder: string, path: string, isAllowed: Filter = kindOf): Promise<string> {
  const real = await resolveWithin(folder, path, isAllowed);
  if (!(await stat(real).catch(() => undefined))?.isFile()) throw new Refusal(404, "no such file");
  return real;
}

/**
 * The project's files under `folder`, or under its subfolder `prefix`, which ends with a slash. Linked folders are not
 * entered. `onFolder` hears of each folder just before it is read.
 */
export async function listFiles(
  folder: string,
  prefix = "",
  onFolder?: (prefix: string) => void,
  isAllowed: Filter = kindOf,
): Promise<string[]> {
  const paths: string[][] = [];
  onFolder?.(prefix);
  // One unreadable folder must not hide the rest.
  for (const entry of await readdir(join(folder, prefix), { withFileTypes: true }).catch(() => [])) {
    const path = prefix + entry.name;
    if (isHidden(entry.name)) continue;
    if (entry.isDirectory()) paths.push(await listFiles(folder, `${path}/`, onFolder, isAllowed));
    else if (isAllowed(path) && (entry.isFile() || (await locate(folder, path, isAllowed).catch(() => false))))
      paths.push([path]);
  }
  return paths.flat().sort();
}

/** Every file that is not hidden, of whatever kind. */
export const listAll = (folder: string) => listFiles(folder, "", undefined, () => true);

/** The latest save. Each waits for the one before, so that two can't both pass the check of one file. */
let saving: Promise<unknown> = Promise.resolve();

/**
 * Replaces a text file of the project, whole or not at all, if its SHA-256 in hex is still `expected`. With
 * `undefined`, makes a file that does not exist.
 */
export function saveFile(folder: string, path: string, content: Uint8Array, expected: string | undefined) {
  const saved = saving.then(async () => replace(await resolveWithin(folder, path, isText), content, expected));
  saving = saved.catch(() => {});
  return saved;
}

async function replace(file: string, content: Uint8Array, expected: string | undefined): Promise<void> {
  const changed = new Refusal(412, "the file has changed on disk");
  const old = await stat(file).catch(() => undefined);
  if (Boolean(old) !== (expected !== undefined) || old?.isFile() === false) throw changed;
  // A rename would pass over this mark, with which some version control says that a file is not checked out.
  if (old && !(old.mode & 0o200)) throw new Refusal(403, "the file is read-only");
  await mkdir(dirname(file), { recursive: true });
  const temporary = join(dirname(file), `.footlight-${randomUUID()}`);
  try {
    const handle = await open(temporary, "wx");
    try {
      if (old) await handle.chmod(old.mode);
      await handle.writeFile(content);
      await handle.sync();
    } finally {
      await handle.close();
    }
    // The check comes last, which leaves another program the least time to write in between.
    if ((existsSync(file) ? sha256(readFileSync(file)) : undefined) !== expected) throw changed;
    renameSync(temporary, file);
  } finally {
    await rm(temporary, { force: true });
  }
}
