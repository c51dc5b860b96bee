// What goes into a package of a project, for the commands that pack one.

import { join } from "node:path";
import type { Call, Outcome } from "./command.js";
import { Failure } from "./failure.js";
import { findProject } from "./roots.js";
import { countErrors, openTools, type Problem } from "./tools.js";
import { count, messageOf } from "./words.js";

/** The files that a project needs, and what stands in the way of packing them. */
export interface Gathered {
  /** Whether there is no error among the problems. */
  ok: boolean;
  problems: Problem[];
  /** The problems, for people. */
  report: string;
  /** Paths from the project's root, in order. */
  files: string[];
  /** The fonts that a host must bring, by the paths that `read` takes. */
  hostFonts: string[];
  /** The text of `footlight-package.json`. */
  manifest: string;
  read(path: string): Uint8Array;
  zip(): Uint8Array;
}

interface Gathering {
  /** Whether a project without a licence file is refused. It is, unless this is false. */
  needsLicence?: boolean;
  /** The project's files, if not all that are in its folder. */
  names?: string[];
}

/** Finds what the project in `folder` needs, starting from its document `entry` if one is given. */
export async function gather(folder: string, call: Call, entry?: string, how: Gathering = {}): Promise<Gathered> {
  const tools = await openTools(folder, call, how.names);
  const found = JSON.parse(tools.gather(entry, how.needsLicence ?? true));
  const orFail = <Result>(work: () => Result) => {
    try {
      return work();
    } catch (error) {
      throw new Failure(messageOf(error));
    }
  };
  return {
    ...found,
    read: (path) => orFail(() => tools.read(path)),
    zip: () => orFail(() => tools.pack(found.manifest)),
  };
}

/** Only what was named is ever packed, so the user must hear of settings that are left behind. */
export function noteSettingsAbove(root: string, call: Call): void {
  const project = findProject(root) ?? root;
  if (project === root) return;
  call.note(`${call.show(join(project, "footlight.json"))} is outside ${call.show(root)}, and is not used.`);
}

/** What a command ends on if errors stand in the way. `done` is what it would have done, such as "cooked". */
export function refusal({ report, problems }: Gathered, root: string, done: string, call: Call): Outcome {
  const text = `${report}Nothing was ${done} from ${call.show(root)}: ${count(countErrors(problems), "error")}.`;
  return { ok: false, text, json: { root, problems } };
}
