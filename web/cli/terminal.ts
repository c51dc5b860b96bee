// All that commands print. Names and text from a project never reach the terminal as control codes.

/** Work that is over sooner shows nothing, and the line changes no more often. */
const INTERVAL_MS = 150;
const ERASE_LINE = "\r\x1b[K";

let lastShown: number | undefined;
let isShowing = false;

const printable = (text: string) => text.replace(/(?![\t\n])\p{Cc}/gu, " ");

/** Writes a result to stdout. */
export function print(text: string): void {
  console.log(printable(text));
}

/** One passing line on stderr that says how far long work has come. Logs and pipes never get it. */
export function progress(label: string, done?: number, total?: number): void {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
  const isCounted = done !== undefined && total !== undefined;
  const now = performance.now();
  lastShown ??= now;
  // An uncounted step may be the only one for a long while, so it always shows.
  if (isCounted && now - lastShown < INTERVAL_MS) return;
  const line = `${isCounted ? `[${done}/${total}] ` : ""}${label}`.replace(/\p{Cc}/gu, " ");
  // With wrapping off, a line of wide characters can't spill onto a second row that erasing would miss.
  process.stderr.write(`${ERASE_LINE}\x1b[?7l${line}\x1b[?7h`);
  [lastShown, isShowing] = [now, true];
}

export function clearProgress(): void {
  if (isShowing) process.stderr.write(ERASE_LINE);
  isShowing = false;
}

/** Writes a lasting line to stderr. */
export function note(line: string): void {
  clearProgress();
  console.error(printable(line));
}
