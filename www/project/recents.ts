// The projects of this machine that were opened lately, so that one is still there after the page is reloaded.

import { hasDrafts } from "./drafts.js";
import { type Given, nameFor } from "./local.js";

const KEPT = 6;
/** Files without handles are copied into the browser's storage. A larger project must be given again. */
const MAX_KEPT_BYTES = 256 << 20;
const STORE = "recents";

export interface Recent {
  id: string;
  name: string;
  time: number;
  given: Given;
}

/** Those of this page, which the storage may have refused. */
const opened = new Map<string, Recent>();

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function inStore<T>(act: (store: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
  try {
    const opening = indexedDB.open("footlight");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    const database = await resultOf(opening);
    const request = act(database.transaction(STORE, "readwrite").objectStore(STORE));
    database.close();
    return await resultOf(request);
  } catch {
    // Storage is off or full. Projects still open, and are only not remembered.
    return undefined;
  }
}

/** The latest first. */
export async function recents(): Promise<Recent[]> {
  const kept: Recent[] = (await inStore((store) => store.getAll())) ?? [];
  return [...kept.filter(({ id }) => !opened.has(id)), ...opened.values()].sort((a, b) => b.time - a.time);
}

const sizeOf = (given: Given) => ("files" in given ? given.files.reduce((sum, [, file]) => sum + file.size, 0) : 0);

/** What is given twice gets one id, and so finds its unsaved edits again. */
async function idFor(given: Given, known: Recent[]): Promise<string> {
  if ("files" in given) return `${nameFor(given)}-${sizeOf(given)}`;
  for (const { id, given: other } of known) {
    if (!("handles" in other) || other.handles.length !== given.handles.length) continue;
    const matches = await Promise.all(other.handles.map((handle, index) => given.handles[index]?.isSameEntry(handle)));
    if (matches.every(Boolean)) return id;
  }
  return `${nameFor(given)}-${Date.now().toString(36)}`;
}

export async function remember(given: Given): Promise<Recent> {
  const known = await recents();
  const recent = { id: await idFor(given, known), name: nameFor(given), time: Date.now(), given };
  opened.set(recent.id, recent);
  if (sizeOf(given) <= MAX_KEPT_BYTES) await inStore((store) => store.put(recent));
  for (const { id } of known.slice(KEPT)) if (id !== recent.id && !hasDrafts(id)) await forget(id);
  return recent;
}

async function forget(id: string): Promise<void> {
  opened.delete(id);
  await inStore((store) => store.delete(id));
}
