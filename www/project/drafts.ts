// Unsaved edits. Each is written to the browser's storage as it is made, so a reload or a crash loses nothing.

export interface Draft {
  text: string;
  /** What the file held when the editing began, or `null` for a new file. A save replaces only that. */
  base: string | null;
}

const prefixOf = (projectId: string) => `footlight:draft:${encodeURIComponent(projectId)}:`;

function keysOf(projectId: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefixOf(projectId)));
  } catch {
    return [];
  }
}

export function hasDrafts(projectId: string): boolean {
  return keysOf(projectId).length > 0;
}

export class Drafts {
  readonly #prefix: string;
  readonly #drafts = new Map<string, Draft>();
  /** Those that the storage refused. */
  readonly #unkept = new Set<string>();

  /** `onOtherTab` hears of an edit in another tab, which is taken over, so that neither tab overwrites the other's. */
  constructor(projectId: string, onOtherTab: (path: string) => void, until: AbortSignal) {
    this.#prefix = prefixOf(projectId);
    for (const key of keysOf(projectId)) this.#load(key);
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && onOtherTab(this.#load(key)), {
      signal: until,
    });
    addEventListener("beforeunload", (event) => this.isAtRisk && event.preventDefault(), { signal: until });
  }

  get paths(): string[] {
    return [...this.#drafts.keys()];
  }

  /** Whether leaving the project would lose an edit. */
  get isAtRisk(): boolean {
    return this.#unkept.size > 0;
  }

  get(path: string): Draft | undefined {
    return this.#drafts.get(path);
  }

  set(path: string, draft: Draft | undefined): void {
    if (draft) this.#drafts.set(path, draft);
    else this.#drafts.delete(path);
    this.#unkept.delete(path);
    try {
      if (draft) localStorage.setItem(this.#prefix + path, JSON.stringify(draft));
      else localStorage.removeItem(this.#prefix + path);
    } catch {
      if (draft) this.#unkept.add(path);
    }
  }

  #load(key: string): string {
    const [path, kept] = [key.slice(this.#prefix.length), localStorage.getItem(key)];
    if (kept) this.#drafts.set(path, JSON.parse(kept));
    else this.#drafts.delete(path);
    return path;
  }
}
