// `footlight export`.
//
// A site has a record of the files that were written into it, with their hashes. Only a file that the record vouches
// for is ever replaced or removed.

import { lstatSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Command } from "./command.js";
import { packaged } from "./core.js";
import { Failure } from "./failure.js";
import { listAll, sha256 } from "./folder.js";
import { type Gathered, gather, noteSettingsAbove, refusal } from "./gather.js";
import { kindOf, PLAYER_PREFIX } from "./kinds.js";
import { markup } from "./markup.js";
import { writeOutputs } from "./outputs.js";
import { needFolder } from "./roots.js";
import { count, sizeOf } from "./words.js";

type Site = Map<string, Uint8Array | string>;

const PLAYER = packaged("dist/player");
const NOTICES = "THIRD-PARTY-NOTICES.txt";
const RECORD = "footlight-export.json";
const FORMAT = "footlight-export";
/** All that a record may name, so that none can lead out of its folder. */
const SITE_PATH = new RegExp(String.raw`^(${PLAYER_PREFIX}[\da-f]+/)?\w[\w.-]*$`);

/** It has no inline script or style, and so works under a strict content security policy. */
function page(player: string, title: string, isDefault: boolean): string {
  return markup`<!doctype html>
<html>
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title${isDefault && " data-default"}>${title}</title>
    <link rel="icon" href="${player}/icon.svg">
    <link rel="license" href="${NOTICES}">
    <link rel="stylesheet" href="${player}/player.css">
    <script type="module" src="${player}/player.js"></script>
  </head>
  <body>
    <footlight-view src="project.zip"></footlight-view>
    <p lang="en">This page needs JavaScript, and must come from a web server: it can't be opened as a file.</p>
  </body>
</html>
`.text;
}

function makeSite({ hostFonts, read, zip }: Gathered, name: string, title: string | undefined): Site {
  const programs = readdirSync(PLAYER).filter((file) => kindOf(file) !== "font" && file !== NOTICES);
  const parts = programs.sort().map((file) => [file, readFileSync(join(PLAYER, file))] as const);
  // A browser's cache must not pair one version's script with another's wasm.
  const player = PLAYER_PREFIX + sha256(...parts.map(([, content]) => content)).slice(0, 8);
  const fonts = hostFonts.map((path) => [basename(path), read(path)] as const);
  const site: Site = new Map([...parts, ...fonts].map(([file, content]) => [`${player}/${file}`, content]));
  site.set("project.zip", zip());
  site.set(NOTICES, readFileSync(join(PLAYER, NOTICES)));
  site.set("index.html", page(player, title ?? name, title === undefined));
  const files = Object.fromEntries([...site].map(([path, content]) => [path, sha256(content)]));
  return site.set(RECORD, `${JSON.stringify({ format: FORMAT, files }, undefined, 2)}\n`);
}

function readRecord(out: string): Record<string, unknown> | undefined {
  try {
    const { format, files } = JSON.parse(new TextDecoder().decode(readFileSync(join(out, RECORD))));
    return format === FORMAT ? { ...files } : undefined;
  } catch {
    return undefined;
  }
}

/** The files in `out` that an earlier export wrote, and that are still as it left them. */
function earlierOutputs(out: string): Set<string> {
  const record = readRecord(out);
  if (!record) return new Set();
  const isIntact = (path: string) => {
    const file = join(out, path);
    const isInPlace = lstatSync(dirname(file), { throwIfNoEntry: false })?.isDirectory() || dirname(path) === ".";
    return (
      isInPlace && lstatSync(file, { throwIfNoEntry: false })?.isFile() && sha256(readFileSync(file)) === record[path]
    );
  };
  return new Set([RECORD, ...Object.keys(record).filter((path) => SITE_PATH.test(path) && isIntact(path))]);
}

function writeSite(site: Site, out: string, earlier: Set<string>): void {
  const isInTheWay = ([path, content]: [string, Uint8Array | string]) => {
    const stats = !earlier.has(path) && lstatSync(join(out, path), { throwIfNoEntry: false });
    // A file that has the right content loses nothing, so an export that was cut short can be run again.
    return stats && !(stats.isFile() && readFileSync(join(out, path)).equals(Buffer.from(content)));
  };
  const inTheWay = [...site].filter(isInTheWay).map(([path]) => `\n  ${join(out, path)}`);
  if (inTheWay.length > 0) {
    const cause = "these were not written by `footlight export`, or have been changed since";
    throw new Failure(
      `Nothing was written, since ${cause}. Move them, or choose another --out:${inTheWay.join("")}`,
      2,
    );
  }
  writeOutputs([...site].map(([path, content]) => [join(out, path), content] as const));
  for (const path of earlier) {
    if (site.has(path)) continue;
    const file = join(out, path);
    rmSync(file);
    if (readdirSync(dirname(file)).length === 0) rmdirSync(dirname(file));
  }
}

export const exportCommand: Command = {
  summary: "Write a static site that plays the project",
  operands: "FOLDER",
  details: `Writes a page that plays the project in FOLDER with its flows, the files that \`cook\` would pack, the player and
its third-party notices. It works from any web server and path, over HTTPS or on localhost.

Exporting again brings the site up to date. No file is replaced or removed but those that an export wrote.`,
  options: {
    out: { value: "DIR", required: true, help: "The folder to write the site into" },
    title: { value: "TEXT", help: "The page's title (default: the first document's, else the folder's name)" },
  },
  async run(call) {
    const [root, out] = [needFolder(call, call.operands[0]), call.resolve(call.option("out") ?? "")];
    const existing = statSync(out, { throwIfNoEntry: false });
    if (existing?.isDirectory() === false) throw new Failure(`${call.option("out")} is not a folder.`, 2);
    const [realRoot, realOut] = [realpathSync(root), existing ? realpathSync(out) : out];
    const earlier = earlierOutputs(out);
    // The last run's site is no part of the project, even if it lies in its folder.
    const stale = new Set([...earlier].map((path) => join(realOut, path)));
    const names = (await listAll(root)).filter((name) => !stale.has(join(realRoot, name)));
    noteSettingsAbove(root, call);
    const gathered = await gather(root, call, undefined, { names, needsLicence: false });
    const { ok, report, problems } = gathered;
    if (!ok) return refusal(gathered, root, "exported", call);
    const site = makeSite(gathered, basename(root), call.option("title"));
    writeSite(site, out, earlier);
    const bytes = [...site.values()].reduce((sum, content) => sum + Buffer.byteLength(content), 0);
    return {
      ok,
      text: `${report}Exported ${count(site.size, "file")} into ${call.show(out)} (${sizeOf(bytes)}). Put that folder on any web server.`,
      json: { root, out, bytes, files: [...site.keys()].sort(), packed: gathered.files, problems },
    };
  },
};
