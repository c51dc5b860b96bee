// The previewer: one document of the served folder at a time, each in a runtime of its own, read afresh from disk.

import { Footlight, type FootlightError } from "footlight";
import openSansBold from "../assets/fonts/OpenSans-Bold.ttf?url";
import openSansBoldItalic from "../assets/fonts/OpenSans-BoldItalic.ttf?url";
import openSansItalic from "../assets/fonts/OpenSans-Italic.ttf?url";
import openSans from "../assets/fonts/OpenSans-Regular.ttf?url";
import { chosenDocument, listDocuments, markCurrent, walkWithArrows } from "./documents.js";
import { fetchListing, type Listing, stem } from "./listing.js";
import { page, showNotice } from "./page.js";
import { clearPanels, listDiagnostic, listEvent } from "./panels.js";
import { directScreens } from "./screens.js";

let listing: Listing = { name: "", files: [], documents: [], fonts: [] };
let path: string | undefined;
let ui: Footlight | undefined;
let lastTask = Promise.resolve();

/** Runs tasks one after another, since they share the canvas, and shows why one failed. */
function enqueue(task: () => Promise<void>): void {
  page.stage.ariaBusy = "true";
  const thisTask = lastTask
    .then(task)
    .catch((error: Error) => showNotice(error.message))
    .then(() => {
      if (lastTask === thisTask) page.stage.ariaBusy = "false";
    });
  lastTask = thisTask;
}

function applySettings(): void {
  const [width, height] = page.size.value.split("x").map(Number);
  const size = width && height ? { width, height } : undefined;
  page.canvas.classList.toggle("fill", !size);
  page.canvas.style.setProperty("--width", String(size?.width ?? 1));
  page.canvas.style.setProperty("--height", String(size?.height ?? 1));
  ui?.setLayoutSize(size);
  ui?.setAccessibility({ reduceMotion: page.reduceMotion.checked, reduceFlash: page.reduceFlash.checked });
}

async function loadFonts(runtime: Footlight): Promise<void> {
  // The runtime reports a font that fails to load, but not one whose name it refuses.
  const report = (file: string) => (error: FootlightError) => {
    const { code, message } = error;
    if (code === "unsafe-path")
      listDiagnostic({ severity: "error", code, location: { file, line: 0, column: 0 }, message });
  };
  // Every font is also a fallback, so that a glyph found in any of them shows.
  await Promise.all(listing.fonts.map((font) => runtime.loadFont(font, { fallback: true }).catch(report(font))));
  // A .hui project expects its host to bring Open Sans.
  if (runtime.fontFamilies.some((family) => family.toLowerCase() === "open sans")) return;
  for (const url of [openSans, openSansBold, openSansItalic, openSansBoldItalic]) {
    runtime.addFont(await (await fetch(url)).arrayBuffer());
  }
}

async function openDocument(): Promise<void> {
  path = chosenDocument() ?? listing.documents[0];
  document.title = `${path ?? listing.name} · Footlight`;
  page.path.textContent = path ?? "No document";
  markCurrent(path);
  clearPanels();
  showNotice();
  ui?.dispose();
  ui = undefined;
  if (path === undefined) return showNotice("This folder has no .rml or .hui documents.");

  ui = await Footlight.create({ canvas: page.canvas, project: "project/", onDiagnostic: listDiagnostic });
  ui.immediate.setStatisticsKey("F3");
  ui.onInlineHandler((code, event) => listEvent(event.eventType, code));
  applySettings();
  await loadFonts(ui);
  const documentId = await ui.load(path);
  ui.show(documentId);
  const motion = `${stem(path)}.uimotion.json`;
  if (listing.files.includes(motion)) await directScreens(ui, documentId, motion);
  await ui.settled();
}

async function openProject(): Promise<void> {
  listing = await fetchListing();
  const count = (items: string[], noun: string) => `${items.length} ${noun}${items.length === 1 ? "" : "s"}`;
  page.project.textContent = listing.name;
  page.summary.textContent = `${count(listing.documents, "document")} · ${count(listing.fonts, "font")}`;
  listDocuments(listing.documents, path);
  await openDocument();
}

page.reduceMotion.checked = page.reduceFlash.checked = matchMedia("(prefers-reduced-motion: reduce)").matches;
for (const control of [page.size, page.reduceMotion, page.reduceFlash]) control.onchange = applySettings;
page.filter.oninput = () => listDocuments(listing.documents, path);
page.filter.onkeydown = page.documents.onkeydown = walkWithArrows;
page.reload.onclick = () => enqueue(openProject);
page.skip.onclick = () => page.canvas.focus();
addEventListener("hashchange", () => enqueue(openDocument));
applySettings();
enqueue(openProject);
