// Where a project's files are: on a server, in a folder of this machine, or in memory.

import type { Change } from "../../web/cli/watch.js";
import type { Signal } from "../kit/signal.js";

export type { Change };

export interface Folder {
  name: string;
  /** Tells it from other projects, across reloads of the page. */
  id: string;
  list(): Promise<string[]>;
  read(path: string): Promise<Uint8Array | undefined>;
  /** Replaces a file that still holds `expected`, or with `undefined` makes a new one. Says whether it did. */
  write?(
    path: string,
    content: Uint8Array<ArrayBuffer>,
    expected: Uint8Array<ArrayBuffer> | undefined,
  ): Promise<boolean>;
  /** Reports changes, and with `undefined` that any file may have changed. */
  watch?(onChange: (change?: Change) => void, until: AbortSignal): void;
  /** True while its server does not answer. */
  isOffline?: Signal<boolean>;
  close?(): void;
}

export function areEqual(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? a.length === b.length && a.every((byte, index) => byte === b[index]) : a === b;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its final slash, or empty. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
