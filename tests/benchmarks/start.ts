// The CPU time that a page takes to start, in a browser that is driven without Playwright. Playwright has the page
// record every request and response, which adds a sixth to the figure.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { CHROME_FLAGS, findChrome } from "../../web/cli/chrome.js";

/** Sends a command of the DevTools protocol, and gives its result. */
// biome-ignore lint/suspicious/noExplicitAny: each command has a result of its own.
type Send = (method: string, params?: object, sessionId?: string) => Promise<any>;

/** Messages are JSON, each ended by a zero byte. */
function connect(commands: Writable, answers: Readable): Send {
  const waiting = new Map<number, (answer: { result?: unknown; error?: { message: string } }) => void>();
  let unread = "";
  answers.setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop() ?? "";
    for (const answer of messages.map((message) => JSON.parse(message))) waiting.get(answer.id)?.(answer);
  });
  answers.on("close", () => {
    for (const settle of waiting.values()) settle({ error: { message: "the browser has ended" } });
  });
  return (method, params, sessionId) =>
    new Promise((resolve, reject) => {
      const id = waiting.size + 1;
      waiting.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      commands.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
}

async function timeOnce(send: Send, url: string, expression: string): Promise<number> {
  // A context of its own has nothing cached.
  const { browserContextId } = await send("Target.createBrowserContext");
  const { targetId } = await send("Target.createTarget", { url: "about:blank", browserContextId });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const ask = (method: string, params?: object) => send(method, params, sessionId);
  const busy = async () => {
    const { metrics } = await ask("Performance.getMetrics");
    return 1000 * metrics.find(({ name }: { name: string }) => name === "ThreadTime").value;
  };
  const evaluate = async (expression: string) => {
    const { exceptionDetails } = await ask("Runtime.evaluate", { expression, awaitPromise: true });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  };
  await ask("Page.enable");
  await ask("Page.setBypassCSP", { enabled: true });
  await ask("Page.navigate", { url });
  await evaluate(`document.readyState === "complete" || new Promise((done) => addEventListener("load", done))`);
  await ask("Performance.enable", { timeDomain: "threadTicks" });
  const before = await busy();
  await evaluate(expression);
  const time = (await busy()) - before;
  await send("Target.disposeBrowserContext", { browserContextId });
  return time;
}

/** The milliseconds that the main thread of a fresh page at `url` works until `expression` has settled, for each run. */
export async function cpuTimes(url: string, expression: string, runs: number): Promise<number[]> {
  const profile = mkdtempSync(join(tmpdir(), "footlight-profile-"));
  const flags = [
    ...CHROME_FLAGS,
    "--headless",
    "--no-sandbox",
    "--remote-debugging-pipe",
    `--user-data-dir=${profile}`,
  ];
  const browser = spawn(findChrome() ?? "chromium", flags, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const ended = once(browser, "exit");
  const send = connect(browser.stdio[3] as Writable, browser.stdio[4] as Readable);
  try {
    const times: number[] = [];
    while (times.length < runs) times.push(await timeOnce(send, url, expression));
    return times;
  } finally {
    // It ends when its pipe does.
    browser.stdio[3]?.destroy();
    await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
