// `footlight cook`.

import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isPackage } from "../wasm/tools.js";
import type { Call, Command } from "./command.js";
import { loadCore } from "./core.js";
import { Failure } from "./failure.js";
import { listAll } from "./folder.js";
import { gather, noteSettingsAbove, refusal } from "./gather.js";
import { kindOf } from "./kinds.js";
import { writeOutputs } from "./outputs.js";
import { findRoot, isWithin, needFolder, needPath, pathUnder } from "./roots.js";
import { count, sizeOf } from "./words.js";

/** The project's root, and the document to start from as a path under it. */
function locateEntry(call: Call): { root: string; entry?: string } {
  const [[operand], given] = [call.operands, call.option("root")];
  const { path, stats } = needPath(call, operand);
  if (stats.isDirectory() || basename(path) === "footlight.json") {
    if (given) throw new Failure("--root is for a document; a project's folder is its own root.", 2);
    return { root: stats.isDirectory() ? path : dirname(path) };
  }
  if (kindOf(basename(path)) !== "document")
    throw new Failure(`${operand} is not a .rml, a .hui or a project's folder.`, 2);
  const root = given ? needFolder(call, given) : findRoot(path, call.resolve("."));
  if (!isWithin(root, path)) throw new Failure(`${operand} is not under the root ${given}.`, 2);
  return { root, entry: pathUnder(root, path) };
}

export const cookCommand: Command = {
  summary: "Pack exactly the files that a project or a document needs",
  operands: "ENTRY",
  details: `ENTRY is a project's folder, a .rml or a .hui. Every reference is followed: templates, style sheets, images,
SVG, Lottie, the fonts in use, footlight.json and all that it names, and each licence file beside or above those.

The result is a zip with a manifest, the same bytes each time, which every Footlight host opens. A missing file,
an unsafe path, two names that differ only in case, or the lack of any licence file fails it, and nothing is written.`,
  options: {
    out: { value: "FILE", required: true, help: "The package to write, such as ui.zip" },
    root: { value: "FOLDER", help: "A document's project (default: the nearest with a footlight.json or a licence)" },
  },
  async run(call) {
    await loadCore();
    const { root, entry } = locateEntry(call);
    const named = call.option("out") ?? "";
    if (/[/\\]$/.test(named)) throw new Failure(`--out names the package's file, such as ${named}ui.zip.`, 2);
    const out = call.resolve(named);
    // The last run's package is no part of the project, even if it lies in its folder.
    const isStale = (name: string) => join(root, name) === out && isPackage(readFileSync(out));
    const names = (await listAll(root)).filter((name) => !isStale(name));
    noteSettingsAbove(root, call);
    const gathered = await gather(root, call, entry, { names });
    const { ok, report, problems, files, zip } = gathered;
    if (!ok) return refusal(gathered, root, "cooked", call);
    const content = zip();
    writeOutputs([[out, content]], { sources: [...names, ...files].map((name) => join(root, name)) });
    return {
      ok,
      text: `${report}Cooked ${count(files.length, "file")} into ${call.show(out)} (${sizeOf(content.length)}).`,
      json: { root, out, bytes: content.length, files, problems },
    };
  },
};
