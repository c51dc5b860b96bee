// `npm test`: every check, the quick ones first. `npm test -- STAGE...` runs only those.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { CHROME_FLAGS, findChrome } from "../cli/chrome.js";
import { Failure } from "../cli/failure.js";
import { buildPackage, buildWasm } from "./build.js";
import { run, runPackage } from "./commands.js";
import * as setup from "./setup.js";
import { compressedSize, SHIPPED, SIZE_BUDGET } from "./size.js";

const WASM_TESTS = ["--package", "footlight-web", "--package", "footlight-wasm-test-example"];
const STRICTLY = ["--locked", "--all-targets", "--", "-D", "warnings"];

const STAGES: Record<string, () => void> = {
  format() {
    setup.needRustLinters();
    run("cargo", ["fmt", "--all", "--check"]);
    runPackage("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]);
  },
  clippy() {
    setup.needRustLinters();
    run("cargo", ["clippy", "--workspace", ...STRICTLY]);
    run("cargo", ["clippy", ...WASM_TESTS, ...setup.WASM_PACKAGES, "--target", setup.WASM_TARGET, ...STRICTLY]);
  },
  dx12() {
    setup.needRustLinters();
    setup.needWindowsTarget();
    const build = ["--package", "footlight-desktop", "--features", "dx12", "--target", setup.WINDOWS_TARGET];
    run("cargo", ["clippy", ...build, ...STRICTLY]);
  },
  native() {
    setup.needGraphicsDriver();
    setup.needVirtualDisplay();
    run("cargo", ["test", "--workspace", "--locked", "--no-fail-fast"], { stdio: "inherit" });
  },
  wasm() {
    setup.needWasmBindgen();
    setup.needWasmPack();
    setup.needChrome();
    setup.needChromeDriver();
    const capabilities = resolve("dist/webdriver.json");
    writeFileSync(capabilities, JSON.stringify({ "goog:chromeOptions": { binary: findChrome(), args: CHROME_FLAGS } }));
    const env = { ...process.env, WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities, WASM_BINDGEN_TEST_TIMEOUT: "180" };
    // Built together, the example gets the same features, and so shares every compiled dependency.
    run("wasm-pack", ["test", "--headless", "--chrome", "--mode", "no-install", "crate/web", ...WASM_TESTS], {
      env,
      stdio: "inherit",
    });
  },
  types() {
    buildWasm();
    runPackage("typescript", "tsc", ["--noEmit", "--incremental", "false", "--tsBuildInfoFile", "null"]);
  },
  size() {
    buildWasm();
    const size = compressedSize(SHIPPED);
    if (size > SIZE_BUDGET) throw new Failure(`The wasm is ${size} KB with brotli; its budget is ${SIZE_BUDGET} KB.`);
  },
  browser() {
    buildPackage();
    setup.needChrome();
    const sources = readdirSync("tests").filter((name) => name.endsWith(".test.ts"));
    const compiled = sources.map((name) => `dist/tests/${name.replace(/ts$/, "js")}`);
    const options = ["--test", "--test-concurrency=1", "--test-reporter=spec", "--test-timeout=600000"];
    run(process.execPath, [...options, ...compiled], { stdio: "inherit" });
  },
};

/**
 * The release wasm keeps one core busy for minutes, so it is built beside the stages that don't need it. If that fails,
 * the first stage that does need it builds it again, and shows why.
 */
function buildAside(): () => Promise<unknown> {
  setup.needWasmBindgen();
  const child = spawn(process.execPath, ["dist/web/tasks/main.js", "build"], { stdio: "ignore" });
  const exited = once(child, "exit");
  child.unref();
  process.on("exit", () => child.kill());
  return () => {
    child.ref();
    return exited;
  };
}

export async function test(names: string[]): Promise<void> {
  const all = Object.keys(STAGES);
  const unknown = names.find((name) => !all.includes(name));
  if (unknown) throw new Failure(`There is no stage "${unknown}". The stages are ${all.join(", ")}.`, 2);
  setup.needRust();
  const built = names.length === 0 ? buildAside() : undefined;
  for (const name of names.length > 0 ? names : all) {
    const start = Date.now();
    console.error(`== ${name}`);
    if (name === "types") await built?.();
    STAGES[name]?.();
    console.error(`== ${name} passed in ${Math.round((Date.now() - start) / 1000)} s`);
  }
}
