// Serves the previewer with one project folder.

import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArguments } from "./arguments.js";
import { Failure } from "./failure.js";
import { listFiles } from "./folder.js";
import { files, type Route, type Server, serve, site } from "./server.js";

const USAGE = "Usage: npm start -- [FOLDER] [--port PORT]";
const USUAL_PORT = 8420;

export function parsePreviewArguments(args: string[], cwd: string): { folder?: string; port?: number } {
  const { values, positionals } = parseArguments(args, ["port"], USAGE);
  const port = values.port === undefined ? undefined : Number(values.port);
  if (positionals.length > 1) throw new Failure(`Give one folder.\n${USAGE}`, 2);
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= 65535)) {
    throw new Failure(`The port must be a number from 0 to 65535.\n${USAGE}`, 2);
  }
  const folder = positionals[0] === undefined ? undefined : resolve(cwd, positionals[0]);
  if (folder && !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure(`${folder} is not a folder.\n${USAGE}`, 2);
  }
  return { folder, port };
}

/** Without a `port`, takes the usual one, or any other if that is busy. */
export async function preview(folder: string, port?: number): Promise<Server> {
  const listing: Route = async () => ({
    type: "application/json",
    body: JSON.stringify({ name: basename(folder), files: await listFiles(folder) }),
  });
  const routes = new Map([
    ["/project/", files(folder)],
    ["/project.json", listing],
    ["/", site(fileURLToPath(new URL("../../site", import.meta.url)))],
  ]);
  return serve(routes, port ?? USUAL_PORT).catch((error: Error) => {
    if (port === undefined) return serve(routes);
    throw new Failure(`Can't serve on port ${port}: ${error.message}`);
  });
}
