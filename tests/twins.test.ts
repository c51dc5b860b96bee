// Styling past RmlUi means what it means in CSS. Each document in twins/ is valid HTML too, and Chromium is the judge.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { openStage } from "./support/browser.js";

const FOLDER = "tests/twins";
const SHARED = `body, div, p { display: block; margin: 0 }
  body { width: 800px; font-family: "Open Sans"; font-size: 16px; line-height: 20px }`;
/** What RCSS has without asking. */
const HTML_ONLY = `@font-face { font-family: "Open Sans"; src: url(/assets/fonts/OpenSans-Regular.ttf) }
  html { overflow: hidden } *, ::before, ::after { border: 0 solid }`;

test("documents have the boxes of their HTML twins, within a pixel", async (t) => {
  const { stage } = await openStage(t, { manualFrames: true }, { bypassCSP: true });
  const names = readdirSync(FOLDER).filter((name) => name.endsWith(".rml"));
  assert.ok(names.length >= 40);
  for (const name of names) {
    await t.test(name, async () => {
      const rml = readFileSync(`${FOLDER}/${name}`, "utf8").replace("<style>", `<style>${SHARED}`);
      const html = `<!doctype html><style>${HTML_ONLY}</style>${rml.replace(/<\/?rml>/g, "")}`;
      const { boxes, diagnostics } = await stage.evaluate(
        async ({ ui, files, diagnostics }, { name, rml, html }) => {
          const frame = Object.assign(document.createElement("iframe"), { srcdoc: html, width: "800", height: "600" });
          await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
          const twin = frame.contentDocument as Document;
          await twin.fonts.load('16px "Open Sans"');

          files[name] = rml;
          ui.setLayoutSize({ width: 800, height: 600 });
          const id = await ui.load(name);
          ui.show(id);
          const boxes = [...twin.querySelectorAll("body [id]")].map((element) => {
            const [theirs, ours] = [element.getBoundingClientRect(), ui.element(id, element.id).getBox()].map(
              ({ x, y, width, height }) => [x, y, width, height],
            );
            return { id: element.id, theirs: theirs as number[], ours: ours as number[] };
          });
          ui.unload(id);
          frame.remove();
          return { boxes, diagnostics: diagnostics.splice(0) };
        },
        { name, rml, html },
      );
      if (name.includes("invalid")) assert.notDeepEqual(diagnostics, []);
      else assert.deepEqual(diagnostics, []);
      assert.ok(boxes.length > 0);
      const wrong = boxes.filter(({ theirs, ours }) =>
        theirs.some((side, i) => !(Math.abs(side - Number(ours[i])) <= 1)),
      );
      assert.equal(wrong.map(({ id, theirs, ours }) => `#${id} is ${ours}, not ${theirs}`).join("; "), "");
    });
  }
});
