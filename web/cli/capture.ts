// `footlight capture`.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Call, Command } from "./command.js";
import { loadCore } from "./core.js";
import { Failure } from "./failure.js";
import { gather } from "./gather.js";
import { kindOf } from "./kinds.js";
import { writeOutputs } from "./outputs.js";
import { type Job, playAll, readScenario, refuseNamesakes, unplayable } from "./playing.js";
import { findProject, findRoot, isWithin, pathUnder } from "./roots.js";
import { openTools } from "./tools.js";
import { count, messageOf } from "./words.js";

type Size = [number, number];

function readSize(text = "1280x720"): Size {
  const [width = 0, height = 0] = /^(\d+)x(\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) < 1 || Math.max(width, height) > 16_384) {
    throw new Failure(`--size ${text} is not WIDTHxHEIGHT, each from 1 to 16384, such as 1920x1080.`, 2);
  }
  return [width, height];
}

/** The picture is named after the document's path from `base`. */
function pictureOf(file: string, root: string, base: string, size: Size): Job {
  const name = pathUnder(base, file)
    .replace(/\.\w+$/, "")
    .replaceAll("/", "-");
  const document = pathUnder(root, file);
  return { file, name, root, script: { name, document, size }, snapshotFiles: [] };
}

async function documentsOf(root: string, call: Call): Promise<string[]> {
  const tools = await openTools(root, call);
  try {
    return tools.documents();
  } catch (error) {
    throw new Failure(`${call.show(root)}: ${messageOf(error)}`);
  }
}

async function jobsFor(operand: string, size: Size, call: Call): Promise<Job[]> {
  const path = call.resolve(operand);
  if (!existsSync(path)) return [unplayable(path, "it does not exist")];
  if (statSync(path).isDirectory()) {
    const root = findProject(path) ?? path;
    const documents = (await documentsOf(root, call)).map((document) => join(root, document));
    const inside = documents.filter((file) => isWithin(path, file));
    if (inside.length === 0) throw new Failure(`${operand} has no .rml or .hui documents.`, 2);
    return inside.map((file) => pictureOf(file, root, path, size));
  }
  const kind = kindOf(basename(path));
  if (kind === "document") return [pictureOf(path, findRoot(path, call.resolve(".")), dirname(path), size)];
  const isOther = (kind && kind !== "data") || /^footlight\.json$|\.zip$/i.test(basename(path));
  return [isOther ? unplayable(path, "it is not a scenario, a .rml, a .hui or a folder") : readScenario(path)];
}

/** The files that no output may replace: all that is played, and all that a project around `out` refers to. */
async function sourcesOf(jobs: Job[], out: string, call: Call): Promise<string[]> {
  const sources = jobs.map(({ file }) => file);
  for (const root of new Set(jobs.filter(({ failure }) => !failure).map(({ root }) => root))) {
    if (!isWithin(root, out) || !existsSync(out)) continue;
    const { files } = await gather(root, call, undefined, { needsLicence: false });
    sources.push(...files.map((name) => join(root, name)));
  }
  return sources;
}

export const captureCommand: Command = {
  summary: "Take screenshots of scenarios or documents, in headless Chrome",
  operands: "SCENARIO...",
  details: `Plays each scenario, and writes its snapshots and measures into DIR as SCENARIO.NAME.png and .json.

In place of a scenario, give a .rml or .hui for one picture of it, or a folder for one of each document in it.
These are shown as the previewer shows them, standing in for the game, once they have come to rest.

One that fails is reported, the rest still run, and the exit status is 1. Needs Chrome or Chromium, and no GPU.`,
  options: {
    out: { value: "DIR", required: true, help: "The folder to write into; it is made if need be" },
    size: { value: "WxH", help: "The viewport for documents and folders (default: 1280x720)" },
  },
  async run(call) {
    await loadCore();
    const [out, size] = [call.resolve(call.option("out") ?? ""), readSize(call.option("size"))];
    const found: Job[] = [];
    for (const operand of call.operands) found.push(...(await jobsFor(operand, size, call)));
    if (call.flag("size") && found.every(({ script }) => script && "text" in script)) {
      throw new Failure("--size is for documents and folders. A scenario has its own `viewport`.", 2);
    }
    const jobs = [...new Map(found.map((job) => [job.file, job])).values()];
    refuseNamesakes(jobs, () => out, call);
    const sources = await sourcesOf(jobs, out, call);

    const results = [];
    for await (const [{ file }, { failure, outputs, diagnostics }] of playAll(jobs, call)) {
      const written = outputs.map(([name, content]) => [join(out, name), content] as const);
      for (const { text } of diagnostics) call.note(`${call.show(file)}: ${text}`);
      if (failure) call.note(`${call.show(file)}: failed: ${failure}`);
      writeOutputs(written, { sources });
      const [files, said] = [written.map(([path]) => path), diagnostics.map(({ text }) => text)];
      results.push({ file, failure: failure ?? null, files, diagnostics: said });
    }
    const failed = results.filter(({ failure }) => failure).length;
    const total = results.flatMap(({ files }) => files).length;
    const wrote = total > 0 ? `Wrote ${count(total, "file")} into ${call.show(out)}` : "Nothing was written";
    call.note(failed ? `${wrote}; ${failed} of ${jobs.length} failed.` : `${wrote}.`);
    return { ok: failed === 0, text: "", json: { out, results } };
  },
};
