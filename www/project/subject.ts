// What a file is to the stage.

import { kindOf } from "../../web/cli/kinds.js";
import type { Workspace } from "./workspace.js";

export type SubjectKind = "document" | "svg" | "lottie" | "motion" | "image" | "font";

/** A template is a part of other documents, and usually has its style from them. */
async function isTemplate(workspace: Workspace, path: string): Promise<boolean> {
  const { text } = await workspace.readText(path);
  return /<(template|rml|head|body)\b/i.exec(text.replace(/<!--.*?-->/gs, ""))?.[1]?.toLowerCase() === "template";
}

/** `undefined` for a file that has no picture of its own. Only its content tells a Lottie from other JSON. */
export async function subjectKind(workspace: Workspace, path: string): Promise<SubjectKind | undefined> {
  const kind = kindOf(path);
  if (kind === "sheet" || kind === "sound") return undefined;
  if (kind === "document") return (await isTemplate(workspace, path)) ? undefined : kind;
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

/** What shows when the address names no file: the project's entry, which is `""`, or with no documents any picture. */
export async function firstSubject(workspace: Workspace): Promise<string> {
  const files = workspace.files.value;
  if (documentsAmong(files).length > 0) return "";
  for (const path of files) if (await subjectKind(workspace, path)) return path;
  throw new Error(
    `There is no document in \`${workspace.name}\` yet. Add an .rml file to it, or drop another project here.`,
  );
}
