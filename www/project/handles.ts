// A folder or some files of this machine, through the File System Access API: they can be watched and written.

import { isHidden, kindOf } from "../../web/cli/kinds.js";
import { areEqual, type Change, type Folder, folderOf, nameOf } from "./folder.js";

const POLL_MS = 400;
/** Listing a large folder is slow, so it may take only this share of the time. */
const LISTING_SHARE = 0.1;

export type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;

/** The parts of the API that only Chromium has. */
declare global {
  interface FileSystemHandle {
    queryPermission(): Promise<PermissionState>;
    requestPermission(): Promise<PermissionState>;
  }
  interface FileSystemDirectoryHandle {
    values(): AsyncIterable<Handle>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<Handle | null>;
  }
  interface Window {
    showDirectoryPicker?(): Promise<FileSystemDirectoryHandle>;
    FileSystemObserver?: new (
      callback: () => void,
    ) => { observe(handle: Handle, options: { recursive: boolean }): Promise<void>; disconnect(): void };
  }
}

function unlessGone(error: Error): undefined {
  if (error.name !== "NotFoundError" && error.name !== "TypeMismatchError") throw error;
  return undefined;
}

const stampOf = (file: File | undefined) => `${file?.lastModified}:${file?.size}`;

export class HandleFolder implements Folder {
  readonly #handles: Handle[];
  /** One folder alone is the project. Anything else is what the project holds. */
  readonly #root: FileSystemDirectoryHandle | undefined;
  readonly #stamps = new Map<string, string>();
  readonly #onFound: (count: number) => void;
  #files = new Map<string, FileSystemFileHandle>();

  /** `onFound` hears how far a listing has come. */
  constructor(
    readonly id: string,
    readonly name: string,
    handles: Handle[],
    onFound: (count: number) => void,
  ) {
    this.#handles = handles;
    this.#root = handles.length === 1 && handles[0]?.kind === "directory" ? handles[0] : undefined;
    this.#onFound = onFound;
  }

  async list(): Promise<string[]> {
    const files = new Map<string, FileSystemFileHandle>();
    const add = async (entries: Handle[] | AsyncIterable<Handle>, prefix: string) => {
      for await (const entry of entries) {
        const path = prefix + entry.name;
        if (entry.kind === "file") {
          if (kindOf(path)) this.#onFound(files.set(path, entry).size);
        } else if (!isHidden(entry.name)) {
          // One unreadable folder must not hide the rest.
          await add(entry.values(), `${path}/`).catch(() => {});
        }
      }
    };
    await add(this.#root?.values() ?? this.#handles, "").catch(unlessGone);
    this.#files = files;
    return [...files.keys()];
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    const file = await this.#files.get(path)?.getFile().catch(unlessGone);
    this.#stamps.set(path, stampOf(file));
    return file && new Uint8Array(await file.arrayBuffer());
  }

  async write(path: string, content: Uint8Array<ArrayBuffer>, expected: Uint8Array | undefined): Promise<boolean> {
    await this.list();
    const isUnchanged = async () => areEqual(await this.read(path), expected ?? new Uint8Array());
    if (expected ? !(await isUnchanged()) : this.#files.has(path)) return false;
    const handle = this.#files.get(path) ?? (await this.#create(path));
    // The browser may ask the user first, and writes to a copy, which `close` puts in the file's place.
    const stream = await handle.createWritable();
    await stream.write(content);
    const mayReplace = await isUnchanged();
    await (mayReplace ? stream.close() : stream.abort());
    return mayReplace;
  }

  watch(onChange: (change: Change) => void, until: AbortSignal): void {
    let listingDue = 0;
    let known = new Set(this.#files.keys());
    const look = async () => {
      const written: string[] = [];
      for (const [path, stamp] of this.#stamps) {
        const file = await this.#files
          .get(path)
          ?.getFile()
          .catch(() => undefined);
        if (file && stampOf(file) !== stamp) written.push(path);
      }
      if (written.length > 0) onChange({ written, removed: [] });
      const [before, start] = [known, performance.now()];
      if (start < listingDue) return;
      const now = new Set(await this.list());
      listingDue = start + (performance.now() - start) / LISTING_SHARE;
      known = now;
      const change = {
        written: [...now].filter((path) => !before.has(path)),
        removed: [...before].filter((path) => !now.has(path)),
      };
      if (change.written.length + change.removed.length > 0) onChange(change);
    };

    // An observer only cuts the wait short. It can miss changes, and most browsers have none.
    let wake = () => {};
    const observer = window.FileSystemObserver && new window.FileSystemObserver(() => wake());
    for (const handle of this.#handles) observer?.observe(handle, { recursive: true }).catch(() => {});
    void (async () => {
      while (!until.aborted) {
        const pause = new Promise<void>((resolve) => {
          wake = resolve;
          setTimeout(resolve, POLL_MS);
        });
        if (!document.hidden) await look().catch(() => {});
        await pause;
      }
      observer?.disconnect();
    })();
  }

  async #create(path: string): Promise<FileSystemFileHandle> {
    let folder = this.#root;
    if (!folder) throw new Error("a new file needs a folder to be open");
    for (const name of folderOf(path).split("/").filter(Boolean))
      folder = await folder.getDirectoryHandle(name, { create: true });
    const handle = await folder.getFileHandle(nameOf(path), { create: true });
    this.#files.set(path, handle);
    return handle;
  }
}
