// What drops down from a button. The browser closes it on Escape or a click outside.

import { type Child, fill, h } from "./dom.js";
import { type IconName, icon } from "./icons.js";

const MARGIN = 8;

/** Makes `opener` drop down what `build` gives, afresh each time. Put the result in the page, in its place. */
export function withPopover(opener: HTMLButtonElement, build: () => Child[]): HTMLElement {
  const popover = h("div.popover", { popover: "auto", role: "dialog", ariaLabel: opener.title });
  opener.popoverTargetElement = popover;
  opener.ariaHasPopup = "dialog";
  popover.onbeforetoggle = ({ newState }) => {
    if (newState !== "open") return;
    const { left, right, bottom } = opener.getBoundingClientRect();
    const isLeft = left < innerWidth / 2;
    popover.style.inset = `${bottom + 6}px ${isLeft ? "auto" : `${innerWidth - right}px`} auto ${isLeft ? `${left}px` : "auto"}`;
    popover.style.maxHeight = `${innerHeight - bottom - 2 * MARGIN}px`;
    fill(popover, ...build());
  };
  const stops = () => [...popover.querySelectorAll<HTMLElement>("button, a, input, select")];
  popover.ontoggle = ({ newState }) => newState === "open" && stops()[0]?.focus();
  popover.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !(event.target as Element).matches(".item, [type=checkbox]")) return;
    event.preventDefault();
    stops()
      .at((stops().indexOf(event.target as HTMLElement) + step) % stops().length)
      ?.focus();
  };
  return h("span.drops", opener, popover);
}

/** A line of a menu, which closes it. */
export function menuItem(iconName: IconName, label: string, run: () => void, hint = ""): HTMLButtonElement {
  const item = h("button.item", { type: "button" }, icon(iconName), h("span", label), hint && h("small", hint));
  item.onclick = () => {
    item.closest<HTMLElement>(".popover")?.hidePopover();
    run();
  };
  return item;
}
