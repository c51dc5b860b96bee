import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUE, eventually, openStage, pixel, RED } from "./support/browser.js";

const STYLE = `<style>
  body { width: 100%; height: 100%; font-family: Game Face; font-size: 16px; }
  button { display: block; width: 100px; height: 50px; background-color: red; }
  #back { background-color: blue; opacity: 0; }
  .entered #back { opacity: 1; }
</style>`;
const page = (body: string) => `<rml><head>${STYLE}</head><body data-model="game">${body}</body></rml>`;

const SETTINGS = {
  version: 1,
  sounds: { tap: "tap.wav", music: { file: "tap.wav", loop: true } },
  flows: [
    { enter: "title.rml", do: [{ sound: "music" }, { sound: "tap" }] },
    { call: "go($1)", do: [{ sound: "tap" }, { add: "game.gold", by: 1 }, { push: "$1.rml" }] },
    { key: "Escape", do: [{ sound: "tap" }, { pop: true }] },
  ],
};
const FILES = {
  "title.rml": page(`<button id="go" onclick="go('shop'); beep()">{{ gold }}</button>`),
  "shop.rml": page(`<button id="back">Back</button>`),
  "footlight.json": JSON.stringify(SETTINGS),
};

/** A hundredth of a second of silence. */
const WAV = Buffer.concat([
  Buffer.from(
    "RIFF\x74\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x50\0\0\0",
    "latin1",
  ),
  Buffer.alloc(80, 128),
]);

test("a call's listener may close the prototype or dispose of the runtime, and no other is heard after", async (t) => {
  const { page, stage } = await openStage(t);
  await stage.evaluate(({ ui }) => ui.dispose());
  for (const ending of ["close", "dispose"]) {
    await stage.evaluate(
      async ({ canvas, create, log }, [written, wav, ending]) => {
        const ui = await create({ canvas, project: { files: { ...written, "tap.wav": new Uint8Array(wav) } } });
        const prototype = await ui.open();
        prototype.onCall(() => {
          if (ending === "close") prototype.close();
          else ui.dispose();
          log.push(ending);
          setTimeout(() => ui.dispose());
        });
        prototype.onChange(() => prototype.shown);
        ui.inspector.onChange(() => ui.documents);
      },
      [FILES, [...WAV], ending] as const,
    );
    await page.mouse.click(20, 20);
    await eventually(() => stage.evaluate(({ log }) => log.splice(0)), [ending]);
  }
});

test("an edit is applied, and its other listeners hear, although one of them throws", async (t) => {
  const { stage } = await openStage(t);
  const heard = await stage.evaluate(async ({ ui, log }) => {
    addEventListener("error", (event) => [log.push("reported"), event.preventDefault()]);
    ui.edits.onApplied(() => JSON.parse(""));
    ui.edits.onApplied(({ refused }) => log.push(`${refused.length} refused`));
    await ui.edits.apply(["main.rcss"]);
    return log;
  });
  assert.deepEqual(heard, ["reported", "0 refused"]);
});

test("a project opens with stand-ins, plays its flows and sounds, and follows its files", async (t) => {
  const { page, stage } = await openStage(t);
  const messages: string[] = [];
  page.on("console", (message) => messages.push(message.text()));
  const open = await stage.evaluateHandle(
    async ({ ui: first, canvas, create, diagnostics }, [written, wav]) => {
      first.dispose();
      const files: Record<string, string | Uint8Array> = { ...written, "tap.wav": new Uint8Array(wav) };
      const [calls, started] = [[] as unknown[], [] as boolean[]];
      // The test's own calls into the page count as gestures, so the page is told of real ones only.
      let hasBeenActive = false;
      addEventListener("pointerdown", () => (hasBeenActive = true), { capture: true });
      Object.defineProperty(navigator, "userActivation", { get: () => ({ hasBeenActive }) });
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function () {
        started.push(this.loop);
        start.call(this);
      };
      const ui = await create({ canvas, project: { files } });
      const prototype = await ui.open();
      prototype.onCall(({ text, handled }) => calls.push([text, handled]));
      const shown = () => prototype.shown.map(({ path }) => path);
      return { ui, prototype, files, calls, started, diagnostics, shown };
    },
    [FILES, [...WAV]] as const,
  );

  assert.deepEqual(
    await open.evaluate(({ ui, prototype, started, diagnostics, shown }) => ({
      target: ui.target,
      documents: prototype.documents,
      shown: shown(),
      gold: prototype.model("game").get("gold"),
      notes: prototype.notes.map(({ kind }) => kind),
      diagnostics: diagnostics.map(({ code }) => code),
      started,
    })),
    {
      target: "rmlui-6.2",
      documents: ["shop.rml", "title.rml"],
      shown: ["title.rml"],
      gold: 1250,
      notes: ["font", "data"],
      diagnostics: ["missing-font"],
      started: [],
    },
  );
  await eventually(() => pixel(page, 95, 45), RED);

  await page.mouse.click(95, 45);
  await eventually(() => pixel(page, 95, 45), BLUE);
  await eventually(() => open.evaluate(({ started }) => [...started].sort()), [false, true]);
  assert.deepEqual(await open.evaluate(({ calls }) => calls), [
    ['go("shop")', true],
    ["beep()", false],
  ]);

  const saved = await open.evaluate(async ({ prototype, files, shown }) => {
    files["footlight.json"] = prototype.serialize();
    await prototype.fileChanged("footlight.json");
    prototype.muted = true;
    return { shown: shown(), toggles: prototype.toggles, ...JSON.parse(files["footlight.json"]) };
  });
  assert.deepEqual(saved.shown, ["shop.rml"]);
  assert.deepEqual([saved.toggles[0].class, saved.toggles[0].enabled], ["entered", true]);
  assert.deepEqual(saved.models, { game: { gold: 1251 } });
  assert.deepEqual(saved.documents, { "shop.rml": { classes: { body: "entered" } } });

  assert.ok(await open.evaluate(({ ui }) => ui.focused?.matches("body.entered")));

  await page.keyboard.press("Escape");
  await eventually(() => pixel(page, 95, 45), RED);
  assert.equal(await open.evaluate(({ started }) => started.length), 2, "a sound was played while muted");

  const failures = await page.evaluate(
    async ([{ failure }, { ui, prototype, files }]) => {
      const missing = await failure(() => prototype.show("ghost.rml"));
      files["footlight.json"] = '{\n"version": 1,\n"flow": []}';
      return [missing, await failure(() => ui.open()), await failure(() => prototype.documents)];
    },
    [stage, open] as const,
  );
  assert.deepEqual(
    failures.map(({ code }) => code),
    ["unreadable-file", "invalid-project", "disposed"],
  );
  assert.match(failures[1]?.message ?? "", /^footlight\.json:3:9: .*did you mean `flows`/);
  assert.deepEqual(messages, []);
});
