// A run as JUnit XML, with one test case for each scenario.

import { markup } from "../markup.js";
import type { Verdict } from "./verdict.js";

function testCase({ name, seconds, faults, diagnostics }: Verdict) {
  const [first, all] = [faults[0], faults.map(({ message }) => message).join("\n")];
  return markup`    <testcase classname="footlight" name="${name}" time="${seconds.toFixed(3)}">${[
    first && markup`<failure type="${first.kind}" message="${first.message.split("\n")[0]}">${all}</failure>`,
    diagnostics.length > 0 && markup`<system-err>${diagnostics.join("\n")}</system-err>`,
  ]}</testcase>\n`;
}

export function toJUnit(verdicts: Verdict[]): string {
  const failures = verdicts.filter(({ faults }) => faults.length > 0).length;
  const time = verdicts.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  const totals = markup`name="footlight" tests="${verdicts.length}" failures="${failures}" errors="0" time="${time}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite ${totals}>
${verdicts.map(testCase)}  </testsuite>
</testsuites>
`.text;
}
