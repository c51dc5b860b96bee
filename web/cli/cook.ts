// `footlight cook`.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, sep } from "node:path";
import { isLicence, isPackage } from "../wasm/footlight.js";
import type { Call, Command } from "./command.js";
import { loadCore, needFolder } from "./core.js";
import { Failure } from "./failure.js";
import { writeOutputs } from "./outputs.js";
import { count, findProject, isWithin, listAll, openTools, type Problem } from "./project.js";

/** The files that a project needs, and what stands in the way of packing them. */
export interface Gathered {
  /** Whether there is no error among the problems. */
  ok: boolean;
  problems: Problem[];
  /** The problems, for people. */
  report: string;
  /** Paths from the project's root, in order. */
  files: string[];
  /** The fonts that a host must bring, by the paths that `read` takes. */
  hostFonts: string[];
  /** The text of `footlight-package.json`. */
  manifest: string;
  read(path: string): Uint8Array;
  zip(): Uint8Array;
}

interface Gathering {
  /** Whether a project without a licence file is refused. It is, unless this is false. */
  needsLicence?: boolean;
  /** The project's files, if not all that are in its folder. */
  names?: string[];
}

/** Finds what the project in `folder` needs, starting from its document `entry` if one is given. */
export async function gather(folder: string, call: Call, entry?: string, how: Gathering = {}): Promise<Gathered> {
  const tools = await openTools(folder, call, how.names);
  const found = JSON.parse(tools.gather(entry, how.needsLicence ?? true));
  const orFail = <Result>(work: () => Result) => {
    try {
      return work();
    } catch (error) {
      throw new Failure((error as Error).message);
    }
  };
  return {
    ...found,
    read: (path) => orFail(() => tools.read(path)),
    zip: () => orFail(() => tools.pack(found.manifest)),
  };
}

function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}

function hasLicence(folder: string): boolean {
  try {
    return readdirSync(folder).some(isLicence);
  } catch {
    return false;
  }
}

/** The root of the project that a document belongs to. */
export function findRoot(document: string, cwd: string): string {
  const above = ancestors(dirname(document));
  const assets = extname(document).toLowerCase() === ".hui" && above.find((folder) => basename(folder) === "Assets");
  return (
    findProject(dirname(document)) ??
    (assets ? dirname(assets) : undefined) ??
    (isWithin(cwd, document) && hasLicence(cwd) ? cwd : undefined) ??
    above.find(hasLicence) ??
    (isWithin(cwd, document) && dirname(cwd) !== cwd ? cwd : dirname(document))
  );
}

/** The project's root, and the document to start from as a path under it. */
function locateEntry(call: Call): { root: string; entry?: string } {
  const [operand = ""] = call.operands;
  const [path, given] = [call.resolve(operand), call.option("root")];
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Failure(`${operand} does not exist.`, 2);
  if (stats.isDirectory() || basename(path) === "footlight.json") {
    if (given) throw new Failure("--root is for a document; a project's folder is its own root.", 2);
    return { root: stats.isDirectory() ? path : dirname(path) };
  }
  if (!/\.(rml|hui)$/i.test(path)) throw new Failure(`${operand} is not a .rml, a .hui or a project's folder.`, 2);
  const root = given ? needFolder(call, given) : findRoot(path, call.resolve("."));
  if (!isWithin(root, path)) throw new Failure(`${operand} is not under the root ${given}.`, 2);
  return { root, entry: relative(root, path).replaceAll(sep, "/") };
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
    const out = call.resolve(call.option("out") ?? "");
    // The last run's package is no part of the project, even if it lies in its folder.
    const isStale = (name: string) => join(root, name) === out && isPackage(readFileSync(out));
    const names = (await listAll(root)).filter((name) => !isStale(name));
    const { ok, report, problems, files, zip } = await gather(root, call, entry, { names });
    if (!ok) {
      const errors = problems.filter(({ severity }) => severity === "error").length;
      const text = `${report}Nothing was cooked from ${call.show(root)}: ${count(errors, "error")}.`;
      return { ok, text, json: { root, problems } };
    }
    const content = zip();
    writeOutputs([[out, content]], { sources: [...names, ...files].map((name) => join(root, name)) });
    const size = `${Math.ceil(content.length / 1024).toLocaleString("en")} KiB`;
    return {
      ok,
      text: `${report}Cooked ${count(files.length, "file")} into ${call.show(out)} (${size}).`,
      json: { root, out, bytes: content.length, files, problems },
    };
  },
};
