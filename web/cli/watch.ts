// Keeps the list of a project's files, and says which ones change.
//
// Folders are watched, never files: an editor that saves by renaming replaces the file, and a watch on it would end.
// The work for an event follows what it names, not the size of the project.

import { type FSWatcher, watch } from "node:fs";
import { lstat, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { listFiles, locate } from "./folder.js";
import { isHidden } from "./kinds.js";
import { note } from "./terminal.js";

/** Joins the steps of one save, such as emptying a file and filling it. */
const SETTLE_MS = 12;
/** How often to look whether the folder itself has gone, come back or been replaced. */
const ROOT_CHECK_MS = 400;
/** Linux watches one folder at a time. Elsewhere one watch takes in all, and leaves subfolders free to be renamed. */
const IS_RECURSIVE = process.platform === "win32" || process.platform === "darwin";

export interface Change {
  /** Files that were written or made. */
  written: string[];
  removed: string[];
}

export class WatchedFolder {
  readonly listeners = new Set<(change: Change) => void>();
  readonly #folder: string;
  readonly #files = new Set<string>();
  /** By the folder's prefix: empty for the root, else with a final slash. */
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #rootCheck = setInterval(() => void this.#checkRoot(), ROOT_CHECK_MS).unref();
  /** What events have named since the last look, and whether each may have been made, moved or removed. */
  #due = new Map<string, boolean>();
  #work: Promise<void>;
  #rootIdentity: Promise<string>;
  #isClosed = false;

  constructor(folder: string) {
    this.#folder = folder;
    this.#rootIdentity = this.#identify();
    this.#work = this.#look(new Map([["", true]]));
  }

  async files(): Promise<string[]> {
    await this.#work;
    return [...this.#files].sort();
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#rootCheck);
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #identify(): Promise<string> {
    return stat(this.#folder).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => "gone",
    );
  }

  async #checkRoot(): Promise<void> {
    const [before, now] = [this.#rootIdentity, this.#identify()];
    this.#rootIdentity = now;
    const isUnwatched = (await now) !== "gone" && !this.#watchers.has("");
    if (isUnwatched || (await before) !== (await now)) this.#note("", true);
  }

  #watch(prefix: string): void {
    if (this.#isClosed || (IS_RECURSIVE && prefix) || this.#watchers.has(prefix)) return;
    const place = join(this.#folder, prefix);
    const noteFolder = () => this.#note(prefix.slice(0, -1), true);
    try {
      const watcher = watch(place, { recursive: IS_RECURSIVE }, (type, name) => {
        // A folder that is removed reports its own name.
        if (!name || (type === "rename" && name === basename(place))) noteFolder();
        else this.#note(prefix + name.split(/[/\\]/).join("/"), type === "rename");
      });
      this.#watchers.set(prefix, watcher.on("error", noteFolder));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (prefix && code !== "ENOENT") note(`Changes in ${place} will not show by themselves: ${message}`);
    }
  }

  #note(path: string, isRenamed: boolean): void {
    if (path.split("/").some(isHidden)) return;
    if (this.#due.size === 0) {
      setTimeout(() => {
        const due = this.#due;
        this.#due = new Map();
        this.#work = this.#work.then(() => this.#look(due));
      }, SETTLE_MS);
    }
    this.#due.set(path, isRenamed || this.#due.get(path) === true);
  }

  async #look(due: Map<string, boolean>): Promise<void> {
    const [before, now] = [new Set<string>(), new Set<string>()];
    for (const [path, isRenamed] of due) {
      const isFile = await locate(this.#folder, path).then(Boolean, () => false);
      if (this.#files.delete(path)) before.add(path);
      if (isFile) now.add(path);
      if (isFile || !isRenamed) continue;
      const prefix = path && `${path}/`;
      for (const file of this.#forget(prefix)) before.add(file);
      const isFolder = !path || (await lstat(join(this.#folder, path)).catch(() => undefined))?.isDirectory();
      if (isFolder) for (const file of await listFiles(this.#folder, prefix, (at) => this.#watch(at))) now.add(file);
    }
    for (const file of now) this.#files.add(file);
    const change = { written: [...now], removed: [...before].filter((file) => !now.has(file)) };
    if (now.size + before.size > 0) for (const listener of this.listeners) listener(change);
  }

  /** Drops the watches and the files under a folder, and returns those files. */
  #forget(prefix: string): string[] {
    for (const [watched, watcher] of this.#watchers) {
      if (watched.startsWith(prefix) && this.#watchers.delete(watched)) watcher.close();
    }
    return [...this.#files].filter((file) => file.startsWith(prefix) && this.#files.delete(file));
  }
}
