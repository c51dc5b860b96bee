// A tree that works by keyboard, as in ARIA's tree pattern. Only the rows in sight are elements, so its size is free.

import { type Child, fill, h } from "./dom.js";
import { icon } from "./icons.js";

const ROW_HEIGHT = 22;
/** Rows made beyond each edge, so that scrolling doesn't show a gap. */
const SPARE_ROWS = 10;

export interface TreeSource<Item> {
  label: string;
  /** The roots for `undefined`. Items are told apart with `===`. */
  children(item: Item | undefined): Item[];
  render(item: Item): Child[];
  /** Whether an item starts unfolded. */
  startsOpen?(item: Item, depth: number): boolean;
  /** The selection has moved, by a click or an arrow key. */
  onSelect?(item: Item): void;
  /** A click, Enter or Space. */
  onActivate?(item: Item): void;
  onHover?(item: Item | undefined): void;
}

interface Row<Item> {
  item: Item;
  depth: number;
  /** `undefined` for an item with no children. */
  isOpen: boolean | undefined;
}

let trees = 0;

export class Tree<Item> {
  readonly element: HTMLElement;
  readonly #source: TreeSource<Item>;
  readonly #content = h("div", { role: "none" });
  readonly #id = `tree-${++trees}`;
  #open = new Map<Item, boolean>();
  #rows: Row<Item>[] = [];
  #selected: Item | undefined;

  constructor(source: TreeSource<Item>) {
    this.#source = source;
    this.element = h("div.tree", { role: "tree", ariaLabel: source.label, tabIndex: 0 }, this.#content);
    this.element.onscroll = () => this.#draw();
    this.element.onkeydown = (event) => this.#onKey(event);
    this.element.onpointermove = (event) => source.onHover?.(this.#rowAt(event)?.item);
    this.element.onpointerleave = () => source.onHover?.(undefined);
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  get selected(): Item | undefined {
    return this.#selected;
  }

  /** Asks the source again. With `reset`, forgets what was folded. */
  refresh({ reset = false } = {}): void {
    if (reset) this.#open = new Map();
    this.#rows = [];
    const add = (items: Item[], depth: number) => {
      for (const item of items) {
        const children = this.#source.children(item);
        const isOpen = this.#open.get(item) ?? this.#source.startsOpen?.(item, depth) ?? false;
        this.#rows.push({ item, depth, isOpen: children.length > 0 ? isOpen : undefined });
        if (isOpen) add(children, depth + 1);
      }
    };
    add(this.#source.children(undefined), 0);
    this.#draw();
  }

  /** Selects an item and scrolls to it, unfolding its `ancestors`. The source is not told. */
  select(item: Item | undefined, ancestors: Item[] = []): void {
    this.#selected = item;
    for (const ancestor of ancestors) this.#open.set(ancestor, true);
    if (ancestors.length > 0) this.refresh();
    const index = this.#rows.findIndex((row) => row.item === item);
    if (index >= 0) {
      const { scrollTop, clientHeight } = this.element;
      const top = index * ROW_HEIGHT;
      this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT + 8 - clientHeight));
    }
    this.#draw();
  }

  /** Unfolds an item if it is folded, and the other way round. */
  toggle(item: Item): void {
    this.#open.set(item, !this.#rows.find((row) => row.item === item)?.isOpen);
    this.refresh();
  }

  #rowAt({ clientY }: MouseEvent): Row<Item> | undefined {
    return this.#rows[Math.floor((clientY - this.#content.getBoundingClientRect().top) / ROW_HEIGHT)];
  }

  #choose(row: Row<Item> | undefined): void {
    if (!row) return;
    this.select(row.item);
    this.#source.onSelect?.(row.item);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const rows = this.#rows;
    const index = rows.findIndex((row) => row.item === this.#selected);
    const row = rows[index];
    const activate = () => row && this.#source.onActivate?.(row.item);
    const parent = () => rows.findLast((other, at) => at < index && other.depth < (row?.depth ?? 0));
    const actions: Record<string, () => unknown> = {
      ArrowDown: () => this.#choose(rows[index + 1]),
      ArrowUp: () => this.#choose(rows[Math.max(index - 1, 0)]),
      Home: () => this.#choose(rows[0]),
      End: () => this.#choose(rows.at(-1)),
      ArrowRight: () => (row?.isOpen === false ? this.toggle(row.item) : row?.isOpen && this.#choose(rows[index + 1])),
      ArrowLeft: () => (row?.isOpen ? this.toggle(row.item) : this.#choose(parent())),
      Enter: activate,
      " ": activate,
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #draw(): void {
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const shown = this.#rows.slice(first, first + Math.ceil(this.element.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    this.#content.style.height = `${this.#rows.length * ROW_HEIGHT}px`;
    this.#content.style.paddingTop = `${first * ROW_HEIGHT}px`;
    fill(this.#content, ...shown.map((row) => this.#render(row)));
    if (shown.some((row) => row.item === this.#selected)) this.element.setAttribute("aria-activedescendant", this.#id);
    else this.element.removeAttribute("aria-activedescendant");
  }

  #render(row: Row<Item>): HTMLElement {
    const { item, depth, isOpen } = row;
    const twist = h("span.twist", isOpen !== undefined && icon("chevron"));
    const element = h(
      "div.row",
      { role: "treeitem", ariaLevel: String(depth + 1) },
      twist,
      ...this.#source.render(item),
    );
    element.style.setProperty("--depth", String(depth));
    element.ariaSelected = String(item === this.#selected);
    if (item === this.#selected) element.id = this.#id;
    if (isOpen !== undefined) element.ariaExpanded = String(isOpen);
    element.onclick = ({ target }) => {
      if (isOpen !== undefined && twist.contains(target as Node)) return this.toggle(item);
      this.#choose(row);
      this.#source.onActivate?.(item);
    };
    return element;
  }
}
