// The diagnostics of what is on the stage, errors first. Each leads to its line.

import type { Diagnostic } from "footlight";
import { isText } from "../../web/cli/kinds.js";
import { empty, prose } from "../kit/controls.js";
import { fill, h, oncePerFrame } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import type { Workbench } from "../workbench.js";

const MAX_LISTED = 500;

function inOrder(a: Diagnostic, b: Diagnostic): number {
  return (
    a.severity.localeCompare(b.severity) ||
    a.location.file.localeCompare(b.location.file) ||
    a.location.line - b.location.line
  );
}

export function addProblems(bench: Workbench): void {
  const panel = bench.addPanel({ id: "problems", title: "Problems", dock: "bottom" });
  const list = h("ul.lines.scroll");
  const row = ({ severity, code, location, message }: Diagnostic) => {
    const place = [location.file, location.line, location.column].filter(Boolean).join(":");
    const parts = [
      h("span", { role: "img", ariaLabel: severity }, icon(severity)),
      prose(message),
      h("small", code),
      h("span.mono.muted", place),
    ];
    const onclick = () => bench.openSource(location);
    return h("li", isText(location.file) ? h("button", { type: "button", onclick }, ...parts) : h("div", ...parts));
  };
  const update = oncePerFrame(() => {
    const problems = bench.problems.value;
    panel.setBadge(problems.length > 0 ? String(problems.length) : "");
    if (!panel.isShown.value) return;
    const more = problems.length > MAX_LISTED && h("li", h("div.muted", `And ${problems.length - MAX_LISTED} more.`));
    fill(list, ...problems.toSorted(inOrder).slice(0, MAX_LISTED).map(row), more);
    fill(panel.element, problems.length > 0 ? list : empty("No problems."));
  });
  bench.problems.watch(update);
  panel.isShown.watch(update);
}
