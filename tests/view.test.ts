// `<footlight-view>`, and the font that stands in. package.test.ts covers the ways of loading them.

import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { type TestContext, test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { BLUE, eventually, folderWith, openPage, openStage, pixel, RED } from "./support/browser.js";
import { host } from "./support/hosting.js";

const filled = (color: string, more = "") =>
  `<rml><body style="width: 100%; height: 100%; background-color: ${color};">${more}</body></rml>`;
const BUTTON = '<button id="go" onclick="start(1)" style="display: block; height: 40px; colr: red;"/>';
const FILES = {
  "red one.rml": filled("#f00", BUTTON),
  "game/footlight.json": '{ "version": 1, "target": "footlight", "entry": "screens/blue.rml" }',
  "game/screens/blue.rml": filled("#00f"),
  "cooked.pak": Buffer.from(zipSync({ "only.rml": strToU8(filled("#f00")) })),
  "two.zip": Buffer.from(zipSync({ "a.rml": strToU8(filled("#f00")), "b.rml": strToU8(filled("#00f")) })),
};

/** A page with this body, in which `heard` gains the views' events and `devices` each GPU device. */
async function openViews(t: TestContext, body: string, preparation = "") {
  const script = `<script>
    var heard = [], devices = [], request = GPUAdapter.prototype.requestDevice;
    for (const type of ["load", "error", "diagnostic", "uievent", "call"]) {
      document.addEventListener(type, ({ target, detail, error }) => target.localName === "footlight-view" &&
        (type !== "uievent" || detail.type === "click") &&
        heard.push([type, error?.code, detail?.code, detail?.elementId, detail?.text].filter(Boolean).join(" ")), true);
    }
    GPUAdapter.prototype.requestDevice = async function (options) {
      const device = await request.call(this, options), record = { isLost: false };
      device.lost.then(() => record.isLost = true);
      devices.push(record);
      return device;
    };
    ${preparation}
    </script><script type="module" src="dist/web/src/index.js"></script>`;
  const folder = folderWith(t, { ...FILES, "index.html": `<!doctype html><body style="margin: 0">${body}${script}` });
  for (const name of ["dist", "assets"]) symlinkSync(resolve(name), join(folder, name), "junction");
  const [page, server] = [await openPage(t), await host(t, folder)];
  await page.goto(server.url);
  const view = await page.evaluateHandle(() => document.getElementsByTagName("footlight-view")[0] as FootlightView);
  return { page, view, ...server, heard: () => page.evaluate<string[]>("heard.splice(0)") };
}
type FootlightView = HTMLElementTagNameMap["footlight-view"];

test("a view has a size, tells of what happens, and follows its attributes", async (t) => {
  const { page, view, heard, url } = await openViews(
    t,
    '<footlight-view src="red one.rml"><p>No WebGPU</p></footlight-view>',
  );
  await eventually(() => pixel(page, 399, 224), RED);
  assert.deepEqual(
    [await view.boundingBox(), await page.getByText("No WebGPU").isVisible()],
    [{ x: 0, y: 0, width: 400, height: 225 }, false],
  );
  await view.evaluate((view) => view.whenLoaded().then(Boolean));
  await page.mouse.click(20, 20);
  assert.deepEqual((await heard()).sort(), ["call start(1)", "diagnostic unknown-property", "load", "uievent go"]);

  const show = (src: string, root: string | null = null) =>
    view.evaluate(
      async (view, attributes) => {
        Object.assign(view, attributes);
        const ui = await view.whenLoaded().catch(({ code }) => code as string);
        return typeof ui === "string" ? ui : `${view.prototype?.shown[0]?.path} ${ui.target}`;
      },
      { src, root },
    );
  assert.equal(await show("game/footlight.json"), "game/screens/blue.rml footlight");
  await eventually(() => pixel(page, 9, 9), BLUE);
  assert.equal(await show("game/screens/blue.rml"), "game/screens/blue.rml footlight");
  assert.equal(await show(`${url}game/`), "game/screens/blue.rml footlight");
  assert.equal(await show("screens/blue.rml", "game"), "screens/blue.rml footlight");
  assert.equal(await show("cooked.pak"), "only.rml rmlui-6.2");
  assert.equal(await show("b.rml", "two.zip"), "b.rml rmlui-6.2");
  assert.deepEqual(await heard(), Array(6).fill("load"));

  assert.deepEqual(
    [await show("../red one.rml", "game/"), await show("absent.zip"), await show("absent.rml")],
    ["unsafe-path", "bad-project", "unreadable-file"],
  );
  const errors = (await heard()).filter((line) => !line.startsWith("diagnostic"));
  assert.deepEqual(errors, ["error unsafe-path", "error bad-project", "error unreadable-file"]);
  assert.match((await page.getByRole("alert").textContent()) ?? "", /absent\.rml/);
});

test("views share a module and a device, keep their state when moved, and free all when removed", async (t) => {
  const body = '<footlight-view></footlight-view><footlight-view src="game/"></footlight-view>';
  const { page, view, served } = await openViews(
    t,
    body,
    'document.querySelector("footlight-view").src = "red one.rml"',
  );
  const outcome = await view.evaluate(async (view) => {
    const other = view.nextElementSibling as FootlightView;
    const [ui, otherUi] = await Promise.all([view.whenLoaded(), other.whenLoaded()]);
    const sharesDevice = ui.device === otherUi.device;
    other.after(view);
    const isKept = (await view.whenLoaded()) === ui;
    other.remove();
    // One that is removed while it loads must let go too.
    view.src = "game/";
    const abandoned = view.whenLoaded().catch(({ code }) => code);
    view.remove();
    const afterwards = [ui, otherUi].map((ui) => ui.settled().catch(({ code }) => code));
    return [sharesDevice, isKept, await abandoned, await Promise.all(afterwards), view.ui, view.shadowRoot?.innerHTML];
  });
  assert.deepEqual(outcome, [true, true, "disposed", ["disposed", "disposed"], null, ""]);
  await eventually(() => page.evaluate("devices.every(({ isLost }) => isLost)"), true);
  const once = served.filter((path) => /\.wasm|Regular\.ttf/.test(path));
  assert.deepEqual(once, ["dist/web/wasm/footlight_bg.wasm", "assets/fonts/OpenSans-Regular.ttf"]);

  const [early, late] = await view.evaluate(async (view) => {
    const url = new URL("dist/web/wasm/footlight.js", document.baseURI).href;
    const { memory } = await ((await import(url)) as typeof import("../web/wasm/footlight.js")).default();
    const sizes = [];
    for (let turn = 0; turn < 12; turn++) {
      view.remove();
      await view.whenLoaded().catch(() => {});
      await document.body.appendChild(view).whenLoaded();
      sizes.push(memory.buffer.byteLength);
    }
    return [sizes[3], sizes.at(-1)];
  });
  assert.equal(late, early);
  await eventually(() => pixel(page, 9, 9), BLUE);
});

test("without WebGPU a view shows its children, or else says why", async (t) => {
  const body =
    '<footlight-view src="game/"><a href="#">Watch a video</a></footlight-view><footlight-view src="game/"> </footlight-view>';
  const { page, heard, served } = await openViews(t, body, "delete Navigator.prototype.gpu");
  await page.getByText("Watch a video").waitFor();
  assert.match((await page.getByRole("alert").textContent()) ?? "", /WebGPU/);
  assert.deepEqual(
    [await heard(), served.filter((path) => path.endsWith(".wasm"))],
    [["error no-webgpu", "error no-webgpu"], []],
  );
});

test("Open Sans is fetched only for text that has no font, at once or later", async (t) => {
  const { stage } = await openStage(t, { manualFrames: true });
  const outcome = await stage.evaluate(async ({ create, diagnostics }) => {
    const start = async (style: string, substitute?: string) => {
      const files = { "a.rml": `<rml><body style="${style}"><span id="a">Hi</span></body></rml>` };
      const ui = await create({ project: [{ files }, "/assets"], manualFrames: true });
      if (style.includes("Noto")) await ui.loadFont("fonts/NotoSansSC-Regular.otf");
      if (substitute !== undefined) ui.setSubstituteFont(substitute);
      const documentId = await ui.load("a.rml");
      ui.show(documentId);
      const text = ui.element(documentId, "a");
      return { ui, text, look: () => [ui.fontFamilies.length, text.getBox().width > 0] };
    };
    const seen = [(await start("")).look(), (await start("font-family: Lato", "")).look()];
    const { ui, text, look } = await start("font-family: Noto Sans SC");
    seen.push(look());
    text.setStyle("font-family", "Lato");
    await ui.settled();
    await ui.settled();
    return { seen: [...seen, look()], said: diagnostics.map(({ message }) => message.replace(/.* is /, "")) };
  });
  assert.deepEqual(outcome, {
    seen: [
      [4, true],
      [0, false],
      [1, true],
      [5, true],
    ],
    said: ["not shown", "shown in `Open Sans`"],
  });
});
