// The values that the calls about rendering take and give.

import type { UiElement } from "./element.js";
import type { Box, Size } from "./types.js";

/** Draws a game's scene into `texture`, which is the canvas's for this frame, and submits it on `device`. */
export type Scene = (device: GPUDevice, texture: GPUTexture) => void;

/** At `low` the UI goes straight to the canvas: no layers, filters or backdrops, and transitions are fades. */
export type RenderQuality = "high" | "low";

/** Whole numbers from 0 to 255, with straight alpha. */
export type Color = [red: number, green: number, blue: number, alpha: number];

/** One thing that a tag draws, in layout pixels from the corner of the element's content box. */
export type Figure =
  /** A rectangle, a rounded one, a circle or a ring. */
  | (Box & { color?: Color; radius?: number; borderWidth?: number; borderColor?: Color })
  /** An image that was given to `setImage`, or its part `source`, multiplied by `color`. */
  | (Box & { image: string; source?: [x: number, y: number, width: number, height: number]; color?: Color });

/** Gives an element's figures, back to front. It runs during a frame, and can't call the runtime. */
export type TagPainter = (element: UiElement, size: Size) => Figure[];

/** What fills a quad. Corners run clockwise from the top left, and sides from the top. */
export type DisplayShape =
  | { kind: "box"; color: Color; radii: number[]; borderWidths: number[]; borderColors: Color[] }
  /** A glyph or a picture: the texels `source`, multiplied by `color`. */
  | { kind: "image"; color: Color; source: Box }
  /** A `fill` is a gradient, a built-in shader or a repeated image. */
  | { kind: "fill" | "shadow" | "backdrop" };

/** One quad of the display list, in layout pixels. */
export interface DisplayQuad {
  /** Before the transform. */
  box: Box;
  shape: DisplayShape;
  /** To the viewport: 16 numbers, column by column. */
  transform: number[];
  opacity: number;
  /** Innermost first. An `inverse` clip hides what is inside it. */
  clips: { box: Box; transform: number[]; inverse: boolean }[];
  /** The area of each layer that it is in, outermost first, and then of its own backdrop. */
  effects: Box[];
  /** Whether it belongs to the innermost layer's mask. */
  isMask: boolean;
}

export interface RenderCapabilities {
  scissor: boolean;
  transform: boolean;
  clipMask: boolean;
  layers: boolean;
  filters: boolean;
  maskImage: boolean;
  gradients: boolean;
  /** The built-in shaders of the `shader` decorator. */
  customShaders: boolean;
  /** Whether `gpuMs` can be had. */
  timestamps: boolean;
  maxLayerDepth: number;
  maxTextureSize: number;
  maxImagePixels: number;
}

/** In milliseconds. */
export type PassTimes = Record<"backdropCopy" | "ui" | "composite" | "offscreenCopy" | "overlay", number>;

/** What the last frame cost, and from `drawCalls` on, the last frame that was drawn. */
export interface RenderStats {
  bindingMs: number;
  animationMs: number;
  styleMs: number;
  layoutMs: number;
  paintMs: number;
  viewsEvaluated: number;
  elementsRestyled: number;
  elementsLaidOut: number;
  elementsRepainted: number;
  /** Unknown filters and shaders, and layers too deep, since the runtime was made. */
  unsupportedFeatureRequests: number;
  drawCalls: number;
  quads: number;
  uploads: number;
  uploadBytes: number;
  textures: number;
  textureBytes: number;
  layerTargets: number;
  layersDrawn: number;
  peakLayerDepth: number;
  filterPasses: number;
  targetCacheGeneration: number;
  /** Both are `null` until `setRenderTiming(true)`. The GPU's times come a few frames late. */
  cpuMs: PassTimes | null;
  gpuMs: PassTimes | null;
}
