import { parseArgs } from "node:util";
import { Failure } from "./failure.js";

/** Splits a command line into the values of `--name VALUE` options and the rest. Anything else fails with `usage`. */
export function parseArguments<Name extends string>(args: string[], names: Name[], usage: string) {
  const options = Object.fromEntries(names.map((name) => [name, { type: "string" as const }]));
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { values: values as Partial<Record<Name, string>>, positionals };
  } catch (error) {
    throw new Failure(`${(error as Error).message}\n${usage}`, 2);
  }
}
