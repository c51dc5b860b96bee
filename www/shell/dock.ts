// Panels that share a pane, one at a time, under a row of tabs.

import { h } from "../kit/dom.js";
import { Signal } from "../kit/signal.js";
import { stored } from "../kit/stored.js";
import type { Pane } from "./pane.js";

export interface Panel {
  /** A flex column that fills the dock. */
  element: HTMLElement;
  /** A panel should do no work while this is false. */
  isShown: Signal<boolean>;
  reveal(): void;
  /** Shows beside the title. Empty for none. */
  setBadge(text: string): void;
}

export class Dock {
  /** By id, in the order of their tabs. */
  readonly panels = new Map<string, Panel & { tab: HTMLElement }>();
  readonly #pane: Pane;
  readonly #tabs = h("div.tabs", { role: "tablist" });
  readonly #chosen: Signal<string>;

  constructor(pane: Pane) {
    this.#pane = pane;
    this.#chosen = stored<string>(`${pane.element.ariaLabel} tab`, "");
    this.#chosen.watch(() => this.#update());
    pane.isOpen.watch(() => this.#update());
    pane.element.append(this.#tabs);
    this.#tabs.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const tabs = [...this.panels.values()].map(({ tab }) => tab);
      const next = step && tabs.at((tabs.indexOf(event.target as HTMLElement) + step) % tabs.length);
      if (!next) return;
      next.click();
      next.focus();
    };
  }

  add(id: string, title: string): Panel {
    const reveal = () => {
      this.#chosen.value = id;
      this.#pane.isOpen.value = true;
    };
    const badge = h("span.badge");
    const tab = h("button.tab", { type: "button", role: "tab", onclick: reveal }, title, badge);
    const element = h("div.panel", { id: `panel-${id}`, role: "tabpanel", ariaLabel: title });
    tab.setAttribute("aria-controls", element.id);
    const panel = {
      element,
      tab,
      reveal,
      isShown: new Signal(false),
      setBadge: (text: string) => badge.replaceChildren(text),
    };
    this.panels.set(id, panel);
    this.#tabs.append(tab);
    this.#pane.element.append(element);
    this.#update();
    return panel;
  }

  #update(): void {
    const chosen = this.panels.get(this.#chosen.value) ?? this.panels.values().next().value;
    for (const panel of this.panels.values()) {
      panel.element.hidden = panel !== chosen;
      panel.tab.ariaSelected = String(panel === chosen);
      panel.tab.tabIndex = panel === chosen ? 0 : -1;
      panel.isShown.value = panel === chosen && this.#pane.isOpen.value;
    }
  }
}
