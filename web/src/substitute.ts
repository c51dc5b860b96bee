// The font that shows text whose own family is missing. It is the package's Open Sans, fetched only when there is
// such text, unless the game names another.

import type { Bridge } from "./bridge.js";
import { HOST_FOLDER } from "./prototype/fonts.js";

const FAMILY = "Open Sans";
const FILES = ["Regular", "Italic", "Bold", "BoldItalic"].map((face) => `${HOST_FOLDER}fonts/OpenSans-${face}.ttf`);
/** What an editor's `.hui` expects to have the characters that Open Sans lacks. */
const HUI_FALLBACK = `${HOST_FOLDER}fonts/NotoSansSC-Regular.otf`;

export class Substitute {
  readonly #bridge: Bridge;
  /** Whether the package's own is the one in use, and is yet to be asked for. */
  #isInReserve = true;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
    bridge.call((core) => core.set_substitute_font(FAMILY));
    bridge.events.addEventListener("missing-font", () => this.#fetch());
  }

  set(family: string): void {
    this.#bridge.call((core) => core.set_substitute_font(family));
    this.#isInReserve = family.toLowerCase() === FAMILY.toLowerCase();
  }

  /** Offers the fallback that the document at `path` expects, if it does. */
  prepareFor(path: string): void {
    if (/\.hui$/i.test(path)) this.#bridge.call((core) => core.load_font_when_needed(HUI_FALLBACK));
  }

  /** Resolves once the documents that have loaded can show their text. A font that fails is a diagnostic. */
  async supply(): Promise<void> {
    if (!this.#isInReserve) return;
    const needsIt = this.#bridge.call(
      (core) => core.font_families().length === 0 || core.substituted_fonts().length > 0,
    );
    const arrivals = (needsIt ? this.#fetch() : []).map((font) => this.#bridge.until((core) => core.font_status(font)));
    await Promise.allSettled(arrivals);
    this.#bridge.signal.throwIfAborted();
  }

  #fetch(): number[] {
    const families = this.#bridge.read((core) => core.font_families());
    if (families.some((family) => family.toLowerCase() === FAMILY.toLowerCase())) this.#isInReserve = false;
    return this.#isInReserve ? FILES.map((path) => this.#bridge.call((core) => core.load_font(path, false))) : [];
  }
}
