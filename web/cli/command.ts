// What a subcommand is, and how its arguments are read and its help is written from that one description.

import { parseArgs } from "node:util";
import { nearest } from "../wasm/tools.js";
import { loadCore } from "./core.js";
import { Failure } from "./failure.js";

export interface Option {
  help: string;
  /** What the help calls its value. An option without one is a flag. */
  value?: string;
  required?: true;
}

export interface Command {
  /** One line, for the list of commands. */
  summary: string;
  /** `NAME` is one operand, `[NAME]` none or one, and `NAME...` one or more. */
  operands: string;
  /** The paragraphs of its own help. */
  details: string;
  options: Record<string, Option>;
  run(call: Call): Promise<Outcome>;
}

export interface Arguments {
  operands: string[];
  /** The last value that an option was given. */
  option(name: string): string | undefined;
  /** Every value that an option was given. */
  options(name: string): string[];
  flag(name: string): boolean;
}

/** One use of a command: its arguments and its surroundings. */
export interface Call extends Arguments {
  /** The absolute form of a path that the user wrote. */
  resolve(path: string): string;
  /** The short way to print an absolute path. */
  show(path: string): string;
  /** Says what is being worked on, in one passing line, if a person is watching. */
  progress(label: string, done?: number, total?: number): void;
  /** Writes a lasting line to stderr. */
  note(line: string): void;
}

export interface Outcome {
  /** Whether no fault was found. */
  ok: boolean;
  text: string;
  /** What `--json` prints in place of `text`. */
  json: object;
}

const SHARED: Record<string, Option> = {
  json: { help: "Print the result as one JSON object" },
  help: { help: "Print this help" },
};

/** A sentence, after a space, that names the one of `known` that `word` is a slip for. Empty if there is none. */
export async function suggest(word: string, known: string[]): Promise<string> {
  await loadCore();
  const meant = nearest(word, known);
  return meant ? ` Did you mean ${meant}?` : "";
}

/** Rows of a name and its explanation, indented and aligned. */
export function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `  ${name.padEnd(width)}  ${text}`).join("\n");
}

const spell = (name: string, { value }: Option) => (value ? `--${name} ${value}` : `--${name}`);
const required = ({ options }: Command) => Object.entries(options).filter(([, option]) => option.required);

export function usage(name: string, command: Command): string {
  const needed = required(command).map((entry) => spell(...entry));
  return ["Usage: footlight", name, command.operands, ...needed, "[OPTIONS]"].join(" ");
}

export function help(name: string, command: Command): string {
  const options = Object.entries({ ...command.options, ...SHARED });
  const rows = columns(options.map(([name, option]) => [spell(name, option), option.help]));
  return [`${command.summary}.`, usage(name, command), command.details, `Options:\n${rows}`].join("\n\n");
}

/** Reads a command's arguments. What doesn't fit its description is misuse. */
export async function readArguments(name: string, command: Command, args: string[]): Promise<Arguments> {
  const misuse = (cause: string) => new Failure(`${cause}\n${usage(name, command)}`, 2);
  const known = new Map(Object.entries({ ...command.options, ...SHARED }));
  const types = [...known].map(([name, { value }]) => [name, { type: value ? "string" : "boolean" }] as const);
  const { tokens } = parseArgs({ args, options: Object.fromEntries(types), strict: false, tokens: true });
  const [operands, given] = [[] as string[], new Map<string, string[]>()];
  for (const token of tokens) {
    if (token.kind === "positional") operands.push(token.value);
    if (token.kind !== "option") continue;
    const option = known.get(token.name);
    if (!option) {
      const names = [...known.keys()].map((name) => `--${name}`);
      throw misuse(`There is no option ${token.rawName}.${await suggest(token.rawName, names)}`);
    }
    const lacksValue = !token.value || (!token.inlineValue && token.value.startsWith("--"));
    if (option.value && lacksValue) throw misuse(`${token.rawName} must be followed by ${option.value}.`);
    if (!option.value && token.inlineValue) throw misuse(`${token.rawName} takes no value.`);
    given.set(token.name, [...(given.get(token.name) ?? []), token.value ?? ""]);
  }
  const operand = command.operands.replace(/\W/g, "");
  if (operands.length === 0 && !command.operands.startsWith("[")) throw misuse(`${operand} is missing.`);
  if (operands.length > 1 && !command.operands.includes("...")) throw misuse(`Give one ${operand}.`);
  const missing = required(command).find(([name]) => !given.has(name));
  if (missing) throw misuse(`${spell(...missing)} is missing.`);
  return {
    operands,
    option: (name) => given.get(name)?.at(-1),
    options: (name) => given.get(name) ?? [],
    flag: (name) => given.has(name),
  };
}
