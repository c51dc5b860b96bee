// Editing in the previewer and on disk: what shows, what is saved, and what is never lost.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CompletionContext, type CompletionSource } from "@codemirror/autocomplete";
import { EditorState } from "@codemirror/state";
import type { Page } from "playwright-core";
import { preview } from "../web/cli/preview.js";
import { languageOf } from "../www/editor/languages.js";
import { withOwnLineEnds, withPlainLineEnds } from "../www/project/line-ends.js";
import { BLUE, eventually, folderWith, RED } from "./support/browser.js";
import { downloadOf, openPreviewer } from "./support/previewer.js";

const GREEN = [0, 255, 0];
const MENU = `<rml><head><link type="text/rcss" href="look.rcss"/></head><body><div id="list"><p/><p id="last"/></div></body></rml>`;
const look = (color: string, more = "") =>
  `body {\n  width: 100%;\n  height: 100%;\n  background-color: ${color};\n${more}}\n`;

const source = (page: Page) => page.getByRole("textbox", { name: /^Source of/ });

/** Types over a word in the editor. */
async function retype(page: Page, word: string, text: string): Promise<void> {
  await source(page).getByText(word, { exact: true }).dblclick();
  await page.keyboard.insertText(text);
}

test("an edit keeps the file's byte-order mark and each line's own end", () => {
  const cases = [
    ["\uFEFFa\r\nb\r\n", "a\nnew\nb\n", "\uFEFFa\r\nnew\r\nb\r\n"],
    ["a\r\nb\nc\rd", "A\nb\nc\nD", "A\r\nb\nc\rD"],
    ["a\nb\r\nc\n", "a\nb\n\nc\n", "a\nb\r\n\nc\n"],
    ["a\nb\r\nc\r\nd\n", "a\nc\nd\n", "a\nc\r\nd\n"],
    ["a\r\nb", "a\nb\nc", "a\r\nb\r\nc"],
    ["", "a\n", "a\n"],
  ] as const;
  for (const [exact, edited, expected] of cases) {
    assert.equal(withOwnLineEnds(exact, edited), expected);
    assert.equal(withOwnLineEnds(exact, withPlainLineEnds(exact)), exact);
  }
});

test("completion is offered where a declaration goes, and nowhere else", async () => {
  const display = {
    name: "display",
    keywords: ["block"],
    takesColor: false,
    inherited: false,
    initial: "inline",
    longhands: [],
  };
  const cases = [
    ["a.rcss", "@media (theme: a) { p:hover { top: 0; di", "display"],
    ["a.rcss", "p { /* } */ display: b", "block"],
    ["a.rml", "<rml><head><STYLE>p { di", "display"],
    ["a.rml", '<p style="top: 0; display: b', "block"],
    ["a.rcss", "p { top: 0 } di"],
    ["a.rcss", "@media (theme: a) { di"],
    ["a.rcss", "p { /* di"],
    ["a.rml", "<style>p { top: 0 }</style><p>{{ di"],
  ];
  for (const [path = "", doc = "", expected] of cases) {
    const state = EditorState.create({ doc, extensions: languageOf(path, () => [display]) });
    const [complete] = state.languageDataAt<CompletionSource>("autocomplete", doc.length);
    const result = await complete?.(new CompletionContext(state, doc.length, false));
    assert.equal(result?.options[0]?.label, expected, doc);
  }
});

test("a change on disk shows and keeps the scroll, and a broken one keeps the last good picture", async (t) => {
  const list =
    "#list { display: block; height: 300px; overflow: hidden auto; } p { display: block; height: 300px; } scrollbarvertical { width: 0; }";
  const sheet = (body: string, last: string) => `${look(body)}${list} #last { background-color: ${last}; }`;
  const folder = folderWith(t, { "menu.rml": MENU, "look.rcss": sheet("red", "blue") });
  const { page, shows, onPage, panel, server, logged } = await openPreviewer(t, folder);
  await page.mouse.move(...(await onPage(640, 100)));
  await page.mouse.wheel(0, 1000);
  await shows(BLUE, 640, 30);
  writeFileSync(join(folder, "look.new"), sheet("red", "#0f0"));
  renameSync(join(folder, "look.new"), join(folder, "look.rcss"));
  await shows(GREEN, 640, 30);

  const problems = await panel("Problems");
  writeFileSync(join(folder, "menu.rml"), MENU.replace('<p id="last"/>', "<p <"));
  await page.getByRole("alert").getByText("The last good version shows").waitFor();
  await problems.getByText("menu.rml:1").first().waitFor();
  await shows(GREEN, 640, 30);
  writeFileSync(join(folder, "menu.rml"), MENU.replace("<body>", '<body style="background-color: blue">'));
  await shows(BLUE, 640, 500);
  await shows(GREEN, 640, 30);
  await eventually(() => problems.innerText(), "No problems.");
  assert.equal(await page.getByRole("alert").count(), 0);

  server.close();
  await page.getByText("No server").waitFor();
  writeFileSync(join(folder, "look.rcss"), sheet("red", "red"));
  const again = await preview(folder, Number(new URL(server.url).port));
  t.after(again.close);
  await shows(RED, 640, 30);
  // The browser itself reports each connection that fails.
  assert.deepEqual(
    logged.splice(0).filter((line) => !line.includes("net::ERR_")),
    [],
  );
});

test("the editor marks, completes and saves, and no edit is lost or saved over another's", async (t) => {
  const asSaved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const folder = folderWith(t, {
    "menu.rml": MENU,
    "look.rcss": asSaved(look("red", "  colour: red;\n")),
    "old.rcss": Buffer.from([0xe9]),
  });
  const onDisk = () => readFileSync(join(folder, "look.rcss"), "utf8");
  const { page, shows, panel, ready } = await openPreviewer(t, folder);
  assert.equal(await page.locator(".cm-editor").count(), 0);
  await (await panel("Problems")).getByRole("button", { name: /colour.*look\.rcss:5/ }).click();
  assert.equal(await page.locator(".cm-lintRange").innerText(), "colour");
  const colorOf = (word: string) =>
    source(page)
      .getByText(word, { exact: true })
      .evaluate((span) => getComputedStyle(span).color);
  assert.notEqual(await colorOf("body"), await colorOf("width"));

  await page.keyboard.press("Shift+End");
  for (const [typed, offered] of [
    ["tab-ind", /^tab-index/],
    ["au", /^auto$/],
  ] as const) {
    await page.keyboard.type(typed);
    await page.getByRole("listbox").getByRole("option", { name: offered }).click();
  }
  await page.keyboard.type(";");
  await eventually(() => page.locator(".cm-lintRange").count(), 0);
  await retype(page, "red", "blue");
  await shows(BLUE);
  assert.equal(onDisk(), asSaved(look("red", "  colour: red;\n")));

  await page.reload();
  await ready();
  await shows(BLUE);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await eventually(async () => onDisk(), asSaved(look("blue", "  tab-index: auto;\n")));
  await eventually(() => page.getByRole("img", { name: "unsaved" }).count(), 0);

  await retype(page, "blue", "lime");
  writeFileSync(join(folder, "look.rcss"), look("red"));
  await page.keyboard.press("Control+S");
  await page.getByRole("alert").getByText("was not saved, since it has changed on disk").waitFor();
  assert.equal(onDisk(), look("red"));
  await shows(GREEN);
  const mine = await downloadOf(page, () => page.getByRole("button", { name: "Download mine" }).click());
  assert.equal(mine.content.toString(), asSaved(look("lime", "  tab-index: auto;\n")));
  await page.getByRole("button", { name: "Take the disk's version" }).click();
  await shows(RED);
  await source(page).press("Control+Z");
  await shows(GREEN);

  await page.getByRole("treeitem", { name: "old.rcss" }).click();
  await page.getByRole("alert").getByText("not UTF-8").waitFor();
  assert.equal(await source(page).getAttribute("aria-readonly"), "true");
});

test("an edit that the browser can't store outlasts a visit to another project, and a vanished folder", async (t) => {
  const files = { "menu.rml": MENU, "look.rcss": look("red") };
  const folder = folderWith(t, files);
  const prepare = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const { page, shows, logged } = await openPreviewer(t, folder, { prepare });
  await page.getByRole("treeitem", { name: "look.rcss" }).click();
  await retype(page, "red", "blue");
  await page.evaluate(() => location.assign("#project=other"));
  await page.getByText("Open it again here").waitFor();
  await page.goBack();
  await shows(BLUE);

  rmSync(folder, { recursive: true });
  await page.getByRole("button", { name: "Download mine" }).waitFor();
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  await page.getByRole("button", { name: "Download mine" }).waitFor({ state: "hidden" });
  await page.keyboard.press("Control+S");
  await eventually(async () => readFileSync(join(folder, "look.rcss"), "utf8"), look("blue"));
  await shows(BLUE);
  // The browser itself reports a file that went while it was asked for.
  assert.deepEqual(
    logged.splice(0).filter((line) => !line.includes("404")),
    [],
  );
});

test("a picked folder is watched and saved to", async (t) => {
  // No test can click in the system's dialog, so the browser's own file system stands in for what is picked.
  const prepare = () =>
    Object.assign(window, {
      showDirectoryPicker: async () =>
        (await navigator.storage.getDirectory()).getDirectoryHandle("game", { create: true }),
    });
  const { page, shows } = await openPreviewer(t, folderWith(t, {}), { prepare });
  const onDisk = (name: string, text?: string) =>
    page.evaluate(
      async ([name = "", text]) => {
        const file = await (await window.showDirectoryPicker?.())?.getFileHandle(name, { create: true });
        const stream = text === undefined ? undefined : await file?.createWritable();
        await stream?.write(text ?? "");
        await stream?.close();
        return (await file?.getFile())?.text();
      },
      [name, text],
    );
  await onDisk("menu.rml", MENU);
  await onDisk("look.rcss", look("red"));
  await page.keyboard.press("Control+O");
  await shows(RED);
  await onDisk("look.rcss", look("blue"));
  await shows(BLUE);
  await onDisk("new.rcss", "");
  await page.getByRole("treeitem", { name: "new.rcss" }).waitFor();

  await page.getByRole("treeitem", { name: "look.rcss" }).click();
  await retype(page, "blue", "lime");
  await page.keyboard.press("Control+S");
  await page.getByText("Saved look.rcss").waitFor();
  assert.equal(await onDisk("look.rcss"), look("lime"));
  await retype(page, "lime", "red");
  await onDisk("look.rcss", look("white"));
  await page.keyboard.press("Control+S");
  await page.getByRole("alert").getByText("was not saved").waitFor();
  assert.equal(await onDisk("look.rcss"), look("white"));
});
