// All about the selected element: its states and classes, which can be changed, and its box, rules and values.

import type { BoxModel, Description, Footlight, UiElement } from "footlight";
import { chip, place, section } from "../kit/controls.js";
import { type Child, h } from "../kit/dom.js";
import { renderer } from "../shell/following.js";
import type { Workbench } from "../workbench.js";
import { labelOf, lineage, nameOf, short } from "./naming.js";
import { type Cascade, renderCascade, withSwatches } from "./rules.js";

const STATES = ["hover", "active", "focus", "focus-visible"];

function renderBox(model: BoxModel | null): Child[] {
  if (!model) return [h("p.muted", "It has no box.")];
  const area = (name: "margin" | "border" | "padding", inside: HTMLElement) => {
    const sides = model[name].map((side) => h(side === 0 ? "span.muted" : "span", short(side)));
    return h(`div.area.${name}`, { role: "group", ariaLabel: name }, h("small", name), ...sides, inside);
  };
  const content = h("div.area.content", model.content.map(short).join(" × "));
  return [area("margin", area("border", area("padding", content)))];
}

function renderPairs(pairs: [name: string, value: string][]): Child[] {
  return pairs.map(([name, value]) => h("div", h("dt", { title: name }, name), h("dd", ...withSwatches(value))));
}

export class Details {
  readonly element: HTMLElement;
  readonly #ui: Footlight;
  readonly #computed: HTMLDetailsElement;
  readonly #filter = h("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter the computed values" });
  readonly #render;
  /** Each element's classes so far, so that one which is switched off can be switched on again. */
  readonly #classes = new WeakMap<UiElement, Set<string>>();
  #shown: UiElement | undefined;

  /** `onBoxHover` hears the pointer enter and leave the box model. */
  constructor(bench: Workbench, ui: Footlight, onBoxHover: (isOver: boolean) => void) {
    this.#ui = ui;
    const [head, box, rules] = [h("div.bar"), h("div.box-model"), h("div.rules")];
    const states = h("div.chips", { role: "group", ariaLabel: "Forced states" });
    const classes = h("div.class-list", { role: "group", ariaLabel: "Classes" });
    const [attributes, values] = [h("dl.pairs"), h("dl.pairs")];
    const change = (action: (element: UiElement) => void) => bench.attempt(() => this.#shown && action(this.#shown));

    const adder = h("input.add-class", { placeholder: "Add a class", ariaLabel: "Add a class", spellcheck: false });
    adder.onkeydown = ({ key }) => {
      if (key !== "Enter") return;
      for (const name of adder.value.match(/[^\s.]+/g) ?? []) change((element) => element.setClass(name, true));
      adder.value = "";
    };
    box.onpointerenter = () => onBoxHover(true);
    box.onpointerleave = () => onBoxHover(false);
    this.#computed = section("Computed", this.#filter, values);
    const written = section("Attributes", attributes);
    this.#computed.open = written.open = false;
    this.#computed.ontoggle = this.#filter.oninput = () => change((element) => this.show(element));
    this.element = h(
      "div.details",
      head,
      h(
        "div.scroll",
        h("div.switches", states, h("div.chips", classes, adder)),
        section("Box", box),
        section("Rules", rules),
        this.#computed,
        written,
      ),
    );

    this.#render = {
      head: renderer(head, (description: Description) => {
        const { location } = description;
        return [
          labelOf(description),
          h("span.spacer"),
          location.file && place(location, () => bench.openSource(location)),
        ];
      }),
      states: renderer(states, (forced: string[]) =>
        STATES.map((name) =>
          chip(`:${name}`, forced.includes(name), (isOn) => change((it) => ui.inspector.force(it, name, isOn))),
        ),
      ),
      classes: renderer(classes, (list: [string, boolean][]) =>
        list.map(([name, isSet]) => chip(`.${name}`, isSet, (isOn) => change((it) => it.setClass(name, isOn)))),
      ),
      box: renderer(box, renderBox),
      rules: renderer(rules, (cascade: Cascade) => renderCascade(cascade, (at) => bench.openSource(at))),
      attributes: renderer(attributes, renderPairs),
      values: renderer(values, renderPairs),
    };
  }

  /** Redraws only the parts that differ from what shows. */
  show(element: UiElement): void {
    this.#shown = element;
    const { inspector } = this.#ui;
    const description = inspector.describe(element);
    const classes = new Set([...(this.#classes.get(element) ?? []), ...description.classes]);
    this.#classes.set(element, classes);
    const model = inspector.boxModel(element);
    const names = lineage(element).map((each) => nameOf(inspector.describe(each)));

    this.#render.head(description);
    this.#render.states(description.forced);
    this.#render.classes(Array.from(classes, (name) => [name, description.classes.includes(name)]));
    this.#render.box(model && { ...model, outlines: [] });
    this.#render.rules({ rules: inspector.rules(element), names });
    this.#render.attributes(description.attributes);
    if (!this.#computed.open) return;
    const wanted = this.#filter.value.trim().toLowerCase();
    const values = Object.entries(inspector.computed(element)).filter(([name]) => name.includes(wanted));
    this.#render.values(values.sort(([one], [other]) => one.localeCompare(other)));
  }
}
