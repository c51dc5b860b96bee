// `Footlight` has one flat API, as the Rust `Runtime` has. Each class in this folder adds the calls of one subject.

import type { Bridge } from "../bridge.js";
import type { Elements } from "../element.js";
import type { Frames } from "../shim/frames.js";
import type { Viewport } from "../shim/viewport.js";
import type { Substitute } from "../substitute.js";

/** What those calls work with. */
export interface Parts {
  bridge: Bridge;
  elements: Elements;
  frames: Frames;
  viewport: Viewport;
  substitute: Substitute;
}
