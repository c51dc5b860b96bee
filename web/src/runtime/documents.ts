import type { Bridge } from "../bridge.js";
import type { Elements, UiElement } from "../element.js";
import { describe, FootlightError } from "../errors.js";
import { Model } from "../model.js";
import type { Substitute } from "../substitute.js";
import type { DocumentId, Json, Point, Snapshot } from "../types.js";
import type { Parts } from "./parts.js";

/** A runtime's content: files, documents, their elements and their data. */
export abstract class DocumentCalls {
  readonly #bridge: Bridge;
  readonly #elements: Elements;
  readonly #substitute: Substitute;

  /** @internal */
  protected constructor(parts: Parts) {
    this.#bridge = parts.bridge;
    this.#elements = parts.elements;
    this.#substitute = parts.substitute;
  }

  // Files

  /** Resolves once no file is outstanding, including those first needed by the latest changes. */
  async settled(): Promise<void> {
    await this.#bridge.until((core) => core.is_settled());
    // The layout that this brought about may have found text with no font, and so asked for the substitute.
    await this.#bridge.until((core) => core.is_settled());
  }

  /**
   * Fonts register in the order of these calls. A `fallback` font supplies the glyphs that others lack. With
   * `"when-needed"` it is fetched only once a glyph is missing, and this resolves at once.
   */
  async loadFont(path: string, { fallback = false }: { fallback?: boolean | "when-needed" } = {}): Promise<void> {
    if (fallback === "when-needed") return this.#bridge.call((core) => core.load_font_when_needed(path));
    const font = this.#bridge.call((core) => core.load_font(path, fallback));
    await this.#bridge.until((core) => core.font_status(font));
  }

  /** Registers a font from outside the project. */
  addFont(bytes: ArrayBuffer | Uint8Array, { fallback = false } = {}): void {
    this.#bridge.call((core) => core.add_font(new Uint8Array(bytes), fallback));
  }

  /** The family for text whose own has no face. The default is the package's Open Sans; `""` leaves such text out. */
  setSubstituteFont(family: string): void {
    this.#substitute.set(family);
  }

  /** The families that the substitute stands in for, in lower case. */
  get substitutedFonts(): string[] {
    return this.#bridge.read((core) => core.substituted_fonts());
  }

  /** The family of each face that has loaded, in order and with repeats. */
  get fontFamilies(): string[] {
    return this.#bridge.read((core) => core.font_families());
  }

  // Documents

  /** Loads a `.rml` or `.hui`, hidden. Resolves once its sheets, templates, fonts and images have arrived. */
  async load(path: string): Promise<DocumentId> {
    const documentId = this.#bridge.call((core) => core.load(path));
    this.#substitute.prepareFor(path);
    try {
      await this.#bridge.until((core) => core.load_status(documentId));
    } catch (failure) {
      // The caller never learns the id, and so can't unload it.
      const isGone = failure instanceof FootlightError && failure.code === "no-such-document";
      if (!isGone && !this.#bridge.signal.aborted) this.unload(documentId);
      throw failure;
    }
    await this.#substitute.supply();
    return documentId;
  }

  /** Reads the document, its sheets and its templates again. On a failure the old one stays. */
  async reload(documentId: DocumentId): Promise<void> {
    this.#bridge.call((core) => core.reload(documentId));
    await this.#bridge.until((core) => core.load_status(documentId));
    await this.#substitute.supply();
  }

  unload(documentId: DocumentId): void {
    this.#bridge.call((core) => core.unload(documentId));
  }

  show(documentId: DocumentId): void {
    this.#bridge.call((core) => core.show(documentId));
  }

  hide(documentId: DocumentId): void {
    this.#bridge.call((core) => core.hide(documentId));
  }

  /** Shows and focuses one document, and hides the others. */
  setActive(documentId: DocumentId): void {
    this.#bridge.call((core) => core.set_active(documentId));
  }

  isVisible(documentId: DocumentId): boolean {
    return this.#bridge.read((core) => core.is_visible(documentId));
  }

  get activeDocument(): DocumentId | null {
    return this.#bridge.read((core) => core.active_document()) ?? null;
  }

  /** From back to front. */
  get documents(): DocumentId[] {
    return [...this.#bridge.read((core) => core.documents())];
  }

  getPath(documentId: DocumentId): string {
    return this.#bridge.read((core) => core.document_path(documentId));
  }

  getTitle(documentId: DocumentId): string {
    return this.#bridge.read((core) => core.title(documentId));
  }

  /** Shows a project's image as the cursor while this document is in front. `null` takes it away. */
  setCursorImage(documentId: DocumentId, path: string | null, hotSpot: Point = { x: 0, y: 0 }): void {
    this.#bridge.call((core) => core.set_cursor_image(documentId, path, hotSpot));
  }

  setCursorVisible(documentId: DocumentId, visible: boolean): void {
    this.#bridge.call((core) => core.set_cursor_visible(documentId, visible));
  }

  /** The document's boxes, once every file has arrived. */
  async snapshot(documentId: DocumentId): Promise<Snapshot> {
    await this.settled();
    return this.#bridge.call((core) => core.snapshot(documentId));
  }

  // Elements

  body(documentId: DocumentId): UiElement {
    return this.#elements.wrap(this.#bridge.read((core) => core.body(documentId)));
  }

  /** The element with this `id`. Throws if there is none. */
  element(documentId: DocumentId, id: string): UiElement {
    return this.#elements.wrap(this.#bridge.read((core) => core.element(documentId, id)));
  }

  /** All that an RCSS selector matches. Unlike `querySelectorAll`, it looks at the body, and at a control's parts. */
  selectAll(documentId: DocumentId, selector: string): UiElement[] {
    return this.#elements.wrapAll(this.#bridge.read((core) => core.select_all(documentId, selector)));
  }

  /** A new element, which shows once it is inserted. */
  createElement(documentId: DocumentId, tag: string): UiElement {
    return this.#elements.wrap(this.#bridge.call((core) => core.create_element(documentId, tag)));
  }

  /** What the pointer would hit at this point, in layout pixels. */
  elementAt(x: number, y: number): UiElement | null {
    return this.#elements.wrapOrNull(this.#bridge.call((core) => core.element_at({ x, y })));
  }

  get focused(): UiElement | null {
    return this.#elements.wrapOrNull(this.#bridge.read((core) => core.focused()));
  }

  get hovered(): UiElement | null {
    return this.#elements.wrapOrNull(this.#bridge.read((core) => core.hovered()));
  }

  // Data models

  /** Adds a model for `data-model="name"`. The members of `data` are its variables. */
  createModel(name: string, data: object): Model {
    this.#bridge.call((core) => core.create_model(name, data));
    return new Model(this.#bridge, this.#elements, name);
  }

  /** Adds or replaces a transform function for every model. It runs during a frame, and can't call the runtime. */
  setTransform<Values extends unknown[]>(name: string, transform: (...values: Values) => Json): void {
    const wrapped = (values: Values) => {
      try {
        return transform(...values) ?? null;
      } catch (thrown) {
        throw describe(thrown);
      }
    };
    this.#bridge.call((core) => core.set_transform(name, wrapped));
  }
}
