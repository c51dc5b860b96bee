import type { Core } from "../wasm/footlight.js";
import type { Bridge } from "./bridge.js";
import type { DocumentId, ScreenState, StackOperation, Ticket, TransitionCallback } from "./types.js";

/** Plays one document's timelines, one at a time, and keeps its stack of screens. */
export class Director {
  readonly #bridge: Bridge;
  readonly #document: DocumentId;

  /** @internal */
  constructor(bridge: Bridge, documentId: DocumentId) {
    this.#bridge = bridge;
    this.#document = documentId;
  }

  registerScreen(name: string, elementId: string, { visible = false, modal = false } = {}): void {
    this.#bridge.call((core) => core.register_screen(this.#document, name, elementId, { visible, modal }));
  }

  /** Plays a timeline between two screens, either of which may be `null`. */
  playTransition(
    timeline: string,
    source: string | null,
    target: string | null,
    operation: StackOperation,
    callback?: TransitionCallback,
  ): Ticket {
    return this.#play(callback, (core, handler) =>
      core.play_transition(this.#document, timeline, source ?? "", target ?? "", operation, handler),
    );
  }

  pushScreen(screen: string, timeline: string, callback?: TransitionCallback): Ticket {
    return this.#play(callback, (core, handler) => core.push_screen(this.#document, screen, timeline, handler));
  }

  replaceScreen(screen: string, timeline: string, callback?: TransitionCallback): Ticket {
    return this.#play(callback, (core, handler) => core.replace_screen(this.#document, screen, timeline, handler));
  }

  showModal(screen: string, timeline: string, callback?: TransitionCallback): Ticket {
    return this.#play(callback, (core, handler) => core.show_modal(this.#document, screen, timeline, handler));
  }

  /** Throws on the root screen. */
  popScreen(timeline: string, callback?: TransitionCallback): Ticket {
    return this.#play(callback, (core, handler) => core.pop_screen(this.#document, timeline, handler));
  }

  closeModal(timeline: string, callback?: TransitionCallback): Ticket {
    return this.#play(callback, (core, handler) => core.close_modal(this.#document, timeline, handler));
  }

  /** Rolls the running timeline back. */
  cancelTransition(): void {
    this.#bridge.call((core) => core.cancel_transition(this.#document));
  }

  /** Runs the remaining tracks at once. */
  skipTransition(): void {
    this.#bridge.call((core) => core.skip_transition(this.#document));
  }

  /** Cancels, and leaves `screen` alone on the stack. */
  resetToScreen(screen: string): void {
    this.#bridge.call((core) => core.reset_to_screen(this.#document, screen));
  }

  /** Rolls back, and drops a ticket that has yet to start. */
  shutdown(): void {
    this.#bridge.call((core) => core.shutdown_director(this.#document));
  }

  isTransitioning(): boolean {
    return this.#bridge.read((core) => core.is_transitioning(this.#document));
  }

  isInputLocked(): boolean {
    return this.#bridge.read((core) => core.is_input_locked(this.#document));
  }

  getScreenState(screen: string): ScreenState {
    return this.#bridge.read((core) => core.screen_state(this.#document, screen));
  }

  /** The screens' names, from the root up. */
  getScreenStack(): string[] {
    return this.#bridge.read((core) => core.screen_stack(this.#document));
  }

  #play(callback: TransitionCallback | undefined, start: (core: Core, handler?: number) => Ticket): Ticket {
    if (!callback) return this.#bridge.call(start);
    return this.#bridge.withHandler(([action, name, ticket]) => callback(action, name, ticket), start);
  }
}
