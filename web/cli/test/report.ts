// A run as one HTML file that needs nothing else: no script, no other file. Failures come first.

import { Markup, markup } from "../markup.js";
import { count } from "../words.js";
import { canUpdate, type Fault, type Verdict } from "./verdict.js";

/** How every report begins. */
export const REPORT_START = "<!doctype html>\n<!-- Written by footlight test. -->";

const STYLE = new Markup(`
:root { color-scheme: light dark; --page: light-dark(#f5f4f0, #14161b); --card: light-dark(#fff, #1d2027);
  --line: light-dark(#dddad2, #31353f); --soft: light-dark(#63666e, #9aa0ad);
  --bad: light-dark(#c21857, #ff7aab); --good: light-dark(#18794e, #5fd39b); }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 100rem; padding: 2.5rem 1.5rem; background: var(--page); font: 15px/1.5 system-ui, sans-serif; }
h1 { margin: .1rem 0; font-size: 1.9rem; line-height: 1.2; }
header p, small, figcaption, summary { color: var(--soft); }
header p { margin: 0; }
code, pre { font: 13px/1.55 ui-monospace, monospace; }
pre { margin: .4rem 0; white-space: pre-wrap; overflow-wrap: anywhere; }
nav { display: flex; gap: 2px; margin: 1rem 0; }
nav a { flex: 1; height: .5rem; border-radius: 3px; background: var(--tone); }
.failed { --tone: var(--bad); } .passed { --tone: var(--good); }
section { margin: .75rem 0; padding: .7rem 1.1rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
h2 { display: flex; gap: .7rem; align-items: baseline; margin: 0; font-size: 1rem; overflow-wrap: anywhere; }
h2 b { flex: none; color: var(--tone); font-size: .75rem; letter-spacing: .06em; text-transform: uppercase; }
h2 small { flex: none; margin-left: auto; font-weight: normal; }
article { margin-top: .7rem; padding-top: .4rem; border-top: 1px solid var(--line); }
label { display: inline-block; margin: 0 1rem .5rem .3rem; font-size: .85rem; cursor: pointer; }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); gap: .75rem; margin-bottom: .4rem; }
figure { margin: 0; min-width: 0; } figcaption { font-size: .85rem; }
img { display: block; max-width: 100%; outline: 1px solid var(--line); border-radius: 4px; }
.flip:checked ~ .pictures { grid-template-columns: 1fr; }
.flip:checked ~ .pictures figure { grid-area: 1 / 1; background: var(--card); }
.flip:checked ~ .pictures .difference { display: none; }
.flip:checked ~ .pictures .actual { animation: flip 1.2s step-end infinite; }
.large:checked ~ .pictures { grid-template-columns: 1fr; overflow-x: auto; }
.large:checked ~ .pictures img { max-width: none; image-rendering: pixelated; }
@keyframes flip { 50% { visibility: hidden; } }
summary { margin-top: .3rem; font-size: .85rem; cursor: pointer; }
`);

function figure(role: string, caption: string, png: Uint8Array | undefined) {
  const source = png && `data:image/png;base64,${Buffer.from(png).toString("base64")}`;
  return (
    source &&
    markup`<figure class="${role}"><figcaption>${caption}</figcaption><img alt="${caption}" src="${source}"></figure>`
  );
}

function describeFault({ message, pictures = {} }: Fault, id: string) {
  const { golden, actual, difference } = pictures;
  const option = (name: string, label: string) =>
    markup`<input type="checkbox" class="${name}" id="${id}-${name}"><label for="${id}-${name}">${label}</label>`;
  const figures = [
    figure("golden", "Golden", golden),
    figure("actual", "Now", actual),
    figure("difference", "Difference", difference),
  ];
  return markup`<article><pre>${message}</pre>${[
    actual && option("large", "Full size"),
    golden && option("flip", "Flip between the two"),
    actual && markup`<div class="pictures">${figures}</div>`,
  ]}</article>`;
}

const toneOf = ({ faults }: Verdict) => (faults.length > 0 ? "failed" : "passed");

function describeScenario(verdict: Verdict, index: number) {
  const { name, faults, matched, seconds, diagnostics } = verdict;
  const agreed = matched > 0 && `${count(matched, "golden")} matched · `;
  return markup`<section id="s${index}" class="${toneOf(verdict)}">
<h2><b>${toneOf(verdict)}</b>${name}<small>${agreed}${seconds.toFixed(1)} s</small></h2>${[
    faults.map((fault, number) => describeFault(fault, `s${index}-${number}`)),
    diagnostics.length > 0 &&
      markup`<details><summary>${count(diagnostics.length, "diagnostic")}</summary><pre>${diagnostics.join("\n")}</pre></details>`,
  ]}</section>\n`;
}

export function toReport(folder: string, headline: string, verdicts: Verdict[]): string {
  const sorted = ["failed", "passed"].flatMap((tone) => verdicts.filter((verdict) => toneOf(verdict) === tone));
  const links = sorted.map(
    (each, index) => markup`<a class="${toneOf(each)}" href="#s${index}" title="${each.name}"></a>`,
  );
  return markup`${new Markup(REPORT_START)}
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${headline} · Footlight</title><style>${STYLE}</style>
<header><p>Footlight · ${folder}</p><h1>${headline}</h1>${
    canUpdate(verdicts) && markup`<p>If a change is meant, <code>footlight test --update</code> records it.</p>`
  }</header>
<nav>${links}</nav>
${sorted.map(describeScenario)}</html>
`.text;
}
