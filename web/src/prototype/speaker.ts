// Plays a prototype's sounds. A browser allows none before the user's first gesture, so until then no audio context is
// made and no file is fetched: effects are dropped, and loops wait.

import type { Bridge } from "../bridge.js";
import { describe } from "../errors.js";

export interface Sound {
  name: string;
  file: string;
  volume: number;
  loop: boolean;
}

/** The events that count as a gesture, for mouse, touch and keys. */
const GESTURES = ["pointerdown", "pointerup", "keydown"];

export class Speaker {
  readonly #bridge: Bridge;
  readonly #files: () => string[];
  readonly #buffers = new Map<string, Promise<AudioBuffer | undefined>>();
  /** What has been asked for and has neither ended nor been stopped, with its node once it has begun. */
  readonly #playing = new Map<Sound, AudioBufferSourceNode | undefined>();
  #output: GainNode | undefined;
  #loudness = 1;

  /** `files` gives those to fetch ahead. It falls silent when `signal` is aborted. */
  constructor(bridge: Bridge, files: () => string[], signal: AbortSignal) {
    this.#bridge = bridge;
    this.#files = files;
    for (const type of GESTURES) addEventListener(type, () => this.#wake(), { capture: true, signal });
    signal.addEventListener("abort", () => {
      this.#playing.clear();
      void (this.#output?.context as AudioContext | undefined)?.close();
    });
  }

  play(sound: Sound): void {
    this.#wake();
    const isLooping = [...this.#playing.keys()].some(({ name }) => name === sound.name);
    if (sound.loop ? isLooping : !this.#output || this.#loudness === 0) return;
    this.#playing.set(sound, undefined);
    void this.#begin(sound);
  }

  /** Stops the sounds of one name, or all. */
  stop(name?: string): void {
    for (const [sound, node] of this.#playing) {
      if (name !== undefined && sound.name !== name) continue;
      node?.stop();
      this.#playing.delete(sound);
    }
  }

  setLoudness(loudness: number): void {
    this.#loudness = loudness;
    if (this.#output) this.#output.gain.value = loudness;
  }

  /** These files are read anew when they are next played. */
  forget(files: string[]): void {
    for (const file of files) this.#buffers.delete(file);
  }

  #wake(): void {
    if (!navigator.userActivation?.hasBeenActive) return;
    if (this.#output) {
      const context = this.#output.context as AudioContext;
      if (context.state === "suspended") void context.resume();
      return;
    }
    const files = this.#files();
    if (files.length === 0) return;
    const context = new AudioContext();
    this.#output = new GainNode(context, { gain: this.#loudness });
    this.#output.connect(context.destination);
    for (const file of files) void this.#buffer(context, file);
    for (const sound of this.#playing.keys()) void this.#begin(sound);
  }

  async #begin(sound: Sound): Promise<void> {
    const output = this.#output;
    if (!output) return;
    const buffer = await this.#buffer(output.context, sound.file);
    if (!buffer) this.#playing.delete(sound);
    if (!buffer || !this.#playing.has(sound)) return;
    const node = new AudioBufferSourceNode(output.context, { buffer, loop: sound.loop });
    node.connect(new GainNode(output.context, { gain: sound.volume })).connect(output);
    node.addEventListener("ended", () => this.#playing.delete(sound));
    node.start();
    this.#playing.set(sound, node);
  }

  #buffer(context: BaseAudioContext, file: string): Promise<AudioBuffer | undefined> {
    const buffer = this.#buffers.get(file) ?? this.#decode(context, file);
    this.#buffers.set(file, buffer);
    return buffer;
  }

  async #decode(context: BaseAudioContext, file: string): Promise<AudioBuffer | undefined> {
    try {
      const bytes = await this.#bridge.source.read(file);
      if (!bytes) throw new Error("no such file");
      // Decoding takes its buffer away, and this one may be the project's own.
      return await context.decodeAudioData(new Uint8Array(bytes).buffer);
    } catch (thrown) {
      if (context.state !== "closed") {
        this.#bridge.reportError("unreadable-file", file, `can't play \`${file}\`: ${describe(thrown)}`);
      }
      return undefined;
    }
  }
}
