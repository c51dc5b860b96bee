// The game's own objects, as a layer of input under the documents.

import type { WorldQuestions } from "../wasm/footlight.js";
import type { Bridge } from "./bridge.js";
import { describe } from "./errors.js";
import type { UiEvent } from "./types.js";

/** One of the game's objects: any whole number from 0 to 2^32 - 1. */
export type ObjectId = number;

/** What the router asks about the game's objects. It is in the middle of its work, so these can't call the runtime. */
export interface World {
  /** The top-most, deepest object at this point, in layout pixels. */
  hit(x: number, y: number): ObjectId | null | undefined;
  /** Where an event goes next if `object` does not consume it. */
  parent?(object: ObjectId): ObjectId | null | undefined;
  /** An object that no longer exists loses its hover, focus and capture. */
  exists?(object: ObjectId): boolean;
  takesDrags?(object: ObjectId, button: number): boolean;
  takesFocus?(object: ObjectId): boolean;
  isDisabled?(object: ObjectId): boolean;
}

type Pointing =
  "x" | "y" | "movementX" | "movementY" | "pointerId" | "pointerType" | "button" | "wheelDeltaX" | "wheelDeltaY";
type Typing = "key" | "text" | "repeat" | "gamepad" | "shiftKey" | "ctrlKey" | "altKey" | "metaKey";

/** An event at one of the game's objects, or at the fallback. */
export interface WorldEvent extends Pick<UiEvent, "eventType" | Pointing | Typing> {
  /** The object that it happened to, if any. */
  target?: ObjectId | null;
  /** The object that it has bubbled up to. The fallback has none. */
  current?: ObjectId | null;
  /** Consumes the event. */
  stopPropagation(): void;
}

/** Gives every question an answer: the default if the game has none, or throws. @internal */
export function questionsFor(world: World, bridge: Bridge): WorldQuestions {
  function ask<T>(question: () => T | null | undefined, otherwise: T): T {
    try {
      return question() ?? otherwise;
    } catch (thrown) {
      bridge.reportError("handler-failed", "", `the world threw: ${describe(thrown)}`);
      return otherwise;
    }
  }
  return {
    hit: (x, y) => ask(() => world.hit(x, y), undefined),
    parent: (object) => ask(() => world.parent?.(object), undefined),
    exists: (object) => ask(() => world.exists?.(object), true),
    takesDrags: (object, button) => ask(() => world.takesDrags?.(object, button), false),
    takesFocus: (object) => ask(() => world.takesFocus?.(object), false),
    isDisabled: (object) => ask(() => world.isDisabled?.(object), false),
  };
}

/** @internal */
export function hearing(listener: (event: WorldEvent) => void, bridge: Bridge) {
  const stopPropagation = () => bridge.call((core) => core.stop_propagation());
  return (event: WorldEvent) => listener({ ...event, stopPropagation });
}
