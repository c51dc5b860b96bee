// A web server for this machine alone. Its pages are cross-origin isolated, which gives them a fine clock.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { pipeline, Readable } from "node:stream";
import { locate, Refusal } from "./folder.js";

export interface Content {
  type: string;
  /** A stream is destroyed when the client goes. */
  body: string | Uint8Array | Readable;
}

/** Answers for the rest of a path, after the prefix that it is mounted at. */
export interface Route {
  (path: string): Content | Promise<Content>;
  /** Without it, the route only reads. */
  put?(path: string, request: IncomingMessage): Promise<void>;
}

export interface Server {
  /** Ends with a slash. */
  url: string;
  close(): void;
}

const BYTES = "application/octet-stream";
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy":
    "default-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; media-src blob:; frame-ancestors 'none'",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

/** Our own pages and scripts. */
export const site =
  (folder: string): Route =>
  async (path) => {
    const file = await locate(folder, path || "index.html", () => true);
    return { type: TYPES[extname(file)] ?? BYTES, body: await readFile(file) };
  };

/** A project's files, as plain bytes, so that a browser never runs a script found in one. */
export const files =
  (folder: string): Route =>
  async (path) => ({ type: BYTES, body: await readFile(await locate(folder, path)) });

/** An empty page, for scripts that a program runs in it. */
export const blankPage: Route = () => ({
  type: "text/html",
  body: '<!doctype html><title>Footlight</title><link rel="icon" href="data:,">',
});

function decodePath(url: string): string {
  try {
    return decodeURIComponent(url.split("?")[0] ?? "");
  } catch {
    throw new Refusal(400, "the path is badly encoded");
  }
}

async function answer(request: IncomingMessage, routes: Map<string, Route>): Promise<Content> {
  // A foreign site can point its own name at 127.0.0.1, but it can't hide that name from the Host header.
  const { host = "", origin } = request.headers;
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host)) throw new Refusal(403, "foreign host");
  if (origin !== undefined && origin !== `http://${host.toLowerCase()}`) throw new Refusal(403, "foreign origin");
  const path = decodePath(request.url ?? "");
  for (const [prefix, route] of routes) {
    if (!path.startsWith(prefix)) continue;
    const rest = path.slice(prefix.length);
    if (request.method === "GET" || request.method === "HEAD") return route(rest);
    if (request.method !== "PUT" || !route.put) throw new Refusal(405, "that can only be read");
    await route.put(rest, request);
    return { type: "text/plain", body: "saved" };
  }
  throw new Refusal(404, "no such file");
}

/** Serves on 127.0.0.1 from the first of `routes` whose prefix matches. Port 0 takes any that is free. */
export async function serve(routes: Map<string, Route>, port = 0): Promise<Server> {
  const server = createServer((request, response) => {
    const send = (status: number, { type, body }: Content) => {
      response.writeHead(status, { ...HEADERS, "Content-Type": type });
      if (body instanceof Readable) pipeline(body, response, () => {});
      else response.end(body);
    };
    answer(request, routes).then(
      (content) => send(200, content),
      (error: Error) =>
        send(error instanceof Refusal ? error.status : 500, { type: "text/plain", body: error.message }),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const bound = server.address() as AddressInfo;
  return {
    url: `http://${bound.address}:${bound.port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
