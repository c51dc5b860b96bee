// A panic or a trap leaves the wasm instance unfit for any call, and every runtime on the page shares that one.

import { FootlightError } from "./errors.js";

const crashing = new AbortController();

/** Aborted, with the error that every call then gives, once the wasm has crashed. @internal */
export const crashed: AbortSignal = crashing.signal;

/** @internal */
export function crash(cause: string): void {
  const message = `Footlight has stopped because of a fault of its own. Reload the page, and please report this: ${cause}`;
  crashing.abort(new FootlightError("crashed", message));
}

/**
 * Whether a call was abandoned inside the wasm: by a trap, by an overflow of the stack as each browser words that, or
 * by an earlier exception that has left the core borrowed. @internal
 */
export function isFatal(thrown: unknown): boolean {
  const signs = /^(Maximum call stack size|too much recursion|recursive use of an object)/;
  return thrown instanceof WebAssembly.RuntimeError || (thrown instanceof Error && signs.test(thrown.message));
}

/** For what the wasm has promised, which after a crash it will never settle. @internal */
export function unlessCrashed<T>(promise: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    crashed.throwIfAborted();
    const onCrash = () => reject(crashed.reason);
    crashed.addEventListener("abort", onCrash);
    promise.then(resolve, reject).finally(() => crashed.removeEventListener("abort", onCrash));
  });
}
