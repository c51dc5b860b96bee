// Footlight's public API. Importing it fetches nothing, and in a page defines `<footlight-view>`.

// The wasm's declarations name `Symbol.dispose`, whatever the `lib` of the program that imports this.
/// <reference lib="esnext.disposable" preserve="true" />

export type { Director } from "./director.js";
export type { EditOutcome, Edits, PropertyInfo } from "./edits.js";
export type { UiElement } from "./element.js";
export { FootlightError } from "./errors.js";
export { Footlight, type Options } from "./footlight.js";
export type { ImmediateCanvas } from "./immediate/canvas.js";
export type { Immediate } from "./immediate/index.js";
export type {
  Align,
  Edited,
  Fill,
  Look,
  PropertyOptions,
  States,
  StyleChanges,
  WindowFlag,
  WindowOptions,
  WindowStatus,
} from "./immediate/types.js";
export type { BoxModel, Declaration, Description, Inspector, MatchedRule, Quad } from "./inspector.js";
export type { FrameRange, LottiePlayer, LottieState } from "./lottie.js";
export type { Model } from "./model.js";
export { type Content, openProject, type Project, type Root, type Source } from "./project.js";
export type { Call, Note, Prototype, Toggle } from "./prototype/index.js";
export type * from "./rendering.js";
export type { Translations, TranslationTable } from "./translations.js";
export type { Stage, Timeline, Track, Transport, TransportState } from "./transport.js";
export type * from "./types.js";
export { FootlightView, type FootlightViewEvents } from "./view.js";
export type { ObjectId, World, WorldEvent } from "./world.js";
