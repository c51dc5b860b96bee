// The Inspect panel: the element tree over the details of the selected element.

import "./inspector.css";
import type { UiElement } from "footlight";
import { empty, toggleButton } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { Signal } from "../kit/signal.js";
import { Tree } from "../kit/tree.js";
import { follow, whileShown } from "../shell/following.js";
import type { Panel, Preview, Workbench } from "../workbench.js";
import { Details } from "./details.js";
import { logEvents } from "./events.js";
import { Highlight, pickOn } from "./highlight.js";
import { labelOf, lineage } from "./naming.js";
import { addStatistics } from "./statistics.js";

/** Lists are redrawn no more often than this while something moves. */
const LIST_INTERVAL_MS = 200;

/** Fills the panel until `until`. `selected` outlasts that. */
function inspect(
  bench: Workbench,
  panel: Panel,
  preview: Preview,
  { selected, isPicking }: { selected: Signal<UiElement | null>; isPicking: Signal<boolean> },
  until: AbortSignal,
): void {
  const { ui } = preview;
  const highlight = new Highlight(preview, until);
  const details = new Details(bench, ui, (isOver) => highlight.hover(isOver ? selected.value : null));
  const shownBodies = () => ui.documents.filter((id) => ui.isVisible(id)).map((id) => ui.body(id));
  /** A row may be drawn just after its element has gone. */
  const exists = (element: UiElement) => ui.edits.successor(element) === element;
  const tree = new Tree<UiElement>({
    label: "Elements",
    children: (element) => (element ? ui.inspector.children(element) : shownBodies()),
    startsOpen: (element, depth) => depth < 2 && ui.inspector.describe(element).isDisplayed,
    render(element) {
      if (until.aborted || !exists(element)) return [];
      const description = ui.inspector.describe(element);
      const text = element.parent ? description.text : ui.getPath(element.documentId);
      return [labelOf(description), description.forced.length > 0 && h("span.dot"), h("span.excerpt", text)];
    },
    onSelect(element) {
      selected.value = element;
    },
    onHover: (element) => highlight.hover(element ?? null),
  });
  const nothing = empty("Pick an element on the picture, or choose one above.");
  fill(panel.element, tree.element, details.element, nothing);

  const showSelected = () => {
    details.element.hidden = !selected.value;
    nothing.hidden = Boolean(selected.value);
    if (selected.value) details.show(selected.value);
  };
  const keepSelection = () => {
    selected.value &&= ui.edits.successor(selected.value);
  };
  const refresh = () => {
    keepSelection();
    tree.refresh();
    showSelected();
  };
  keepSelection();
  selected.watch((element) => {
    tree.select(element ?? undefined, element ? lineage(element).slice(1) : []);
    highlight.select(element);
    showSelected();
  }, until);
  follow(ui, LIST_INTERVAL_MS, refresh, until);
  until.addEventListener("abort", ui.edits.onApplied(refresh));
  pickOn(preview, isPicking, until, {
    onHover: (element) => highlight.hover(element),
    onPick(element) {
      selected.value = element;
      tree.element.focus();
    },
  });
}

export function addInspector(bench: Workbench): void {
  const panel = bench.addPanel({ id: "inspect", title: "Inspect", dock: "side" });
  const state = { selected: new Signal<UiElement | null>(null), isPicking: new Signal(false) };
  const { selected, isPicking } = state;
  panel.element.classList.add("inspector");
  bench.addTool(toggleButton("pick", "Pick an element", isPicking));
  bench.addShortcut("Alt+I", "Pick an element", () => {
    isPicking.value = !isPicking.value;
  });
  isPicking.watch((isOn) => isOn && panel.reveal());
  panel.isShown.watch((isShown) => {
    isPicking.value &&= isShown;
  });
  bench.preview.during((preview, until) => {
    selected.value = null;
    fill(panel.element, empty("Open a document to see its elements."));
    if (!preview) return;
    logEvents(bench, preview.ui, until);
    whileShown(panel, until, (shown) => inspect(bench, panel, preview, state, shown));
  });
  addStatistics(bench);
}
