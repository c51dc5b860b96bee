// One router for the panels, the game's objects and the camera. Nothing here listens to the browser.

import type { WorldEvent } from "footlight";
import { camera, draw, type Island, islands, marked, scale, toWorld } from "./islands.js";
import { start } from "./start.js";
import rml from "./world.rml?raw";

const RIGHT = 1;
const { ui, element } = await start(document.getElementById("ui") as HTMLCanvasElement, rml);
const show = (id: string, shown: boolean) => element(id).setClass("hidden", !shown);
const islandOf = (event: WorldEvent) => islands[event.target ?? -1];
let opened: Island | undefined;
let menu: { x: number; y: number; island?: Island } = { x: 0, y: 0 };

function moveCamera(to: Partial<typeof camera>): void {
  Object.assign(camera, to);
  ui.worldMoved();
  draw();
}

function select(island: Island | undefined): void {
  marked.selected = island;
  element("status").setText(island?.name ?? "Nothing selected");
  draw();
}

function open(island: Island | undefined): void {
  opened = island;
  show("details", island !== undefined);
  element("title").setText(island?.name ?? "");
  element("name").setValue(island?.name ?? "");
}

function openMenu(event: WorldEvent): void {
  const { x = 0, y = 0 } = event;
  menu = { ...toWorld(x, y), island: islandOf(event) };
  show("open", menu.island !== undefined);
  show("menu", true);
  const { width, height } = element("menu").getBox();
  element("menu").setStyle("left", `${Math.min(x, ui.layoutSize.width - width)}px`);
  element("menu").setStyle("top", `${Math.min(y, ui.layoutSize.height - height)}px`);
}

ui.setWorld({
  hit(x, y) {
    const point = toWorld(x, y);
    const index = islands.findIndex((island) => Math.hypot(island.x - point.x, island.y - point.y) <= island.radius);
    return index < 0 ? null : index;
  },
});

ui.onWorldEvent((event) => {
  if (event.eventType === "dblclick" && event.button !== RIGHT) open(islandOf(event));
  if (event.eventType === "mouseover" || event.eventType === "mouseout") {
    marked.hovered = event.eventType === "mouseover" ? islandOf(event) : undefined;
    draw();
  }
});

// What no panel and no island consumed. A right press comes as a click or as a drag, never as both.
ui.setFallbackDrags([RIGHT]);
ui.onFallbackEvent((event) => {
  const { eventType, button, movementX = 0, movementY = 0 } = event;
  if (eventType === "mousedown") show("menu", false);
  else if (eventType === "drag") moveCamera({ x: camera.x - movementX / scale(), y: camera.y - movementY / scale() });
  else if (eventType === "click" && button === RIGHT) openMenu(event);
  else if (eventType === "click") select(islandOf(event));
  else if (eventType === "keydown" && event.key === "Escape") open(undefined);
  else return;
  event.stopPropagation();
});

element("zoom").addEventListener("change", () => moveCamera({ zoom: Number(element("zoom").getValue()) / 100 }));
element("menu").addEventListener("click", () => show("menu", false));
element("open").addEventListener("click", () => open(menu.island));
element("centre").addEventListener("click", () => moveCamera({ x: menu.x, y: menu.y }));
element("close").addEventListener("click", () => open(undefined));
element("name").addEventListener("change", () => {
  if (!opened) return;
  opened.name = element("name").getValue();
  element("title").setText(opened.name);
  select(opened);
});
