// Stands in for a game's code, so that a document's screens can be clicked through with none.
//
// An element with `screen="visible"`, `"hidden"` or `"modal"` is a screen, named by its id. Inline handlers such as
// `push(map, open_map)` and `pop(close_map)` name a screen, if they take one, and a timeline.

import type { DocumentId, Footlight, TransitionCallback } from "footlight";
import { listEvent } from "./panels.js";

export async function directScreens(ui: Footlight, documentId: DocumentId, motionPath: string): Promise<void> {
  const director = ui.createDirector(documentId, await ui.loadMotionAsset(motionPath));
  for (const screen of ui.body(documentId).querySelectorAll("[screen][id]")) {
    const [id, kind] = [screen.getAttribute("id") ?? "", screen.getAttribute("screen")];
    director.registerScreen(id, id, { visible: kind === "visible", modal: kind === "modal" });
  }

  const cue: TransitionCallback = (action, name) => listEvent(action, name);
  const calls = new Map<string, (first: string, second: string) => void>([
    ["push", (screen, timeline) => director.pushScreen(screen, timeline, cue)],
    ["replace", (screen, timeline) => director.replaceScreen(screen, timeline, cue)],
    ["showModal", (screen, timeline) => director.showModal(screen, timeline, cue)],
    ["pop", (timeline) => director.popScreen(timeline, cue)],
    ["closeModal", (timeline) => director.closeModal(timeline, cue)],
  ]);
  ui.onInlineHandler((code) => {
    const [name = "", first = "", second = ""] = code.match(/[^\s(),;'"]+/g) ?? [];
    calls.get(name)?.(first, second);
  });
}
