// The Recorder panel: restarts the document, takes down what the user does, and makes a scenario file of it.

import "./recorder.css";
import { count } from "../../web/cli/words.js";
import { Highlight, pickOn } from "../inspector/highlight.js";
import { button, empty, toggleButton } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { Signal } from "../kit/signal.js";
import { timelineRun } from "../motion/decks.js";
import { whileShown } from "../shell/following.js";
import type { Stage } from "../stage/stage.js";
import type { Panel, Preview, Workbench } from "../workbench.js";
import { recordInput } from "./input.js";
import { Recording, type Step } from "./recording.js";
import { freePath, openingOf, textOf } from "./scenario.js";

function renderStep({ action, ...fields }: Step): HTMLElement {
  const words = Object.entries(fields).map(([name, value]) => (name === "target" ? value : `${name}: ${value}`));
  return h("li", h("div", h("span.kind", action), h("span.mono.prose", words.join("  "))));
}

/** The settings that the user changes in the toolbar. Those that a flow changes, it will change again. */
function recordSettings(bench: Workbench, { ui }: Preview, recording: Recording, until: AbortSignal): void {
  let before = { ...bench.view.value, reduceMotion: false, reduceFlash: false };
  bench.view.watch((view) => {
    const { reduceMotion, reduceFlash, language, sizes } = view;
    if (reduceMotion !== before.reduceMotion || reduceFlash !== before.reduceFlash) {
      recording.add({ action: "accessibility", reduceMotion, reduceFlash });
    }
    const name = language || ui.translations.languages[0];
    if (language !== before.language && name) recording.add({ action: "language", name });
    // The stage has heard of it first.
    if (String(sizes) !== String(before.sizes)) recording.add({ action: "resize", ...ui.layoutSize });
    before = view;
  }, until);
}

/** Records until `until`, and then hands the file to the editor. */
function record(bench: Workbench, panel: Panel, preview: Preview, stop: () => void, until: AbortSignal): void {
  const workspace = bench.workspace.value;
  const opening = openingOf(preview, bench.view.value);
  const recording = new Recording(preview.ui, until);
  recordInput(preview, recording, until);
  recordSettings(bench, preview, recording, until);
  timelineRun.on((fields) => recording.add({ action: "timeline", ...fields }), until);

  const [isPicking, highlight] = [new Signal(false), new Highlight(preview, until)];
  pickOn(preview, isPicking, until, {
    onHover: (element) => highlight.hover(element),
    onPick: (element) => recording.expect(element) || bench.notify("No selector names that element alone."),
  });
  const expect = () => {
    isPicking.value = true;
  };
  const list = h("ol.lines.scroll", { ariaLabel: "Steps" });
  const actions = [
    button("Stop", stop, "stop"),
    button("Snapshot", () => recording.snapshot(), "camera"),
    button("Expect…", expect, "pick"),
  ];
  fill(panel.element, h("div.bar", ...actions), list);
  recording.steps.watch((steps) => panel.setBadge(String(steps.length)), until);
  whileShown(panel, until, (shown) =>
    recording.steps.watch((steps) => {
      fill(list, ...steps.map(renderStep));
      list.scrollTop = list.scrollHeight;
    }, shown),
  );

  until.addEventListener("abort", () =>
    bench.attempt(async () => {
      // A preview that has been replaced has no state left to expect, and nothing done in it is worth a file.
      if (!preview.signal.aborted) recording.conclude();
      if (!workspace || recording.steps.value.length === 0) return;
      const file = freePath(opening, workspace.files.value);
      await workspace.draft(file, textOf(opening, recording.steps.value));
      if (workspace === bench.workspace.value) bench.openSource({ file });
      bench.notify(`${count(recording.steps.value.length, "step")} are in ${file}, which is not saved yet.`);
    }),
  );
}

export function addRecorder(bench: Workbench, stage: Stage): void {
  const panel = bench.addPanel({ id: "recorder", title: "Recorder", dock: "bottom" });
  const isRecording = new Signal(false);
  const set = (isOn: boolean) => () => {
    isRecording.value = isOn;
  };
  const tool = toggleButton("record", "Record a scenario", isRecording);
  tool.classList.add("recorder-tool");
  panel.element.classList.add("recorder");
  bench.addTool(tool);
  bench.addShortcut("Alt+K", "Record a scenario, or stop", () => set(!isRecording.value)());

  isRecording.during((isOn, until) => {
    const hint = empty("Recording restarts the document, and writes what you do to it as a scenario that replays it.");
    fill(panel.element, h("div.bar", button("Record", set(true), "record")), hint);
    panel.setBadge("");
    if (!isOn) return;
    if (bench.preview.value?.kind !== "document") {
      bench.notify("Open a document to record.");
      return queueMicrotask(set(false));
    }
    panel.reveal();
    stage.restart();
    let hasBegun = false;
    bench.preview.watch((preview) => {
      if (hasBegun) return set(false)();
      if (!preview) return;
      hasBegun = true;
      record(bench, panel, preview, set(false), until);
      stage.focus();
    }, until);
  });
}
