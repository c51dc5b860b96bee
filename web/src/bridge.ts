// Every call into the wasm goes through here.
//
// The core never calls a handler and never waits. It pauses where a handler is due, and lists the files that it
// wants. So after each call the bridge runs those handlers, with nothing borrowed, which lets them call anything.
// What can wait (files, promises, diagnostics, waking the frame loop) is done once, in a microtask.

import type { Core } from "../wasm/footlight.js";
import { crash, crashed, isFatal } from "./crash.js";
import { describe, FootlightError, fromWasm } from "./errors.js";
import type { Source } from "./project.js";
import { HOST_FOLDER, readHostFile } from "./prototype/fonts.js";
import type { Diagnostic, Unsubscribe } from "./types.js";

/** Takes what the core passes: plain data, in the shape that the kind of handler implies. */
// biome-ignore lint/suspicious/noExplicitAny: each registration names the shape that it gets.
type Handler = (argument: any) => void;

interface Wait {
  isOver(core: Core): boolean;
  resolve(): void;
  reject(error: unknown): void;
}

export class Bridge {
  /**
   * Fires `change` after a run of calls, any of which may have changed what is shown, `device` for a new one,
   * `applied` with an edit's outcome, and `missing-font` with that diagnostic.
   */
  readonly events = new EventTarget();
  readonly #ending = new AbortController();
  readonly #handlers = new Map<number, Handler>();
  readonly #waits = new Set<Wait>();
  readonly #core: Core;
  readonly #report: (diagnostic: Diagnostic) => void;
  #lastHandler = 0;
  #isFlushDue = false;
  #isInCore = false;

  constructor(
    core: Core,
    readonly source: Source,
    report: (diagnostic: Diagnostic) => void,
  ) {
    this.#core = core;
    this.#report = (diagnostic) => {
      try {
        report(diagnostic);
      } catch (thrown) {
        reportError(thrown);
      }
    };
    crashed.addEventListener("abort", () => this.#end(crashed.reason), { signal: this.signal });
  }

  /** Aborted when the runtime is disposed or has crashed, with the error that every call then gives. */
  get signal(): AbortSignal {
    return this.#ending.signal;
  }

  /** Calls the core for something that raises no event and changes nothing. */
  read<T>(action: (core: Core) => T): T {
    this.signal.throwIfAborted();
    this.#refuseReentry();
    this.#isInCore = true;
    try {
      return action(this.#core);
    } catch (thrown) {
      if (isFatal(thrown)) crash(describe(thrown));
      throw crashed.reason ?? fromWasm(thrown);
    } finally {
      this.#isInCore = false;
    }
  }

  /** Calls the core, and then the handlers that this made due. */
  call<T>(action: (core: Core) => T): T {
    this.#refuseReentry();
    try {
      return this.read(action);
    } finally {
      this.#runHandlers();
      if (!this.#isFlushDue) queueMicrotask(() => this.#flush());
      this.#isFlushDue = true;
    }
  }

  /** Settles when `isOver` returns true or throws. It is asked again whenever something may have changed. */
  until(isOver: (core: Core) => boolean): Promise<void> {
    return new Promise((resolve, reject) => this.call(() => this.#waits.add({ isOver, resolve, reject })));
  }

  /** Calls the core with a number that stands for `handler`, which is kept until the core releases that number. */
  withHandler<T>(handler: Handler, action: (core: Core, handler: number) => T): T {
    const id = ++this.#lastHandler;
    this.#handlers.set(id, handler);
    try {
      return this.call((core) => action(core, id));
    } catch (error) {
      this.#handlers.delete(id);
      throw error;
    }
  }

  /** As `withHandler`, for an `action` that returns a listener's id. */
  subscribe(handler: Handler, action: (core: Core, handler: number) => number): Unsubscribe {
    const listener = this.withHandler(handler, action);
    return () => {
      if (!this.signal.aborted) this.call((core) => core.remove_listener(listener));
    };
  }

  /** Reports a failure of the shim's own, as the core reports its diagnostics: outside any call. */
  reportError(code: string, file: string, message: string): void {
    queueMicrotask(() => this.#report({ severity: "error", code, location: { file, line: 0, column: 0 }, message }));
  }

  dispose(): void {
    if (this.signal.aborted) return;
    this.#refuseReentry();
    this.#end(new FootlightError("disposed", "This runtime has been disposed."));
    this.#core.free();
  }

  #end(reason: FootlightError): void {
    this.#ending.abort(reason);
    for (const wait of this.#waits) wait.reject(reason);
    this.#waits.clear();
    this.#handlers.clear();
    this.source.close?.();
  }

  /** The world's answers, transform functions and tags' painters run while the core is borrowed. */
  #refuseReentry(): void {
    if (this.#isInCore) throw new FootlightError("busy", "The runtime can't be called while it waits for an answer.");
  }

  #runHandlers(): void {
    while (!this.signal.aborted) {
      const due = this.read((core) => core.next_call());
      if (!due) return;
      let failure: string | undefined;
      try {
        const [handler, argument] = due;
        this.#handlers.get(handler)?.(argument);
      } catch (thrown) {
        failure = describe(thrown);
      }
      if (!this.signal.aborted) this.read((core) => core.resume(failure));
    }
  }

  #flush(): void {
    // Asking about a wait is a call too. It must not queue another flush, or this would never rest.
    for (const wait of this.#waits) this.#check(wait);
    this.#isFlushDue = false;
    if (this.signal.aborted) return;
    for (const path of this.#core.take_wanted()) void this.#supply(path);
    for (const handler of this.#core.take_released_handlers()) this.#handlers.delete(handler);
    this.events.dispatchEvent(new Event("change"));
    // A listener may have disposed of the runtime.
    if (this.signal.aborted) return;
    const diagnostics: Diagnostic[] = this.#core.take_diagnostics();
    if (diagnostics.some(({ code }) => code === "missing-font")) this.events.dispatchEvent(new Event("missing-font"));
    for (const diagnostic of diagnostics) this.#report(diagnostic);
  }

  #check(wait: Wait): void {
    try {
      if (!this.call(wait.isOver)) return;
      wait.resolve();
    } catch (error) {
      wait.reject(error);
    }
    this.#waits.delete(wait);
  }

  async #supply(path: string): Promise<void> {
    let content: Uint8Array | undefined;
    let failure: string | undefined;
    try {
      content = await (path.startsWith(HOST_FOLDER) ? readHostFile(path) : this.source.read(path));
    } catch (thrown) {
      failure = describe(thrown);
    }
    if (!this.signal.aborted) this.call((core) => core.supply(path, content, failure));
  }
}
