// A folder on disk, opened for the core's tools, which read it at their own pace.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { HOST_FOLDER } from "../src/prototype/fonts.js";
import { ProjectTools } from "../wasm/tools.js";
import type { Call } from "./command.js";
import { loadCore, packaged } from "./core.js";
import { listAll } from "./folder.js";
import { isWithin } from "./roots.js";

const MAX_FILE_BYTES = 256 << 20;

/** One fault in a project. Lines and columns count from 1. */
export interface Problem {
  /** From the project's root. */
  file: string;
  line: number;
  column: number;
  severity: "error" | "warning";
  code: string;
  message: string;
  fix: string | null;
  /** The line's text. */
  source: string | null;
}

export const countErrors = (problems: Problem[]) => problems.filter(({ severity }) => severity === "error").length;

/** A file's content, or `undefined` if there is none. The core has checked that `path` itself stays under `root`. */
function read(root: string, path: string): Uint8Array | undefined {
  const isHosts = path.startsWith(HOST_FOLDER);
  const file = isHosts ? join(packaged("assets"), path.slice(HOST_FOLDER.length)) : join(root, path);
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return undefined;
    if (!isHosts && !isWithin(root, realpathSync(file))) throw new Error("a symbolic link leads out of the project");
    if (stats.size > MAX_FILE_BYTES) throw new Error(`the file is larger than ${MAX_FILE_BYTES >> 20} MiB`);
    return readFileSync(file);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** The tools for the project in `folder`, whose files are `names` or else all that are there. */
export async function openTools(folder: string, call: Call, names?: string[]): Promise<ProjectTools> {
  const [listed] = await Promise.all([names ?? listAll(folder), loadCore()]);
  const [root, shown] = [realpathSync(folder), call.show(folder)];
  const io = { read: (path: string) => read(root, path), progress: call.progress };
  return new ProjectTools(io, listed, shown === "." ? "" : `${shown}/`);
}
