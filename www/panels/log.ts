// What the missing game would have heard: handlers, sounds, and the tags that it would have drawn.

import { chip, empty, iconButton } from "../kit/controls.js";
import { fill, h, oncePerFrame } from "../kit/dom.js";
import type { Workbench } from "../workbench.js";

const MAX_ENTRIES = 300;

interface Entry {
  kind: string;
  /** Tells a repeat of the entry before, which only counts up. */
  key: string;
  element: HTMLElement;
  repeats: HTMLElement;
}

function listenToPreviews(bench: Workbench): void {
  bench.preview.during((preview, until) => {
    if (!preview) return;
    const { prototype } = preview;
    const said = new Set<string>();
    const logTags = () => {
      for (const { kind, message, location } of prototype.notes) {
        if (kind === "tag" && !said.has(message))
          bench.log("tag", message.replaceAll("`", ""), `${location.file}:${location.line}`);
        said.add(message);
      }
    };
    logTags();
    const stops = [
      prototype.onChange(logTags),
      prototype.onSound((name) => bench.log("sound", name)),
      prototype.onCall(({ text, location, handled }) => {
        const place = [location.file, location.line].filter(Boolean).join(":");
        bench.log("handler", text, [handled && "ran a flow", place].filter(Boolean).join(" · "));
      }),
    ];
    for (const stop of stops) until.addEventListener("abort", stop);
  });
}

export function addLog(bench: Workbench): void {
  const panel = bench.addPanel({ id: "log", title: "Log", dock: "bottom" });
  const [list, filters] = [h("ol.lines.scroll.log"), h("div.chips")];
  const nothing = empty("Handlers, sounds and unknown tags show here as the UI meets them.");
  /** Whether each kind that has come so far shows. */
  const kinds = new Map<string, boolean>();
  let entries: Entry[] = [];
  let unseen = 0;

  const update = oncePerFrame(() => {
    if (panel.isShown.value) unseen = 0;
    panel.setBadge(unseen > 0 ? String(Math.min(unseen, MAX_ENTRIES)) : "");
    if (!panel.isShown.value) return;
    const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 30;
    fill(list, ...entries.filter(({ kind }) => kinds.get(kind)).map(({ element }) => element));
    nothing.hidden = entries.length > 0;
    list.hidden = entries.length === 0;
    if (isAtEnd) list.scrollTop = list.scrollHeight;
  });
  const clear = () => {
    entries = [];
    unseen = 0;
    update();
  };
  const addKind = (kind: string) => {
    kinds.set(kind, true);
    filters.append(
      chip(kind, true, (isOn) => {
        kinds.set(kind, isOn);
        update();
      }),
    );
  };
  addKind("handler");
  bench.logged.on(({ kind, text, detail }) => {
    if (!kinds.has(kind)) addKind(kind);
    const [key, last] = [JSON.stringify([kind, text, detail]), entries.at(-1)];
    if (last?.key === key) return fill(last.repeats, String(Number(last.repeats.textContent || 1) + 1));
    const [time, repeats] = [new Date().toLocaleTimeString("en-GB"), h("span.badge")];
    const element = h(
      "li",
      h(
        "div",
        h("time.mono.muted", time),
        h("span.kind", kind),
        h("span.mono.prose", text),
        repeats,
        h("span.mono.muted", detail),
      ),
    );
    entries.push({ kind, key, element, repeats });
    // A flood of one kind must not push the others out.
    const same = entries.filter((entry) => entry.kind === kind);
    if (same.length > MAX_ENTRIES) entries = entries.filter((entry) => entry !== same[0]);
    if (kind === "handler" || kind === "tag") unseen++;
    update();
  });
  panel.element.append(
    h("div.bar", filters, h("span.spacer"), iconButton("clear", "Clear the log", clear)),
    list,
    nothing,
  );
  panel.isShown.watch(update);
  bench.workspace.watch(clear);
  listenToPreviews(bench);
}
