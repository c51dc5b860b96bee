import type { Bridge } from "./bridge.js";
import { Director } from "./director.js";
import { Edits } from "./edits.js";
import { Elements, type RawEvent, type UiElement } from "./element.js";
import { describe, FootlightError, fromWasm } from "./errors.js";
import { Immediate } from "./immediate/index.js";
import { Inspector } from "./inspector.js";
import { Model } from "./model.js";
import type { Project } from "./project.js";
import { Prototype } from "./prototype/index.js";
import type { DisplayQuad, RenderCapabilities, RenderQuality, RenderStats, Scene, TagPainter } from "./rendering.js";
import { showCursor } from "./shim/cursor.js";
import { forwardEnvironment } from "./shim/environment.js";
import { Frames } from "./shim/frames.js";
import { forwardGamepads } from "./shim/gamepad.js";
import { Keyboard } from "./shim/keyboard.js";
import { forwardPointers } from "./shim/pointer.js";
import { Mirror } from "./shim/reader/mirror.js";
import { start } from "./shim/start.js";
import { Viewport } from "./shim/viewport.js";
import { Substitute } from "./substitute.js";
import { Translations } from "./translations.js";
import { Transport } from "./transport.js";
import type * as types from "./types.js";
import type { DocumentId, MotionId, Point, Size, UiEvent, Unsubscribe } from "./types.js";
import { hearing, type ObjectId, questionsFor, type World, type WorldEvent } from "./world.js";

export interface Options {
  /** Size it with CSS. Its pixels then follow the display's. */
  canvas: HTMLCanvasElement;
  /** Where files come from. The default is the page's folder. */
  project?: Project;
  /** The runtime that documents must work on. The default is `"footlight"`. */
  target?: types.Target;
  /** With `true`, you call `beginFrame` and `completeFrame`: from a game's own loop, or step by step in a test. */
  manualFrames?: boolean;
  /** With `false`, gamepads are left to the game. */
  gamepads?: boolean;
  /** With `false`, the UI is kept out of the browser's accessibility tree. */
  screenReaders?: boolean;
  /** Hears why nothing can be drawn, at the start or later. The default says so on the page, over the canvas. */
  onFailure?: (error: FootlightError) => void;
  /** Hears of bad content, and of handlers that threw. The default writes to the console. */
  onDiagnostic?: (diagnostic: types.Diagnostic) => void;
}

/** A runtime that draws a project's documents on a canvas. */
export class Footlight {
  readonly #bridge: Bridge;
  readonly #elements: Elements;
  readonly #viewport: Viewport;
  readonly #frames: Frames;
  readonly #substitute: Substitute;
  /** Immediate-mode windows, and the statistics overlay. */
  readonly immediate: Immediate;
  /** Translation tables, the language in use, and the pseudo-locale. */
  readonly translations: Translations;
  /** Hot reloading. */
  readonly edits: Edits;
  /** Picking, rules, boxes and forced states. */
  readonly inspector: Inspector;
  /** Pausing, slowing and scrubbing. */
  readonly transport: Transport;

  /** Rejects with the code `no-webgpu` if the browser can't draw. */
  static async create(options: Options): Promise<Footlight> {
    const bridge = await start(options);
    const ui = new Footlight(bridge, options);
    try {
      if (options.target !== undefined) ui.target = options.target;
    } catch (refusal) {
      ui.dispose();
      throw refusal;
    }
    return ui;
  }

  private constructor(
    bridge: Bridge,
    { canvas, manualFrames = false, gamepads = true, screenReaders = true }: Options,
  ) {
    this.#bridge = bridge;
    this.#elements = new Elements(bridge);
    this.edits = new Edits(this.#elements);
    this.inspector = new Inspector(this.#elements);
    this.transport = new Transport(bridge);
    this.#frames = new Frames(bridge, canvas, manualFrames);
    this.#substitute = new Substitute(bridge);
    this.translations = new Translations(bridge);
    this.immediate = new Immediate(bridge, this.#frames);
    this.#viewport = new Viewport(bridge, canvas, () => this.#frames.runNow());
    const keyboard = new Keyboard(bridge, canvas, this.#viewport);
    forwardPointers(bridge, canvas, this.#viewport, keyboard);
    if (gamepads) forwardGamepads(bridge, keyboard);
    if (screenReaders) new Mirror(bridge, canvas, this.#viewport, keyboard);
    forwardEnvironment(bridge);
    showCursor(bridge, canvas);
  }

  /** Frees the runtime's memory and GPU resources, and lets go of the canvas. Pending promises reject. */
  dispose(): void {
    this.#bridge.dispose();
  }

  /** Shows a folder, `footlight.json`, document or asset with no game. Closes what was opened before. */
  open(path = ""): Promise<Prototype> {
    return Prototype.open(this.#bridge, this.#elements, this.edits, path);
  }

  // Files

  /** Resolves once no file is outstanding, including those first needed by the latest changes. */
  settled(): Promise<void> {
    return this.#bridge.until((core) => core.is_settled());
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

  /** The families of the fonts that have loaded. */
  get fontFamilies(): string[] {
    return this.#bridge.read((core) => core.font_families());
  }

  // Documents

  /** Loads a `.rml` or `.hui`, hidden. Resolves once its sheets, templates, fonts and images have arrived. */
  async load(path: string): Promise<DocumentId> {
    const documentId = this.#bridge.call((core) => core.load(path));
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
  async snapshot(documentId: DocumentId): Promise<types.Snapshot> {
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
  setTransform<Values extends unknown[]>(name: string, transform: (...values: Values) => types.Json): void {
    const wrapped = (values: Values) => {
      try {
        return transform(...values) ?? null;
      } catch (thrown) {
        throw describe(thrown);
      }
    };
    this.#bridge.call((core) => core.set_transform(name, wrapped));
  }

  // Events

  /** Reports the nearest control with an id, else the nearest element with one. */
  onUiEvent(listener: (documentId: DocumentId, elementId: string, type: string) => void): Unsubscribe {
    return this.#bridge.subscribe(
      ({ documentId, elementId, type }) => listener(documentId, elementId, type),
      (core, handler) => core.on_ui_event_host(handler),
    );
  }

  /** Reports the exact target, with the whole event. */
  onUiEventEx(
    listener: (documentId: DocumentId, elementId: string, type: string, event: UiEvent) => void,
  ): Unsubscribe {
    return this.#bridge.subscribe(
      (raw: RawEvent) => listener(raw.documentId, raw.targetElementId, raw.eventType, this.#elements.wrapEvent(raw)),
      (core, handler) => core.on_ui_event_ex_host(handler),
    );
  }

  /** Hears the text of `onclick="..."` and its like, which Footlight never runs. */
  onInlineHandler(listener: (code: string, event: UiEvent) => void): Unsubscribe {
    return this.#bridge.subscribe(
      ({ code, event }) => listener(code, this.#elements.wrapEvent(event)),
      (core, handler) => core.on_inline_handler_host(handler),
    );
  }

  /** The longest gap between the two clicks of a `dblclick`. The default is 0.3. */
  setDoubleClickTime(seconds: number): void {
    this.#bridge.call((core) => core.set_double_click_time(seconds));
  }

  /** Whether a wheel's notches glide. The default is `true`. */
  setSmoothScrolling(smooth: boolean): void {
    this.#bridge.call((core) => core.set_smooth_scrolling(smooth));
  }

  /** Whether Tab goes from the last element to the first. By default it leaves the canvas. */
  setTabWraps(wraps: boolean): void {
    this.#bridge.call((core) => core.set_tab_wraps(wraps));
  }

  // The world

  /** Puts the game's objects under the documents, to get the input that those let pass. */
  setWorld(world: World | null): void {
    this.#bridge.call((core) => core.set_world(world && questionsFor(world, this.#bridge)));
  }

  /** Says that objects or the camera have moved, so that the next frame finds what is hovered anew. */
  worldMoved(): void {
    this.#bridge.call((core) => core.world_moved());
  }

  /** Hears each event once for every object from its target up, until it is consumed. */
  onWorldEvent(listener: (event: WorldEvent) => void): Unsubscribe {
    return this.#bridge.subscribe(hearing(listener, this.#bridge), (core, id) => core.on_world_event_host(id));
  }

  /** Hears what no document and no object handled. */
  onFallbackEvent(listener: (event: WorldEvent) => void): Unsubscribe {
    return this.#bridge.subscribe(hearing(listener, this.#bridge), (core, id) => core.on_fallback_event_host(id));
  }

  /** The buttons whose presses the fallback takes as drags: 0 left, 1 right, 2 middle. */
  setFallbackDrags(buttons: number[]): void {
    this.#bridge.call((core) => core.set_fallback_drags(Uint8Array.from(buttons)));
  }

  /** Gives `target` every move and the release of the pointer that caused the latest input. */
  capturePointer(target: UiElement | ObjectId): void {
    if (typeof target === "number") this.#bridge.call((core) => core.capture_pointer_for_object(target));
    else target.capturePointer();
  }

  releasePointer(): void {
    this.#bridge.call((core) => core.release_pointer());
  }

  // Motion

  /** Loads and validates a `.uimotion.json`. */
  async loadMotionAsset(path: string): Promise<MotionId> {
    const motion = this.#bridge.call((core) => core.load_motion_asset(path));
    await this.#bridge.until((core) => core.motion_status(motion));
    return motion;
  }

  createDirector(documentId: DocumentId, motion: MotionId): Director {
    this.#bridge.call((core) => core.create_director(documentId, motion));
    return new Director(this.#bridge, documentId);
  }

  setRenderTransition(effect: types.Effect, progress: number): void {
    this.#bridge.call((core) => core.set_render_transition(effect, progress));
  }

  clearRenderTransition(): void {
    this.#bridge.call((core) => core.clear_render_transition());
  }

  getRenderTransition(): types.RenderTransition | null {
    return this.#bridge.read((core) => core.render_transition());
  }

  // Settings

  /** Changes the settings that are given. Both start from `prefers-reduced-motion`. */
  setAccessibility(settings: Partial<types.Accessibility>): void {
    const current = this.getAccessibility();
    const { reduceMotion = current.reduceMotion, reduceFlash = current.reduceFlash } = settings;
    this.#bridge.call((core) => core.set_accessibility({ reduceMotion, reduceFlash }));
  }

  getAccessibility(): types.Accessibility {
    return this.#bridge.read((core) => core.accessibility());
  }

  /** What the target lacks is dropped as RmlUi drops it, with a diagnostic. Loaded documents follow a change. */
  get target(): types.Target {
    return this.#bridge.read((core) => core.target() as types.Target);
  }

  set target(target: types.Target) {
    this.#bridge.call((core) => core.set_target(target));
  }

  /** Turns `@media (theme: name)` on or off. */
  setTheme(name: string, active = true): void {
    this.#bridge.call((core) => core.set_theme(name, active));
  }

  hasTheme(name: string): boolean {
    return this.#bridge.read((core) => core.has_theme(name));
  }

  /** Lays out at a fixed size, stretched over the canvas. With no size, follows the canvas's device pixels again. */
  setLayoutSize(layoutSize?: Size): void {
    this.#viewport.override({ layoutSize });
  }

  /** Draws at a fixed number of pixels. With no size, follows the canvas's device pixels again. */
  setRenderSize(renderSize?: Size): void {
    this.#viewport.override({ renderSize });
  }

  /** Layout pixels for each dp. The default is the device pixel ratio, or 1 under a fixed layout size. */
  setDpRatio(dpRatio?: number): void {
    this.#viewport.override({ dpRatio });
  }

  get layoutSize(): Size {
    const { x, y } = this.#bridge.read((core) => core.size());
    return { width: x, height: y };
  }

  get renderSize(): Size {
    const { x, y } = this.#bridge.read((core) => core.render_size());
    return { width: x, height: y };
  }

  get dpRatio(): number {
    return this.#bridge.read((core) => core.dp_ratio());
  }

  // Frames

  /** Moves the clock by `fixedDelta` seconds, or else by real time, and runs timelines and animations. */
  beginFrame(fixedDelta?: number): void {
    this.#bridge.call((core) =>
      fixedDelta === undefined ? core.begin_real_frame(performance.now() / 1000) : core.begin_fixed_frame(fixedDelta),
    );
  }

  /** Styles, lays out and draws. Returns whether the picture changed. */
  completeFrame(): boolean {
    return this.#frames.complete();
  }

  /** The seconds until the UI needs a frame: 0 for the next one, and `null` if nothing is due. */
  getNextWake(): number | null {
    return this.#bridge.read((core) => core.next_wake()) ?? null;
  }

  /** In seconds. */
  get presentationTime(): number {
    return this.#bridge.read((core) => core.presentation_time());
  }

  get presentationDelta(): number {
    return this.#bridge.read((core) => core.presentation_delta());
  }

  // Rendering

  /** Has `scene` draw under the UI in every frame, on the same device. `null` ends that. */
  setScene(scene: Scene | null): void {
    this.#frames.setScene(scene);
  }

  /** What the UI is drawn with. Textures given to the runtime must be made on it. */
  get device(): GPUDevice {
    return this.#bridge.read((core) => core.device());
  }

  /** Hears of the device that replaces a lost one. The game's textures must then be made and given again. */
  onDeviceReplaced(listener: (device: GPUDevice) => void): Unsubscribe {
    const hear = () => listener(this.device);
    this.#bridge.events.addEventListener("device", hear);
    return () => this.#bridge.events.removeEventListener("device", hear);
  }

  /** Makes `path` name this image instead of a file. A texture's colours must be premultiplied. */
  setImage(path: string, image: ImageData | GPUTexture): void {
    this.#bridge.call((core) =>
      image instanceof ImageData
        ? core.set_image_pixels(path, image.width, image.height, new Uint8Array(image.data))
        : core.set_image_texture(path, image),
    );
  }

  /** Has `painter` draw each element with this tag: when it shows, changes, or is asked to `repaint`. */
  registerTag(tag: string, painter: TagPainter): void {
    const report = (cause: string) => this.#bridge.reportError("handler-failed", "", `<${tag}> is not drawn: ${cause}`);
    const paint = (handle: bigint, width: number, height: number) => {
      try {
        return painter(this.#elements.wrap(handle), { width, height });
      } catch (thrown) {
        report(describe(thrown));
        return [];
      }
    };
    this.#bridge.call((core) => core.register_tag(tag, paint, (failure: unknown) => report(fromWasm(failure).message)));
  }

  unregisterTag(tag: string): void {
    this.#bridge.call((core) => core.unregister_tag(tag));
  }

  /** Has every frame that is drawn copied to `texture`, at its size. With `only`, no UI is drawn anywhere. */
  setOffscreenCopy(texture: GPUTexture | null, { only = false } = {}): void {
    this.#bridge.call((core) => core.set_offscreen_copy(texture, only));
  }

  /** A PNG of the scene and the UI, once every file has arrived. */
  async capture(): Promise<Blob> {
    await this.settled();
    return this.#frames.capture();
  }

  setRenderQuality(quality: RenderQuality): void {
    if (quality !== "low" && quality !== "high") {
      throw new FootlightError("invalid-argument", 'The quality must be "low" or "high".');
    }
    this.#bridge.call((core) => core.set_low_quality(quality === "low"));
  }

  getRenderQuality(): RenderQuality {
    return this.#bridge.read((core) => core.is_low_quality()) ? "low" : "high";
  }

  getRenderCapabilities(): RenderCapabilities {
    return this.#bridge.read((core) => core.capabilities());
  }

  /** Starts or stops timing each pass, which adds a little to every frame. */
  setRenderTiming(enabled: boolean): void {
    this.#bridge.call((core) => core.set_timing(enabled));
  }

  /** The quads in sight as of the last frame, back to front. It copies them all: for tests and tools. */
  getDisplayList(): DisplayQuad[] {
    return this.#bridge.read((core) => core.display_list());
  }

  getRenderStats(): RenderStats {
    const [frame, renderer] = this.#bridge.read((core) => [core.stats(), core.renderer_stats()]);
    const unsupportedFeatureRequests = frame.unsupportedFeatureRequests + renderer.unsupportedFeatureRequests;
    return { ...frame, ...renderer, unsupportedFeatureRequests };
  }
}
