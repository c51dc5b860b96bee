import type { Bridge } from "../bridge.js";
import { Director } from "../director.js";
import type { Elements } from "../element.js";
import { describe, FootlightError, fromWasm } from "../errors.js";
import { listen } from "../listening.js";
import type { DisplayQuad, RenderCapabilities, RenderQuality, RenderStats, Scene, TagPainter } from "../rendering.js";
import type { Frames } from "../shim/frames.js";
import type { Viewport } from "../shim/viewport.js";
import type {
  Accessibility,
  Dialect,
  DocumentId,
  Effect,
  MotionId,
  Movement,
  RenderTransition,
  Size,
  Target,
  Unsubscribe,
} from "../types.js";
import { InputCalls } from "./input.js";
import type { Parts } from "./parts.js";

/** A runtime's picture: timelines, settings, frames and rendering. */
export abstract class PresentationCalls extends InputCalls {
  readonly #bridge: Bridge;
  readonly #elements: Elements;
  readonly #frames: Frames;
  readonly #viewport: Viewport;

  /** @internal */
  protected constructor(parts: Parts) {
    super(parts);
    this.#bridge = parts.bridge;
    this.#elements = parts.elements;
    this.#frames = parts.frames;
    this.#viewport = parts.viewport;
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

  setRenderTransition(effect: Effect, progress: number): void {
    this.#bridge.call((core) => core.set_render_transition(effect, progress));
  }

  clearRenderTransition(): void {
    this.#bridge.call((core) => core.clear_render_transition());
  }

  getRenderTransition(): RenderTransition | null {
    return this.#bridge.read((core) => core.render_transition());
  }

  // Settings

  /** Changes the settings that are given. Both start from `prefers-reduced-motion`. */
  setAccessibility(settings: Partial<Accessibility>): void {
    const current = this.getAccessibility();
    const { reduceMotion = current.reduceMotion, reduceFlash = current.reduceFlash } = settings;
    this.#bridge.call((core) => core.set_accessibility({ reduceMotion, reduceFlash }));
  }

  getAccessibility(): Accessibility {
    return this.#bridge.read((core) => core.accessibility());
  }

  /** What the target lacks is dropped as RmlUi drops it, with a diagnostic. Loaded documents follow a change. */
  get target(): Target {
    return this.#bridge.read((core) => core.target() as Target);
  }

  set target(target: Target) {
    this.#bridge.call((core) => core.set_target(target));
  }

  /** Changes those parts of how RCSS is read that are given. Loaded documents follow. */
  setDialect(dialect: Partial<Dialect>): void {
    const changed = { ...this.getDialect(), ...dialect };
    this.#bridge.call((core) => core.set_dialect(changed));
  }

  getDialect(): Dialect {
    return this.#bridge.read((core) => core.dialect());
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

  /** Brings bindings, styles, boxes and hover up to date with no time passing. */
  update(): void {
    this.#bridge.call((core) => core.update());
  }

  /** Something that is moving and will stop, if anything is. What loops without end doesn't count. */
  get movement(): Movement | null {
    return this.#bridge.read((core) => core.movement());
  }

  /** The seconds from the last frame until the UI needs one: 0 for the next, and `null` if nothing is due. */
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
    return listen(this.#bridge.events, "device", () => listener(this.device), this.#bridge.signal);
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
