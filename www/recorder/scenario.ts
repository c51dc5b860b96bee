// A recording as a scenario file: how it starts, where it goes in the project, and its text.

import type { Preview, View } from "../workbench.js";
import type { Step } from "./recording.js";

export interface Opening {
  /** The folder that the scenario's paths start from, with its slash. */
  root: string;
  name: string;
  fields: Record<string, unknown>;
}

/** What a player needs in order to start as this preview has. */
export function openingOf({ ui, prototype, path }: Preview, view: View): Opening {
  const folder = prototype.settingsPath?.replace(/[^/]*$/, "") ?? "";
  const root = path.startsWith(folder) ? folder : "";
  const isEntry = prototype.settingsPath !== null && (view.file === "" || view.file === prototype.settingsPath);
  const { width, height } = ui.layoutSize;
  const fields = {
    format: "UiScenario",
    version: 1,
    root: "..",
    document: isEntry ? undefined : path.slice(root.length),
    standIn: true,
    viewport: [width, height],
    dpRatio: prototype.hasScale && view.dp === 0 ? undefined : ui.dpRatio,
    language: view.language || undefined,
    themes: view.themes.length > 0 ? view.themes : undefined,
    set: prototype.currentSet || undefined,
  };
  return { root, name: path.replace(/^.*\/|\..*$/g, "") || "recording", fields };
}

/** A path in `tests/` that none of `files` has. */
export function freePath({ root, name }: Opening, files: string[]): string {
  const taken = new Set(files.map((file) => file.toLowerCase()));
  for (let number = 1; ; number++) {
    const path = `${root}tests/${name}${number > 1 ? `-${number}` : ""}.scenario.json`;
    if (!taken.has(path.toLowerCase())) return path;
  }
}

const json = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(json).join(", ")}]` : JSON.stringify(value);
const member = ([name, value]: [string, unknown]) => `"${name}": ${json(value)}`;

/** With a line for each step. */
export function textOf({ fields }: Opening, steps: Step[]): string {
  const head = Object.entries(fields).filter(([, value]) => value !== undefined);
  const lines = steps.map((step) => `    { ${Object.entries(step).map(member).join(", ")} }`);
  return `{\n${head.map((entry) => `  ${member(entry)},\n`).join("")}  "steps": [\n${lines.join(",\n")}\n  ]\n}\n`;
}
