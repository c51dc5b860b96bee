// Puts the UI in the browser's accessibility tree: as unseen elements that lie over the canvas and take no pointer.
//
// The mirror is never written in a frame. It follows a while after a change, when the page is idle, a slice at a time.
// The page's focus stays with the canvas, whose `aria-activedescendant` names the twin of the focused element.

import type { Bridge } from "../../bridge.js";
import { forward, listenTo } from "../input.js";
import type { Keyboard } from "../keyboard.js";
import type { Viewport } from "../viewport.js";
import { arrange } from "./elements.js";
import type { Section } from "./section.js";
import type { Update } from "./told.js";
import { isField, Twin } from "./twin.js";

/** How long changes gather. What moves in every frame is mirrored about this often. */
const DELAY_MS = 100;
const NODES_IN_SLICE = 200;

let mirrors = 0;

export class Mirror {
  readonly #bridge: Bridge;
  readonly #canvas: HTMLCanvasElement;
  readonly #viewport: Viewport;
  readonly #keyboard: Keyboard;
  readonly #root = document.createElement("footlight-mirror");
  readonly #twins = new Map<string, Twin>();
  /** Boxes whose offset is yet to be set. */
  readonly #unscrolled = new Set<Twin>();
  /** Fields that a reader has written in. */
  readonly #edited = new Set<Twin>();
  /** The canvas's attributes that are ours to take back. */
  readonly #added = new Set<string>();
  #isDue = false;

  constructor(bridge: Bridge, canvas: HTMLCanvasElement, viewport: Viewport, keyboard: Keyboard) {
    [this.#bridge, this.#canvas, this.#viewport, this.#keyboard] = [bridge, canvas, viewport, keyboard];
    const root = this.#root;
    root.id = `footlight-${++mirrors}`;
    root.style.cssText = `all: initial; display: block; position: fixed; left: 0; top: 0;
      contain: strict; opacity: 0; pointer-events: none; user-select: none; -webkit-user-select: none; font-size: 12px;`;

    const { signal } = bridge;
    const follow = () => this.#followAfter(DELAY_MS);
    bridge.events.addEventListener("change", follow);
    // Each of these can move the canvas. Scrolling neither bubbles nor leaves a shadow root.
    addEventListener("resize", follow, { signal });
    for (const target of new Set([document, canvas.getRootNode()])) {
      target.addEventListener("scroll", follow, { signal, capture: true, passive: true });
    }
    signal.addEventListener("abort", () => {
      root.remove();
      for (const name of this.#added) canvas.removeAttribute(name);
      keyboard.announce(null);
    });
    this.#forwardActions();
  }

  #followAfter(delay: number): void {
    if (this.#isDue) return;
    this.#isDue = true;
    const follow = () => {
      this.#isDue = false;
      if (!this.#bridge.signal.aborted) this.#follow();
    };
    // Safari has no idle callbacks.
    setTimeout(
      () => ("requestIdleCallback" in window ? requestIdleCallback(follow, { timeout: DELAY_MS }) : follow()),
      delay,
    );
  }

  #follow(): void {
    const update: Update | null = this.#bridge.read((core) => core.reader_update(NODES_IN_SLICE));
    this.#lieOverCanvas();
    if (update) this.#apply(update);
    if (update && !update.isComplete) this.#followAfter(0);
    for (const twin of this.#edited) twin.showValue();
    this.#edited.clear();
    for (const twin of this.#unscrolled) twin.scroll();
    this.#unscrolled.clear();
  }

  /** Beside the canvas, the mirror is in the same dialog or shadow root. A canvas that is not shown has none. */
  #lieOverCanvas(): void {
    const [canvas, root] = [this.#canvas, this.#root];
    const isShown =
      canvas.clientWidth > 0 && canvas.clientHeight > 0 && getComputedStyle(canvas).visibility === "visible";
    if (!isShown) {
      root.remove();
      return;
    }
    if (root.parentNode !== canvas.parentNode) {
      canvas.after(root);
      // Only an element with a role can have an active descendant.
      for (const [name, value] of Object.entries({ role: "group", "aria-owns": root.id })) {
        if (canvas.hasAttribute(name)) continue;
        canvas.setAttribute(name, value);
        this.#added.add(name);
      }
      for (const twin of this.#twins.values()) if (twin.told?.scroll) this.#unscrolled.add(twin);
    }
    const { x: width, y: height } = this.#bridge.read((core) => core.size());
    this.#viewport.cover(root, { x: 0, y: 0, width, height });
  }

  #apply({ removed, changed, roots, focus }: Update): void {
    for (const id of removed) {
      this.#twins.get(id)?.element.remove();
      this.#twins.delete(id);
    }
    const twinsOf = (ids: string[]) => ids.map((id) => this.#twin(id));
    const unfitted = new Set<Section | undefined>();
    for (const told of changed) {
      const twin = this.#twin(told.id);
      const before = String(twin.told?.scroll);
      twin.show(told, this.#pageId(told.id));
      unfitted.add(twin.section);
      if (told.children) for (const section of twin.hold(twinsOf(told.children))) unfitted.add(section);
      if (String(told.scroll) !== before) this.#unscrolled.add(twin);
    }
    for (const section of unfitted) section?.fit();
    arrange(
      this.#root,
      twinsOf(roots).map(({ element }) => element),
    );

    this.#keyboard.announce(focus && this.#pageId(focus));
    const held = this.#twinOf((this.#root.getRootNode() as Document | ShadowRoot).activeElement);
    if (held && held.id !== focus) this.#keyboard.takeFocus();
  }

  #pageId(id: string): string {
    return `${this.#root.id}-${id}`;
  }

  #twin(id: string): Twin {
    const twin = this.#twins.get(id) ?? new Twin(id);
    this.#twins.set(id, twin);
    return twin;
  }

  #twinOf(target: EventTarget | null | undefined): Twin | undefined {
    const prefix = this.#pageId("");
    const isOurs = target instanceof Element && target.id.startsWith(prefix);
    return isOurs ? this.#twins.get(target.id.slice(prefix.length)) : undefined;
  }

  /** A reader works an element by the events that a person would cause. They are the UI's, and no more the page's. */
  #forwardActions(): void {
    const [bridge, keyboard] = [this.#bridge, this.#keyboard];
    const listen = listenTo(this.#root, bridge);
    const on = (type: "click" | "focusin" | "input", act: (twin: Twin, id: bigint) => void) =>
      listen(type, (event) => {
        const twin = this.#twinOf(event.target);
        if (type !== "focusin") event.stopPropagation();
        if (twin) act(twin, BigInt(twin.id));
      });

    on("click", (_, id) => bridge.call((core) => core.reader_activate(id)));
    on("focusin", ({ told }, id) => {
      if (bridge.call((core) => core.reader_focus(id))) keyboard.announce(this.#pageId(String(id)));
      // In a real field a reader can review what is typed. All else, and a secret, is keyed straight to the core.
      const isReviewable = told?.isEditable && !told.range && !told.isPassword;
      if (!isReviewable && !bridge.signal.aborted) keyboard.takeFocus();
    });
    on("input", (twin, id) => {
      const { element, told } = twin;
      if (!isField(element)) return;
      const { value } = element;
      if (told?.isPassword) element.value = "";
      this.#edited.add(twin);
      bridge.call((core) => core.reader_set_value(id, value));
    });
    listen("keydown", (event) => {
      const { key, repeat, target } = event;
      const isTheFields = key === "Enter" ? target instanceof HTMLTextAreaElement : key !== "Tab" && key !== "Escape";
      if (isTheFields || event.isComposing) return;
      keyboard.takeFocus();
      forward(bridge, { type: "keydown", key, repeat }, event);
    });
    // A reader that comes to something out of view has the browser scroll to it.
    const onScroll = ({ target }: Event) => {
      const twin = this.#twinOf(target);
      if (!twin?.told?.scroll || twin.told.isEditable || !twin.wasScrolledByReader) return;
      const { scrollLeft, scrollTop } = twin.element;
      this.#unscrolled.add(twin);
      bridge.call((core) => core.reader_scroll_to(BigInt(twin.id), scrollLeft, scrollTop));
    };
    this.#root.addEventListener("scroll", onScroll, { signal: bridge.signal, capture: true });
  }
}
