// The things that the transport's controls can work: a timeline, the UI's own animations, or one Lottie.

import type { Footlight, Stage, Timeline, UiElement } from "footlight";
import { Emitter } from "../kit/signal.js";
import { type Score, scoreOfLottie, scoreOfTimeline } from "./lanes.js";

const FRAME = 1 / 60;
/** The longest take that has no timeline. */
const IDLE_TAKE = 4;

/** A timeline is about to be run from the panel. It is described as a scenario's step would. */
export const timelineRun = new Emitter<{ name: string }>();

/** Times are in the seconds of its score. */
export interface Deck {
  score: Score;
  /** `null` if it has yet to be run. */
  position: number | null;
  isPlaying: boolean;
  speed: number;
  /** The length of a step. */
  frame: number;
  /** Absent if it can only be looked at. */
  controls?: {
    setPlaying(isPlaying: boolean): void;
    setSpeed(speed: number): void;
    scrub(seconds: number): void;
  };
}

/** All that moves, since the start of the take. The clock runs at `1 / scale` of the score's pace. */
function takeDeck({ transport }: Footlight, score: Score, scale: number): Deck & Required<Pick<Deck, "controls">> {
  const { position = 0, playing = true, speed = 1 } = transport.state ?? {};
  return {
    score,
    position: position * scale,
    isPlaying: playing,
    speed,
    frame: FRAME * scale,
    controls: {
      setPlaying: (isPlaying) => (isPlaying ? transport.play() : transport.pause()),
      setSpeed: (multiple) => transport.setSpeed(multiple),
      scrub: (seconds) => transport.scrub(seconds / scale),
    },
  };
}

export function liveDeck(ui: Footlight): Deck {
  return takeDeck(ui, { range: IDLE_TAKE, end: IDLE_TAKE, lanes: [] }, 1);
}

/** The timeline that began the take. Once the UI is at rest after it, Play runs it again. */
export function playedDeck(ui: Footlight, timeline: Timeline): Deck {
  const deck = takeDeck(ui, scoreOfTimeline(timeline), timeline.speed);
  const position = deck.position ?? 0;
  const isOver =
    position >= deck.score.range - 1e-6 || (position >= timeline.duration - 1e-6 && ui.getNextWake() === null);
  const setPlaying = (isPlaying: boolean) => {
    if (isPlaying && isOver) deck.controls.scrub(0);
    deck.controls.setPlaying(isPlaying);
  };
  return { ...deck, isPlaying: deck.isPlaying && !isOver, controls: { ...deck.controls, setPlaying } };
}

/** A timeline that the first touch of a control runs, from the top screen to `target`, or between no screens. */
export function waitingDeck(ui: Footlight, timeline: Timeline, stage: Stage | undefined, target: string): Deck {
  const { controls, ...deck } = takeDeck(ui, scoreOfTimeline(timeline), timeline.speed);
  const still = { ...deck, position: null, isPlaying: false };
  if (!stage) return still;
  const run = () => {
    const director = ui.transport.director(stage);
    director.skipTransition();
    const { stack, screens } = ui.transport.stages.find(({ document }) => document === stage.document) ?? stage;
    const source = target && stack.at(-1) !== target ? (stack.at(-1) ?? null) : null;
    const isModal = screens.some(({ name, modal }) => name === target && modal);
    const operation = stack.includes(target) ? "pop" : isModal ? "modal" : "push";
    timelineRun.emit({ name: timeline.name, ...(target && { [operation]: operation === "pop" || target }) });
    director.playTransition(timeline.name, source, target || null, operation);
  };
  const setPlaying = (isPlaying: boolean) => {
    if (isPlaying) run();
    controls.setPlaying(isPlaying);
  };
  const scrub = (seconds: number) => {
    run();
    controls.scrub(seconds);
  };
  return { ...still, controls: { ...controls, setPlaying, scrub } };
}

export function lottieDeck(ui: Footlight, element: UiElement): Deck {
  const { lottie } = element;
  const state = lottie.getState();
  const { frames, frameRate } = state;
  return {
    score: scoreOfLottie(state, ui.transport.lottieMarkers(element)),
    position: (state.frame - frames.start) / frameRate,
    isPlaying: state.playing,
    speed: state.speed,
    frame: 1 / frameRate,
    controls: {
      setPlaying: (isPlaying) => (isPlaying ? lottie.play() : lottie.pause()),
      setSpeed: (speed) => lottie.setSpeed(speed),
      scrub: (seconds) => lottie.seek(frames.start + Math.round(seconds * frameRate)),
    },
  };
}
