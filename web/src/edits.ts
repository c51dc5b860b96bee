import type { Bridge } from "./bridge.js";
import type { Elements, UiElement } from "./element.js";
import { listen } from "./listening.js";
import type { Diagnostic, DocumentId, Unsubscribe } from "./types.js";

export interface EditOutcome {
  /** The documents whose markup changed. Their elements are new: see `successor`. */
  rebuilt: DocumentId[];
  /** The files whose diagnostics have been reported anew, so that earlier ones about them are out of date. */
  reread: string[];
  /** Why something still shows as it last did. These are among the diagnostics too. */
  refused: Diagnostic[];
}

/** A property or a shorthand that RCSS has. */
export interface PropertyInfo {
  name: string;
  keywords: string[];
  takesColor: boolean;
  inherited: boolean;
  /** Empty for a shorthand. */
  initial: string;
  /** The properties that a shorthand sets. */
  longhands: string[];
}

/** Hot reloading, for editors and file watchers. */
export class Edits {
  readonly #bridge: Bridge;
  readonly #elements: Elements;

  /** @internal */
  constructor(elements: Elements) {
    this.#bridge = elements.bridge;
    this.#elements = elements;
  }

  /**
   * Says that these files were changed, created or deleted, and resolves once what uses them shows that. State such
   * as scroll, focus and typed text is kept. A broken file is refused, and what it last gave stays.
   */
  async apply(paths: readonly string[]): Promise<EditOutcome> {
    let outcome!: EditOutcome;
    this.#bridge.call((core) => core.files_changed([...paths]));
    await this.#bridge.until((core) => {
      outcome = core.edit_outcome();
      return outcome !== null;
    });
    this.#bridge.events.dispatchEvent(new CustomEvent("applied", { detail: outcome }));
    return outcome;
  }

  /** Hears of each `apply` just before it resolves. */
  onApplied(listener: (outcome: EditOutcome) => void): Unsubscribe {
    return listen(this.#bridge.events, "applied", listener, this.#bridge.signal);
  }

  /** `element` if it still exists, else the one that the latest edit built in its place. */
  successor(element: UiElement): UiElement | null {
    return this.#elements.wrapOrNull(this.#bridge.read((core) => core.successor(element.handle)));
  }

  /** The runtime's table of properties, for completion. */
  properties(): PropertyInfo[] {
    return this.#bridge.read((core) => core.properties());
  }
}
