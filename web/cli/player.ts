// The half of playing a scenario that runs in the browser's page.

import { openProject } from "../src/project.js";
import { HOST_FOLDER, readHostFile } from "../src/prototype/fonts.js";
import init, { ScenarioFile, ScenarioPlayer } from "../wasm/tools.js";

/** A scenario's file, or one document to take a picture of. */
export type Script = { path: string; text: string } | { name: string; document: string; size: [number, number] };

/** Where the server has the project. */
export type Served = { zip: string } | { url: string; list: string[] };

export interface Played<Content> {
  /** Why it stopped early, if it did. */
  failure?: string;
  /** Each file's name and content. */
  outputs: [string, Content][];
  /** For an error, `error` says the same without the line and column. */
  diagnostics: { text: string; error?: string }[];
}

let player: ScenarioPlayer | undefined;

function toBase64(content: Uint8Array): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?,/, ""));
    reader.readAsDataURL(new Blob([content.slice()]));
  });
}

/** Rejects if there is no WebGPU device to be had. */
export async function prepare(): Promise<void> {
  await init();
  player = await ScenarioPlayer.open();
}

/** The outputs are in base64. */
export async function play(script: Script, root: Served): Promise<Played<string>> {
  const written: [string, Uint8Array][] = [];
  const played: Played<string> = { outputs: [], diagnostics: [] };
  try {
    const project = await openProject(root);
    const scenario =
      "text" in script
        ? new ScenarioFile(script.path, script.text)
        : ScenarioFile.ofDocument(script.name, script.document, ...script.size);
    await player
      ?.play(scenario, {
        files: (await project.list()) ?? [],
        read: async (path) => (path.startsWith(HOST_FOLDER) ? readHostFile(path) : project.read(path)),
        write: (name, content) => written.push([name, content]),
        report: (text, error) => played.diagnostics.push(error ? { text, error } : { text }),
      })
      .finally(project.close);
  } catch (error) {
    played.failure = (error as Error).message;
  }
  for (const [name, content] of written) played.outputs.push([name, await toBase64(content)]);
  return played;
}
