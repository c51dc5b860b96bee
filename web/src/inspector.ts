import type { Bridge } from "./bridge.js";
import type { Elements, UiElement } from "./element.js";
import { listen } from "./listening.js";
import type { Diagnostic, Unsubscribe } from "./types.js";

type Location = Diagnostic["location"];
type Sides = [top: number, right: number, bottom: number, left: number];
/** Corners in the viewport, clockwise from the box's top left. */
export type Quad = [x: number, y: number][];

export interface Description {
  tag: string;
  id: string;
  classes: string[];
  /** Those that are set, forced or not. */
  pseudoClasses: string[];
  forced: string[];
  /** All but `id` and `class`. */
  attributes: [name: string, value: string][];
  /** The start of the text that is right in it. */
  text: string;
  /** A widget made it, as one does a scrollbar. */
  isGenerated: boolean;
  /** Neither it nor anything around it is `display: none`. */
  isDisplayed: boolean;
  location: Location;
}

/** In layout pixels. */
export interface BoxModel {
  margin: Sides;
  border: Sides;
  padding: Sides;
  content: [width: number, height: number];
  /** Scrolled and transformed. An inline element has one for each of its lines, and one that is out of view none. */
  outlines: [margin: Quad, border: Quad, padding: Quad, content: Quad][];
}

export interface Declaration {
  name: string;
  value: string;
  standing: "applied" | "overridden" | "invalid";
  location: Location;
}

export interface MatchedRule {
  origin: "animation" | "inline" | "builtIn" | "sheet";
  /** How many levels above the element it applies. Above 0, only what is inherited is listed. */
  levelsUp: number;
  selector: string;
  /** The head of the `@media` rule around it, or empty. */
  media: string;
  location: Location;
  declarations: Declaration[];
}

/** Looks into the running UI. Asking raises no event and asks for no frame. */
export class Inspector {
  readonly #bridge: Bridge;
  readonly #elements: Elements;

  /** @internal */
  constructor(elements: Elements) {
    this.#bridge = elements.bridge;
    this.#elements = elements;
  }

  /** Hears whenever an answer may have changed: after each frame, input and call, and never while the UI is still. */
  onChange(listener: () => void): Unsubscribe {
    return listen(this.#bridge.events, "change", listener, this.#bridge.signal);
  }

  /** The element that shows at a point in layout pixels, even if it takes no pointer events. */
  pick(x: number, y: number): UiElement | null {
    return this.#elements.wrapOrNull(this.#bridge.read((core) => core.pick({ x, y })));
  }

  /** The child elements, and then the parts that a widget gave it. */
  children(element: UiElement): UiElement[] {
    return this.#elements.wrapAll(this.#bridge.read((core) => core.inspected_children(element.handle)));
  }

  describe(element: UiElement): Description {
    return this.#bridge.read((core) => core.describe(element.handle));
  }

  boxModel(element: UiElement): BoxModel | null {
    return this.#bridge.read((core) => core.box_model(element.handle));
  }

  /** All that styles it, from the strongest to the weakest, and then what it inherits from each ancestor. */
  rules(element: UiElement): MatchedRule[] {
    return this.#bridge.read((core) => core.matched_rules(element.handle));
  }

  /** The value in effect of every property. */
  computed(element: UiElement): Record<string, string> {
    return Object.fromEntries(this.#bridge.read((core) => core.computed_values(element.handle)));
  }

  /** Holds a pseudo-class such as `hover` on whatever the pointer does, or lets it go. An edit keeps it. */
  force(element: UiElement, pseudoClass: string, isForced = true): void {
    this.#bridge.call((core) => core.force_pseudo_class(element.handle, pseudoClass, isForced));
  }
}
