// The table of subcommands, and one run of the command line from its arguments to its exit status.

import { readFileSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import { captureCommand } from "./capture.js";
import { checkCommand } from "./check.js";
import { type Command, columns, help, type Outcome, readArguments, suggest } from "./command.js";
import { cookCommand } from "./cook.js";
import { packaged } from "./core.js";
import { exportCommand } from "./export.js";
import { Failure } from "./failure.js";
import { initCommand } from "./init.js";
import { previewCommand } from "./preview.js";
import { clearProgress, note, print, progress } from "./terminal.js";
import { testCommand } from "./test/command.js";

export const COMMANDS = new Map<string, Command>([
  ["init", initCommand],
  ["preview", previewCommand],
  ["check", checkCommand],
  ["capture", captureCommand],
  ["test", testCommand],
  ["cook", cookCommand],
  ["export", exportCommand],
]);

function overview(): string {
  return `Footlight: preview, check, test and package a game's UI, written in RML and RCSS.

Usage: footlight COMMAND [ARGUMENTS]

Commands:
${columns([...COMMANDS].map(([name, command]) => [`${name} ${command.operands}`, command.summary]))}

\`footlight COMMAND --help\` explains one, and \`footlight --version\` prints the version.
Every command takes --json. The exit status is 0, 1 when faults were found, or 2 for misuse.`;
}

const said = (text: string, json: object = { help: text }): Outcome => ({ ok: true, text, json });

async function run(args: string[], cwd: string): Promise<Outcome> {
  const wantsHelp = args[0] === "help" || hasFlag(args, "--help") || hasFlag(args, "-h");
  const [name, ...rest] = args[0] === "help" ? args.slice(1) : args;
  if (name === "--version" || name === "-v" || name === "-V") {
    const { version } = JSON.parse(readFileSync(packaged("package.json"), "utf8"));
    return said(version, { version });
  }
  if (wantsHelp && (name === undefined || name.startsWith("-"))) return said(overview());
  if (name === undefined) throw new Failure(overview(), 2);
  const command = COMMANDS.get(name);
  if (!command) {
    const hint = await suggest(name, [...COMMANDS.keys(), "--help", "--version"]);
    throw new Failure(`There is no command "${name}".${hint}\n\`footlight --help\` lists the commands.`, 2);
  }
  if (wantsHelp) return said(help(name, command));
  const show = (path: string) => {
    const short = relative(cwd, path) || ".";
    return isAbsolute(short) || short.length > path.length ? path : short;
  };
  const parsed = await readArguments(name, command, rest);
  return command.run({ ...parsed, resolve: (path) => resolve(cwd, path), show, progress, note });
}

/** After `--`, everything is an operand. */
function hasFlag(args: string[], flag: string): boolean {
  return args.find((arg) => arg === flag || arg === "--") === flag;
}

/** Runs the command that `args` name, for a user in `cwd`. Prints its result, and returns the exit status. */
export async function runCommandLine(args: string[], cwd: string): Promise<0 | 1 | 2> {
  const asJson = hasFlag(args, "--json");
  const printJson = (value: object) => console.log(JSON.stringify(value, undefined, 2));
  try {
    const { ok, text, json } = await run(args[0] === "--json" ? args.slice(1) : args, cwd).finally(clearProgress);
    if (asJson) printJson({ ok, ...json });
    else if (text) print(text);
    return ok ? 0 : 1;
  } catch (error) {
    // Anything but a failure or a refusal from the system is a fault of our own, and its stack helps to report it.
    const isExpected = error instanceof Failure || (error instanceof Error && "syscall" in error);
    const message = isExpected ? error.message : String((error as Error).stack ?? error);
    if (asJson) printJson({ ok: false, error: message });
    else note(message);
    return error instanceof Failure ? error.status : 1;
  }
}
