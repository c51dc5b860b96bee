import type { Bridge } from "./bridge.js";
import { Director } from "./director.js";
import type { UiElement } from "./element.js";
import type { FrameRange } from "./lottie.js";
import type { Diagnostic, DocumentId, Effect, MotionId, ScreenState } from "./types.js";

export interface Track {
  at: number;
  action: "class" | "display" | "marker" | "sound" | "event";
  /** The screen or element that it changes, or empty. */
  target: string;
  /** The cue's name, the `display` keyword, or the class after a `+` or `-`. */
  value: string;
  /** The accessibility settings leave it out. */
  skipped: boolean;
  location: Diagnostic["location"];
}

/** A timeline as data. Times are in its own seconds. */
export interface Timeline {
  name: string;
  duration: number;
  /** How many of its seconds pass in one of the clock's: more than 1 under reduced motion. */
  speed: number;
  /** When it lets go of the input lock. */
  unlockAt: number;
  /** When it changes the screen stack. */
  commitAt: number;
  tracks: Track[];
  renderTransitions: { start: number; end: number; from: number; to: number; effect: Effect }[];
}

export interface TransportState {
  playing: boolean;
  speed: number;
  /** The take's number, which rises with each new one. */
  take: number;
  /** Seconds since the take began. It goes on past the timeline's end. */
  position: number;
  /** The timeline that began the take, if one did, and its document. */
  timeline: Timeline | null;
  document: DocumentId | null;
}

/** A document that has a director. */
export interface Stage {
  document: DocumentId;
  motion: MotionId;
  locked: boolean;
  /** Root first. */
  stack: string[];
  screens: { name: string; state: ScreenState; modal: boolean }[];
}

/**
 * Pauses, slows and scrubs timelines, RCSS animation and Lottie together. It works on a *take*: the time since a
 * director was last told anything, or with no timeline the last 4 seconds at most.
 */
export class Transport {
  readonly #bridge: Bridge;

  /** @internal */
  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  /** Puts time under the transport, playing at full speed. Until then `play`, `pause`, `setSpeed` and `scrub` throw. */
  engage(): void {
    this.#bridge.call((core) => core.engage_transport(true));
  }

  /** Gives time back to the clock, from where the transport is. */
  release(): void {
    this.#bridge.call((core) => core.engage_transport(false));
  }

  play(): void {
    this.#bridge.call((core) => core.set_transport_playing(true));
  }

  pause(): void {
    this.#bridge.call((core) => core.set_transport_playing(false));
  }

  /** A multiple of real time, from 0.01 to 4. */
  setSpeed(speed: number): void {
    this.#bridge.call((core) => core.set_transport_speed(speed));
  }

  /** Goes to a time in the take, up to 12 seconds, in either direction. No handler hears of the way. */
  scrub(seconds: number): void {
    this.#bridge.call((core) => core.scrub(seconds));
  }

  /** `null` unless it is engaged. */
  get state(): TransportState | null {
    return this.#bridge.read((core) => core.transport_state());
  }

  get stages(): Stage[] {
    return this.#bridge.read((core) => core.stages());
  }

  director({ document }: Stage): Director {
    return new Director(this.#bridge, document);
  }

  /** An asset's timelines in alphabetical order, under the present accessibility settings. */
  timelines(motion: MotionId): Timeline[] {
    return this.#bridge.read((core) => core.timelines(motion));
  }

  /** The markers of a `<lottie>`, each with the frames that it stands for. */
  lottieMarkers(element: UiElement): [name: string, frames: FrameRange][] {
    return this.#bridge.read((core) => core.lottie_markers(element.handle));
  }
}
