// What the examples share: a runtime with Open Sans, showing one document held in memory.

import { Footlight } from "footlight";
import bold from "../../assets/fonts/OpenSans-Bold.ttf?url";
import regular from "../../assets/fonts/OpenSans-Regular.ttf?url";
import sheet from "./panel.rcss?raw";

export async function start(canvas: HTMLCanvasElement, rml: string) {
  const project = { files: { "example.rml": rml, "panel.rcss": sheet } };
  const ui = await Footlight.create({ canvas, project });
  for (const url of [regular, bold]) ui.addFont(await (await fetch(url)).arrayBuffer());
  const documentId = await ui.load("example.rml");
  ui.show(documentId);
  ui.immediate.setStatisticsKey("F3");
  // For trying calls in the browser's console.
  Object.assign(globalThis, { ui, documentId });
  return { ui, element: (id: string) => ui.element(documentId, id) };
}
