// The previewer's Inspect, Stats and Motion panels, used as a person would.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import { BLUE, eventually, folderWith, RED } from "./support/browser.js";
import { openPreviewer } from "./support/previewer.js";

const WIDTH = 320;
const VIEW = `sizes=${WIDTH}x180&zoom=1`;
const LIME = [0, 255, 0];

const page = (body: string) => `<rml><head><link type="text/rcss" href="ui.rcss"/></head>\n<body>${body}</body></rml>`;
const texts = (locator: Locator) => () => locator.allTextContents();

/** How many frames the page asks for, and how many changes it makes to itself, in half a second. */
async function activity(tab: Page): Promise<number> {
  await sleep(700);
  return tab.evaluate(async () => {
    let count = 0;
    const { requestAnimationFrame } = window;
    window.requestAnimationFrame = (callback) => ++count && requestAnimationFrame(callback);
    const observer = new MutationObserver((changes) => {
      count += changes.length;
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    await new Promise((resolve) => setTimeout(resolve, 500));
    observer.disconnect();
    window.requestAnimationFrame = requestAnimationFrame;
    return count;
  });
}

const SHEET = `body { width: 100%; height: 100%; color: white; font-family: "Open Sans"; background-color: black; }
div { display: block; width: 40px; height: 40px; background-color: #00ff00; }
#badge { position: absolute; left: 100px; top: 20px; padding: 5px 10px; background-color: #ff0000;
  transform: translateX(100px); pointer-events: none; }
#badge:hover { background-color: #0000ff; }
#badge.calm { background-color: #00ff00; }`;

test("picks an element, shows its box and rules, and forces its states and classes", async (t) => {
  const body = '<div id="button"/><section><div id="badge" class="new"/></section>';
  const folder = folderWith(t, { "ui.rml": page(body), "ui.rcss": SHEET });
  const { page: tab, onPage, shows, panel } = await openPreviewer(t, folder, { hash: `#file=ui.rml&${VIEW}` });
  const badgeIs = (color: number[]) => shows(color, 230, 45, WIDTH);
  const inspector = tab.getByRole("tabpanel", { name: "Inspect" });
  const selectedRow = texts(inspector.getByRole("treeitem", { selected: true }));

  await tab.getByRole("button", { name: "Pick an element" }).click();
  await tab.mouse.move(...(await onPage(230, 45, WIDTH)));
  await eventually(texts(tab.locator(".highlight-tip")), ["div#badge.new60 × 50"]);
  const content = await tab.locator(".highlight .content").boundingBox();
  assert.deepEqual([content?.x, content?.y].map(Number).map(Math.round), await onPage(210, 25, WIDTH));
  await tab.mouse.click(...(await onPage(230, 45, WIDTH)));
  await eventually(selectedRow, ["div#badge.new"]);
  assert.equal(await inspector.getByRole("group", { name: "padding" }).textContent(), "padding51051040 × 40");
  assert.deepEqual(await texts(inspector.locator(".selector"))(), ["#badge", "div", "body"]);
  assert.deepEqual(await texts(inspector.locator("del"))(), ["background-color: #00ff00;"]);
  assert.deepEqual(await texts(inspector.locator(".inherited"))(), ["Inherited from body"]);

  await inspector.getByRole("button", { name: ":hover" }).click();
  await badgeIs(BLUE);
  await eventually(() => inspector.locator("del").count(), 2);
  await inspector.getByRole("textbox", { name: "Add a class" }).fill("calm");
  await tab.keyboard.press("Enter");
  await badgeIs(LIME);

  // An edit keeps the selection, the state and the class.
  writeFileSync(join(folder, "ui.rml"), page(`<p/>${body.replace("new", "old")}`));
  await eventually(selectedRow, ["div#badge.old.calm"]);
  await inspector.getByRole("button", { name: ".calm" }).click();
  await badgeIs(BLUE);
  await inspector.getByRole("button", { name: ":hover" }).click();
  await badgeIs(RED);

  await inspector.getByText("Computed").click();
  await inspector.getByRole("searchbox").fill("padding-l");
  await eventually(texts(inspector.locator("[open] dl div")), ["padding-left10px"]);
  await inspector.getByRole("button", { name: "ui.rcss:3" }).click();
  await eventually(async () => (await tab.locator(".cm-activeLine").textContent())?.slice(0, 8), "#badge {");
  await inspector.getByRole("tree").press("ArrowLeft");
  await eventually(selectedRow, ["section"]);

  await tab.mouse.click(...(await onPage(10, 10, WIDTH)));
  await (await panel("Log")).getByText("click div#button").waitFor();
  assert.equal(await activity(tab), 0);
  const stats = await panel("Stats");
  assert.match((await stats.locator("dl div", { hasText: "Quads" }).textContent()) ?? "", /^Quads[1-9]$/);
  writeFileSync(join(folder, "ui.rcss"), SHEET.replace("40px", "41px"));
  await eventually(texts(stats.locator("dl div", { hasText: "Elements repainted" })), ["Elements repainted5"]);
});

const track = (at: number, action: string, fields: object) => ({ at, action, ...fields });
const MOTION = JSON.stringify({
  format: "UiMotion",
  version: 1,
  timelines: {
    open: {
      duration: 0.5,
      unlockMarker: "ready",
      tracks: [
        track(0, "class", { target: "$source", name: "leaving" }),
        track(0.25, "marker", { name: "switch" }),
        track(0.25, "display", { target: "$source", value: "none" }),
        track(0.25, "display", { target: "$target", value: "block" }),
        track(0.4, "marker", { name: "ready" }),
      ],
      renderTransitions: [{ start: 0.3, end: 0.4, from: 1, to: 1, effect: "star_petal_reveal" }],
    },
  },
});

/** Red for its first half second, and then blue. */
const LOTTIE = JSON.stringify({
  ...{ w: 200, h: 100, fr: 10, ip: 0, op: 10, markers: [{ cm: "blue", tm: 5, dr: 5 }] },
  layers: ["#ff0000", "#0000ff"].map((sc, at) => ({ ty: 1, sc, sw: 200, sh: 100, ip: at * 5, op: at * 5 + 5, ks: {} })),
});

const MOVING = {
  "ui.rml": page('<div id="home"/><div id="map"/>'),
  "ui.rcss": `body { width: 100%; height: 100%; font-family: "Open Sans"; background-color: black; }
    div { display: block; height: 180px; } #map { width: 320px; background-color: #0000ff; }
    #home { width: 320px; background-color: #ff0000; transition: width 0.25s linear-in; } #home.leaving { width: 20px; }`,
  "ui.uimotion.json": MOTION,
  "spin.lottie.json": LOTTIE,
  "footlight.json": JSON.stringify({
    version: 1,
    entry: "ui.rml",
    documents: { "ui.rml": { screens: { home: "visible", map: "hidden" } } },
    flows: [{ on: "click", at: "#home", do: { push: "map", timeline: "open" } }],
  }),
};

test("charts a timeline that the UI plays, and scrubs, steps, slows and replays it", async (t) => {
  const { page: tab, onPage, shows, panel } = await openPreviewer(t, folderWith(t, MOVING), { hash: `#${VIEW}` });
  const motion = await panel("Motion");
  const stack = texts(motion.getByRole("list", { name: "Screen stack" }).getByRole("listitem"));
  const playhead = motion.getByRole("slider", { name: "Playhead" });
  const time = () => playhead.getAttribute("aria-valuenow");

  await eventually(stack, ["home"]);
  await tab.mouse.click(...(await onPage(50, 50, WIDTH)));
  await eventually(stack, ["homeSuspended", "map"]);
  const lanes = ["Inputlocked", "Stackchanges", "Transitionstar_petal_reveal 1 → 1", "Markersswitchready"];
  assert.deepEqual(await texts(motion.locator(".lanes .lane"))(), [
    ...lanes,
    "$source+leavingdisplay: none",
    "$targetdisplay: block",
  ]);

  // A fifth of the axis is half of the transition, where the screen is 170 pixels wide.
  const axis = await playhead.boundingBox();
  assert.ok(axis);
  await tab.mouse.move(axis.x + axis.width * 0.7, axis.y + 5);
  await tab.mouse.down();
  await tab.mouse.move(axis.x + axis.width * 0.2, axis.y + 5, { steps: 3 });
  await tab.mouse.up();
  await eventually(time, "0.125");
  await shows(RED, 165, 50, WIDTH);
  await shows([0, 0, 0], 175, 50, WIDTH);
  assert.deepEqual(await stack(), ["homeExiting", "mapPreEntering"]);
  await motion.getByRole("img", { name: "Input is locked" }).waitFor();
  assert.equal(await activity(tab), 0);

  await tab.keyboard.press("ArrowLeft");
  await eventually(time, "0.117");
  await shows(RED, 175, 50, WIDTH);
  await motion.getByRole("button", { name: "Step forward" }).click();
  await eventually(time, "0.133");
  await motion.getByRole("combobox", { name: "Speed" }).selectOption("0.5");
  await motion.getByRole("button", { name: "Play", exact: true }).click();
  await eventually(stack, ["homeSuspended", "map"]);
  await shows(BLUE, 175, 50, WIDTH);
  await motion.getByRole("button", { name: "Play", exact: true }).waitFor();

  // Any timeline can be run from the panel, here to go back.
  await motion.getByRole("combobox", { name: "Timeline" }).selectOption("All animation");
  await motion.getByRole("combobox", { name: "Timeline" }).selectOption("open");
  await playhead.press("End");
  await eventually(stack, ["home"]);
});

test("gives a Lottie the same transport, and shows the timelines of a motion file alone", async (t) => {
  const folder = folderWith(t, { "spin.lottie.json": LOTTIE, "lone.uimotion.json": MOTION });
  const { page: tab, shows } = await openPreviewer(t, folder, { hash: `#file=spin.lottie.json&${VIEW}` });
  const motion = tab.getByRole("tabpanel", { name: "Motion" });
  const playhead = motion.getByRole("slider", { name: "Playhead" });
  await motion.getByRole("group", { name: "Markers" }).getByText("blue").waitFor();
  await playhead.press("Home");
  await shows(RED, 160, 70, WIDTH);
  for (let step = 0; step < 5; step++) await motion.getByRole("button", { name: "Step forward" }).click();
  await shows(BLUE, 160, 70, WIDTH);
  assert.equal(await playhead.getAttribute("aria-valuenow"), "0.500");
  await motion.getByRole("button", { name: "Play", exact: true }).click();
  await motion.getByRole("button", { name: "Pause" }).waitFor();
  await eventually(async () => (await playhead.getAttribute("aria-valuenow")) !== "0.500", true);

  await tab.getByRole("treeitem", { name: "lone.uimotion.json" }).click();
  await eventually(texts(motion.getByRole("group", { name: "Markers" })), ["Markersswitchready"]);
});
