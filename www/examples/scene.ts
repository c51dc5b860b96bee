// The game draws its scene, and the UI goes over it: one device, one texture, no copy between them.

import { Columns } from "./columns.js";
import rml from "./scene.rml?raw";
import { start } from "./start.js";

const { ui, element } = await start(document.getElementById("ui") as HTMLCanvasElement, rml);
let columns: Columns | undefined;
let time = 0;

if (ui.getAccessibility().reduceMotion) element("speed").setValue(0);
element("blur").addEventListener("change", () => {
  element("glass").setStyle("backdrop-filter", `blur(${element("blur").getValue()}dp)`);
});

ui.setScene((device, texture) => {
  // The device is a new one after a loss.
  if (columns?.device !== device) columns = new Columns(device, texture.format);
  time += (ui.presentationDelta * Number(element("speed").getValue())) / 100;
  columns.draw(texture, time);
});
