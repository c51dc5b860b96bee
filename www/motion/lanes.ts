// What the timeline view draws: rows of marks along a time axis.

import type { FrameRange, LottieState, Timeline, Track } from "footlight";
import type { SourcePlace } from "../workbench.js";

/** A moment, or with an `end` a stretch. Times are in the axis's seconds. */
export interface Mark {
  kind: Track["action"] | "lock" | "transition" | "commit";
  text: string;
  start: number;
  end?: number;
  /** The accessibility settings leave it out. */
  isSkipped?: boolean;
  location?: SourcePlace;
}

export interface Lane {
  label: string;
  marks: Mark[];
}

export interface Score {
  /** The length of the axis, and where on it the timeline ends. */
  range: number;
  end: number;
  lanes: Lane[];
}

/** What a timeline starts may go on after it, so the axis does too. */
const TAIL = 1.25;
const CUE_LANES = { marker: "Markers", sound: "Sounds", event: "Events" };

export function scoreOfTimeline({ duration, unlockAt, commitAt, tracks, renderTransitions }: Timeline): Score {
  const lanes = new Map<string, Mark[]>();
  const add = (label: string, mark: Mark) => lanes.set(label, [...(lanes.get(label) ?? []), mark]);
  add("Input", { kind: "lock", text: "locked", start: 0, end: unlockAt });
  add("Stack", { kind: "commit", text: "changes", start: commitAt });
  for (const { start, end, from, to, effect } of renderTransitions) {
    add("Transition", { kind: "transition", text: `${effect} ${from} → ${to}`, start, end });
  }
  const cuesFirst = tracks.toSorted((one, other) => Number(one.target !== "") - Number(other.target !== ""));
  for (const { at, action, target, value, skipped, location } of cuesFirst) {
    const label = action === "class" || action === "display" ? target : CUE_LANES[action];
    const text = action === "display" ? `display: ${value}` : value;
    add(label, { kind: action, text, start: at, isSkipped: skipped, location });
  }
  const range = Math.min(Math.max(duration * TAIL, 0.25), duration + 2);
  return { range, end: duration, lanes: Array.from(lanes, ([label, marks]) => ({ label, marks })) };
}

export function scoreOfLottie({ frames, frameRate }: LottieState, markers: [string, FrameRange][]): Score {
  const seconds = (frame: number) => (frame - frames.start) / frameRate;
  const end = seconds(frames.end);
  const text = `${frames.end - frames.start} frames at ${Math.round(frameRate * 100) / 100} fps`;
  const marks = markers.map(
    ([name, range]): Mark => ({ kind: "marker", text: name, start: seconds(range.start), end: seconds(range.end) }),
  );
  const lanes: Lane[] = [{ label: "Frames", marks: [{ kind: "class", text, start: 0, end }] }];
  return { range: end, end, lanes: marks.length > 0 ? [...lanes, { label: "Markers", marks }] : lanes };
}
