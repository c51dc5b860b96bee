// The Rust core, running in Node.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import init from "../wasm/tools.js";

/** The location of one of the npm package's own files. */
export const packaged = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

let loading: Promise<unknown> | undefined;

/** Starts the wasm module, once. */
export function loadCore(): Promise<unknown> {
  // Node waits at its exit for the optimiser, which takes longer than a short command. Long ones still get it.
  if (!loading) setFlagsFromString("--wasm-tiering-budget=200000000");
  loading ??= init({ module_or_path: readFileSync(new URL("../wasm/tools_bg.wasm", import.meta.url)) });
  return loading;
}
