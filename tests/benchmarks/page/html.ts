// Runs in the page: Chromium's style and layout for an HTML page equal to the benchmark's list.

import { body, content, KINDS, type Kind, paragraphs, SCREEN } from "../documents.js";
import { SIZE, time } from "./stage.js";

/** Milliseconds by workload, such as `rebuild-50`. Like Footlight's, they include parsing; unlike them, no painting. */
export async function htmlTimes(): Promise<Record<string, number>> {
  const kind = KINDS.list as Kind;
  const style = `@font-face { font-family: Open Sans; src: url(/assets/fonts/OpenSans-Regular.ttf) }
    @font-face { font-family: Open Sans; font-weight: bold; src: url(/assets/fonts/OpenSans-Bold.ttf) }
    html { height: 100%; line-height: 1.2 } body, p { margin: 0 } button { border: 0; font: inherit }
    ${SCREEN} ${kind.sheet} .row { border-bottom-style: solid }`;
  const times: Record<string, number> = {};
  for (const rows of [50, 500]) {
    const frame = document.createElement("iframe");
    Object.assign(frame, SIZE);
    frame.srcdoc = `<!doctype html><style>${style}</style><body>${body(content(kind, rows))}`;
    await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
    const page = frame.contentDocument as Document;
    await Promise.all([...page.fonts].map((face) => face.load()));
    const list = page.getElementById("list") as HTMLElement;
    const replace = (markup: string[]) =>
      time(20, (run) => {
        list.innerHTML = (markup[run % 2] as string).replaceAll("{frame}", String(run));
        return list.scrollHeight;
      });
    times[`resize-${rows}`] = await time(20, (run) => {
      frame.width = String(900 + 7 * run);
      return list.scrollHeight;
    });
    frame.width = String(SIZE.width);
    times[`rebuild-${rows}`] = await replace([0, 7919].map((seed) => content(kind, rows, seed, ".{frame}")));
    times[`prose-${rows}`] = await replace([0, 7919].map((seed) => paragraphs(kind, rows, seed, ".{frame}")));
    frame.remove();
  }
  return times;
}
