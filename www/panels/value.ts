// One value of a data model as controls. Updating it keeps the focus and what is unfolded, unless its shape changed.

import type { Json } from "footlight";
import { count } from "../../web/cli/words.js";
import { iconButton } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";

/** Members past these many wait behind a button. */
const PAGE = 50;

/** Sets the value at a JSON Pointer, or with `undefined` removes it. */
export type Edit = (pointer: string, value: Json | undefined) => void;

export interface ValueView {
  element: HTMLElement;
  /** Whether it can show a value of this type. */
  fits(value: Json): boolean;
  update(value: Json): void;
}

type Group = Json[] | Record<string, Json>;

const isGroup = (value: Json): value is Group => typeof value === "object" && value !== null;

function plainView(name: string, pointer: string, first: Json, edit: Edit, extra?: HTMLElement): ValueView {
  const type = typeof first === "boolean" ? "checkbox" : typeof first === "number" ? "number" : "text";
  const input = h("input", { type, step: "any", ariaLabel: pointer.slice(1).replaceAll("/", "."), spellcheck: false });
  input.oninput = () => {
    if (type === "checkbox") edit(pointer, input.checked);
    else if (type === "text") edit(pointer, input.value);
    else if (Number.isFinite(input.valueAsNumber)) edit(pointer, input.valueAsNumber);
  };
  return {
    element: h("div.member", h("span", { title: name }, name), input, extra),
    fits: (value) => !isGroup(value) && typeof value === typeof first,
    update(value) {
      if (type === "checkbox") input.checked = value === true;
      else if (document.activeElement !== input) input.value = String(value ?? "");
    },
  };
}

/** The members of an array or an object, one under another. */
export function membersView(pointer: string, edit: Edit): ValueView {
  const element = h("div.members");
  let views = new Map<string, ValueView>();
  let limit = PAGE;
  const update = (group: Json) => {
    const members = Object.entries(group as Group);
    const old = views;
    views = new Map();
    for (const [name, value] of members.slice(0, limit)) {
      const at = `${pointer}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
      const make = () => {
        const remove = Array.isArray(group)
          ? iconButton("close", `Remove item ${name}`, () => edit(at, undefined))
          : undefined;
        return isGroup(value) ? groupView(name, at, value, edit, remove) : plainView(name, at, value, edit, remove);
      };
      const view = old.get(name)?.fits(value) ? (old.get(name) as ValueView) : make();
      view.update(value);
      views.set(name, view);
    }
    more.hidden = members.length <= limit;
    more.onclick = () => {
      limit += 4 * PAGE;
      update(group);
    };
    const rows = [...Array.from(views.values(), (view) => view.element), more];
    if (rows.length !== element.childElementCount || rows.some((row, index) => row !== element.children[index]))
      fill(element, ...rows);
  };
  const more = h("button.place", { type: "button" }, "Show more");
  return { element, fits: isGroup, update };
}

function groupView(name: string, pointer: string, first: Group, edit: Edit, extra?: HTMLElement): ValueView {
  let latest = first;
  const [members, gist] = [membersView(pointer, edit), h("small")];
  const append = () => edit(`${pointer}/-`, (latest as Json[]).at(-1) ?? "");
  const add = Array.isArray(first) && iconButton("add", `Add an item to ${name}`, append);
  const details = h("details", h("summary", icon("chevron"), h("span", name), gist), members.element);
  details.ontoggle = () => details.open && members.update(latest);
  return {
    element: h("div.group-of-members", details, h("div.actions", add, extra)),
    fits: (value) => isGroup(value) && Array.isArray(value) === Array.isArray(first),
    update(value) {
      latest = value as Group;
      const text = Array.isArray(latest)
        ? count(latest.length, "item")
        : Object.values(latest)
            .filter((member) => !isGroup(member))
            .slice(0, 4)
            .join(", ");
      if (gist.textContent !== text) gist.textContent = text;
      if (details.open) members.update(latest);
    },
  };
}
