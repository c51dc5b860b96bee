// Headless Chrome with WebGPU on its software adapter, so that a picture is the same on every machine.

import { join } from "node:path";
import type { Browser } from "playwright-core";
import { Failure } from "./failure.js";
import { findProgram, isProgram } from "./programs.js";

export const CHROME_FLAGS = [
  // With only some of these five, a device is granted and then lost at the first canvas draw.
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const INSTALL_CHROME =
  "Install Chrome or Chromium (on Debian: apt-get install chromium), or set CHROME_PATH to its program.";
const NO_SANDBOX =
  "This system does not let Chrome make its sandbox. Allow user namespaces, or set FOOTLIGHT_NO_SANDBOX=1 to go without.";

/** The browser that CHROME_PATH names, else one on the PATH or in its usual place. */
export function findChrome(): string | undefined {
  const { CHROME_PATH, PROGRAMFILES = "", LOCALAPPDATA = "" } = process.env;
  if (CHROME_PATH) {
    if (!isProgram(CHROME_PATH)) throw new Failure(`CHROME_PATH is ${CHROME_PATH}, which is not a program.`);
    return CHROME_PATH;
  }
  const usual = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ...[PROGRAMFILES, LOCALAPPDATA].filter(Boolean).map((base) => join(base, "Google/Chrome/Application/chrome.exe")),
  ];
  return findProgram("google-chrome", "google-chrome-stable", "chromium", "chromium-browser") ?? usual.find(isProgram);
}

export async function launchChrome(moreFlags: string[] = []): Promise<Browser> {
  const executablePath = findChrome();
  if (!executablePath) throw new Failure(`No browser was found. ${INSTALL_CHROME}`);
  const { chromium } = await import("playwright-core");
  // Chrome refuses to start as root with its sandbox, and Playwright would turn that off for everyone.
  const chromiumSandbox = process.getuid?.() !== 0 && process.env.FOOTLIGHT_NO_SANDBOX !== "1";
  try {
    // Playwright would answer these signals by closing the browser alone, and the command would go on.
    const signals = { handleSIGTERM: false, handleSIGHUP: false };
    return await chromium.launch({
      executablePath,
      chromiumSandbox,
      ...signals,
      args: [...CHROME_FLAGS, ...moreFlags],
    });
  } catch (error) {
    const { message } = error as Error;
    const said = [...new Set(message.match(/(?<=\[err\] ).*/g) ?? message.split("\n", 1))].slice(0, 5).join("\n  ");
    const isSandboxed =
      chromiumSandbox && /sandboxing failed|no usable sandbox|new namespace|sandbox helper/i.test(message);
    throw new Failure(`${executablePath} did not start:\n  ${said}\n${isSandboxed ? NO_SANDBOX : INSTALL_CHROME}`);
  }
}
