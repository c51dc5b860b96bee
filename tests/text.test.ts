// Translations and fonts, through the TypeScript API.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { openStage } from "./support/browser.js";

test("a switch of language fetches the font that it needs, and shapes and turns its text", async (t) => {
  const { stage } = await openStage(t);
  const paths = ["assets/fonts/OpenSans-Regular.ttf", "crate/text/tests/fonts/Hebrew.woff2"];
  const fonts = await Promise.all(paths.map((path) => readFile(path, "base64")));
  const result = await stage.evaluate(async ({ create }, fonts) => {
    const [latin, hebrew] = fonts.map((font) => Uint8Array.from(atob(font), (byte) => byte.charCodeAt(0)));
    const style = "display: block; width: 200px; font-family: Missing";
    const files: Record<string, string | Uint8Array<ArrayBuffer> | undefined> = {
      "a.rml": `<rml><body style="${style}"><b id="a">[hello name=Ann]</b></body></rml>`,
      "he.json": '{ "hello": "שלום {name}" }',
      "latin.ttf": latin,
      "hebrew.woff2": hebrew,
    };
    const ui = await create({ project: { read: async (path) => files[path] }, onDiagnostic: () => {} });
    await ui.loadFont("latin.ttf");
    await ui.loadFont("hebrew.woff2", { fallback: "when-needed" });
    ui.setSubstituteFont("Open Sans");
    ui.translations.add("en", { hello: "Hello {name}" });
    await ui.translations.load("he", "he.json");
    const document = await ui.load("a.rml");
    ui.show(document);
    const label = ui.element(document, "a");
    const look = async () => {
      await ui.settled();
      const { x, width } = label.getBox();
      return { text: label.getText(), fonts: ui.fontFamilies.length, x, width };
    };
    const english = await look();
    ui.translations.language = "he";
    const turned = await look();
    ui.translations.pseudo = true;
    const { languages, language, pseudo } = ui.translations;
    const state = [languages, language, pseudo, ui.translations.translate("[hello name=Bo]"), ui.substitutedFonts];
    return { english, turned, longer: await look(), state };
  }, fonts);
  const { english, turned, longer, state } = result;
  assert.deepEqual([english.text, english.fonts, english.x], ["Hello Ann", 1, 0]);
  assert.deepEqual([turned.text, turned.fonts, turned.x + turned.width], ["שלום Ann", 2, 200]);
  assert.ok(longer.width > turned.width * 1.3);
  assert.deepEqual(state, [["en", "he"], "he", true, "שלום Bo", ["missing"]]);
});
