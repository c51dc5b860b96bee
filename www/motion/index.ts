// The Motion panel: a transport, the screen stack, and a chart of the chosen timeline or Lottie.

import "./motion.css";
import type { Stage } from "footlight";
import { empty, iconButton, select, toggleButton } from "../kit/controls.js";
import { type Child, fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { Signal } from "../kit/signal.js";
import { follow, renderer, whileShown } from "../shell/following.js";
import type { Panel, Preview, Workbench } from "../workbench.js";
import { Chart } from "./chart.js";
import { Subjects } from "./subjects.js";

const SPEEDS = [2, 1, 0.5, 0.25, 0.1, 0.05];
/** The lists of timelines and Lotties are made no more often than this while something moves. */
const SURVEY_INTERVAL_MS = 500;

function renderStack({ stack, screens, locked }: Stage): Child {
  const moving = screens.filter(({ name, state }) => state !== "Hidden" && !stack.includes(name));
  const listed = [...stack.flatMap((name) => screens.find((screen) => screen.name === name) ?? []), ...moving];
  const items = listed.map(({ name, state }) => h(`li.${state}`, name, state !== "Active" && h("small", state)));
  const lock = h("span.lock", { role: "img", title: "Input is locked", ariaLabel: "Input is locked" }, icon("lock"));
  return h("div.stack", locked && lock, h("ol", { ariaLabel: "Screen stack" }, ...items));
}

function showMotion(bench: Workbench, panel: Panel, { ui }: Preview, subjects: Subjects, until: AbortSignal): void {
  const act = (action: () => void) =>
    bench.attempt(() => {
      action();
      update();
    });
  const scrub = (seconds: number) =>
    act(() => {
      const { controls } = subjects.deck();
      controls?.setPlaying(false);
      controls?.scrub(seconds);
    });
  const step = (frames: number) => {
    const { position, frame, score } = subjects.deck();
    const now = Math.min(position ?? 0, score.range) / frame;
    // From between two frames, the first step is to the nearer end.
    const target = (frames > 0 ? Math.floor(now + 1e-3) : Math.ceil(now - 1e-3)) + frames;
    scrub(Math.min(Math.max(target * frame, 0), score.range));
  };
  const toggle = () =>
    act(() => {
      const { controls, isPlaying } = subjects.deck();
      controls?.setPlaying(!isPlaying);
    });
  const chart = new Chart({ onScrub: scrub, onStep: step, onToggle: toggle, onOpen: (at) => bench.openSource(at) });
  const isLooping = new Signal(false);
  const [play, time, speed, choice] = [h("span.slot"), h("span.time"), h("span.slot"), h("span.slot")];
  const stacks = h("div.stacks");
  const [back, forward] = [
    iconButton("stepBack", "Step back", () => step(-1)),
    iconButton("stepForward", "Step forward", () => step(1)),
  ];
  const loop = toggleButton("loop", "Repeat", isLooping);
  const controls = h("fieldset", { ariaLabel: "Transport" }, back, play, forward, loop, speed, time);
  const hint = empty(
    "Pause or drag to see RCSS animation and Lottie at any moment. A timeline shows here when it runs.",
  );
  fill(panel.element, h("div.bar", controls, choice, h("span.spacer"), stacks), chart.element, hint);

  const choose = (key: string, target?: string) =>
    act(() => {
      subjects.choose(key, target);
      // A Lottie has a playhead of its own, which needs the UI's time to run.
      if (!subjects.chosen.lottie) return;
      ui.transport.setSpeed(1);
      ui.transport.play();
    });
  const render = {
    play: renderer(play, (isPlaying: boolean) => [
      iconButton(isPlaying ? "pause" : "play", isPlaying ? "Pause" : "Play", toggle),
    ]),
    time: renderer(time, ([now, end]: string[]) => [now, h("span.muted", ` / ${end} s`)]),
    speed: renderer(speed, (current: number) => {
      const options = [...new Set([...SPEEDS, current])].map((each) => [String(each), `${each}×`] as const);
      return [
        select("Speed", options, String(current), (to) => act(() => subjects.deck().controls?.setSpeed(Number(to)))),
      ];
    }),
    choice: renderer(
      choice,
      ([all, key, { names, target }]: [[string, string][], string, ReturnType<Subjects["targets"]>]) => [
        select("Timeline", all, key, choose),
        names.length > 0 &&
          select(
            "Target screen",
            [["", "to no screen"], ...names.map((name) => [name, `to ${name}`] as const)],
            target,
            (to) => choose(key, to),
          ),
      ],
    ),
    stacks: renderer(stacks, (stages: Stage[]) => stages.map(renderStack)),
  };
  const update = () => {
    const deck = subjects.deck();
    const { position, score } = deck;
    const { timeline, key } = subjects.chosen;
    if (isLooping.value && timeline && position && !deck.isPlaying && ui.transport.state?.playing) {
      return deck.controls?.setPlaying(true);
    }
    if (controls.disabled === Boolean(deck.controls)) controls.disabled = !deck.controls;
    if (loop.hidden === Boolean(timeline)) loop.hidden = !timeline;
    if (hint.hidden !== score.lanes.length > 0) hint.hidden = score.lanes.length > 0;
    render.play(deck.isPlaying);
    render.time([Math.min(position ?? 0, score.range), score.end].map((seconds) => seconds.toFixed(3)));
    render.speed(deck.speed);
    render.choice([subjects.all.map((subject) => [subject.key, subject.label]), key, subjects.targets()]);
    render.stacks(ui.transport.stages.filter(({ document }) => ui.isVisible(document)));
    chart.show(score);
    chart.moveTo(position);
  };
  const survey = () => {
    subjects.survey();
    update();
  };
  follow(ui, SURVEY_INTERVAL_MS, survey, until);
  follow(ui, 0, update, until);
}

/** A Lottie or a motion file that was opened alone is what the panel starts on. */
async function chooseOpened({ ui, kind, path, signal }: Preview, subjects: Subjects): Promise<void> {
  if (kind === "motion") {
    // Why it can't be read is among the problems.
    subjects.asset = await ui.loadMotionAsset(path).catch(() => undefined);
  }
  if (signal.aborted || (kind !== "motion" && kind !== "lottie")) return;
  subjects.survey();
  subjects.choose(subjects.all[1]?.key ?? "");
}

export function addMotion(bench: Workbench): void {
  const panel = bench.addPanel({ id: "motion", title: "Motion", dock: "bottom" });
  panel.element.classList.add("motion");
  bench.preview.during(async (preview, until) => {
    fill(panel.element, empty("Open a document, a motion file or a Lottie to see it move."));
    panel.setBadge("");
    if (!preview) return;
    const { transport } = preview.ui;
    const subjects = new Subjects(preview.ui);
    await chooseOpened(preview, subjects);
    if (until.aborted) return;
    until.addEventListener("abort", () => preview.signal.aborted || transport.release());
    // A pause or a slow speed holds while another tab shows, and this one's says so.
    panel.isShown.watch((isShown) => {
      const { playing = true, speed = 1 } = transport.state ?? {};
      panel.setBadge(isShown ? "" : !playing ? "paused" : speed === 1 ? "" : `${speed}×`);
      if (isShown) transport.engage();
      else if (playing && speed === 1) transport.release();
    }, until);
    whileShown(panel, until, (shown) => showMotion(bench, panel, preview, subjects, shown));
  });
}
