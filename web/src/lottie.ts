import type { Bridge } from "./bridge.js";

/** From the frame `start` to just before `end`, numbered as in the file. */
export interface FrameRange {
  start: number;
  end: number;
}

export interface LottieState {
  /** The frame that is due. */
  frame: number;
  /** False if it is paused or has ended. Holding still for reduced motion does not change this. */
  playing: boolean;
  speed: number;
  looping: boolean;
  /** The frames that it plays. */
  segment: FrameRange;
  /** All of its frames. */
  frames: FrameRange;
  frameRate: number;
  markers: string[];
}

/** The controls of a `<lottie>`. Each throws unless the element shows an animation whose file has arrived. */
export class LottiePlayer {
  readonly #bridge: Bridge;
  readonly #handle: bigint;

  /** @internal */
  constructor(bridge: Bridge, handle: bigint) {
    this.#bridge = bridge;
    this.#handle = handle;
  }

  /** Plays from the present frame, or from the start if it has ended. */
  play(): void {
    this.#bridge.call((core) => core.play_lottie(this.#handle));
  }

  pause(): void {
    this.#bridge.call((core) => core.pause_lottie(this.#handle));
  }

  /** Moves to a frame, or to the nearer end of the segment. It goes on playing, or stays paused. */
  seek(frame: number): void {
    this.#bridge.call((core) => core.seek_lottie(this.#handle, frame));
  }

  /** A multiple of the animation's own speed. Below zero it plays backwards. */
  setSpeed(speed: number): void {
    this.#bridge.call((core) => core.set_lottie_speed(this.#handle, speed));
  }

  setLoop(looping: boolean): void {
    this.#bridge.call((core) => core.set_lottie_loop(this.#handle, looping));
  }

  /** Plays only some frames or a marker's, or with `null` all again, and moves to the first of them. */
  setSegment(segment: FrameRange | string | null): void {
    this.#bridge.call((core) => core.set_lottie_segment(this.#handle, segment));
  }

  getState(): LottieState {
    return this.#bridge.read((core) => core.lottie_state(this.#handle));
  }
}
