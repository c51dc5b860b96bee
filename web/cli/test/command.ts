// `footlight test`.

import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Call, Command } from "../command.js";
import { loadCore } from "../core.js";
import { Failure } from "../failure.js";
import { listAll } from "../folder.js";
import { writeOutputs } from "../outputs.js";
import { playAll, readScenario, refuseNamesakes } from "../playing.js";
import { needPath } from "../roots.js";
import { count } from "../words.js";
import { toJUnit } from "./junit.js";
import { REPORT_START, toReport } from "./report.js";
import { canUpdate, goldensOf, judge, unusedGoldens, type Verdict } from "./verdict.js";

const OWN_FOLDER = ".footlight";
const SCENARIO = /\.scenario\.json$/i;

/** The folder under test, and which of its scenarios to play, by their paths from it. */
function choose(call: Call): { folder: string; isChosen(name: string): boolean } {
  const { path, stats } = needPath(call, call.operands[0]);
  const filters = call.options("filter").map((text) => text.replaceAll("\\", "/").toLowerCase());
  const fits = (name: string) => filters.length === 0 || filters.some((text) => name.toLowerCase().includes(text));
  if (stats.isDirectory()) return { folder: path, isChosen: fits };
  if (!SCENARIO.test(path)) throw new Failure(`${call.operands[0]} is not a folder or a *.scenario.json.`, 2);
  return { folder: dirname(path), isChosen: (name) => name === basename(path) && fits(name) };
}

/** Testing nothing is a failure, which JUnit's readers must hear of too. */
function nothingTested(name: string, folder: string, scenarios: number): Verdict {
  const message = scenarios
    ? `None of its ${count(scenarios, "scenario")} fits --filter, so nothing was tested.`
    : "It has no *.scenario.json, so nothing was tested. The previewer can record one.";
  return {
    name,
    file: folder,
    seconds: 0,
    faults: [{ kind: "failed", message }],
    matched: 0,
    diagnostics: [],
    updates: [],
  };
}

/** Where the reports go. Neither may replace anything but a report. */
function reportPaths(call: Call, folder: string): { report: string; junit: string | undefined } {
  const [report, junit] = [call.option("report"), call.option("junit")].map((path) => path && call.resolve(path));
  for (const [path, mark] of [
    [report, REPORT_START],
    [junit, "<testsuite"],
  ] as const) {
    const stats = path ? statSync(path, { throwIfNoEntry: false }) : undefined;
    const isReport = (file: string) =>
      stats?.isFile() && (stats.size === 0 || readFileSync(file).subarray(0, 400).includes(mark));
    if (path && stats && !isReport(path)) throw new Failure(`${call.show(path)} exists, and is not a report.`, 2);
  }
  if (report && report === junit) throw new Failure("--report and --junit need different files.", 2);
  return { report: report ?? join(folder, OWN_FOLDER, "test-report.html"), junit };
}

/** Records every golden that differs, or none if a scenario did not play to its end. Returns their paths. */
function update(verdicts: Verdict[]): string[] {
  if (verdicts.some(({ faults }) => faults.some(({ kind }) => kind === "failed"))) return [];
  const updates = verdicts.flatMap(({ updates }) => updates);
  writeOutputs(updates, { sources: verdicts.map(({ file }) => file) });
  for (const verdict of verdicts) verdict.faults = [];
  return updates.map(([path]) => path);
}

function describe({ name, faults }: Verdict): string {
  const lines = faults.map(({ message }) => `\n        ${message.replaceAll("\n", "\n          ")}`);
  return `${faults.length > 0 ? "FAILED" : "ok    "}  ${name}${lines.join("")}`;
}

export const testCommand: Command = {
  summary: "Play a project's scenarios, and compare their snapshots with goldens",
  operands: "[FOLDER]",
  details: `Plays every *.scenario.json under FOLDER (default: the present one) in headless Chrome, on its software adapter.
Each snapshot is compared with its goldens, which lie in goldens/ beside the scenario. An HTML report shows what differs.
In place of FOLDER, give one scenario to play it alone.

The exit status is 1 for a step that fails, a difference, a missing golden, an error that was not there when the
goldens were recorded, or no scenario at all. Needs Chrome or Chromium, and no GPU.`,
  options: {
    update: { help: "Record the goldens that differ or are missing; none is written if a scenario fails" },
    filter: { value: "TEXT", help: "Play only scenarios whose path holds this text; may be repeated" },
    junit: { value: "FILE", help: "Also write the results as JUnit XML" },
    report: { value: "FILE", help: `Where the HTML report goes (default: FOLDER/${OWN_FOLDER}/test-report.html)` },
  },
  async run(call) {
    const { folder, isChosen } = choose(call);
    const { report, junit } = reportPaths(call, folder);
    const [files] = await Promise.all([listAll(folder), loadCore()]);
    const names = files.filter((name) => SCENARIO.test(name));
    const all = new Map(names.map((name) => [readScenario(join(folder, name)), name]));
    refuseNamesakes([...all.keys()], goldensOf, call);
    const jobs = [...all].filter(([, name]) => isChosen(name)).map(([job]) => job);

    const verdicts: Verdict[] = [];
    for await (const [job, result] of playAll(jobs, call)) verdicts.push(judge(all.get(job) ?? "", job, result));
    if (jobs.length === 0) verdicts.push(nothingTested(call.show(folder), folder, names.length));
    const updated = call.flag("update") ? update(verdicts) : [];
    const failed = verdicts.filter(({ faults }) => faults.length > 0).length;
    const tally = failed
      ? `${failed} of ${count(jobs.length, "scenario")} failed`
      : `${count(jobs.length, "scenario")} passed`;
    const headline = jobs.length > 0 ? tally : "No scenario was played";

    const ignore = join(folder, OWN_FOLDER, ".gitignore");
    writeOutputs([
      [report, toReport(basename(folder), headline, verdicts)],
      ...(junit ? [[junit, toJUnit(verdicts)] as const] : []),
      ...(call.flag("report") || existsSync(ignore) ? [] : [[ignore, "*\n"] as const]),
    ]);
    const unused = [...all.keys()].some(({ failure }) => failure) ? [] : unusedGoldens([...all.keys()]);
    const hint = canUpdate(verdicts) ? " If what shows now is right, --update records it." : "";
    const advice = call.flag("update") ? " No golden was written." : hint;
    const lines = [
      ...verdicts.map(describe),
      ...updated.map((path) => `Recorded ${call.show(path)}`),
      ...unused.map((path) => `No snapshot uses ${call.show(path)}`),
      failed ? `${headline}.${advice}\nReport: ${call.show(report)}` : `${headline}.`,
    ];
    const scenarios = verdicts.map(({ name, seconds, faults, diagnostics }) => {
      return {
        name,
        ok: faults.length === 0,
        seconds,
        faults: faults.map(({ pictures, ...fault }) => fault),
        diagnostics,
      };
    });
    return { ok: failed === 0, text: lines.join("\n"), json: { failed, scenarios, updated, unused, report } };
  },
};
