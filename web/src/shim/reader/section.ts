// A run of a long list's children. While it is out of view the browser neither styles it nor lays it out, unless a screen
// reader is running. Without that, each scroll would cost the browser the whole list.

import { arrange, create, setBox } from "./elements.js";
import type { Twin } from "./twin.js";

export const SECTION_LENGTH = 50;

export class Section {
  /** Lies around its members, which is how the browser tells whether they are in view. */
  readonly element = create();
  /** Puts their origin back at the list's. */
  readonly #inside = this.element.appendChild(create());
  #members: Twin[] = [];

  constructor() {
    this.element.style.contentVisibility = "auto";
  }

  hold(members: Twin[]): void {
    this.#members = members;
    for (const member of members) member.section = this;
    arrange(
      this.#inside,
      members.map(({ element }) => element),
    );
  }

  /** To be called when members have come or moved. */
  fit(): void {
    const boxes = this.#members.flatMap(({ told }) => (told ? [[...told.transform.slice(4), ...told.size]] : []));
    if (boxes.length === 0) return;
    const left = Math.min(...boxes.map(([x = 0]) => x));
    const top = Math.min(...boxes.map(([, y = 0]) => y));
    const right = Math.max(...boxes.map(([x = 0, , width = 0]) => x + width));
    const bottom = Math.max(...boxes.map(([, y = 0, , height = 0]) => y + height));
    setBox(this.element, left, top, right - left, bottom - top);
    setBox(this.#inside, -left, -top, 0, 0);
  }
}
