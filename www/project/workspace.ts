// An open project: a folder's files with the unsaved edits laid over them.
//
// Text here is exactly the file's, with its byte-order mark and line ends, so that a save changes only what was edited.

import type { Root } from "footlight";
import { isText } from "../../web/cli/kinds.js";
import { messageOf } from "../../web/cli/words.js";
import { download } from "../kit/dom.js";
import { Emitter, Signal } from "../kit/signal.js";
import { Drafts } from "./drafts.js";
import { areEqual, type Change, type Folder, nameOf } from "./folder.js";

const encode = (text: string) => new TextEncoder().encode(text);
const textOf = (bytes?: Uint8Array) => (bytes ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) : null);

export interface TextFile {
  text: string;
  /** `unsaved` has edits; `conflict` has edits, and has changed on disk too; `foreign` is not UTF-8. */
  state: "saved" | "unsaved" | "conflict" | "foreign" | "missing";
}

export class Workspace {
  /** Sorted. New files that are not saved yet are among them. */
  readonly files = new Signal<string[]>([]);
  readonly unsaved = new Signal<string[]>([]);
  /** Files that now read differently, came or went. */
  readonly changed = new Emitter<string[]>();
  /** Files whose text or state may be different. */
  readonly touched = new Emitter<string[]>();
  /** For a runtime. */
  readonly root: Root = { read: (path) => this.read(path), list: () => this.files.value };
  readonly #folder: Folder;
  readonly #closing = new AbortController();
  readonly #drafts: Drafts;
  /** What has been read. Comparing with it tells a real change from the echo of a save. */
  readonly #contents = new Map<string, Promise<Uint8Array | undefined>>();
  #onDisk: Set<string>;
  #lastJob: Promise<unknown> = Promise.resolve();

  static async open(folder: Folder): Promise<Workspace> {
    return new Workspace(folder, await folder.list());
  }

  private constructor(folder: Folder, files: string[]) {
    this.#folder = folder;
    this.#onDisk = new Set(files);
    this.#drafts = new Drafts(folder.id, (path) => this.#announce([path]), this.#closing.signal);
    this.#announce([]);
    // A look that fails is made up for when the server is back, which reports that anything may have changed.
    folder.watch?.((change) => void this.#inTurn(() => this.#follow(change)).catch(() => {}), this.#closing.signal);
  }

  get name(): string {
    return this.#folder.name;
  }

  get isOffline(): Signal<boolean> | undefined {
    return this.#folder.isOffline;
  }

  /** The files that have been asked for. */
  get filesRead(): string[] {
    return [...new Set([...this.#contents.keys(), ...this.#drafts.paths])];
  }

  isOnDisk(path: string): boolean {
    return this.#onDisk.has(path);
  }

  close(): void {
    this.#closing.abort();
    this.#folder.close?.();
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    const draft = this.#drafts.get(path);
    return draft ? encode(draft.text) : this.#readDisk(path);
  }

  async readText(path: string): Promise<TextFile> {
    const bytes = await this.#readDisk(path);
    const [onDisk, draft] = [textOf(bytes), this.#drafts.get(path)];
    if (draft) return { text: draft.text, state: draft.base === onDisk ? "unsaved" : "conflict" };
    if (onDisk === null) return { text: "", state: "missing" };
    return { text: onDisk, state: areEqual(encode(onDisk), bytes) ? "saved" : "foreign" };
  }

  /** Makes `text` an unsaved edit of a file, which may be a new one. `from` is the text that it was made from. */
  async draft(path: string, text: string, from?: string | null): Promise<void> {
    if (!isText(path)) throw new Error(`${path} is not a kind of file that can be edited.`);
    const known = (this.#drafts.get(path) ?? { base: from }).base;
    const base = known === undefined ? textOf(await this.#readDisk(path)) : known;
    this.#drafts.set(path, text === base ? undefined : { text, base });
    this.#announce([path]);
  }

  discard(path: string): void {
    this.#drafts.set(path, undefined);
    this.#announce([path]);
  }

  /** Writes a file's edits, and says what was done. Throws if it has changed on disk since they began. */
  save(path: string): Promise<string> {
    return this.#inTurn(async () => {
      const [draft, name] = [this.#drafts.get(path), nameOf(path)];
      if (!draft) return `${name} has no unsaved edits.`;
      if (!this.#folder.write) {
        download(name, new Blob([draft.text]));
        return `${this.name} can't be written to, so ${name} was downloaded.`;
      }
      const [content, base] = [encode(draft.text), draft.base === null ? undefined : encode(draft.base)];
      // Asking the disk first spares a request that would be refused.
      await this.#follow({ written: this.#onDisk.has(path) ? [path] : [], removed: [] }).catch(() => {});
      if (!this.#drafts.get(path)) return `${name} already holds your edits.`;
      const isWritten =
        areEqual(await this.#readDisk(path), base) &&
        (await this.#folder.write(path, content, base).catch((thrown: unknown) => {
          throw new Error(`${name} was not saved: ${messageOf(thrown)}.`);
        }));
      if (!isWritten) throw new Error(`${name} was not saved, since it has changed on disk. Your edits are kept.`);
      this.#onDisk.add(path);
      this.#contents.set(path, Promise.resolve(content));
      // Typing may have gone on meanwhile.
      const text = this.#drafts.get(path)?.text ?? draft.base ?? draft.text;
      this.#drafts.set(path, text === draft.text ? undefined : { text, base: draft.text });
      this.#announce([], [path]);
      return `Saved ${name}.`;
    });
  }

  /** Saves, and looks at the disk, happen one at a time. */
  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#lastJob.then(job);
    this.#lastJob = result.catch(() => {});
    return result;
  }

  async #readDisk(path: string): Promise<Uint8Array | undefined> {
    if (!this.#onDisk.has(path)) return undefined;
    const content = this.#contents.get(path) ?? this.#folder.read(path);
    this.#contents.set(path, content);
    // A failure is not kept, so the next try asks again.
    content.catch(() => this.#contents.delete(path));
    return content;
  }

  async #follow(change: Change | undefined): Promise<void> {
    const { written, removed } = change ?? (await this.#everything());
    const different = removed.filter((path) => this.#onDisk.delete(path));
    for (const path of removed) this.#contents.delete(path);
    const check = async (path: string) => {
      const [isNew, old] = [!this.#onDisk.has(path), this.#contents.get(path)];
      this.#onDisk.add(path);
      this.#contents.delete(path);
      const draft = this.#drafts.get(path);
      const now = old || draft ? await this.#readDisk(path).catch(() => undefined) : undefined;
      if (draft && areEqual(now, encode(draft.text))) this.#drafts.set(path, undefined);
      if (isNew || (old && !areEqual(now, await old.catch(() => undefined)))) different.push(path);
    };
    await Promise.all(written.map(check));
    this.#announce(
      different.filter((path) => !this.#drafts.get(path)),
      different,
    );
  }

  async #everything(): Promise<Change> {
    const files = new Set(await this.#folder.list());
    return { written: [...files], removed: [...this.#onDisk].filter((path) => !files.has(path)) };
  }

  #announce(changed: string[], touched = changed): void {
    const unsaved = this.#drafts.paths.sort();
    const files = new Set([...this.#onDisk, ...unsaved]);
    const isSame = files.size === this.files.value.length && this.files.value.every((path) => files.has(path));
    if (!isSame) this.files.value = [...files].sort();
    if (String(unsaved) !== String(this.unsaved.value)) this.unsaved.value = unsaved;
    if (changed.length > 0) this.changed.emit(changed);
    if (touched.length > 0) this.touched.emit(touched);
  }
}
