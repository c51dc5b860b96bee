// The plain values that the API takes and gives.

import type { UiElement } from "./element.js";

export type DocumentId = number;
export type MotionId = number;
/** Names one run of a timeline. Tickets rise from 1; 0 means that the request was refused. */
export type Ticket = number;

/** Ends a subscription. */
export type Unsubscribe = () => void;

/** What a data model holds. */
export type Json = null | boolean | number | string | Json[] | { [member: string]: Json };

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

/** A problem with a project's content, or a handler that threw. */
export interface Diagnostic {
  severity: "warning" | "error";
  code: string;
  /** Lines and columns count from 1, and are 0 when unknown. `file` is empty for text handed to the API. */
  location: { file: string; line: number; column: number };
  message: string;
}

/** An event in a document. Positions are in layout pixels. */
export interface UiEvent {
  documentId: DocumentId;
  eventType: string;
  /** The `id` attributes of `target` and `currentTarget`, or empty. */
  targetElementId: string;
  currentElementId: string;
  target: UiElement;
  currentTarget: UiElement;
  phase: "capture" | "target" | "bubble";
  /** The property of a transition or animation, or empty. */
  property: string;
  animationName?: string;
  elapsedTime?: number;
  x?: number;
  y?: number;
  /** 0 is left, 1 right and 2 middle, as in RmlUi. */
  button?: number;
  pointerId?: number;
  pointerType?: "mouse" | "touch" | "pen";
  movementX?: number;
  movementY?: number;
  wheelDeltaX?: number;
  wheelDeltaY?: number;
  /** As in `KeyboardEvent.key`. */
  key?: string;
  text?: string;
  value?: string;
  repeat?: boolean;
  /** A gamepad stands behind this key. */
  gamepad?: boolean;
  focusVisible?: boolean;
  autoscroll?: boolean;
  dragElementId?: string;
  checked?: boolean;
  /** Enter was pressed in a one-line field. */
  linebreak?: boolean;
  tabIndex?: number;
  /** Of a submitted form, by name. */
  values?: Record<string, string>;
  handleX?: number;
  handleY?: number;
  shiftKey?: boolean;
  ctrlKey?: boolean;
  altKey?: boolean;
  metaKey?: boolean;
  /** These three act only while the handler runs. */
  stopPropagation(): void;
  stopImmediatePropagation(): void;
  preventDefault(): void;
}

export interface Accessibility {
  reduceMotion: boolean;
  reduceFlash: boolean;
}

export type ScreenState = "Hidden" | "PreEntering" | "Entering" | "Active" | "Exiting" | "Suspended";
export type StackOperation = "push" | "replace" | "pop" | "modal";
export type Effect = "diagonal_sticker_wipe" | "star_petal_reveal" | "halftone_dot_reveal" | "fade";

export interface RenderTransition {
  effect: Effect;
  /** From 0, hidden, to 1, shown. */
  progress: number;
}

/** Hears a timeline's `marker`, `sound` and `event` tracks. If it throws, the timeline rolls back. */
export type TransitionCallback = (action: "marker" | "sound" | "event", name: string, ticket: Ticket) => void;

/** The focused element's id, and each visible box as `[x, y, width, height]`, in document order. */
export interface Snapshot {
  focus: string;
  elements: { tag: string; id: string; box: [number, number, number, number] }[];
}

/** Something that moves by itself and will stop. An `animation` is an RCSS transition or animation. */
export type Movement = "timeline" | "animation" | "lottie" | "scrolling";

/** Why a pointer can't reach an element. */
export type Obstacle =
  /** Its document is hidden; `visibility: hidden`; `pointer-events: none`; no area, or all of it clipped. */
  | { obstacle: "not-shown" | "invisible" | "ignores-pointers" | "out-of-sight" }
  /** Another screen is over it, or a timeline has locked input. */
  | { obstacle: "inert" | "locked" }
  /** `element` has `display: none`, or takes the pointer in its place. */
  | { obstacle: "not-displayed" | "covered"; element: UiElement };

/** The runtime that a project must work on: RmlUi 6.2, or Footlight with everything. */
export type Target = "rmlui-6.2" | "footlight";

/** How RCSS is read: the target, and what a game changes about RmlUi. */
export interface Dialect {
  target: Target;
  /** Whether an alpha of up to 1 in `rgba()` is a fraction, as in CSS. */
  fractionalAlpha: boolean;
  /** The game's own names. They are accepted with any value, and do nothing. */
  properties: string[];
  decorators: string[];
  transforms: string[];
}
