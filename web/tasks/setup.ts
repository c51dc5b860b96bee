// Makes sure of the tools that a task needs. Each function takes what the user already has; else what an earlier
// run left in the per-user cache; else installs it; else says what to install. It then leaves the tool on the PATH.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findChrome, INSTALL_CHROME } from "../cli/chrome.js";
import { Failure } from "../cli/failure.js";
import { findProgram } from "../cli/programs.js";
import { attempt, output } from "./commands.js";

/** What a page runs, and what the command line runs, as cargo's arguments. */
export const WASM_PACKAGES = ["--package", "footlight-web", "--package", "footlight-web-tools"];
export const WASM_TARGET = "wasm32-unknown-unknown";
export const WINDOWS_TARGET = "x86_64-pc-windows-msvc";
const CACHED_RUST = "1.96.0";
const WASM_PACK = "0.14.0";

const cached = (name: string) => join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "footlight", name);

function putOnPath(prefix: string): void {
  process.env.PATH = join(prefix, "bin") + delimiter + process.env.PATH;
}

/** Tries `remedies` in order until `isReady`, and fails with `advice` if none helps. */
function ensure(isReady: () => boolean, remedies: (() => unknown)[], advice: string): void {
  for (const remedy of remedies) {
    if (isReady()) return;
    remedy();
  }
  if (!isReady()) throw new Failure(advice);
}

function manifestVersion(pattern: RegExp): string {
  const version = readFileSync("Cargo.toml", "utf8").match(pattern)?.[1];
  if (!version) throw new Failure(`Cargo.toml has no line that matches ${pattern}.`);
  return version;
}

function installWithApt(...packages: string[]): void {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  attempt("apt-get", ["update", "-qq"], { env });
  attempt("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...packages], { env });
}

function installWithCargo(crate: string, version: string, prefix: string): void {
  // Unoptimised, these tools build in a fifth of the time and still run in seconds.
  const env = {
    ...process.env,
    CARGO_PROFILE_RELEASE_OPT_LEVEL: "0",
    CARGO_PROFILE_RELEASE_LTO: "off",
    CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "16",
  };
  const args = ["install", crate, "--version", version, "--locked", "--no-default-features", "--root", prefix];
  attempt("cargo", args, { env });
}

/** Adds packages to the conda environment at `prefix`, which is made if need be. */
function installWithConda(prefix: string, ...packages: string[]): void {
  const conda = findProgram("micromamba", "mamba", "conda");
  const verb = existsSync(join(prefix, "conda-meta")) ? "install" : "create";
  if (conda) attempt(conda, [verb, "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", ...packages]);
}

function hasTarget(target: string): boolean {
  return existsSync(output("rustc", ["--print", "target-libdir", "--target", target]) ?? "");
}

/**
 * A recent enough Rust that has the wasm target. Native builds use the same one, since a change of compiler would
 * rebuild everything.
 */
export function needRust(): void {
  const oldest = manifestVersion(/^rust-version = "(.+)"/m);
  const prefix = cached(`rust-${CACHED_RUST}`);
  const isReady = () => {
    const version = output("rustc", ["--version"])?.split(" ")[1] ?? "";
    return version.localeCompare(oldest, "en", { numeric: true }) >= 0 && hasTarget(WASM_TARGET);
  };
  const packages = [`rust=${CACHED_RUST}`, `rust-std-${WASM_TARGET}=${CACHED_RUST}`, `wasm-pack=${WASM_PACK}`];
  ensure(
    isReady,
    [
      () => putOnPath(prefix),
      // Before rustup, as it leaves the user's own Rust as it is, and brings wasm-pack ready built.
      () => installWithConda(prefix, ...packages),
      () => attempt("rustup", ["target", "add", WASM_TARGET]),
    ],
    `Install Rust ${oldest} or later with its wasm target: rustup update && rustup target add ${WASM_TARGET}`,
  );
}

/** The standard library for Windows, which is all that linting the DX12 build takes. */
export function needWindowsTarget(): void {
  const prefix = cached(`rust-${CACHED_RUST}`);
  const install = () =>
    findProgram("rustc")?.startsWith(prefix)
      ? installWithConda(prefix, `rust-std-${WINDOWS_TARGET}=${CACHED_RUST}`)
      : attempt("rustup", ["target", "add", WINDOWS_TARGET]);
  ensure(
    () => hasTarget(WINDOWS_TARGET),
    [install],
    `Install Rust's Windows target: rustup target add ${WINDOWS_TARGET}`,
  );
}

export function needRustLinters(): void {
  ensure(
    () => ["fmt", "clippy"].every((tool) => output("cargo", [tool, "--version"])),
    [() => attempt("rustup", ["component", "add", "rustfmt", "clippy"])],
    "Install rustfmt and clippy: rustup component add rustfmt clippy",
  );
}

/** The wasm-bindgen command, at exactly the library's version. */
export function needWasmBindgen(): void {
  const version = manifestVersion(/^wasm-bindgen = "=(.+)"/m);
  const prefix = cached(`wasm-bindgen-${version}`);
  ensure(
    () => output("wasm-bindgen", ["--version"])?.split(" ")[1] === version,
    [() => putOnPath(prefix), () => installWithCargo("wasm-bindgen-cli", version, prefix)],
    `Install wasm-bindgen: cargo install wasm-bindgen-cli --version ${version} --locked`,
  );
}

export function needWasmPack(): void {
  const prefix = cached(`wasm-pack-${WASM_PACK}`);
  ensure(
    () => findProgram("wasm-pack") !== undefined,
    [() => putOnPath(prefix), () => installWithCargo("wasm-pack", WASM_PACK, prefix)],
    "Install wasm-pack: cargo install wasm-pack --locked",
  );
}

export function needChrome(): void {
  ensure(() => findChrome() !== undefined, [() => installWithApt("chromium")], INSTALL_CHROME);
}

export function needChromeDriver(): void {
  ensure(
    () => findProgram("chromedriver") !== undefined,
    [() => installWithApt("chromium-driver")],
    "Put the chromedriver of your Chrome's version on the PATH (on Debian: apt-get install chromium-driver).",
  );
}

/** Something for native wgpu to draw with. Only Linux can be without, and Mesa has a software driver for it. */
export function needGraphicsDriver(): void {
  const folders = ["/usr/share", "/usr/local/share", "/etc", "/run/opengl-driver/share"];
  const hasDrivers = (folder: string) => existsSync(folder) && readdirSync(folder).length > 0;
  ensure(
    () =>
      process.platform !== "linux" ||
      Boolean(process.env.VK_DRIVER_FILES || process.env.VK_ICD_FILENAMES) ||
      folders.some((folder) => hasDrivers(join(folder, "vulkan/icd.d"))),
    [() => installWithApt("mesa-vulkan-drivers")],
    "Install a Vulkan driver (on Debian: apt-get install mesa-vulkan-drivers).",
  );
}

/** What the window's tests, which run only on Linux, need: an X server, tools to work it, and what winit loads. */
export function needVirtualDisplay(): void {
  const packages = ["xvfb", "xdotool", "x11-utils", "libx11-xcb1", "libxcursor1", "libxi6", "libxkbcommon-x11-0"];
  const hasLibraries = () => {
    // A system with no such list keeps its libraries where they can't be looked for.
    const known = output("/sbin/ldconfig", ["--print-cache"]);
    return !known || ["X11-xcb", "Xcursor", "Xi", "xkbcommon-x11"].every((name) => known.includes(`lib${name}.so`));
  };
  ensure(
    () =>
      process.platform !== "linux" ||
      (["Xvfb", "xdotool", "xprop"].every((name) => findProgram(name)) && hasLibraries()),
    [() => installWithApt(...packages)],
    `Install Xvfb, xdotool, xprop and X11's libraries (on Debian: apt-get install ${packages.join(" ")}).`,
  );
}
