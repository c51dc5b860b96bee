// What the page says in passing, and the progress of long work.

import { iconButton } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";

const SHOWN_MS = 4000;
const MAX_SHOWN = 4;

export type Report = (label: string, done?: number, total?: number) => void;

export class Messages {
  readonly #list = h("div.messages");

  constructor(parent: HTMLElement) {
    parent.append(this.#list);
  }

  say(text: string): void {
    const message = this.#add(h("div.message", { role: "status" }, icon("check"), h("span", text)));
    setTimeout(() => message.remove(), SHOWN_MS);
  }

  /** Stays until it is dismissed. */
  warn(text: string): void {
    for (const old of this.#list.querySelectorAll("[role=alert]")) if (old.textContent === text) old.remove();
    const message = this.#add(h("div.message", { role: "alert" }, icon("error"), h("span", text)));
    message.append(iconButton("close", "Dismiss", () => message.remove()));
  }

  /** Shows a bar while `work` runs. The style sheet holds it back at first, so quick work shows none. */
  async withProgress<T>(label: string, work: (report: Report) => Promise<T>): Promise<T> {
    const [text, bar] = [h("span", label), h("progress", { ariaLabel: label })];
    const message = this.#add(h("div.message.working", text, bar));
    try {
      return await work((now, done, total) => {
        text.textContent = now;
        if (total) Object.assign(bar, { max: total, value: done });
      });
    } finally {
      message.remove();
    }
  }

  #add(message: HTMLElement): HTMLElement {
    if (this.#list.childElementCount >= MAX_SHOWN) this.#list.querySelector(".message:not(.working)")?.remove();
    return this.#list.appendChild(message);
  }
}
