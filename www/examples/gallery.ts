// Every immediate-mode widget, row layout and window flag. All the state is in the plain object below.

import type { Color, Immediate, ImmediateCanvas, States, WindowFlag } from "footlight";
import rml from "./gallery.rml?raw";
import { start } from "./start.js";

const { ui: runtime } = await start(document.getElementById("ui") as HTMLCanvasElement, rml);

const FLAGS: WindowFlag[] = ["border", "title", "movable", "scalable", "closable", "minimizable", "background"];
const WEATHERS = ["Clear", "Haze", "Fog", "Drizzle", "Rain", "Storm", "Hail", "Sleet", "Snow", "Blizzard"];
const AMBER: Color = [255, 178, 84, 255];
const TEAL: Color = [94, 214, 200, 255];
const FAINT: Color = [255, 255, 255, 34];

const state = {
  count: 0,
  level: "Normal",
  shadows: true,
  isMoving: !runtime.getAccessibility().reduceMotion,
  volume: 0.65,
  waves: 3,
  speed: 1,
  name: "",
  greeting: "Type a name, and press Enter",
  weather: 0,
  flags: new Set(FLAGS.slice(0, -1)),
  time: 0,
};
Object.assign(globalThis, { state });

function setGradient(path: string, ...colors: string[]): void {
  const context = new OffscreenCanvas(128, 48).getContext("2d") as OffscreenCanvasRenderingContext2D;
  const gradient = context.createLinearGradient(0, 0, 128, 48);
  for (const [index, color] of colors.entries()) gradient.addColorStop(index / (colors.length - 1), color);
  context.fillStyle = gradient;
  context.roundRect(0, 0, 128, 48, 8);
  context.fill();
  runtime.setImage(path, context.getImageData(0, 0, 128, 48));
}
setGradient("dusk", "#6246c9", "#c2477d");
setGradient("dawn", "#ffb254", "#e0578c", "#6246c9");

function buttons(ui: Immediate): void {
  ui.rowRatios(26, [0.3, 0.45, 0.25]);
  if (ui.button("Once")) state.count++;
  if (ui.button("Repeating", { repeat: true })) state.count++;
  ui.label(`${state.count}`, "center");
  ui.rowDynamic(26, 2);
  ui.pushStyle("button", { background: { normal: "dusk", hover: "dawn", active: "dawn" } });
  if (ui.button("Image style")) state.count = 0;
  ui.popStyle();
  const background: States = { normal: AMBER, hover: [255, 198, 126, 255], active: [255, 218, 168, 255] };
  ui.pushStyle("button", { background, text: [40, 26, 8, 255], radius: 13 });
  if (ui.button("Statistics")) ui.showStatistics(!ui.showsStatistics);
  ui.popStyle();
}

function choices(ui: Immediate): void {
  ui.rowDynamic(22, 3);
  for (const level of ["Easy", "Normal", "Hard"]) if (ui.option(level, state.level === level)) state.level = level;
  ui.rowDynamic(22, 2);
  state.shadows = ui.checkbox("Shadows", state.shadows);
  state.isMoving = ui.checkbox("Animate", state.isMoving);
  ui.rowRatios(26, [0.3, 0.7]);
  ui.label("Weather");
  state.weather = ui.combo(WEATHERS, state.weather);
}

function numbers(ui: Immediate): void {
  ui.rowRatios(22, [0.3, 0.7]);
  ui.label("Slider");
  state.volume = ui.slider(state.volume, 0, 1, 0.05);
  ui.label("Progress");
  ui.progress(state.volume);
  ui.rowDynamic(26, 1);
  state.waves = ui.propertyInt("Waves", state.waves, { min: 1, max: 12, step: 1, perPixel: 0.1 });
  state.speed = ui.propertyFloat("Speed", state.speed, { min: -4, max: 4, step: 0.25, perPixel: 0.01 });
}

function text(ui: Immediate): void {
  ui.rowDynamic(26, 1);
  const { text, submitted } = ui.edit("Name", state.name);
  state.name = text;
  if (submitted) state.greeting = `Welcome, ${text}`;
  ui.label(state.greeting);
}

function widgets(ui: Immediate): void {
  ui.tree("Buttons", true, buttons);
  ui.tree("Choices", true, choices);
  ui.tree("Numbers", true, numbers);
  ui.tree("Text", true, text);
  ui.tree("A long list", true, () => {
    for (let row = 1; row <= 100; row++) ui.label(`Row ${row}`);
  });
}

function radar(canvas: ImmediateCanvas): void {
  const { width, height } = canvas;
  const center = { x: width / 2, y: height / 2 };
  const circle = (radius: number, { x, y } = center) => ({
    x: x - radius,
    y: y - radius,
    width: 2 * radius,
    height: 2 * radius,
  });
  const towards = (angle: number, reach: number) => ({
    x: center.x + Math.cos(angle) * reach,
    y: center.y + Math.sin(angle) * reach,
  });
  canvas.rect({ x: 0, y: 0, width, height }, [16, 18, 24, 255], 5);
  canvas.text({ x: 10, y: 4, width, height: 20 }, "Canvas", [154, 162, 184, 255]);
  canvas.scissor({ x: 8, y: 26, width: width - 16, height: height - 34 });
  for (const radius of [22, 48, 74, 100]) canvas.outline(circle(radius), FAINT, radius);
  canvas.line(center, towards(state.time - 0.5, width), 2, TEAL);
  for (let blip = 0; blip < state.waves; blip++) canvas.rect(circle(4, towards(blip * 2.4, 34 + blip * 5)), AMBER, 4);
  canvas.scissor(null);
  if (canvas.pointer) canvas.outline(circle(9, canvas.pointer), TEAL, 9);
}

function pictures(ui: Immediate): void {
  const wave = (_: unknown, at: number) =>
    Math.sin((at / 79) * state.waves * 2 * Math.PI + state.time) * (0.3 + at / 114);
  ui.rowDynamic(120, 1);
  ui.chart(Array.from({ length: 80 }, wave), { min: -1, max: 1 });
  ui.rowDynamic(190, 1);
  radar(ui.canvas());
  ui.rowStatic(36, 96, 2);
  ui.image("dusk");
  ui.image("dawn");
}

function flags(ui: Immediate): void {
  ui.rowDynamic(22, 2);
  for (const flag of FLAGS) state.flags[ui.checkbox(flag, state.flags.has(flag)) ? "add" : "delete"](flag);
  ui.rowDynamic(26, 1);
  if (ui.button("Open the sample")) ui.setWindowStatus("sample", "open");
}

function rows(ui: Immediate): void {
  const show = (title: string, count: number, startRows: () => void) => {
    ui.rowDynamic(0, 1);
    ui.label(title);
    startRows();
    for (let cell = 1; cell <= count; cell++) ui.button(`${cell}`);
  };
  show("Static: 5 columns of 36", 13, () => ui.rowStatic(36, 36, 5));
  show("Dynamic: 3 columns", 9, () => ui.rowDynamic(30, 3));
  show("By ratios: 0.2, 0.5, 0.3", 9, () => ui.rowRatios(30, [0.2, 0.5, 0.3]));
}

function sample(ui: Immediate): void {
  for (const line of ["The checkboxes set its flags.", "Drag, scale, fold or close it."]) ui.label(line);
}

const FIXTURE: WindowFlag[] = ["border", "title", "movable", "scalable", "minimizable"];

runtime.immediate.onFrame((ui) => {
  if (state.isMoving) state.time += runtime.presentationDelta * state.speed;
  ui.window("Widgets", { x: 20, y: 20, width: 290, height: 640, flags: FIXTURE }, widgets);
  ui.window("Pictures", { x: 326, y: 20, width: 250, height: 420, flags: FIXTURE }, pictures);
  ui.window("Flags of the sample", { x: 326, y: 456, width: 250, height: 204, flags: FIXTURE }, flags);
  ui.window("Rows", { x: 592, y: 20, width: 268, height: 490, flags: [...FIXTURE, "background"] }, rows);
  const title = `Sample, ${state.flags.size} flags`;
  ui.window("sample", { x: 592, y: 526, width: 268, height: 134, title, flags: [...state.flags] }, sample);
});
