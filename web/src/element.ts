import type { Bridge } from "./bridge.js";
import { FootlightError } from "./errors.js";
import { LottiePlayer } from "./lottie.js";
import type { Box, DocumentId, Obstacle, Point, UiEvent, Unsubscribe } from "./types.js";

/** An event as the core passes it, with its elements' handles as decimal text. @internal */
export type RawEvent = Omit<UiEvent, "target" | "currentTarget"> & { target: string; currentTarget: string };

/** Gives each of one runtime's elements a single `UiElement`, so that `===` compares them. @internal */
export class Elements {
  readonly #known = new Map<bigint, WeakRef<UiElement>>();
  readonly #forgetting = new FinalizationRegistry<bigint>((handle) => {
    if (!this.#known.get(handle)?.deref()) this.#known.delete(handle);
  });

  constructor(readonly bridge: Bridge) {}

  wrap(handle: bigint): UiElement {
    const known = this.#known.get(handle)?.deref();
    if (known) return known;
    const element = new UiElement(this, handle);
    this.#known.set(handle, new WeakRef(element));
    this.#forgetting.register(element, handle);
    return element;
  }

  wrapOrNull(handle: bigint | undefined): UiElement | null {
    return handle === undefined ? null : this.wrap(handle);
  }

  wrapAll(handles: BigUint64Array): UiElement[] {
    return Array.from(handles, (handle) => this.wrap(handle));
  }

  wrapEvent(event: RawEvent): UiEvent {
    return {
      ...event,
      target: this.wrap(BigInt(event.target)),
      currentTarget: this.wrap(BigInt(event.currentTarget)),
      stopPropagation: () => this.bridge.call((core) => core.stop_propagation()),
      stopImmediatePropagation: () => this.bridge.call((core) => core.stop_immediate_propagation()),
      preventDefault: () => this.bridge.call((core) => core.prevent_default()),
    };
  }
}

/** An element of a document. Once it is removed, or its document reloaded or unloaded, its methods throw. */
export class UiElement {
  readonly #elements: Elements;
  readonly #bridge: Bridge;
  readonly #handle: bigint;

  /** @internal */
  constructor(elements: Elements, handle: bigint) {
    this.#elements = elements;
    this.#bridge = elements.bridge;
    this.#handle = handle;
  }

  /** @internal */
  get handle(): bigint {
    return this.#handle;
  }

  get documentId(): DocumentId {
    return this.#bridge.read((core) => core.document_of(this.#handle));
  }

  get tag(): string {
    return this.#bridge.read((core) => core.tag(this.#handle));
  }

  get parent(): UiElement | null {
    return this.#elements.wrapOrNull(this.#bridge.read((core) => core.parent(this.#handle)));
  }

  /** The controls of a `<lottie>`. */
  get lottie(): LottiePlayer {
    return new LottiePlayer(this.#bridge, this.#handle);
  }

  /** The child elements, without text. */
  get children(): UiElement[] {
    return this.#elements.wrapAll(this.#bridge.read((core) => core.children(this.#handle)));
  }

  /** Whether it matches an RCSS selector. */
  matches(selector: string): boolean {
    return this.#bridge.read((core) => core.matches(this.#handle, selector));
  }

  /** The first descendant that matches an RCSS selector. */
  querySelector(selector: string): UiElement | null {
    return this.#elements.wrapOrNull(this.#bridge.read((core) => core.query_selector(this.#handle, selector)));
  }

  querySelectorAll(selector: string): UiElement[] {
    return this.#elements.wrapAll(this.#bridge.read((core) => core.query_selector_all(this.#handle, selector)));
  }

  getText(): string {
    return this.#bridge.read((core) => core.text(this.#handle));
  }

  /** Replaces the content with literal text, which is never read as markup. */
  setText(text: string | number): void {
    this.#bridge.call((core) => core.set_text(this.#handle, String(text)));
  }

  getInnerRml(): string {
    return this.#bridge.read((core) => core.inner_rml(this.#handle));
  }

  setInnerRml(rml: string): void {
    this.#bridge.call((core) => core.set_inner_rml(this.#handle, rml));
  }

  getAttribute(name: string): string | null {
    return this.#bridge.read((core) => core.attribute(this.#handle, name)) ?? null;
  }

  setAttribute(name: string, value: string | number): void {
    this.#bridge.call((core) => core.set_attribute(this.#handle, name, String(value)));
  }

  removeAttribute(name: string): void {
    this.#bridge.call((core) => core.remove_attribute(this.#handle, name));
  }

  /** Whether the element has the class. */
  getClass(name: string): boolean {
    return this.#bridge.read((core) => core.has_class(this.#handle, name));
  }

  setClass(name: string, enabled = true): void {
    this.#bridge.call((core) => core.set_class(this.#handle, name, enabled));
  }

  getPseudoClass(name: string): boolean {
    return this.#bridge.read((core) => core.has_pseudo_class(this.#handle, name));
  }

  setPseudoClass(name: string, enabled = true): void {
    this.#bridge.call((core) => core.set_pseudo_class(this.#handle, name, enabled));
  }

  /** The value in effect, as RCSS text. */
  getStyle(name: string): string | null {
    return this.#bridge.call((core) => core.style(this.#handle, name)) ?? null;
  }

  /** Sets an inline property. Throws if the name or the value is not valid. */
  setStyle(name: string, value: string | number): void {
    this.#bridge.call((core) => core.set_style(this.#handle, name, String(value)));
  }

  removeStyle(name: string): void {
    this.#bridge.call((core) => core.remove_style(this.#handle, name));
  }

  getValue(): string {
    return this.#bridge.read((core) => core.value(this.#handle));
  }

  setValue(value: string | number): void {
    this.#bridge.call((core) => core.set_value(this.#handle, String(value)));
  }

  /** Of a text field, in characters. */
  getSelection(): { start: number; end: number } {
    return this.#bridge.read((core) => core.selection(this.#handle));
  }

  setSelection(start: number, end: number): void {
    this.#bridge.call((core) => core.set_selection(this.#handle, { start, end }));
  }

  /** Submits a form. */
  submit(): void {
    this.#bridge.call((core) => core.submit(this.#handle));
  }

  /** Of a tabset, from 0. */
  getActiveTab(): number {
    return this.#bridge.read((core) => core.active_tab(this.#handle));
  }

  setActiveTab(index: number): void {
    this.#bridge.call((core) => core.set_active_tab(this.#handle, index));
  }

  /** Makes input pass by the element alone (`inert`), or by all that it holds too. */
  setInteractivity(interactivity: "interactive" | "inert" | "inert_subtree"): void {
    this.#bridge.call((core) => core.set_interactivity(this.#handle, interactivity));
  }

  /** Takes every move and the release of the pointer that caused the latest input. */
  capturePointer(): void {
    this.#bridge.call((core) => core.capture_pointer_for_element(this.#handle));
  }

  /** Paints it again in the next frame: after a tag's figures or an image's texture have changed. */
  repaint(): void {
    this.#bridge.call((core) => core.repaint(this.#handle));
  }

  scrollIntoView(): void {
    this.#bridge.call((core) => core.scroll_into_view(this.#handle));
  }

  /** Returns whether the element took the focus. */
  focus(): boolean {
    return this.#bridge.call((core) => core.focus(this.#handle));
  }

  blur(): void {
    this.#bridge.call((core) => core.blur(this.#handle));
  }

  click(): void {
    this.#bridge.call((core) => core.click(this.#handle));
  }

  /** Sets both scroll offsets, in layout pixels. */
  scroll(x: number, y: number): void {
    this.#bridge.call((core) => core.scroll(this.#handle, { x, y }));
  }

  getScroll(): Point {
    return this.#bridge.call((core) => core.scroll_offset(this.#handle));
  }

  /** The border box in layout pixels: scrolled, but not transformed. */
  getBox(): Box {
    return this.#bridge.call((core) => core.element_box(this.#handle));
  }

  /** Whether its document shows, and neither `display` nor `visibility` hides it. */
  isDisplayed(): boolean {
    return this.#bridge.call((core) => core.is_displayed(this.#handle));
  }

  /** A point at which a pointer reaches it, through transforms, clips and all that covers it; or why there is none. */
  aimAt(): Point | Obstacle {
    const { element, ...aim } = this.#bridge.call((core) => core.aim_at(this.#handle));
    return element ? { ...aim, element: this.#elements.wrap(BigInt(element)) } : aim;
  }

  /** Inserts or moves `child`: in front of `before`, or else last. */
  insert(child: UiElement, before?: UiElement | null): void {
    const [moved, next] = [this.#handleOf(child), before ? this.#handleOf(before) : undefined];
    this.#bridge.call((core) => core.insert(this.#handle, moved, next));
  }

  /** Destroys the element and all that it holds. */
  remove(): void {
    this.#bridge.call((core) => core.remove(this.#handle));
  }

  addEventListener(type: string, listener: (event: UiEvent) => void, { capture = false } = {}): Unsubscribe {
    return this.#bridge.subscribe(
      (event: RawEvent) => listener(this.#elements.wrapEvent(event)),
      (core, handler) => core.add_listener_host(this.#handle, type, capture, handler),
    );
  }

  /** Another runtime's handle could name a different element here. */
  #handleOf(other: UiElement): bigint {
    if (other instanceof UiElement && other.#elements === this.#elements) return other.#handle;
    throw new FootlightError("invalid-argument", "That is not an element of this runtime.");
  }
}
