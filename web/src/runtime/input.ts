import type { Bridge } from "../bridge.js";
import type { Elements, RawEvent, UiElement } from "../element.js";
import type { DocumentId, UiEvent, Unsubscribe } from "../types.js";
import { hearing, type ObjectId, questionsFor, type World, type WorldEvent } from "../world.js";
import { DocumentCalls } from "./documents.js";
import type { Parts } from "./parts.js";

/** A runtime's input: the events of its documents, and of the game's world under them. */
export abstract class InputCalls extends DocumentCalls {
  readonly #bridge: Bridge;
  readonly #elements: Elements;

  /** @internal */
  protected constructor(parts: Parts) {
    super(parts);
    this.#bridge = parts.bridge;
    this.#elements = parts.elements;
  }

  // Events

  /** Reports the nearest control with an id, else the nearest element with one. */
  onUiEvent(listener: (documentId: DocumentId, elementId: string, type: string) => void): Unsubscribe {
    return this.#bridge.subscribe(
      ([documentId, elementId, type]) => listener(documentId, elementId, type),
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
      ([code, event]) => listener(code, this.#elements.wrapEvent(event)),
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

  /** The element or object that has captured that pointer. */
  get pointerCaptor(): UiElement | ObjectId | null {
    const captor = this.#bridge.read((core) => core.pointer_captor());
    return typeof captor === "bigint" ? this.#elements.wrap(captor) : captor;
  }

  releasePointer(): void {
    this.#bridge.call((core) => core.release_pointer());
  }
}
