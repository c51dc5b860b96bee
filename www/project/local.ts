// Projects that were dropped or picked. They are read where they are, and nothing of them is sent anywhere.

import { openProject } from "footlight";
import { isHidden, kindOf } from "../../web/cli/kinds.js";
import { count } from "../../web/cli/words.js";
import type { Report } from "../shell/messages.js";
import type { Folder } from "./folder.js";
import { type Handle, HandleFolder } from "./handles.js";

/** What the user gave: handles where the browser has them, else files as they were at that moment, by path. */
export type Given = { handles: Handle[] } | { files: [path: string, file: File][] };

const isZip = (name: string) => /\.zip$/i.test(name);
export const isOfUse = (path: string) => Boolean(kindOf(path)) || isZip(path);

/** Must be called during the `drop` event, after which the items are emptied. */
export async function takeDropped(transfer: DataTransfer, report: Report): Promise<Given> {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const loose = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const handles = await Promise.all(items.map((item) => item.getAsFileSystemHandle?.().catch(() => null)));
  if (handles.every((handle) => handle != null)) return { handles };

  const files: [string, File][] = [];
  const add = async (entry: FileSystemEntry | File): Promise<void> => {
    if (entry instanceof File) return void files.push([entry.name, entry]);
    if (entry.isFile) {
      const path = entry.fullPath.slice(1);
      if (!isOfUse(path)) return;
      files.push([path, await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle))]);
      return report(`Found ${count(files.length, "file")}`);
    }
    if (isHidden(entry.name)) return;
    // Each call gives the next batch, and at last an empty one.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    for (let batch = await next(); batch.length > 0; batch = await next()) await Promise.all(batch.map(add));
  };
  for (const entry of loose) if (entry) await add(entry);
  return { files };
}

export function takeChosen(list: FileList): Given {
  const files = Array.from(list, (file): [string, File] => [file.webkitRelativePath || file.name, file]);
  return { files: files.filter(([path]) => isOfUse(path)) };
}

/** The names of what was given at the top: one folder's, or several files'. */
function topNames(given: Given): string[] {
  if ("handles" in given) return given.handles.map(({ name }) => name);
  return [...new Set(given.files.map(([path]) => path.replace(/\/.*/, "")))];
}

export function nameFor(given: Given): string {
  const [first = "", ...others] = topNames(given);
  return others.length > 0 ? `${first} and ${others.length} more` : first;
}

export async function localFolder(id: string, given: Given, report: Report): Promise<Folder> {
  const name = nameFor(given);
  const isAlone = topNames(given).length === 1;
  if ("handles" in given) {
    const [first] = given.handles;
    if (isAlone && first?.kind === "file" && isZip(name)) return zipFolder(id, await first.getFile());
    return new HandleFolder(id, name, given.handles, (found) => report(`Found ${count(found, "file")}`));
  }
  const [path, file] = given.files[0] ?? [];
  if (isAlone && file && path === name && isZip(name)) return zipFolder(id, file);
  const files = new Map(given.files.map(([path, file]) => [isAlone ? path.replace(/^.*?\//, "") : path, file]));
  return {
    id,
    name,
    list: async () => [...files.keys()].filter(kindOf),
    async read(path) {
      const content = await files.get(path)?.arrayBuffer();
      return content && new Uint8Array(content);
    },
  };
}

async function zipFolder(id: string, zip: File): Promise<Folder> {
  const source = await openProject({ zip });
  return {
    id,
    name: zip.name,
    list: async () => ((await source.list()) ?? []).filter(kindOf),
    read: async (path) => source.read(path),
    close: () => source.close?.(),
  };
}
