// Projects, documents, elements and handlers, through the TypeScript API.

import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { BLUE, eventually, openStage, pixel, RED } from "./support/browser.js";

const titled = (title: string) => `<rml><head><title>${title}</title></head><body/></rml>`;

test("a document is drawn, and redrawn when it changes", async (t) => {
  const { page, stage } = await openStage(t, { body: '<div id="a" style="background-color: red"/>' });
  await eventually(() => pixel(page, 25, 25), RED);
  assert.deepEqual(await pixel(page, 100, 25), [255, 255, 255], "the page shows through");
  await stage.evaluate(({ element }) => element("a").setStyle("background-color", "blue"));
  await eventually(() => pixel(page, 25, 25), BLUE);
});

test("a file comes from the first root that has it: memory, a zip or an address", async (t) => {
  const { page, stage } = await openStage(t);
  await page.route("**/assets/ui/*.rml", (route) => route.fulfill({ body: titled("address") }));
  const zipped = (title: string) => new TextEncoder().encode(titled(title));
  const zip = [...zipSync({ "ui/a.rml": zipped("zip a"), "ui/b.rml": zipped("zip b") })];
  const titles = await stage.evaluate(
    async ({ create }, [zip, memory]) => {
      const ui = await create({
        project: [{ files: { ".\\ui\\a.rml": memory } }, { zip: new Uint8Array(zip) }, "/assets"],
      });
      await ui.loadFont("fonts/OpenSans-Regular.ttf");
      const documents = await Promise.all(["ui/a.rml", "ui\\b.rml", "ui/c.rml"].map((path) => ui.load(path)));
      return documents.map((id) => ui.getTitle(id));
    },
    [zip, titled("memory")] as const,
  );
  assert.deepEqual(titles, ["memory", "zip b", "address"]);
});

test("load waits for the sheets, and settled for a file first needed later", async (t) => {
  const { stage } = await openStage(t);
  const result = await stage.evaluate(async ({ create, files }) => {
    const read: string[] = [];
    const image = await new OffscreenCanvas(12, 7).getContext("2d")?.canvas.convertToBlob();
    const slowly = async (path: string) => {
      await new Promise((resolve) => setTimeout(resolve, 30));
      read.push(path);
      return path === "late.png" ? image : files[path];
    };
    const ui = await create({ project: { read: slowly } });
    const doc = await ui.load("main.rml");
    const [loaded, visible] = [[...read], ui.isVisible(doc)];
    ui.show(doc);
    ui.body(doc).setInnerRml('<img id="late" src="late.png"/>');
    await ui.settled();
    const { width, height } = ui.element(doc, "late").getBox();
    return { loaded, visible, size: [width, height] };
  });
  assert.deepEqual(result, { loaded: ["main.rml", "main.rcss"], visible: false, size: [12, 7] });
});

test("failures are errors with a code and the cause", async (t) => {
  const { stage } = await openStage(t, { body: '<div id="a"/>', files: { "bad.uimotion.json": "{}" } });
  const failures = await stage.evaluate(async ({ ui, element, create, failure }) => {
    const removed = element("a");
    removed.remove();
    return {
      unsafe: await failure(() => ui.load("../main.rml")),
      missing: await failure(() => ui.load("absent.rml")),
      font: await failure(() => ui.loadFont("main.rcss")),
      motion: await failure(() => ui.loadMotionAsset("bad.uimotion.json")),
      id: await failure(() => element("nobody")),
      stale: await failure(() => removed.setText("x")),
      document: await failure(() => ui.show(99)),
      size: await failure(() => ui.setLayoutSize({ width: Number.NaN, height: 1 })),
      zip: await failure(() => create({ project: { zip: new Uint8Array(9) } })),
    };
  });
  for (const { code } of Object.values(failures)) assert.match(code, /^(?!internal)[a-z-]+$/);
  assert.match(failures.unsafe.message, /\.\./);
  assert.match(failures.missing.message, /absent\.rml.*no such file/);
  assert.match(failures.motion.message, /bad\.uimotion\.json/);
  assert.match(failures.id.message, /nobody/);
  assert.equal(failures.zip.code, "bad-project");
  assert.deepEqual(await stage.evaluate(({ ui }) => ui.layoutSize), { width: 200, height: 100 });
});

test("a document's references never reach outside the project", async (t) => {
  const { page, stage } = await openStage(t);
  const requested: string[] = [];
  page.on("request", (request) => requested.push(new URL(request.url()).pathname));
  const count = await stage.evaluate(async ({ ui, doc, diagnostics }) => {
    const sources = ["../up.png", `${location.origin}/url.png`, `//${location.host}/unc.png`, "%2e%2e/escaped.png"];
    ui.body(doc).setInnerRml(sources.map((source) => `<img src="${source}"/>`).join(""));
    await ui.settled();
    return diagnostics.length;
  });
  assert.deepEqual(requested, ["/assets/%252e%252e/escaped.png"]);
  assert.equal(count, 4);
});

test("reload rereads the sheet and keeps the id, and a failed one keeps the document", async (t) => {
  const { stage } = await openStage(t, { body: '<div id="a"/>' });
  const widths = await stage.evaluate(async ({ ui, doc, files, element, failure }) => {
    files["main.rcss"] += "#a { width: 70px; }";
    await ui.reload(doc);
    const reloaded = element("a").getBox().width;
    delete files["main.rml"];
    await failure(() => ui.reload(doc));
    return [reloaded, element("a").getBox().width, ui.isVisible(doc)];
  });
  assert.deepEqual(widths, [70, 70, true]);
});

test("elements can be read, changed, found, made and removed", async (t) => {
  const style = "#list { overflow: hidden; } .wide { width: 80px; }";
  const { stage } = await openStage(t, {
    style,
    body: '<div id="list"><div id="a"/></div><input id="i" type="range"/>',
  });
  const result = await stage.evaluate(async ({ ui, doc, element }) => {
    const [list, a, b] = [element("list"), element("a"), ui.createElement(doc, "div")];
    list.insert(b, a);
    b.setText("<b>&amp;</b>");
    b.setClass("wide");
    b.setAttribute("id", "b");
    list.scroll(0, 30);
    element("i").setValue(40);
    a.focus();
    return {
      order: list.children.map((child) => child.getAttribute("id")),
      same: list.querySelector(".wide") === b && b.parent === list && ui.focused === a,
      text: [b.getText(), b.children.length],
      style: [b.getClass("wide"), b.getStyle("width"), b.getAttribute("absent")],
      box: a.getBox(),
      scroll: list.getScroll(),
      value: Number(element("i").getValue()),
      focus: (await ui.snapshot(doc)).focus,
    };
  });
  assert.deepEqual(result, {
    order: ["b", "a"],
    same: true,
    text: ["<b>&amp;</b>", 0],
    style: [true, "80px", null],
    box: { x: 0, y: 20, width: 50, height: 50 },
    scroll: { x: 0, y: 30 },
    value: 40,
    focus: "a",
  });
});

test("an event reaches listeners in order, and each kind of subscriber", async (t) => {
  const { stage } = await openStage(t, { body: `<button id="ok" onclick="go('x')"><div id="label"/></button>` });
  const [first, second] = await stage.evaluate(({ ui, element, log }) => {
    element("ok").addEventListener("click", (event) => log.push(`capture ${event.target.tag}`), { capture: true });
    element("label").addEventListener("click", (event) => log.push(event.phase));
    const ends = [
      ui.onUiEvent((_, id, type) => type === "click" && log.push(`ui ${id}`)),
      ui.onUiEventEx((_, id, type) => type === "click" && log.push(`ex ${id}`)),
    ];
    ui.onInlineHandler((code) => log.push(code));
    element("label").click();
    const first = log.splice(0);
    for (const end of ends) end();
    element("label").addEventListener("click", (event) => event.stopPropagation());
    element("label").click();
    return [first, log];
  });
  assert.deepEqual(new Set(first), new Set(["capture div", "target", "go('x')", "ui ok", "ex label"]));
  assert.deepEqual(second, ["capture div", "target"]);
});

test("a handler may raise events, throw, or unload its own document", async (t) => {
  const { stage } = await openStage(t, { body: '<div id="a"/><div id="b"/>' });
  const result = await stage.evaluate(async ({ ui, doc, element, log, diagnostics }) => {
    element("b").addEventListener("click", () => {
      log.push("inner");
      throw new Error("on purpose");
    });
    element("a").addEventListener("click", () => {
      element("b").click();
      ui.unload(doc);
      log.push(`outer with ${ui.documents.length}`);
    });
    element("a").click();
    await ui.settled();
    return { log, documents: ui.documents, reported: diagnostics.map(({ message }) => /on purpose/.test(message)) };
  });
  assert.deepEqual(result, { log: ["inner", "outer with 1"], documents: [], reported: [true] });
});

test("dispose, even from a handler, ends everything and frees the canvas for another runtime", async (t) => {
  const { page, stage } = await openStage(t, { body: '<div id="a" style="background-color: red"/>' });
  const codes = await stage.evaluateHandle(({ ui, doc, element, failure }) => {
    const codes: Promise<{ code: string }>[] = [];
    element("a").addEventListener("mousedown", () => {
      codes.push(failure(() => ui.reload(doc)));
      ui.dispose();
      codes.push(failure(() => ui.show(doc)));
    });
    return codes;
  });
  await page.mouse.click(25, 25);
  const failures = await codes.evaluate((codes) => Promise.all(codes));
  assert.deepEqual(
    failures.map(({ code }) => code),
    ["disposed", "disposed"],
  );
  await stage.evaluate(async ({ create, canvas, files }) => {
    const ui = await create({ canvas, project: { files } });
    const doc = await ui.load("main.rml");
    ui.show(doc);
    ui.element(doc, "a").setStyle("background-color", "blue");
  });
  await eventually(() => pixel(page, 25, 25), BLUE);
});

test("importing the package without a browser does no harm", async () => {
  assert.deepEqual(Object.keys(await import("../web/src/index.js")), [
    "Footlight",
    "FootlightError",
    "FootlightView",
    "openProject",
  ]);
});

test("a document nested to the limit is laid out", async (t) => {
  for (const display of ["flex", "inline-block"]) {
    const nest = `<div style="display: ${display}"><p>a b</p>`.repeat(195);
    const { stage } = await openStage(t, {
      body: `${nest}<div id="leaf" style="display: block; height: 7px"/>${"</div>".repeat(195)}`,
    });
    assert.equal(await stage.evaluate(({ element }) => element("leaf").getBox().height), 7);
  }
});
