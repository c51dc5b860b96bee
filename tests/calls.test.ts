// The smaller calls of the TypeScript API, each by its effect. They share two pages, since a page costs seconds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openStage } from "./support/browser.js";

test("calls on documents, elements and settings", async (t) => {
  const { page, stage } = await openStage(t, {
    manualFrames: true,
    body: `<div id="a" title="x"/><div id="b"/><div id="list"><div/><div id="last"><b>x</b> &lt;</div></div>
      <input id="field" value="hello"/><gauge id="gauge"/>
      <tabset id="tabs"><tab/><panel id="one"/><tab/><panel id="two"/></tabset>`,
    style: `
      body > * { position: absolute; left: 0; top: 0; }
      #a { width: 50dp; background-color: red; } #a:lit { height: 20px; } #b { left: 100px; }
      #list { top: 50px; overflow-y: auto; } scrollbarvertical { width: 5px; }
      #field, #tabs { left: 150px; width: 40px; }
      gauge { left: 60px; top: 60px; width: 10px; height: 10px; }
      @keyframes glow { to { opacity: 0.5; } }
      @media (theme: tall) { #a { height: 30px; } }`,
    files: { "other.rml": "<rml><body/></rml>" },
  });

  await t.test("a failed load leaves no document", async () => {
    const codes = await stage.evaluate(async ({ ui, doc, failure }) => [
      (await failure(() => ui.load("missing.rml"))).code,
      (await failure(() => ui.getPath(doc + 1))).code,
    ]);
    assert.deepEqual(codes, ["unreadable-file", "no-such-document"]);
  });

  await t.test("hide and setActive", async () => {
    const seen = await stage.evaluate(async ({ ui, doc }) => {
      const other = await ui.load("other.rml");
      const state = () => [ui.isVisible(doc), ui.isVisible(other), ui.activeDocument === other];
      ui.setActive(other);
      const active = state();
      ui.hide(other);
      const hidden = state();
      ui.show(doc);
      return [active, hidden];
    });
    assert.deepEqual(seen, [
      [false, true, true],
      [false, false, false],
    ]);
  });

  await t.test("queries, content and attributes", async () => {
    const seen = await stage.evaluate(({ element }) => {
      element("a").removeAttribute("title");
      const tags = Array.from(element("list").querySelectorAll("div, b"), ({ tag }) => tag);
      return [tags, element("last").getInnerRml(), element("a").getAttribute("title")];
    });
    assert.deepEqual(seen, [["div", "div", "b"], "<b>x</b> &lt;", null]);
  });

  await t.test("themes, pseudo-classes and inline style", async () => {
    const heights = await stage.evaluate(({ ui, element }) => {
      const a = element("a");
      const edits = [
        () => ui.setTheme("tall"),
        () => ui.setTheme("tall", false),
        () => a.setPseudoClass("lit"),
        () => a.setStyle("height", "10px"),
        () => a.removeStyle("height"),
        () => a.setPseudoClass("lit", false),
      ];
      return edits.map((edit) => {
        edit();
        return a.getBox().height;
      });
    });
    assert.deepEqual(heights, [30, 50, 20, 10, 20, 50]);
  });

  await t.test("scrolling, selections and tabs", async () => {
    const seen = await stage.evaluate(({ element, step }) => {
      step();
      const first = element("tabs").getActiveTab();
      element("last").scrollIntoView();
      element("field").focus();
      element("field").setSelection(1, 3);
      const selection = element("field").getSelection();
      element("field").blur();
      element("tabs").setActiveTab(1);
      step();
      const hidden = ["one", "two"].map((id) => element(id).getStyle("display") === "none");
      return [element("list").getScroll().y, selection, first, element("tabs").getActiveTab(), hidden];
    });
    assert.deepEqual(seen, [50, { start: 1, end: 3 }, 0, 1, [true, false]]);
  });

  await t.test("elementAt passes by what is inert", async () => {
    const hits = await stage.evaluate(({ ui, element }) =>
      (["inert", "interactive"] as const).map((interactivity) => {
        element("a").setInteractivity(interactivity);
        return ui.elementAt(10, 10) === element("a");
      }),
    );
    assert.deepEqual(hits, [false, true]);
  });

  await t.test("aimAt, isDisplayed, selectAll and movement", async () => {
    const seen = await stage.evaluate(({ ui, doc, element, step }) => {
      const [a, b] = [element("a"), element("b")];
      const look = () => {
        const aim = a.aimAt();
        return [a.isDisplayed(), "element" in aim ? [aim.obstacle, aim.element.getAttribute("id")] : aim];
      };
      const free = look();
      b.setStyle("left", "0");
      const covered = look();
      a.setStyle("visibility", "hidden");
      const hidden = look();
      a.removeStyle("visibility");
      b.removeStyle("left");
      const still = ui.movement;
      element("last").setStyle("animation", "0.02s glow");
      ui.update();
      const moving = ui.movement;
      step(5);
      const parts = ui.selectAll(doc, "body, #list > scrollbarvertical").map(({ tag }) => tag);
      return [free, covered, hidden, [still, moving, ui.movement], parts];
    });
    assert.deepEqual(seen, [
      [true, { x: 25, y: 25 }],
      [true, ["covered", "b"]],
      [false, { obstacle: "invisible" }],
      [null, "animation", null],
      ["body", "scrollbarvertical"],
    ]);
  });

  await t.test("a dialect accepts the game's own property, and an argument of the wrong shape is named", async () => {
    const seen = await stage.evaluate(async ({ ui, element, failure }) => {
      const set = () => element("b").setStyle("tint", "warm");
      const before = (await failure(set)).code;
      ui.setDialect({ properties: ["tint"] });
      set();
      return [before, ui.getDialect().target, (await failure(() => element("b").scroll(Number.NaN, 0))).message];
    });
    assert.deepEqual(seen, ["invalid-style", "footlight", "x must be a finite number, not null"]);
  });

  await t.test("a captured pointer's moves go to one element until it is released", async () => {
    await page.mouse.move(10, 10);
    await page.mouse.down();
    await stage.evaluate(({ ui, element, log }) => {
      ui.capturePointer(element("a"));
      log.push(`captor ${ui.pointerCaptor === element("a")}`);
      for (const id of ["a", "b"]) element(id).addEventListener("mousemove", () => log.push(id));
    });
    await page.mouse.move(110, 10);
    await stage.evaluate(({ ui }) => ui.releasePointer());
    await page.mouse.move(120, 10);
    await page.mouse.up();
    assert.deepEqual(await stage.evaluate(({ log }) => log.splice(0)), ["captor true", "a", "b"]);
  });

  await t.test("setDoubleClickTime", async () => {
    await stage.evaluate(({ element, log }) => void element("a").addEventListener("dblclick", () => log.push("twice")));
    for (const [seconds, expected] of [
      [0.001, false],
      [600, true],
    ] as const) {
      await stage.evaluate(({ ui }, seconds) => ui.setDoubleClickTime(seconds), seconds);
      await page.mouse.dblclick(10, 10, { delay: 20 });
      assert.equal(await stage.evaluate(({ log }) => log.splice(0).includes("twice")), expected);
    }
  });

  await t.test("the display list holds a tag's figures until it is unregistered", async () => {
    const seen = await stage.evaluate(({ ui, step }) => {
      const green = () => {
        step();
        const quads = ui.getDisplayList().filter(({ shape }) => shape.kind === "box" && shape.color[1] === 200);
        return quads.map(({ box, transform }) => [box.x + (transform[12] ?? 0), box.width]);
      };
      ui.registerTag("gauge", (_, size) => [{ x: 0, y: 0, ...size, color: [0, 200, 0, 255] }]);
      const registered = green();
      ui.unregisterTag("gauge");
      return [registered, green()];
    });
    assert.deepEqual(seen, [[[60, 10]], []]);
  });

  await t.test("getNextWake", async () => {
    const wakes = await stage.evaluate(({ ui, element, step }) => {
      step(2);
      const still = ui.getNextWake();
      element("b").setText("x");
      return [still, ui.getNextWake()];
    });
    assert.deepEqual(wakes, [null, 0]);
  });

  await t.test("setDpRatio and setRenderSize", async () => {
    const seen = await stage.evaluate(({ ui, element, canvas }) => {
      ui.setDpRatio(2);
      ui.setRenderSize({ width: 100, height: 50 });
      return [element("a").getBox().width, canvas.width, ui.renderSize.height, ui.layoutSize.width];
    });
    assert.deepEqual(seen, [100, 100, 50, 200]);
  });

  await t.test("settled waits for the substitute font that a change has called for", async () => {
    const width = await stage.evaluate(async ({ create }) => {
      const project = [{ files: { "a.rml": "<rml><body/></rml>" } }, "/assets"];
      const ui = await create({ manualFrames: true, project });
      await ui.loadFont("fonts/NotoSansSC-Regular.otf");
      const doc = await ui.load("a.rml");
      ui.show(doc);
      ui.body(doc).setInnerRml('<b id="b" style="font-family: Lato; display: inline-block">Hi</b>');
      await ui.settled();
      return ui.element(doc, "b").getBox().width;
    });
    assert.ok(width > 5, `the text is ${width} wide`);
  });

  await t.test("a .hui has Open Sans, with Noto Sans SC as its fallback", async () => {
    const families = await stage.evaluate(async ({ create }) => {
      const files = {
        "a.hui": '{ "GeneratedRmlPath": "a.rml", "GeneratedRcssPath": "a.rcss", "Nodes": [] }',
        "a.rml": '<rml><body style="font-family: Open Sans">Go 开始</body></rml>',
      };
      const ui = await create({ manualFrames: true, project: { files } });
      ui.show(await ui.load("a.hui"));
      await ui.settled();
      return [...new Set(ui.fontFamilies.map((family) => family.toLowerCase()))];
    });
    assert.deepEqual(families, ["open sans", "noto sans sc"]);
  });

  await t.test("addFont", async () => {
    const families = await stage.evaluate(async ({ create }) => {
      const ui = await create({ manualFrames: true });
      const before = ui.fontFamilies;
      ui.addFont(await (await fetch("/assets/fonts/OpenSans-Regular.ttf")).arrayBuffer());
      return [before, ui.fontFamilies.map((family) => family.toLowerCase())];
    });
    assert.deepEqual(families, [[], ["open sans"]]);
  });
});

test("a timeline is cancelled, skipped, reset and shut down", async (t) => {
  const timelines = { go: { duration: 0.5, tracks: [{ at: 0.2, action: "marker", name: "switch" }] } };
  const { stage } = await openStage(t, {
    manualFrames: true,
    body: '<div id="home"/><div id="map"/>',
    files: { "ui.uimotion.json": JSON.stringify({ format: "UiMotion", version: 1, timelines }) },
  });
  const log = await stage.evaluate(async ({ ui, doc, step, log }) => {
    const director = ui.createDirector(doc, await ui.loadMotionAsset("ui.uimotion.json"));
    director.registerScreen("home", "home", { visible: true });
    director.registerScreen("map", "map");
    const endings = [
      () => director.cancelTransition(),
      () => director.skipTransition(),
      () => director.resetToScreen("home"),
      () => director.shutdown(),
    ];
    for (const [index, end] of endings.entries()) {
      director.replaceScreen(index === 2 ? "home" : "map", "go");
      step(2);
      const wasRunning = director.isTransitioning();
      end();
      step();
      log.push(`${wasRunning} ${director.isTransitioning()} ${director.getScreenStack()}`);
    }
    return log;
  });
  assert.deepEqual(log, ["true false home", "true false map", "true false home", "true false home"]);
});
