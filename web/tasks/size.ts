// The size of the download: of the shipped wasm, and with `npm run size` of each cargo feature in it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { Failure } from "../cli/failure.js";
import { bindWasm, buildWasm, compileWasm } from "./build.js";
import { workspace } from "./commands.js";

export const SHIPPED = "dist/web/wasm/footlight_bg.wasm";
/** In KB of brotli. `npm test` fails past it. It is above what docs/performance.md aims at, so only ever lower it. */
export const SIZE_BUDGET = 1560;

/** In KB, at the highest quality, as a static host would serve it. */
export function compressedSize(path: string): number {
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  return Math.ceil(brotliCompressSync(readFileSync(path), { params }).length / 1000);
}

/** Builds a wasm with only these features, and gives its compressed size. */
export function sizeWith(features: string[]): number {
  const folder = join("dist/size", features[0] ?? "none");
  const from = compileWasm(["--package", "footlight-web", "--no-default-features", "--features", features.join(",")]);
  bindWasm(join(from, "footlight_web.wasm"), folder, "footlight");
  return compressedSize(join(folder, "footlight_bg.wasm"));
}

/** Prints what each feature adds to a build with none. Each takes a release build, so `names` may choose some. */
export function size(names: string[]): void {
  buildWasm();
  const all = workspace().packages.find(({ name }) => name === "footlight-web")?.features.default ?? [];
  const unknown = names.find((name) => name !== "none" && !all.includes(name));
  if (unknown) throw new Failure(`There is no feature "${unknown}". The features are ${all.join(", ")}.`, 2);
  const bare = sizeWith([]);
  console.log(
    `| Features | KB with brotli |\n|---|---|\n| All, as shipped | ${compressedSize(SHIPPED)} |\n| None | ${bare} |`,
  );
  for (const name of all.filter((name) => names.length === 0 || names.includes(name))) {
    console.log(`| \`${name}\` | +${sizeWith([name]) - bare} |`);
  }
}
