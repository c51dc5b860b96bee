// The project beside the page. On a static host that is the showcase. The preview server puts a folder in its place,
// which can also be watched and written.

import { Signal } from "../kit/signal.js";
import type { Folder } from "./folder.js";

interface Listing {
  name: string;
  id: string;
  isLive?: boolean;
  files: string[];
}

const addressOf = (path: string) => `project/${path.split("/").map(encodeURIComponent).join("/")}`;

/** `undefined` if the server answers with the status `refusal`. */
async function ask(address: string, options?: RequestInit, refusal?: number): Promise<Response | undefined> {
  const response = await fetch(address, { cache: "no-cache", ...options }).catch(() => {
    throw new Error("the server does not answer");
  });
  if (response.ok) return response;
  if (response.status === refusal) return undefined;
  const isPlain = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Error(isPlain ? await response.text() : `the server answered ${response.status}`);
}

const fetchListing = async (): Promise<Listing> => (await ask("project.json"))?.json();

async function fingerprint(content: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function servedFolder(): Promise<Folder> {
  const { name, id, isLive } = await fetchListing();
  const folder: Folder = {
    name,
    id,
    async list() {
      const listing = await fetchListing();
      // The server was started again with another folder, at the same address.
      if (listing.id !== id) location.reload();
      return listing.files;
    },
    read: async (path) => (await ask(addressOf(path), {}, 404))?.bytes(),
  };
  if (!isLive) return folder;

  folder.write = async (path, body, expected) => {
    if ((await fetchListing()).id !== id) throw new Error("the server now shows another folder");
    const headers: HeadersInit = expected
      ? { "If-Match": `"${await fingerprint(expected)}"` }
      : { "If-None-Match": "*" };
    return Boolean(await ask(addressOf(path), { method: "PUT", headers, body }, 412));
  };
  const isOffline = new Signal(false);
  folder.isOffline = isOffline;
  folder.watch = (onChange, until) => {
    // A browser has six connections to a host for all of its tabs, so a hidden tab gives its own up.
    let stream: EventSource | undefined;
    const follow = () => {
      stream?.close();
      if (document.hidden || until.aborted) return;
      stream = new EventSource("changes");
      stream.onerror = () => {
        isOffline.value = true;
      };
      stream.onopen = () => {
        isOffline.value = false;
        onChange();
      };
      stream.onmessage = ({ data }) => onChange(JSON.parse(data));
    };
    document.addEventListener("visibilitychange", follow, { signal: until });
    until.addEventListener("abort", follow);
    follow();
  };
  return folder;
}
