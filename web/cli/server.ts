// A read-only web server for this machine alone. Its pages are cross-origin isolated, which gives them a fine clock.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { locate, Refusal } from "./folder.js";

export interface Content {
  type: string;
  body: string | Uint8Array;
}

/** Answers for the rest of a path, after the prefix that it is mounted at. */
export type Route = (path: string) => Content | Promise<Content>;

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
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy":
    "default-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; frame-ancestors 'none'",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

/** Our own pages and scripts. */
export const site =
  (folder: string): Route =>
  async (path) => {
    const file = await locate(folder, path || "index.html");
    return { type: TYPES[extname(file)] ?? BYTES, body: await readFile(file) };
  };

/** A user's files, as plain bytes, so that a browser never runs a page or script found among them. */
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
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? "")) throw new Refusal(403, "foreign host");
  if (request.method !== "GET" && request.method !== "HEAD") throw new Refusal(405, "this server only reads");
  const path = decodePath(request.url ?? "");
  for (const [prefix, route] of routes) {
    if (path.startsWith(prefix)) return route(path.slice(prefix.length));
  }
  throw new Refusal(404, "no such file");
}

/** Serves on 127.0.0.1 from the first of `routes` whose prefix matches. Port 0 takes any that is free. */
export async function serve(routes: Map<string, Route>, port = 0): Promise<Server> {
  const server = createServer((request, response) => {
    const send = (status: number, { type, body }: Content) =>
      response.writeHead(status, { ...HEADERS, "Content-Type": type }).end(body);
    answer(request, routes).then(
      (content) => send(200, content),
      (error: Error) =>
        send(error instanceof Refusal ? error.status : 500, { type: "text/plain", body: error.message }),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
