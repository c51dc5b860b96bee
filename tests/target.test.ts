// A runtime's target, as a page sets it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openStage } from "./support/browser.js";

test("the target decides what is read, and a page sets variables", async (t) => {
  const { stage } = await openStage(t, { manualFrames: true });
  const seen = await stage.evaluate(async ({ create, files, diagnostics }) => {
    const ui = await create({ project: { files }, manualFrames: true, target: "rmlui-6.2" });
    files["a.rml"] = `<rml><head><style>#a { display: block; width: 5px; width: calc(var(--w, 1px) * 2) }</style></head>
      <body><div id="a"/></body></rml>`;
    const element = ui.element(await ui.load("a.rml"), "a");
    const before = [
      ui.target,
      element.getBox().width,
      diagnostics.filter(({ code }) => code === "not-in-target").length,
    ];
    ui.target = "footlight";
    element.setStyle("--w", "20px");
    const refused = await Promise.resolve()
      .then(() => Object.assign(ui, { target: "rmlui" }))
      .then(String, String);
    return { before, after: [ui.target, element.getBox().width, element.getStyle("--w")], refused };
  });
  assert.deepEqual(seen.before, ["rmlui-6.2", 5, 1]);
  assert.deepEqual(seen.after, ["footlight", 40, "20px"]);
  assert.match(seen.refused, /rmlui-6\.2/);
});
