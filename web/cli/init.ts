// `footlight init`.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Command, columns } from "./command.js";
import { loadCore, packaged } from "./core.js";
import { Failure } from "./failure.js";
import { listAll } from "./folder.js";
import { writeOutputs } from "./outputs.js";
import { hasLicence } from "./roots.js";
import { count } from "./words.js";

const STARTER = packaged("web/starter");
/** What the starter takes from the package's own assets. */
const FONTS = ["fonts/LICENSE.txt", "fonts/OpenSans-Bold.ttf", "fonts/OpenSans-Regular.ttf"];

/** A path as one word of a command, for this system's shell. Windows allows no double quote in a name. */
function quoted(path: string): string {
  if (/^[\p{L}\p{N}_./:-]+$/u.test(path)) return path;
  return process.platform === "win32" ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}

export const initCommand: Command = {
  summary: "Write a small working project",
  operands: "FOLDER",
  details: `Writes a title screen and a settings dialog with their styles, timelines, flows, fonts and a test, for the
\`footlight\` target. FOLDER is made if need be. A licence that it has is kept; if any other of the files
exists already, nothing is written.`,
  options: {},
  async run(call) {
    const folder = call.resolve(call.operands[0] ?? "");
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new Failure(`${call.operands[0]} is not a folder.`, 2);
    }
    const from = (base: string) => (name: string) => [name, readFileSync(join(base, name))] as const;
    await loadCore();
    // The starter's licence only holds the place of the user's own.
    const names = (await listAll(STARTER)).filter((name) => name !== "LICENSE" || !hasLicence(folder));
    const files = [...names.map(from(STARTER)), ...FONTS.map(from(packaged("assets")))];
    writeOutputs(
      files.map(([name, content]) => [join(folder, name), content] as const),
      { overwrite: false },
    );
    const place = quoted(call.show(folder));
    const next = columns([
      [`npx footlight preview ${place}`, "See it, and each edit as you save"],
      [`npx footlight check ${place}`, "Find faults"],
      [`npx footlight test ${place}`, "Play its scenario"],
    ]);
    return {
      ok: true,
      text: `Wrote ${count(files.length, "file")} into ${call.show(folder)}. Next:\n\n${next}`,
      json: { folder, files: files.map(([name]) => name).sort() },
    };
  },
};
