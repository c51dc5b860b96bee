// Forwards keys, text and the clipboard.
//
// A canvas can't take an input method, a phone's keyboard or a paste. So while the UI wants text, the page's focus is
// on an invisible field at the caret. That field holds no text of the user's: every edit goes straight to the core.

import type { Bridge } from "../bridge.js";
import type { Box } from "../types.js";
import { forward, listenTo } from "./input.js";
import { HeldKeys, isKeystroke, typesText } from "./keys.js";
import type { Viewport } from "./viewport.js";

interface TextInput {
  caret: Box;
  multiline: boolean;
  password: boolean;
}

/** The UI shows its own focus. */
const QUIETLY = { preventScroll: true, focusVisible: false };
const ACTIVE = "aria-activedescendant";
/** Android reports Backspace only as a deletion, and only if there is something to delete. */
const PLACEHOLDER = " ";
/** Edits that an on-screen keyboard makes with no key event. */
const KEYS_BY_EDIT = new Map([
  ["deleteContentBackward", "Backspace"],
  ["deleteContentForward", "Delete"],
]);

function createField(): HTMLInputElement {
  const field = Object.assign(document.createElement("input"), { tabIndex: -1, spellcheck: false, ariaLabel: "Text" });
  // Naming a form that doesn't exist keeps the field out of any that the canvas is in.
  for (const name of ["autocomplete", "autocapitalize", "autocorrect", "form"]) field.setAttribute(name, "off");
  // iOS zooms in on a field whose text is smaller than 16px.
  field.style.cssText =
    "all: initial; position: fixed; left: 0; top: 0; font-size: 16px; opacity: 0; pointer-events: none;";
  return field;
}

export class Keyboard {
  readonly #bridge: Bridge;
  readonly #canvas: HTMLCanvasElement;
  readonly #viewport: Viewport;
  readonly #field = createField();
  readonly #held = new HeldKeys();
  #isComposing = false;
  /** A Tab that the UI let pass is on its way out of the canvas. */
  #isLeaving = false;

  constructor(bridge: Bridge, canvas: HTMLCanvasElement, viewport: Viewport) {
    this.#bridge = bridge;
    this.#canvas = canvas;
    this.#viewport = viewport;
    if (!canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
    bridge.call((core) => core.set_tab_wraps(false));
    for (const element of [canvas, this.#field]) this.#forwardKeys(element);
    this.#forwardEdits();
    this.#forwardClipboard();
    listenTo(canvas, bridge)("focus", () => this.#followCaret());
    // A screen reader should meet the UI's own fields, and not this one.
    listenTo(this.#field, bridge)("blur", () => {
      if (!this.#isFocused(this.#field)) this.#field.ariaHidden = "true";
    });
    bridge.events.addEventListener("change", () => this.#followCaret());
    bridge.signal.addEventListener("abort", () => this.#field.remove());
  }

  /** Whether the page's focus is on the UI. */
  get hasFocus(): boolean {
    return this.#isFocused(this.#canvas) || this.#isFocused(this.#field);
  }

  takeFocus(): void {
    if (!this.hasFocus) this.#canvas.focus(QUIETLY);
  }

  /** Tells screen readers which element of the page stands for the UI's focus. */
  announce(id: string | null): void {
    for (const element of [this.#canvas, this.#field]) {
      if (id === null) element.removeAttribute(ACTIVE);
      else if (element.getAttribute(ACTIVE) !== id) element.setAttribute(ACTIVE, id);
    }
  }

  /** Ends a composition where it is, before a press moves the caret. */
  commitComposition(): void {
    if (this.#isComposing) this.#canvas.focus(QUIETLY);
  }

  #isFocused(element: Element): boolean {
    return (element.getRootNode() as Document | ShadowRoot).activeElement === element;
  }

  #forwardKeys(element: HTMLElement): void {
    const bridge = this.#bridge;
    const on = listenTo(element, bridge);
    on("keydown", (event) => {
      if (!isKeystroke(event)) return;
      const key = this.#held.press(event);
      const consumed = forward(bridge, { type: "keydown", key, repeat: event.repeat }, event);
      if (element === this.#canvas && typesText(event) && !bridge.signal.aborted) {
        // A key that opens a field must not also type in it, as the browser would have it once the focus is there.
        if (bridge.read((core) => core.text_input())) event.preventDefault();
        else forward(bridge, { type: "text", text: event.key }, event);
      }
      if (key === "Enter" && !consumed && element === this.#field) forward(bridge, { type: "text", text: "\n" }, event);
      if (key === "Tab" && !consumed) this.#letTabLeave();
    });
    on("keyup", (event) => {
      for (const key of this.#held.release(event)) forward(bridge, { type: "keyup", key }, event);
    });
    on("blur", ({ relatedTarget }) => {
      if (relatedTarget === this.#canvas || relatedTarget === this.#field) return;
      this.#held.clear();
      forward(bridge, { type: "blur" });
    });
  }

  /** The browser must step from the canvas: from the field, Shift+Tab would only come back to it. */
  #letTabLeave(): void {
    this.#isLeaving = true;
    this.#canvas.focus(QUIETLY);
    setTimeout(() => {
      this.#isLeaving = false;
    });
  }

  #forwardEdits(): void {
    const bridge = this.#bridge;
    const on = listenTo(this.#field, bridge);
    on("beforeinput", (event) => {
      if (this.#isComposing) return;
      event.preventDefault();
      const key = KEYS_BY_EDIT.get(event.inputType);
      if (key) for (const type of ["keydown", "keyup"]) forward(bridge, { type, key });
      else if (event.inputType === "insertText" && event.data) forward(bridge, { type: "text", text: event.data });
    });
    on("input", () => this.#isComposing || this.#resetField());
    on("compositionstart", () => {
      this.#isComposing = true;
    });
    on("compositionupdate", ({ data }) => bridge.call((core) => core.compose(data)));
    on("compositionend", ({ data }) => {
      this.#isComposing = false;
      this.#resetField();
      if (data) forward(bridge, { type: "text", text: data });
      else bridge.call((core) => core.compose(""));
    });
  }

  #forwardClipboard(): void {
    const bridge = this.#bridge;
    const on = listenTo(this.#field, bridge);
    for (const type of ["copy", "cut"] as const) {
      // Safari raises the event for a field with no selection only if this one is prevented.
      this.#field.addEventListener(`before${type}`, (event) => event.preventDefault());
      on(type, (event) => {
        const text = bridge.call((core) => core[type]());
        if (text === undefined) return;
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      });
    }
    on("paste", (event) => {
      event.preventDefault();
      bridge.call((core) => core.paste(event.clipboardData?.getData("text/plain") ?? ""));
    });
  }

  #resetField(): void {
    this.#field.value = PLACEHOLDER;
  }

  /** Moves the focus between the canvas and the field, but never takes it from the rest of the page. */
  #followCaret(): void {
    if (this.#isLeaving || !this.hasFocus) return;
    const field = this.#field;
    const wanted: TextInput | null = this.#bridge.read((core) => core.text_input());
    if (!wanted) {
      if (this.#isFocused(field)) this.#canvas.focus(QUIETLY);
      return;
    }
    // Beside the canvas, the field is in the same dialog, shadow root or full-screen element.
    if (field.previousSibling !== this.#canvas && !this.#isFocused(field)) this.#canvas.after(field);
    const type = wanted.password ? "password" : "text";
    if (field.type !== type) field.type = type;
    field.enterKeyHint = wanted.multiline ? "enter" : "done";
    this.#viewport.cover(field, wanted.caret);
    if (this.#isFocused(field)) return;
    this.#resetField();
    field.ariaHidden = null;
    field.focus(QUIETLY);
  }
}
