// The unseen element of the page that stands for one node.
//
// Text is set only as text or as an attribute's value. Nothing is written that is already so, lest it be announced again.

import { arrange, create, PLAIN_TAG, setBox } from "./elements.js";
import { SECTION_LENGTH, Section } from "./section.js";
import type { Told } from "./told.js";

export function isField(target: unknown): target is HTMLInputElement | HTMLTextAreaElement {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

/** The shortest number that is the same 32-bit float, so that a step of 0.1 is read as that. */
const short = (value: number | null | undefined) => (value == null ? undefined : Number(value.toPrecision(7)));

function attributesOf(told: Told): Record<string, unknown> {
  const [now, min, max, step] = told.range?.map(short) ?? [];
  const isText = told.role === "text";
  const common = {
    "aria-label": (!isText && told.name) || undefined,
    "aria-description": told.description || undefined,
    "aria-disabled": told.isDisabled || undefined,
    "aria-valuetext": told.range && told.value,
    // Tab stays with the canvas, which has the UI's own order.
    tabindex: told.isFocusable || told.isEditable ? -1 : undefined,
  };
  if (told.isEditable) {
    const type = told.isPassword ? "password" : told.range ? "range" : "text";
    // Naming a form that doesn't exist keeps the field out of any that the canvas is in.
    const field = { type: told.isMultiline ? undefined : type, autocomplete: "off", form: "off" };
    const role = ["textbox", "slider"].includes(told.role) ? undefined : told.role;
    return { ...common, ...field, role, min, max, step, disabled: told.isDisabled ? "" : undefined };
  }
  return {
    ...common,
    role: isText || told.role === "none" ? undefined : told.role,
    "aria-pressed": told.role === "button" ? told.toggle : undefined,
    "aria-checked": told.role === "button" ? undefined : told.toggle,
    "aria-expanded": told.expanded,
    "aria-selected": told.selected,
    "aria-level": told.level,
    "aria-live": told.live,
    "aria-valuenow": now,
    "aria-valuemin": min,
    "aria-valuemax": max,
  };
}

export class Twin {
  element = create();
  /** Until it has been told of, it only keeps its place among its siblings. */
  told: Told | undefined;
  /** What holds it, if it is in a long list. */
  section: Section | undefined;
  #sections: Section[] = [];
  /** Where `scroll` last left it. If it is elsewhere, a reader has moved it. */
  #scrolled = [0, 0];
  /** Makes the element scroll as far as the box does. */
  #extent: HTMLElement | undefined;
  #text: Text | undefined;

  constructor(readonly id: string) {}

  show(told: Told, pageId: string): void {
    const tag = told.isEditable ? (told.isMultiline ? "textarea" : "input") : PLAIN_TAG;
    if (tag !== this.element.localName) {
      const old = this.element;
      [this.element, this.#extent, this.#text] = [create(tag), undefined, undefined];
      old.replaceWith(this.element);
    }
    const { element } = this;
    const before = this.told ? attributesOf(this.told) : {};
    const attributes = { ...attributesOf(told), id: pageId };
    for (const name of Object.keys(before)) if (!(name in attributes)) element.removeAttribute(name);
    for (const [name, value] of Object.entries(attributes)) {
      if (value === undefined) element.removeAttribute(name);
      else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
    }
    this.told = told;
    this.showValue();
    this.#place(told);
  }

  /** Also takes back what a reader entered and the UI refused. */
  showValue(): void {
    const { element, told } = this;
    if (!told) return;
    if (isField(element)) {
      const value = String(short(told.range?.[0]) ?? told.value ?? "");
      if (element.value !== value) element.value = value;
      return;
    }
    const text = told.role === "text" ? told.name : told.range ? "" : (told.value ?? "");
    if (text && !this.#text) {
      this.#text = new Text();
      element.prepend(this.#text);
    }
    if (this.#text && this.#text.data !== text) this.#text.data = text;
  }

  /** Gives the sections that they are in, if they are many. */
  hold(children: Twin[]): Section[] {
    const length = children.length > SECTION_LENGTH ? Math.ceil(children.length / SECTION_LENGTH) : 0;
    for (const child of children) child.section = undefined;
    this.#sections = Array.from({ length }, (_, index) => {
      const section = this.#sections[index] ?? new Section();
      section.hold(children.slice(index * SECTION_LENGTH, (index + 1) * SECTION_LENGTH));
      return section;
    });
    const elements = (length > 0 ? this.#sections : children).map(({ element }) => element);
    arrange(this.element, elements, this.#extent ?? this.#text);
    return this.#sections;
  }

  /** Lays the mirror out, and so is best done after all else. */
  scroll(): void {
    const [x = 0, y = 0] = this.told?.scroll ?? [];
    this.element.scrollTo(x, y);
    this.#scrolled = [this.element.scrollLeft, this.element.scrollTop];
  }

  get wasScrolledByReader(): boolean {
    return this.element.scrollLeft !== this.#scrolled[0] || this.element.scrollTop !== this.#scrolled[1];
  }

  #place({ size: [width, height], transform, scroll }: Told): void {
    const { style } = this.element;
    const [a, b, c, d, x = 0, y = 0] = transform;
    setBox(this.element, x, y, width, height);
    // A transform costs the browser more than a position does.
    style.transform = a === 1 && b === 0 && c === 0 && d === 1 ? "" : `matrix(${[a, b, c, d]}, 0, 0)`;
    // `auto` would make it a tab stop.
    style.overflow = scroll ? "hidden" : "";
    if (!scroll || isField(this.element)) return;
    if (!this.#extent) {
      this.#extent = create();
      if (this.#text) this.#text.after(this.#extent);
      else this.element.prepend(this.#extent);
    }
    setBox(this.#extent, 0, 0, width + scroll[2], height + scroll[3]);
  }
}
