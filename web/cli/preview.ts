// Serves the previewer with one project folder: its files, their list, their changes, and saving.

import { basename, resolve } from "node:path";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { Command } from "./command.js";
import { packaged } from "./core.js";
import { Failure } from "./failure.js";
import { Refusal, saveFile, sha256 } from "./folder.js";
import { kindOf } from "./kinds.js";
import { needProject, pathUnder } from "./roots.js";
import { files, type Route, type Server, serve, site } from "./server.js";
import { type Change, WatchedFolder } from "./watch.js";

const USUAL_PORT = 8420;
/** The runtime's own limit for a document or a sheet. */
const MAX_SAVED_BYTES = 16 << 20;

/** The project's files. A save must say what it replaces: `If-Match: "SHA-256"`, or `If-None-Match: *` for nothing. */
function writableFiles(folder: string): Route {
  const put: Route["put"] = async (path, request) => {
    const expected = /^"(\w+)"$/.exec(request.headers["if-match"] ?? "")?.[1];
    if (!expected && request.headers["if-none-match"] !== "*") throw new Refusal(428, "say what the file replaces");
    if (!(Number(request.headers["content-length"]) <= MAX_SAVED_BYTES))
      throw new Refusal(413, "the file is too large");
    await saveFile(folder, path, await buffer(request), expected);
  };
  return Object.assign(files(folder), { put });
}

/** Server-sent events, each a `Change`. */
function changes(watched: WatchedFolder): Route {
  return () => {
    const body = new PassThrough();
    const send = (change: Change) => body.write(`data: ${JSON.stringify(change)}\n\n`);
    watched.listeners.add(send);
    body.on("close", () => watched.listeners.delete(send));
    body.write("retry: 1000\n\n");
    return { type: "text/event-stream", body };
  };
}

/** Without a `port`, takes the usual one, or any other if that is busy. */
export async function preview(folder: string, port?: number): Promise<Server> {
  const place = resolve(folder);
  const watched = new WatchedFolder(place);
  // Every folder is served at one address, so the page needs an id under which to keep this one's unsaved edits.
  const id = sha256(place).slice(0, 16);
  const listing: Route = async () => ({
    type: "application/json",
    body: JSON.stringify({ name: basename(place), id, isLive: true, files: await watched.files() }),
  });
  const routes = new Map([
    ["/project/", writableFiles(place)],
    ["/project.json", listing],
    ["/changes", changes(watched)],
    ["/", site(packaged("dist/site"))],
  ]);
  const server = await serve(routes, port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined) return serve(routes);
    watched.close();
    const cause = error.code === "EADDRINUSE" ? "another program is using it" : error.message;
    throw new Failure(`Can't serve on port ${port}: ${cause}. Without --port, a free one is found.`);
  });
  return {
    url: server.url,
    close() {
      watched.close();
      server.close();
    },
  };
}

export const previewCommand: Command = {
  summary: "Serve the previewer, and show each change to the files",
  operands: "[FOLDER]",
  details: `Serves the previewer with the project in FOLDER (default: the present one) on 127.0.0.1, to this machine alone,
until Ctrl+C. Open the address that it prints in a browser with WebGPU.
A file or a subfolder of a project stands for the whole project, and a document is shown first.`,
  options: { port: { value: "PORT", help: `Default: ${USUAL_PORT}, or any other if that is busy` } },
  async run(call) {
    const [{ root: folder, path }, port] = [await needProject(call), call.option("port")];
    if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
      throw new Failure("The port must be a number from 0 to 65535.", 2);
    }
    const server = await preview(folder, port === undefined ? undefined : Number(port));
    const file = pathUnder(folder, path);
    const url =
      server.url + (kindOf(file) === "document" ? `#${new URLSearchParams({ file })}`.replaceAll("%2F", "/") : "");
    const text = `Showing ${folder}\nOpen ${url} in a browser with WebGPU. Ctrl+C stops.`;
    return { ok: true, text, json: { folder, url } };
  },
};
