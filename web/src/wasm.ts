import init, { on_panic } from "../wasm/footlight.js";
import { crash } from "./crash.js";
import { describe, FootlightError } from "./errors.js";

const REMEDY = "Check the connection and reload the page. If the site is yours, see that it serves that file";

let loading: Promise<unknown> | undefined;

/** Fetches and starts the wasm module, once for the page. A failed attempt can be made again. */
export function loadWasm(): Promise<unknown> {
  loading ??= init().then(
    () => on_panic(crash),
    (cause: unknown) => {
      loading = undefined;
      throw new FootlightError(
        "no-wasm",
        `Footlight's wasm file could not be loaded. ${REMEDY}. (${describe(cause)})`,
        { cause },
      );
    },
  );
  return loading;
}
