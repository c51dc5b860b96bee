// The half of `capture` that runs in the browser's page.

import { openProject } from "../src/project.js";
import { loadWasm } from "../src/wasm.js";
import { ScenarioFile, ScenarioPlayer } from "../wasm/footlight.js";

/** What the other half puts on the page. */
export interface Outside {
  /** Takes the scenario's name, and makes its root the folder that `/project/` serves. */
  begin(name: string, root: string): Promise<void>;
  /** `content` is base64. */
  write(name: string, content: string): Promise<void>;
  report(diagnostic: string): Promise<void>;
}

const DEFAULT_FONTS = ["Regular", "Bold", "Italic", "BoldItalic"].map((face) => `/fonts/OpenSans-${face}.ttf`);
let player: ScenarioPlayer | undefined;

function toBase64(content: Uint8Array): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?,/, ""));
    reader.readAsDataURL(new Blob([content.slice()]));
  });
}

/** Plays a scenario, and returns why it failed, if it did. */
export async function play(path: string, text: string): Promise<string | undefined> {
  const outside = globalThis as unknown as Outside;
  const reports: Promise<void>[] = [];
  try {
    await loadWasm();
    player ??= await ScenarioPlayer.open();
    const scenario = new ScenarioFile(path, text);
    await outside.begin(scenario.name(), scenario.root());
    const project = await openProject("/project/");
    await player.play(scenario, {
      read: async (path) => project.read(path),
      defaultFonts: () => Promise.all(DEFAULT_FONTS.map(async (url) => (await fetch(url)).bytes())),
      write: async (name, content) => outside.write(name, await toBase64(content)),
      report: (diagnostic) => reports.push(outside.report(diagnostic)),
    });
    return undefined;
  } catch (error) {
    return (error as Error).message;
  } finally {
    await Promise.all(reports);
  }
}
