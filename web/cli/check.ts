// `footlight check`.

import { type Command, suggest } from "./command.js";
import { Failure } from "./failure.js";
import { needProject } from "./roots.js";
import { countErrors, openTools, type Problem } from "./tools.js";
import { count } from "./words.js";

interface Checked {
  text: string;
  problems: Problem[];
  files: number;
  silenced: number;
}

export const checkCommand: Command = {
  summary: "Report what is wrong in a project's files",
  operands: "[FOLDER]",
  details: `Reads every document, style sheet, template, motion file, SVG and Lottie in FOLDER (default: the present one),
for the project's target, standing in for the game. Needs no GPU or browser.
A file or a subfolder of a project stands for the whole project.

Each problem has its file, line and column, its cause, a likely fix, and a code in brackets.
Errors make the exit status 1. To silence a code for good, list it under "silence" in footlight.json.`,
  options: {
    strict: { help: "Let warnings fail too" },
    silence: { value: "CODE", help: "Leave out problems with this code; repeat it, or separate codes with commas" },
  },
  async run(call) {
    const { root: folder } = await needProject(call);
    const codes = call.options("silence").flatMap((list) => list.split(",").map((code) => code.trim()));
    const tools = await openTools(folder, call);
    const { text, problems, files, silenced }: Checked = JSON.parse(tools.check(codes));
    if (files === 0 && problems.length === 0) {
      throw new Failure(`${call.show(folder)} has nothing to check. \`footlight init FOLDER\` starts a project.`, 2);
    }
    const found = problems.map(({ code }) => code);
    for (const code of codes) {
      const hint = await suggest(code, found);
      if (hint) call.note(`--silence ${code}:${hint}`);
    }
    const errors = countErrors(problems);
    const warnings = problems.length - errors;
    const tally = problems.length ? `${count(errors, "error")}, ${count(warnings, "warning")}` : "no problems";
    return {
      ok: call.flag("strict") ? problems.length === 0 : errors === 0,
      text: `${text}Checked ${count(files, "file")}: ${tally}${silenced ? ` (${silenced} silenced)` : ""}.`,
      json: { files, errors, warnings, silenced, problems },
    };
  },
};
