// Gets a core running on a canvas, or says on the page why that can't be done, or can be no longer.

import { Core } from "../../wasm/footlight.js";
import { Bridge } from "../bridge.js";
import { crashed } from "../crash.js";
import { FootlightError, fromWasm } from "../errors.js";
import type { Options } from "../footlight.js";
import { openProject } from "../project.js";
import type { Diagnostic } from "../types.js";
import { loadWasm } from "../wasm.js";
import { keepSupplied, type Lease, leaseDevice } from "./device.js";
import { clearNotice, showNotice } from "./notice.js";

/** @internal */
export function logDiagnostic({ severity, code, location, message }: Diagnostic): void {
  const place = [location.file || "footlight", location.line, location.column].filter(Boolean).join(":");
  console[severity === "error" ? "error" : "warn"]("%s: %s [%s]", place, message, code);
}

export async function start(options: Options): Promise<Bridge> {
  const { canvas, onFailure = (error: FootlightError) => showNotice(canvas, error) } = options;
  if (!("document" in globalThis)) throw new FootlightError("no-webgpu", "Footlight draws only in a browser's page.");
  if (!(canvas instanceof HTMLCanvasElement)) {
    throw new FootlightError("invalid-argument", "The `canvas` option must be a <canvas> element.");
  }
  clearNotice(canvas);
  try {
    return await open(options, onFailure);
  } catch (thrown) {
    const error: FootlightError = crashed.reason ?? fromWasm(thrown);
    onFailure(error);
    throw error;
  }
}

async function open(options: Options, onFailure: (error: FootlightError) => void): Promise<Bridge> {
  const { canvas, project = ".", onDiagnostic = logDiagnostic } = options;
  if (!("gpu" in navigator && navigator.gpu)) {
    const remedy = isSecureContext ? "Use a recent Chrome, Edge, Firefox or Safari" : "Use HTTPS or localhost";
    throw new FootlightError("no-webgpu", `Footlight draws with WebGPU, which is not available here. ${remedy}.`);
  }
  // A zip downloads beside the wasm, whose failure is the one to tell of.
  const opening = openProject(project);
  opening.catch(() => {});
  await loadWasm();
  crashed.throwIfAborted();
  const source = await opening.catch((thrown: unknown) => {
    const { code, message } = fromWasm(thrown);
    const remedy = "Check the project's address and the connection, and reload the page.";
    throw code === "bad-project" ? new FootlightError(code, `${message.replace(/\.?$/, ".")} ${remedy}`) : thrown;
  });
  let lease: Lease | undefined;
  try {
    lease = await leaseDevice();
    const bridge = new Bridge(new Core(lease.device.surface(canvas)), source, onDiagnostic);
    const fail = (error: FootlightError) => {
      bridge.reportError(error.code, "", error.message);
      onFailure(error);
    };
    keepSupplied(bridge, canvas, lease, fail);
    // A crash is heard of from inside the wasm, where no code of the page's should run.
    bridge.signal.addEventListener("abort", () =>
      crashed.aborted ? queueMicrotask(() => fail(crashed.reason)) : clearNotice(canvas),
    );
    return bridge;
  } catch (thrown) {
    lease?.release();
    source.close?.();
    throw thrown;
  }
}
