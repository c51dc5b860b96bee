// The previewer, used as a person would: opening things, standing in for the game, and checking.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { listFiles } from "../web/cli/folder.js";
import { serve, site } from "../web/cli/server.js";
import { BLUE, colorAt, eventually, folderWith, pixel, RED } from "./support/browser.js";
import { downloadOf, filled, openPreviewer, visitPreviewer } from "./support/previewer.js";

const GREEN = [0, 255, 0];
const SMALL = "sizes=320x180";

function pngOf(color: number[]): Buffer {
  const png = new PNG({ width: 64, height: 64 });
  png.data.fill(Buffer.from([...color, 255]));
  return PNG.sync.write(png);
}

const captions = (page: Page) => page.locator("figcaption b").allInnerTexts();
const fileRows = (page: Page) => page.getByRole("tree", { name: "Files" }).getByRole("treeitem").allInnerTexts();

/** Drags files of this machine onto the window. */
async function drop(page: Page, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 500,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

async function choose(page: Page, item: RegExp, path: string): Promise<void> {
  await page.getByTitle("Open a project").click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: item }).click();
  await (await chooser).setFiles(path);
}

test("on a static host, under any path, the showcase opens with no problems", async (t) => {
  const server = await serve(new Map([["/some/where/", site("dist/site")]]));
  const visit = { hash: `#${SMALL}&zoom=1`, reducedMotion: "reduce" } as const;
  const { page, panel } = await visitPreviewer(t, `${server.url}some/where/`, visit);
  t.after(server.close);
  assert.deepEqual(await captions(page), ["showcase.rml"]);
  assert.equal(await (await panel("Problems")).innerText(), "No problems.");
  await page.getByLabel("Language").selectOption({ index: 1 });
  assert.match(page.url(), /language=zh/);
});

test("files are found and opened by keyboard, names stay text, and the contact sheet shows each", async (t) => {
  const odd = "&amp; #2% 菜单.RML";
  const folder = folderWith(t, {
    "a.rml": filled("red"),
    [`menus/${odd}`]: filled("blue"),
    "<img src=x>.rml": "",
    "part.rml": "<template name='part'><body/></template>",
  });
  const { page, shows, ready } = await openPreviewer(t, folder, { hash: "#file=a.rml" });
  await shows(RED);
  assert.deepEqual(await fileRows(page), ["menus", odd, "<img src=x>.rml", "a.rml", "part.rml"]);
  await page.keyboard.press("Control+P");
  await page.keyboard.type("MENUS rml");
  await page.keyboard.press("Enter");
  await shows(BLUE);
  await page.reload();
  await shows(BLUE);
  await page.goBack();
  await shows(RED);

  await page.keyboard.press("Alt+G");
  await ready();
  await page.getByText("3 documents").waitFor();
  assert.match(await page.getByRole("link", { name: "<img" }).innerText(), /refused|character/);
  for (const [name, color] of [
    ["a.rml", RED],
    [odd, BLUE],
  ] as const) {
    assert.deepEqual(colorAt(await page.getByRole("link", { name }).screenshot(), 40, 40), color);
  }
  await page.getByRole("link", { name: odd }).click();
  await shows(BLUE);

  const [splitter, files] = [
    page.getByRole("separator", { name: "Resize files" }),
    page.getByRole("region", { name: "Files" }),
  ];
  const width = async () => (await files.boundingBox())?.width ?? 0;
  const before = await width();
  await splitter.press("ArrowRight");
  assert.ok((await width()) > before + 10);
  await page.keyboard.press("Alt+B");
  assert.ok(await files.isHidden());

  await page.goto(new URL("#file=late.rml", page.url()).href);
  await page
    .getByRole("alert")
    .getByText(/late\.rml/)
    .first()
    .waitFor();
  writeFileSync(join(folder, "late.rml"), filled("#0f0"));
  await shows(GREEN);
});

test("a folder, a zip and single files open by dropping or choosing, and nothing is sent anywhere", async (t) => {
  const sheeted = '<rml><head><link type="text/rcss" href="../look.rcss"/></head><body/></rml>';
  const look = (color: string) => `body { width: 100%; height: 100%; background-color: ${color}; }`;
  const zipped = {
    "Game/ui/zipped.rml": strToU8(sheeted),
    "Game/look.rcss": strToU8(look("#0f0")),
    "__MACOSX/._x.rml": strToU8(""),
  };
  const outside = folderWith(t, {
    "game/ui/menu.rml": sheeted,
    "game/look.rcss": look("blue"),
    "game.zip": Buffer.from(zipSync(zipped)),
    "alone.rml": filled("red"),
    "crest.svg":
      '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><rect width="90" height="90" fill="blue"/></svg>',
    "photo.png": pngOf(GREEN),
    "face.ttf": readFileSync("assets/fonts/OpenSans-Bold.ttf"),
    "burst.json": readFileSync("assets/art/showcase-burst.lottie.json"),
    "moves.uimotion.json": readFileSync("assets/showcase.uimotion.json"),
    "notes.txt": "",
  });
  const withoutPicker = () => Object.assign(window, { showDirectoryPicker: undefined });
  const { page, shows, ready } = await openPreviewer(t, folderWith(t, {}), { prepare: withoutPicker });
  assert.match(await page.getByRole("alert").innerText(), /no .*document/i);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));

  await drop(page, join(outside, "game"));
  await shows(BLUE);
  assert.deepEqual(await fileRows(page), ["ui", "menu.rml", "look.rcss"]);
  await choose(page, /files or a zip/, join(outside, "game.zip"));
  await shows(GREEN);
  await page.reload();
  await shows(GREEN);
  await choose(page, /Open a folder/, join(outside, "game"));
  await shows(BLUE);
  for (const [name, color] of Object.entries({ "alone.rml": RED, "crest.svg": BLUE, "photo.png": GREEN })) {
    await drop(page, join(outside, name));
    await shows(color);
  }
  for (const name of ["face.ttf", "moves.uimotion.json", "burst.json"]) {
    await drop(page, join(outside, name));
    await eventually(() => captions(page), [name]);
    await ready();
    assert.equal(await page.getByRole("alert").count(), 0, name);
    const isMoving = await page.getByRole("tabpanel", { name: "Motion" }).isVisible();
    assert.equal(isMoving, name !== "face.ttf");
  }
  await drop(page, join(outside, "notes.txt"));
  await page.getByRole("alert").getByText("Footlight opens a folder").waitFor();
  const origin = new URL(page.url()).origin;
  assert.deepEqual(
    requests.filter((request) => !new RegExp(`^GET ${origin}/(assets/|$|#)`).test(request)),
    [],
  );
});

test("it stands in for the game, says so, and saves that as footlight.json", async (t) => {
  const style = `body { font-family: Quake; } #panel { display: none; width: 100%; height: 100%; background-color: red; }
    #panel.open { display: block; } #panel.alarm { background-color: blue; }
    #bar { display: block; height: 400px; background-color: #0f0; }`;
  const body = `<div id="panel" data-model="hud" onclick="launch('&lt;b&gt;')">
    <div id="bar" data-style-width="health + 'px'"/><reticle/><p data-for="slot : slots">{{ slot.name }}</p></div>`;
  const folder = folderWith(t, { "hud.rml": filled("transparent", style, body) });
  const { page, shows, onPage, panel, ready } = await openPreviewer(t, folder);
  await shows(RED, 1200, 300);
  const standIn = await panel("Stand-in");
  for (const said of [/quake.*Open Sans/i, /class.*open|open.*class/, /hud/])
    await standIn.getByRole("listitem").getByText(said).first().waitFor();
  await standIn.getByRole("button", { name: "alarm" }).click();
  await shows(BLUE, 1200, 300);

  await page.mouse.click(...(await onPage(1200, 300)));
  const log = await panel("Log");
  for (const entry of [/launch.*<b>/, /reticle/]) await log.getByText(entry).first().waitFor();

  const data = await panel("Data");
  await data.getByLabel("health").fill("1100");
  await shows(GREEN, 1000, 300);
  await data.getByText("slots").click();
  await data.getByLabel("Remove item 0").waitFor();
  const items = await data.getByLabel(/^Remove item/).count();
  await data.getByLabel("Add an item to slots").click();
  await eventually(() => data.getByLabel(/^Remove item/).count(), items + 1);
  await data.getByLabel("Name of a set").fill("healthy");
  await page.keyboard.press("Enter");
  await eventually(() => data.getByLabel("Data set").inputValue(), "healthy");
  await data.getByLabel("health").fill("10");
  await data.getByLabel("Name of a set").fill("hurt");
  await page.keyboard.press("Enter");
  await shows(BLUE, 1000, 300);
  await eventually(() => data.getByLabel("Data set").inputValue(), "hurt");
  await data.getByLabel("Data set").selectOption("healthy");
  await shows(GREEN, 1000, 300);

  await (await panel("Stand-in")).getByRole("button", { name: "Save as footlight.json" }).click();
  await page.getByText("Saved footlight.json").waitFor();
  const { sets } = JSON.parse(readFileSync(join(folder, "footlight.json"), "utf8"));
  assert.deepEqual([sets.healthy.hud.health, sets.hurt.hud.health], [1100, 10]);
  await page.reload();
  await ready();
  await shows(GREEN, 1000, 300);
  await shows(BLUE, 1200, 300);
});

test("settings and data that someone wrote get unsaved edits, and are not saved over", async (t) => {
  const folder = folderWith(t, {
    "footlight.json": '{"version": 1, "models": {"hud": "hud.json"}}',
    "hud.json": '{"health": 5}',
    "hud.rml": filled("red", "", '<p data-model="hud">{{ health }}</p>'),
  });
  const saved = (name: string) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const { page, panel } = await openPreviewer(t, folder, { hash: `#${SMALL}` });
  await (await panel("Data")).getByLabel("health").fill("77");
  await (await panel("Stand-in")).getByRole("button", { name: "Save as footlight.json" }).click();
  await page.getByText(/unsaved edits of .*hud\.json/).waitFor();
  assert.deepEqual(saved("hud.json"), { health: 5 });
  await page.getByRole("treeitem", { name: "hud.json" }).click();
  await page.getByRole("textbox", { name: "Source of hud.json" }).press("Control+S");
  await page.getByText("Saved hud.json").waitFor();
  assert.deepEqual([saved("hud.json"), saved("footlight.json").models], [{ health: 77 }, { hud: "hud.json" }]);
});

test("a project's names and text stay text in every panel", async (t) => {
  const [tag, written] = ["<ins>x", "&lt;ins&gt;x"];
  const body = `<b>${written}</b><p data-model="m" title="${written}" autofocus onclick="say('${written}')">${written}{{ name }}</p>`;
  const outer = folderWith(t, {
    [`${tag}/footlight.json`]: JSON.stringify({ version: 1, models: { m: { name: "", [tag]: [tag] } } }),
    [`${tag}/a.rml`]: filled("red", `p { display: block; height: 100%; cursor: "${tag}"; color: ${tag}; }`, body),
  });
  const { page, panel, onPage } = await openPreviewer(t, join(outer, tag), { hash: `#${SMALL}` });
  await page.mouse.click(...(await onPage(100, 100, 320)));
  await page.keyboard.press("Alt+I");
  await page.mouse.click(...(await onPage(100, 100, 320)));
  for (const name of ["Inspect", "Data", "Problems", "Log"]) {
    await (await panel(name)).getByText(tag).first().waitFor();
  }
  await page.getByTitle("Open a project").getByText(tag).waitFor();
  await page.locator("footlight-mirror").getByText(tag).first().waitFor({ state: "attached" });
  assert.deepEqual([await page.title(), await page.locator("ins").count()], [`a.rml · ${tag} · Footlight`, 0]);
});

test("languages, the pseudo-locale and muting follow the toolbar", async (t) => {
  const flows = [{ on: "click", do: { sound: "tap" } }];
  const settings = { version: 1, translations: { en: "en.json", de: "de.json" }, sounds: { tap: "tap.wav" }, flows };
  const [sound = ""] = await listFiles("assets/sounds");
  const folder = folderWith(t, {
    "footlight.json": JSON.stringify(settings),
    "en.json": '{"word": "mm"}',
    "de.json": '{"word": "mmmmmmmm"}',
    "tap.wav": readFileSync(join("assets/sounds", sound)),
    // The text is unseen, so its width shows as the width of its box.
    "menu.rml": filled(
      "red",
      "p { display: inline-block; font-size: 140px; color: transparent; background-color: blue; }",
      "<p>[word]</p>",
    ),
  });
  const countSounds = () => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...values) {
      document.documentElement.dataset.played = "yes";
      start.apply(this, values);
    };
  };
  const { page, shows, onPage } = await openPreviewer(t, folder, { prepare: countSounds });
  await shows(RED, 320, 80);
  await page.getByLabel("Language").selectOption("Pseudo-locale");
  await shows(BLUE, 320, 80);
  await page.getByLabel("Language").selectOption("German");
  await shows(BLUE, 950, 80);

  await page.getByRole("button", { name: "Mute" }).click();
  assert.match(page.url(), /language=de&muted=1/);
  await page.mouse.click(...(await onPage(640, 500)));
  await page.getByLabel("Language").selectOption("English");
  await shows(RED, 320, 80);
  assert.equal(await page.locator("html[data-played]").count(), 0);
  await page.keyboard.press("Alt+M");
  await page.mouse.click(...(await onPage(640, 500)));
  await page.locator("html[data-played]").waitFor({ state: "attached" });
});

test("sizes, dp, zoom, themes, comfort and a backdrop can be checked, saved as a PNG, and linked to", async (t) => {
  const style = `div { display: block; width: 300dp; height: 100%; background-color: red; }
    @media (min-width: 1900px) { div { background-color: blue; } }
    @media (theme: night) { div { background-color: #0f0; } }
    @media (theme: reduce_motion) { div { width: 100dp; } } @media (theme: reduce_flash) { div { height: 50%; } }`;
  const folder = folderWith(t, { "a.rml": filled("transparent", style, "<div/>"), "sky.png": pngOf([0, 255, 255]) });
  const { page, shows, ready } = await openPreviewer(t, folder);
  await shows(RED, 200);
  await page.getByLabel("dp ratio").selectOption("2");
  await shows(RED, 500);

  await page.getByTitle("Size", { exact: true }).click();
  await page.getByLabel("1920 × 1080 side by side").check();
  await page.keyboard.press("Escape");
  await ready();
  const second = await page.locator(".frame canvas").nth(1).boundingBox();
  await eventually(() => pixel(page, (second?.x ?? 0) + 20, (second?.y ?? 0) + 20), BLUE);
  await page.getByTitle("Size", { exact: true }).click();
  await page.getByRole("button", { name: "720p" }).click();
  await page.getByLabel("Zoom").selectOption("25%");
  assert.deepEqual(await page.locator("figcaption span").allInnerTexts(), ["1280 × 720 · dp 2 · 25%"]);

  await page.getByRole("button", { name: "Themes, comfort and backdrop" }).click();
  await page.getByRole("button", { name: "night" }).click();
  await page.getByLabel("Reduce motion").check();
  await page.getByLabel("Reduce flash").check();
  await page.getByLabel("Backdrop", { exact: true }).selectOption("sky.png");
  await page.reload();
  await ready();
  await shows([0, 255, 255], 500, 100);
  const { name, content } = await downloadOf(page, () => page.getByRole("button", { name: "Save a PNG" }).click());
  const { width, height } = PNG.sync.read(content);
  assert.deepEqual([name, width, height], ["a-1280x720.png", 1280, 720]);
  const colors = [colorAt(content, 199, 359), colorAt(content, 200, 359), colorAt(content, 199, 360)];
  assert.deepEqual(colors, [GREEN, [0, 255, 255], [0, 255, 255]]);
});

test("a browser without WebGPU is told what to do", async (t) => {
  const prepare = () => Object.defineProperty(navigator, "gpu", { value: undefined });
  const { page } = await openPreviewer(t, "assets", { prepare });
  assert.match(await page.getByRole("alert").first().innerText(), /WebGPU/);
});
