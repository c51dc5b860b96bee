// Runs in the page: what a user of the TypeScript API calls, on a small and a large input.

import { content, items, KINDS, type Kind, page, words, wrapped } from "../documents.js";
import { ms, type Row } from "../table.js";
import { show, time } from "./stage.js";

const LIST = KINDS.list as Kind;
const CALLS = 1000;

/** Each gives milliseconds for an input of some size. */
type Measure = (size: number) => Promise<number>;

type Stage = Awaited<ReturnType<typeof show>>;

/** Times `work` and the frame after it. */
async function withFrame(stage: Stage, work: (run: number) => unknown, runs = 10): Promise<number> {
  const both = async (run: number) => {
    const result = work(run);
    if (result instanceof Promise) await result;
    stage.frame();
  };
  const median = await time(runs, both, stage.drawn);
  stage.dispose();
  return median;
}

const showList = (rows: number) => show(page(LIST, content(LIST, rows)));

const thousand =
  (call: (element: ReturnType<Stage["element"]>, run: number) => unknown): Measure =>
  async (rows) => {
    const stage = await showList(rows);
    const prices = stage.element("list").querySelectorAll(".price");
    return withFrame(stage, (run) => {
      for (let index = 0; index < CALLS; index++) call(prices[index % rows] as (typeof prices)[0], run);
    });
  };

const modelChanges: Measure = async (rows) => {
  const row = LIST.row(0, "{{ it.name }}", "{{ it.text }}", "{{ it.price }}").replace(" ", ` data-for="it : items" `);
  const stage = await show(
    page(LIST, wrapped(LIST, row), ` data-model="shop"`),
    {},
    { shop: { items: items(LIST, rows) } },
  );
  return withFrame(stage, (run) => {
    for (let index = 0; index < CALLS; index++) stage.model?.set(`items[${index % rows}].price`, run);
  });
};

const hitTests: Measure = async (rows) => {
  const stage = await showList(rows);
  return withFrame(stage, () => {
    for (let index = 0; index < CALLS; index++) stage.ui.elementAt((index * 37) % 1280, (index * 91) % 720);
  });
};

const typing: Measure = async (lines) => {
  const stage = await show(page(LIST, `<textarea id="notes" style="width: 600px; height: 400px"/>`));
  const text = Array.from({ length: lines }, (_, line) => words(12, line)).join("\n");
  const notes = stage.element("notes");
  notes.setValue(text);
  stage.canvas.focus();
  notes.focus();
  notes.setSelection(text.length >> 1, text.length >> 1);
  stage.frame();
  const typed = () =>
    document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "Backspace", bubbles: true }));
  typed();
  if (notes.getValue() === text) throw new Error("the key did not reach the textarea");
  return withFrame(stage, typed);
};

const svg: Measure = async (side) => {
  const stage = await show(page(LIST, `<svg id="art" src="art/airship.svg"/>`));
  return withFrame(stage, (run) =>
    stage.element("art").setAttribute("style", `width: ${side + run}px; height: ${side}px`),
  );
};

const effects: Measure = async (count) => {
  const style = "display: inline-block; width: 90px; height: 50px; filter: blur(3px); box-shadow: #000 0 2px 8px";
  const stage = await show(page(LIST, `<div style="${style}">glass</div>`.repeat(count)));
  return withFrame(stage, (run) => stage.element("list").setStyle("color", run % 2 ? "red" : "blue"));
};

const edit =
  (file: string): Measure =>
  async (rows) => {
    const rml = (run: number) =>
      page(LIST, content(LIST, rows, 0, `.${run}`)).replace(
        "<head>",
        `<head><link type="text/rcss" href="edited.rcss"/>`,
      );
    const stage = await show(rml(0), { "edited.rcss": "" });
    const versions = [1, 2].map((run) => (file === "main.rml" ? rml(run) : `.about { padding: ${run}px }`));
    return withFrame(stage, (run) => {
      stage.files[file] = versions[run % 2] as string;
      return stage.ui.edits.apply([file]);
    });
  };

/** A change is made to as many elements as there are calls, since a second one to the same would cost nothing. */
const MEASURES: [what: string, measure: Measure, sizes: number[], unit: string][] = [
  ["1,000 `setText`", thousand((element, run) => element.setText(run)), [CALLS, 5000], "rows"],
  ["1,000 `setClass`", thousand((element, run) => element.setClass("name", run % 2 === 0)), [CALLS, 5000], "rows"],
  ["1,000 `setStyle`", thousand((element, run) => element.setStyle("width", `${60 + run}px`)), [CALLS, 5000], "rows"],
  ["1,000 `getBox`", thousand((element) => element.getBox()), [50, 5000], "rows"],
  ["1,000 model changes", modelChanges, [CALLS, 5000], "rows"],
  ["1,000 hit tests", hitTests, [50, 5000], "rows"],
  ["A key in a textarea", typing, [10, 2000], "lines"],
  ["An SVG at a new size", svg, [64, 700], "px"],
  ["Repainting blurred boxes", effects, [1, 50], "boxes"],
  ["An edited sheet", edit("edited.rcss"), [50, 500], "rows"],
  ["An edited document", edit("main.rml"), [50, 500], "rows"],
];

export async function calls(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [what, measure, sizes, unit] of MEASURES) {
    const figures: string[] = [];
    for (const size of sizes) figures.push(ms(await measure(size)));
    rows.push([`${what} and a frame, at ${sizes.join(" and ")} ${unit}`, figures.join(", ")]);
  }
  return rows;
}
