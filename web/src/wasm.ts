import init from "../wasm/footlight.js";
import { describe, FootlightError } from "./errors.js";

let loading: Promise<unknown> | undefined;

/** Fetches and starts the wasm module, once for the page. A failed attempt can be made again. */
export function loadWasm(): Promise<unknown> {
  loading ??= init().catch((cause: unknown) => {
    loading = undefined;
    throw new FootlightError("no-wasm", `Footlight's wasm file could not be loaded: ${describe(cause)}`, { cause });
  });
  return loading;
}
