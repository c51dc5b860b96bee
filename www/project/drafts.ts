// Unsaved edits. Each is written to the browser's storage as it is made, so a reload or a crash loses nothing.

export interface Draft {
  text: string;
  /** What the file held when the editing began, or `null` for a new file. A save replaces only that. */
  base: string | null;
}

const prefixOf = (projectId: string) => `footlight:draft:${encodeURIComponent(projectId)}:`;

/** Those that the storage refused, by their keys. They outlast their project's closing, but not the page. */
const unkept = new Map<string, Draft>();
addEventListener("beforeunload", (event) => unkept.size > 0 && event.preventDefault());

function keysOf(projectId: string): string[] {
  const keys = [...unkept.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // Storage is off.
  }
  return keys.filter((key) => key.startsWith(prefixOf(projectId)));
}

export function hasDrafts(projectId: string): boolean {
  return keysOf(projectId).length > 0;
}

export class Drafts {
  readonly #prefix: string;
  readonly #drafts = new Map<string, Draft>();

  /** `onOtherTab` hears of an edit in another tab, which is taken over, so that neither tab overwrites the other's. */
  constructor(projectId: string, onOtherTab: (path: string) => void, until: AbortSignal) {
    this.#prefix = prefixOf(projectId);
    for (const key of keysOf(projectId)) this.#load(key);
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && onOtherTab(this.#load(key)), {
      signal: until,
    });
  }

  get paths(): string[] {
    return [...this.#drafts.keys()];
  }

  get(path: string): Draft | undefined {
    return this.#drafts.get(path);
  }

  set(path: string, draft: Draft | undefined): void {
    if (draft) this.#drafts.set(path, draft);
    else this.#drafts.delete(path);
    const key = this.#prefix + path;
    unkept.delete(key);
    try {
      if (draft) localStorage.setItem(key, JSON.stringify(draft));
      else localStorage.removeItem(key);
    } catch {
      if (draft) unkept.set(key, draft);
    }
  }

  #load(key: string): string {
    const path = key.slice(this.#prefix.length);
    const draft: Draft | null = unkept.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null");
    if (draft) this.#drafts.set(path, draft);
    else this.#drafts.delete(path);
    return path;
  }
}
