// What a file is to the stage.

import { kindOf } from "../../web/cli/kinds.js";
import type { Workspace } from "./workspace.js";

export type SubjectKind = "document" | "svg" | "lottie" | "motion" | "image" | "font";

/** `undefined` for a file that has no picture of its own. Only its content tells a Lottie from other JSON. */
export async function subjectKind(workspace: Workspace, path: string): Promise<SubjectKind | undefined> {
  const kind = kindOf(path);
  if (kind === "sheet" || kind === "sound") return undefined;
  if (kind !== "data") return kind;
  if (/\.uimotion\.json$/i.test(path)) return "motion";
  const { text } = await workspace.readText(path);
  return /"layers"\s*:/.test(text) && /"fr"\s*:/.test(text) ? "lottie" : undefined;
}

/** A `.hui` stands for the `.rml` that it generated. */
export function documentsAmong(files: string[]): string[] {
  const generated = new Set(files.filter((path) => /\.hui$/i.test(path)).map((path) => path.slice(0, -4)));
  return files.filter((path) => /\.hui$/i.test(path) || (/\.rml$/i.test(path) && !generated.has(path.slice(0, -4))));
}

/** The paths that hold each word of `search`, in any case. */
export function matching(paths: string[], search: string): string[] {
  const words = search.toLowerCase().split(/\s+/);
  return paths.filter((path) => words.every((word) => path.toLowerCase().includes(word)));
}
