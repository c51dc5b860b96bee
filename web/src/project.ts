// Where a project's files come from. The core has checked every path before it gets here.

import { Archive } from "../wasm/footlight.js";
import { describe, FootlightError } from "./errors.js";
import { loadWasm } from "./wasm.js";

/** A file's content. A string is UTF-8 text. */
export type Content = string | ArrayBuffer | Uint8Array | Blob;

export type Root =
  /** The address of a folder, relative to the page. */
  | string
  | URL
  /** The same, with the paths of its files, so that `open` can find fonts, roots and documents. */
  | { url: string | URL; list: string[] | (() => string[] | Promise<string[]>) }
  /** A zip file's address or bytes. */
  | { zip: string | URL | ArrayBuffer | Uint8Array | Blob }
  /** Files in memory, by path. They are looked up when needed, so a `reload` sees changes. */
  | { files: Record<string, Content> }
  /** A source of your own. It gives `undefined` for a file that it lacks, and throws for any other failure. */
  | { read(path: string): Content | undefined | Promise<Content | undefined>; list?(): string[] | Promise<string[]> };

/** One root, or several laid over each other: a file comes from the first that has it. */
export type Project = Root | Root[];

/** An opened project or root. */
export interface Source<Result = Uint8Array> {
  read(path: string): Promise<Result | undefined> | Result | undefined;
  /** The path of every file, in no order, if that can be known. */
  list(): Promise<string[] | undefined> | string[] | undefined;
  close?(): void;
}

async function toBytes(content: Content): Promise<Uint8Array> {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (content instanceof Uint8Array) return content;
  return new Uint8Array(content instanceof Blob ? await content.arrayBuffer() : content);
}

async function download(url: URL): Promise<ArrayBuffer | undefined> {
  // Revalidating lets a reload see a changed file, and still spares the transfer of an unchanged one.
  const response = await fetch(url, { cache: "no-cache" });
  if (response.ok) return response.arrayBuffer();
  if (response.status === 404) return undefined;
  const isPlain = response.headers.get("Content-Type")?.startsWith("text/plain");
  const cause = isPlain ? (await response.text()).slice(0, 200) : response.statusText;
  throw new Error(`the server answered ${response.status}: ${cause}`);
}

function openFolder(address: string | URL, list: Source["list"] = () => undefined): Source<Content> {
  const base = new URL(address, document.baseURI);
  const folder = base.pathname.replace(/\/?$/, "/");
  return {
    read(path) {
      const url = new URL(base);
      url.pathname = folder + path.split("/").map(encodeURIComponent).join("/");
      return download(url);
    },
    list,
  };
}

async function openZip(zip: Content | URL): Promise<Source<Content>> {
  const content = typeof zip === "string" || zip instanceof URL ? await download(new URL(zip, document.baseURI)) : zip;
  if (!content) throw new Error(`there is no file at ${zip}`);
  await loadWasm();
  const archive = new Archive(await toBytes(content));
  return { read: (path) => archive.read(path), list: () => archive.list(), close: () => archive.free() };
}

function openMemory(files: Record<string, Content>): Source<Content> {
  const tidy = (name: string) => name.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
  return {
    read: (path) => Object.entries(files).find(([name]) => tidy(name) === path)?.[1],
    list: () => Object.keys(files).map(tidy),
  };
}

async function openRoot(root: Root): Promise<Source<Content>> {
  if (typeof root === "string" || root instanceof URL) return openFolder(root);
  if ("url" in root) return openFolder(root.url, () => (Array.isArray(root.list) ? root.list : root.list()));
  if ("zip" in root) return openZip(root.zip);
  if ("files" in root) return openMemory(root.files);
  if ("read" in root) return { read: (path) => root.read(path), list: () => root.list?.() };
  throw new Error("a root is an address, or an object with `url`, `zip`, `files` or `read`");
}

/** Opens a project's files without a runtime. `close` frees its zip files. */
export async function openProject(project: Project): Promise<Source> {
  const roots = await Promise.all([project].flat().map(openRoot)).catch((cause: unknown) => {
    throw new FootlightError("bad-project", `The project can't be opened: ${describe(cause)}`, { cause });
  });
  return {
    async read(path) {
      for (const root of roots) {
        const content = await root.read(path);
        if (content !== undefined) return toBytes(content);
      }
      return undefined;
    },
    async list() {
      const lists = await Promise.all(roots.map((root) => root.list()));
      return lists.every((list) => list !== undefined) ? [...new Set(lists.flat())].sort() : undefined;
    },
    close() {
      for (const root of roots) root.close?.();
    },
  };
}
