import type { Bridge } from "./bridge.js";
import { Edits } from "./edits.js";
import { Elements } from "./element.js";
import type { FootlightError } from "./errors.js";
import { Immediate } from "./immediate/index.js";
import { Inspector } from "./inspector.js";
import type { Project } from "./project.js";
import { Prototype } from "./prototype/index.js";
import { PresentationCalls } from "./runtime/presentation.js";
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
import type { Diagnostic, Target } from "./types.js";

export interface Options {
  /** Size it with CSS. Its pixels then follow the display's. */
  canvas: HTMLCanvasElement;
  /** Where files come from. The default is the page's folder. */
  project?: Project;
  /** The runtime that documents must work on. The default is `"footlight"`. */
  target?: Target;
  /** With `true`, you call `beginFrame` and `completeFrame`: from a game's own loop, or step by step in a test. */
  manualFrames?: boolean;
  /** With `false`, gamepads are left to the game. */
  gamepads?: boolean;
  /** With `false`, the UI is kept out of the browser's accessibility tree. */
  screenReaders?: boolean;
  /** Hears why nothing can be drawn, at the start or later. The default says so on the page, over the canvas. */
  onFailure?: (error: FootlightError) => void;
  /** Hears of bad content, and of handlers that threw. The default writes to the console. */
  onDiagnostic?: (diagnostic: Diagnostic) => void;
}

/** A runtime that draws a project's documents on a canvas. */
export class Footlight extends PresentationCalls {
  readonly #bridge: Bridge;
  readonly #elements: Elements;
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
    const elements = new Elements(bridge);
    const frames = new Frames(bridge, canvas, manualFrames);
    const viewport = new Viewport(bridge, canvas, () => frames.runNow());
    super({ bridge, elements, frames, viewport, substitute: new Substitute(bridge) });
    this.#bridge = bridge;
    this.#elements = elements;
    this.edits = new Edits(elements);
    this.inspector = new Inspector(elements);
    this.transport = new Transport(bridge);
    this.translations = new Translations(bridge);
    this.immediate = new Immediate(bridge, frames);
    const keyboard = new Keyboard(bridge, canvas, viewport);
    forwardPointers(bridge, canvas, viewport, keyboard);
    if (gamepads) forwardGamepads(bridge, keyboard);
    if (screenReaders) new Mirror(bridge, canvas, viewport, keyboard);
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
}
