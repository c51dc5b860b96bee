// The window's own controls: which panes show, the colour scheme, and the list of shortcuts.

import { iconButton, toggleButton } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { menuItem, withPopover } from "../kit/popover.js";
import { stored } from "../kit/stored.js";
import type { Workbench } from "../workbench.js";
import { spell } from "./shortcuts.js";

const SCHEMES = { "light dark": "As the system", light: "Light", dark: "Dark" };

/** Call it last, since it numbers the panels. */
export function addWindowControls(bench: Workbench): void {
  const { layout } = bench;
  const panes = [
    [layout.files, "dockLeft", "Files", "Alt+B"],
    [layout.editor, "code", "Editor", "Alt+E"],
    [layout.bottom, "dockBottom", "Bottom panels", "Alt+J"],
    [layout.side, "dockRight", "Side panels", "Alt+L"],
  ] as const;
  for (const [pane, iconName, label, keys] of panes) {
    const toggle = toggleButton(iconName, label, pane.isOpen);
    toggle.title += ` (${spell(keys)})`;
    toggle.classList.add("quiet");
    layout.window.append(toggle);
    bench.addShortcut(keys, `Show or hide the ${label.toLowerCase()}`, () => pane.toggle());
  }

  const panels = Object.values(layout.docks).flatMap((dock) => [...dock.panels.values()]);
  panels.forEach((panel, index) => {
    bench.addShortcut(`Alt+${index + 1}`, `Go to ${panel.element.ariaLabel}`, () => {
      panel.reveal();
      panel.tab.focus();
    });
  });

  const scheme = stored<string>("scheme", "light dark");
  scheme.watch((value) => document.documentElement.style.setProperty("color-scheme", value));
  const schemeItem = ([value, label]: [string, string]) =>
    menuItem(value === scheme.value ? "check" : "blank", label, () => {
      scheme.value = value;
    });
  const help = iconButton("keyboard", "Shortcuts");
  const keys = () =>
    [...bench.shortcuts.all].flatMap(([keys, { label }]) => [h("dt", label), h("dd", h("kbd", spell(keys)))]);
  bench.addShortcut("Alt+/", "List the shortcuts", () => help.click());
  layout.window.append(
    h("hr"),
    withPopover(iconButton("scheme", "Colour scheme"), () => Object.entries(SCHEMES).map(schemeItem)),
    withPopover(help, () => [h("h2", "Shortcuts"), h("dl.shortcuts", ...keys())]),
  );
}
