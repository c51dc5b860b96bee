// The UI as the browser's accessibility tree has it. The stage's page forbids inline styles.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import type { Locator, Page } from "playwright-core";
import type { UiElement } from "../web/src/index.js";
import { eventually, launchAsUnderScreenReader, openStage } from "./support/browser.js";

before(launchAsUnderScreenReader);

const SETTINGS = {
  style: `body { font-size: 8px; overflow: auto; } h1, label, div, button { display: block; width: 100px; height: 12px; }
    input, select { width: 40px; height: 10px; } #keys { overflow: auto; height: 24px; } .ok { tab-index: auto; }
    scrollbarvertical { width: 4px; }`,
  body: `<h1>Settings</h1>
    <label>Subtitles <input id="subtitles" type="checkbox"/></label>
    <label>Volume <input id="volume" type="range" max="1" step="0.1" value="0.3"/></label>
    <label>Name <input id="name" value="Ann"/></label>
    <label>Key <input id="key" type="password" value="hunter2"/></label>
    <label>Mode <select id="mode"><option value="easy">Easy</option><option value="hard">Hard</option></select></label>
    <div id="apply" class="ok">Apply</div><button id="reset" disabled>Reset</button>
    <div id="keys"><button>Jump</button><button>Run</button><button>Duck</button><button>Swim</button></div>
    <div id="note" role="status">&lt;b&gt;Ready</div><div style="display: none">Secret level</div>`,
};

/** What a screen reader's default action does. */
const activate = (element: Locator) => element.dispatchEvent("click");

/** Chrome's own tree, which is what a screen reader gets. */
async function chromeTree(page: Page) {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  await session.detach();
  return nodes.filter((node) => !node.ignored);
}

test("a settings screen's controls are found by role and name, and worked that way", async (t) => {
  const { page, stage } = await openStage(t, SETTINGS);
  const role = (role: Parameters<Page["getByRole"]>[0], name: string) => page.getByRole(role, { name, exact: true });
  const value = (id: string) => stage.evaluate(({ element }, id) => element(id).getValue(), id);
  const focused = () => stage.evaluate(({ ui }) => ui.focused?.getAttribute("id"));
  await stage.evaluate(({ ui, log, element }) =>
    ui.onUiEvent((_, id, type) => {
      if (type === "click") log.push(id);
      if (type === "click" && id === "apply") element("note").setText("Saved");
    }),
  );

  await role("heading", "Settings").waitFor();
  const nodes = await chromeTree(page);
  const said = nodes.map(({ role, name, value }) => [role?.value, name?.value, value?.value].join(" ").trim());
  for (const line of [
    "heading Settings",
    "checkbox Subtitles",
    "textbox Name Ann",
    "combobox Mode Easy",
    "StaticText <b>Ready",
  ]) {
    assert.ok(said.includes(line), `${line} in ${said}`);
  }
  assert.doesNotMatch(JSON.stringify(nodes) + (await page.content()), /hunter2|Secret level/);
  assert.equal(await role("textbox", "Key").inputValue(), "");

  await activate(role("checkbox", "Subtitles"));
  await eventually(() => role("checkbox", "Subtitles").isChecked(), true);

  await role("slider", "Volume").fill("0.7");
  await role("slider", "Volume").press("ArrowRight");
  await eventually(() => role("slider", "Volume").inputValue(), "0.8");
  assert.equal(await value("volume"), "0.8");

  await role("textbox", "Name").fill("Bo");
  await page.keyboard.type("b");
  assert.equal(await value("name"), "Bob");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("pw");
  assert.deepEqual([await focused(), await value("key")], ["key", "pw"]);

  await activate(role("combobox", "Mode"));
  await activate(role("option", "Hard"));
  await eventually(() => role("combobox", "Mode").textContent(), "Hard");
  assert.equal(await value("mode"), "hard");

  await stage.evaluate(({ log }) => log.splice(0));
  assert.ok(await role("button", "Reset").isDisabled());
  await activate(role("button", "Reset"));
  await activate(role("button", "Apply"));
  await eventually(() => page.getByRole("status").textContent(), "Saved");
  assert.deepEqual(await stage.evaluate(({ log }) => log), ["apply"]);
  const active = (await chromeTree(page)).flatMap(({ properties = [] }) => properties);
  const related = active.find(({ name }) => name === "activedescendant")?.value.relatedNodes?.[0]?.idref;
  assert.equal(related, await role("button", "Apply").getAttribute("id"));

  // A reader that comes to a row has the browser scroll to it, and a real click then lands on that row.
  await role("button", "Swim").evaluate((swim) => swim.scrollIntoView({ block: "nearest" }));
  await eventually(() => stage.evaluate(({ element }) => element("keys").getScroll().y), 24);
  const { x = 0, y = 0 } = (await role("button", "Swim").boundingBox()) ?? {};
  await page.mouse.click(x + 5, y + 5);
  assert.equal(await stage.evaluate(({ ui }) => ui.focused?.getText()), "Swim");

  await stage.evaluate(({ ui, doc }) => ui.hide(doc));
  await eventually(() => page.getByRole("button").count(), 0);
});

test("each runtime has its own mirror, also in a shadow root, which lies over its canvas and goes with it", async (t) => {
  const style = "button { margin: 10dp 20dp; width: 30dp; height: 40dp; }";
  const { page, stage } = await openStage(
    t,
    { style, body: '<button id="a">First</button>' },
    { deviceScaleFactor: 2 },
  );
  const second = await stage.evaluateHandle(async ({ create, files, log }) => {
    const shadow = document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
    const canvas = shadow.appendChild(document.createElement("canvas"));
    canvas.style.cssText = "display: block; width: 100px; height: 60px; margin: 7px; border: 3px solid";
    const ui = await create({ canvas, project: { files } });
    const doc = await ui.load("main.rml");
    ui.show(doc);
    ui.element(doc, "a").setAttribute("aria-label", "Second");
    ui.onUiEvent((_, id, type) => type === "click" && log.push(id));
    (await create({ project: { files }, screenReaders: false })).getRenderQuality();
    return { ui, canvas };
  });
  const button = (name: string) => page.getByRole("button", { name });
  await eventually(() => button("Second").boundingBox(), { x: 30, y: 120, width: 30, height: 40 });
  assert.equal(await page.locator("footlight-mirror").count(), 2);
  await activate(button("First"));
  await activate(button("Second"));
  assert.deepEqual(await stage.evaluate(({ log }) => log), ["a"]);

  await second.evaluate(({ canvas }) => canvas.style.setProperty("display", "none"));
  await eventually(() => button("Second").count(), 0);
  await second.evaluate(({ canvas }) => canvas.style.setProperty("display", "block"));
  await eventually(() => button("Second").count(), 1);
  assert.equal(await second.evaluate(({ ui, canvas }) => [ui.dispose(), canvas.getAttribute("role")][1]), null);
  assert.equal(await page.locator("footlight-mirror").count(), 1);
});

test("the mirror is not written in a frame, and a list that scrolls writes no row", async (t) => {
  const body = `<div id="list">${"<button>Row</button>".repeat(500)}</div>`;
  const { page, stage } = await openStage(t, { body, style: "#list { overflow: auto; }", manualFrames: true });
  await eventually(() => page.getByRole("button").count(), 500);
  const writes = await stage.evaluate(async ({ element, step }) => {
    const mirror = document.querySelector("footlight-mirror") as Element;
    const written: MutationRecord[] = [];
    const observer = new MutationObserver((records) => written.push(...records));
    observer.observe(mirror, { subtree: true, attributes: true, childList: true, characterData: true });
    element("list").scroll(0, 500);
    step();
    await Promise.resolve();
    const inFrame = written.length + observer.takeRecords().length;
    const row = mirror.querySelector("[role=button]") as Element;
    while (row.getBoundingClientRect().y !== -500) await new Promise((resolve) => setTimeout(resolve, 20));
    return [inFrame, written.filter(({ target }) => (target as Element).role === "button").length];
  });
  assert.deepEqual(writes, [0, 0]);

  const last = page.getByRole("button").last();
  assert.equal((await chromeTree(page)).filter(({ role }) => role?.value === "button").length, 500);
  await last.evaluate((row) => row.scrollIntoView());
  await eventually(() => stage.evaluate(({ element }) => element("list").getScroll().y), 499 * 50);
  await stage.evaluate(({ element }) => {
    element("list").children[499]?.setText("Last");
    element("list").insert(element("list").children[499] as UiElement, element("list").children[0]);
  });
  await eventually(() => page.getByRole("button").first().getAttribute("aria-label"), "Last");
  assert.equal(await page.getByRole("button").count(), 500);
});

test("a runtime that is disposed as soon as it starts leaves the canvas's role to the next", async (t) => {
  const { page, stage } = await openStage(t, SETTINGS);
  // As an effect of React's does in strict mode.
  await stage.evaluate(async ({ ui: first, canvas, create, files }) => {
    first.dispose();
    const [dropped, ui] = await Promise.all([create({ canvas }), create({ canvas, project: { files } })]);
    dropped.dispose();
    ui.show(await ui.load("main.rml"));
  });
  await page.getByRole("heading").waitFor();
  const owned = await page.locator("canvas").getAttribute("aria-owns");
  assert.equal(owned, await page.locator("footlight-mirror").getAttribute("id"));
});
