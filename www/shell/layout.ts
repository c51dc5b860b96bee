// The window: a toolbar, and the stage with its panes around it.

import { h } from "../kit/dom.js";
import { Dock } from "./dock.js";
import { Pane } from "./pane.js";

export class Layout {
  readonly files = new Pane("Files", "left", 224, innerWidth >= 700);
  readonly editor = new Pane("Editor", "left", Math.round(innerWidth * 0.3), false);
  readonly side = new Pane("Side panels", "right", 328, innerWidth >= 1100);
  readonly bottom = new Pane("Bottom panels", "bottom", 190, innerHeight >= 560);
  readonly docks = { side: new Dock(this.side), bottom: new Dock(this.bottom) };

  /** The toolbar's groups, from left to right. */
  readonly project = h("div.group");
  readonly viewing = h("div.group");
  readonly tools = h("div.group");
  readonly window = h("div.group");
  readonly stage = h("div.stage-area");
  readonly root: HTMLElement;

  constructor() {
    const { files, editor, side, bottom } = this;
    const toolbar = h("header.toolbar", this.project, h("div.middle", this.viewing, this.tools), this.window);
    const work = h("div.across", editor.element, editor.splitter, this.stage);
    const centre = h("main", work, bottom.splitter, bottom.element);
    const below = h("div.across", files.element, files.splitter, centre, side.splitter, side.element);
    for (const part of [side, bottom].flatMap((pane) => [pane.element, pane.splitter])) part.classList.add("of-panels");
    this.root = h("div.app", toolbar, below);
  }

  reveal(panelId: string): void {
    for (const dock of Object.values(this.docks)) dock.panels.get(panelId)?.reveal();
  }
}
