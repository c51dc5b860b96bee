// The data models, edited live, and the named sets that keep such edits.

import { empty, section, select } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import type { Preview, Workbench } from "../workbench.js";
import { draftSettings } from "./stand-in.js";
import { type Edit, membersView, type ValueView } from "./value.js";

/** Documents, flows and timelines all change data, so it is read again this often while the panel shows. */
const REFRESH_MS = 250;

function keepingForm(bench: Workbench, { prototype }: Preview): HTMLElement {
  const name = h("input", {
    type: "text",
    required: true,
    placeholder: "Name of a set",
    ariaLabel: "Name of a set",
    pattern: ".*\\S.*",
  });
  const form = h("form.bar.foot", name, h("button.button", "Keep"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const set = name.value.trim();
    bench.attempt(async () => {
      for (const preview of bench.previews.value) preview.prototype.keepSet(set);
      // In the settings it outlasts this run, and the page.
      const path = await draftSettings(bench, prototype);
      bench.changeView({ set });
      bench.notify(`The set "${set}" is now an unsaved edit of ${path}.`);
      name.value = "";
    });
  };
  return form;
}

export function addData(bench: Workbench): void {
  const panel = bench.addPanel({ id: "data", title: "Data", dock: "side" });
  bench.preview.during((preview, until) => {
    if (!preview) return fill(panel.element, empty("Open a document to edit its data."));
    const { prototype } = preview;
    const [sets, models] = [h("div.bar"), h("div.scroll")];
    let views = new Map<string, ValueView>();
    let [shownModels, shownSets] = [] as (string | undefined)[];

    const editOf =
      (model: string): Edit =>
      (pointer, value) =>
        bench.attempt(() => {
          for (const { prototype } of bench.previews.value.filter(({ prototype }) =>
            prototype.models.includes(model),
          )) {
            if (value === undefined) prototype.model(model).remove(pointer);
            else prototype.model(model).set(pointer, value);
          }
          refresh();
        });
    const refresh = () => {
      if (!panel.isShown.value || document.hidden) return;
      if (String(prototype.models) !== shownModels) {
        shownModels = String(prototype.models);
        views = new Map(prototype.models.map((name) => [name, membersView("", editOf(name))]));
        const sections = [...views].map(([name, view]) => section(name, view.element));
        fill(models, ...sections, views.size === 0 && empty("This document has no data model."));
      }
      if (String(prototype.sets) !== shownSets) {
        shownSets = String(prototype.sets);
        const options = ["", ...prototype.sets].map((name) => [name, name || "Default"] as const);
        fill(
          sets,
          h("span.muted", "Set"),
          select("Data set", options, "", (set) => bench.changeView({ set })),
        );
      }
      const chooser = sets.querySelector("select");
      if (chooser && document.activeElement !== chooser) chooser.value = prototype.currentSet;
      for (const [name, view] of views) view.update(prototype.model(name).get());
    };
    fill(panel.element, sets, models, keepingForm(bench, preview));
    panel.isShown.watch(refresh, until);
    const timer = setInterval(refresh, REFRESH_MS);
    until.addEventListener("abort", () => clearInterval(timer));
  });
}
