import type { Bridge } from "./bridge.js";
import type { Elements, RawEvent } from "./element.js";
import type { Json, UiEvent, Unsubscribe } from "./types.js";

/**
 * The data behind `data-model="name"`. The runtime keeps its own copy, so change it through these calls.
 *
 * A path is an address as in markup (`bag[2].name`), a JSON Pointer (`/bag/2/name`), or empty for the whole model.
 * Elements follow a change at the next frame, or read of a style or box.
 */
export class Model {
  readonly #bridge: Bridge;
  readonly #elements: Elements;

  /** @internal */
  constructor(
    bridge: Bridge,
    elements: Elements,
    readonly name: string,
  ) {
    this.#bridge = bridge;
    this.#elements = elements;
  }

  /** A copy of the value at a path. Throws if there is none. */
  get<T = Json>(path = ""): T {
    return this.#bridge.read((core) => core.model_value(this.name, path));
  }

  /** Replaces a value, or adds a member to an object. Only what differs is touched. */
  set(path: string, value: Json | object): void {
    this.#bridge.call((core) => core.set_model_value(this.name, path, value));
  }

  /** Appends to the array at a path. */
  push(path: string, value: Json | object): void {
    this.set(path.startsWith("/") ? `${path}/-` : `${path}[-]`, value);
  }

  /** Takes out a member or an item, and returns it. With an empty path the model itself goes. */
  remove<T = Json>(path: string): T {
    return this.#bridge.call((core) => core.remove_model_value(this.name, path));
  }

  /** Hears each value that a document changes, by an assignment or through a control. */
  onChange(listener: (path: string, value: Json) => void): Unsubscribe {
    return this.#bridge.subscribe(
      ([path, value]) => listener(path, value),
      (core, handler) => core.on_model_change_host(this.name, handler),
    );
  }

  /** Gives the model an event callback: `onCall("buy", ([id]) => ...)` answers `data-event-click="buy(item.id)"`. */
  onCall<Arguments extends unknown[] = Json[]>(
    name: string,
    callback: (values: Arguments, event: UiEvent) => void,
  ): Unsubscribe {
    return this.#bridge.subscribe(
      ([values, event]: [Arguments, RawEvent]) => callback(values, this.#elements.wrapEvent(event)),
      (core, handler) => core.on_model_call_host(this.name, name, handler),
    );
  }
}
