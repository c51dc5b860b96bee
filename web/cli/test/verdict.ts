// Judges one played scenario against its goldens, which lie in `goldens/` beside it.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compareGolden, stampGolden } from "../../wasm/tools.js";
import type { Job, Result } from "../playing.js";

export interface Fault {
  kind: "failed" | "different" | "missing-golden" | "new-error";
  /** The golden that it is about. */
  golden?: string;
  /** One line or more. */
  message: string;
  /** PNG files. */
  pictures?: { golden?: Uint8Array; actual?: Uint8Array; difference?: Uint8Array | undefined };
}

export interface Verdict {
  /** The scenario's path from the folder under test. */
  name: string;
  file: string;
  seconds: number;
  faults: Fault[];
  /** How many of its snapshots' files agree with their goldens. */
  matched: number;
  diagnostics: string[];
  /** The goldens that would mend the faults, unless the scenario itself failed. */
  updates: [string, Uint8Array | string][];
}

export const goldensOf = ({ file }: Job) => join(dirname(file), "goldens");

const read = (path: string) => (existsSync(path) ? readFileSync(path) : undefined);

function judgeSnapshot(name: string, golden: string, actual: Uint8Array): Fault | undefined {
  const [recorded, isPicture] = [read(golden), name.endsWith(".png")];
  if (!recorded) {
    return { kind: "missing-golden", golden, message: `${name} has no golden`, pictures: isPicture ? { actual } : {} };
  }
  const found = compareGolden(name, recorded, actual);
  if (!found) return undefined;
  const pictures = isPicture ? { golden: recorded, actual, difference: found.picture } : {};
  const message = `${name}: ${found.summary}`;
  found.free();
  return { kind: "different", golden, message, pictures };
}

export function judge(name: string, job: Job, { failure, outputs, diagnostics, seconds, renderer }: Result): Verdict {
  const said = diagnostics.map(({ text }) => text);
  const verdict: Verdict = { name, file: job.file, seconds, faults: [], matched: 0, diagnostics: said, updates: [] };
  for (const [output, content] of outputs.filter(([output]) => job.snapshotFiles.includes(output))) {
    const golden = join(goldensOf(job), output);
    const actual = output.endsWith(".png") ? stampGolden(content, renderer) : content;
    const fault = judgeSnapshot(output, golden, actual);
    if (fault) {
      verdict.faults.push(fault);
      verdict.updates.push([golden, actual]);
    } else verdict.matched += 1;
  }
  if (failure) verdict.faults.push({ kind: "failed", message: failure });

  // Errors are known by their text alone, so that an edit which moves one does not make it new.
  const golden = join(goldensOf(job), `${job.name}.errors.txt`);
  const known = read(golden)?.toString().trim().split(/\r?\n/).filter(Boolean).sort() ?? [];
  const errors = diagnostics.flatMap(({ error }) => error ?? []).sort();
  if (errors.join("\n") !== known.join("\n"))
    verdict.updates.push([golden, errors.map((line) => `${line}\n`).join("")]);
  for (const { text, error } of diagnostics) {
    if (error && known.includes(error)) known.splice(known.indexOf(error), 1);
    else if (error) verdict.faults.push({ kind: "new-error", golden, message: `new error: ${text}` });
  }
  return verdict;
}

/** Whether recording the goldens anew would mend any fault. */
export const canUpdate = (verdicts: Verdict[]) => verdicts.some(({ faults }) => faults.some(({ golden }) => golden));

/** The goldens beside `jobs` that none of them writes. */
export function unusedGoldens(jobs: Job[]): string[] {
  const used = new Set(jobs.flatMap((job) => job.snapshotFiles.map((name) => join(goldensOf(job), name))));
  const folders = [...new Set(jobs.map(goldensOf))].filter(existsSync);
  const all = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return all.filter((path) => /\.(png|json)$/.test(path) && !used.has(path));
}
