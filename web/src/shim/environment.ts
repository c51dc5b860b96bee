// Tells the core whether the page is visible, and what the user prefers.

import type { Bridge } from "../bridge.js";

export function forwardEnvironment(bridge: Bridge): void {
  function follow(target: EventTarget, type: string, forward: () => void): void {
    target.addEventListener(type, forward, { signal: bridge.signal });
    forward();
  }

  follow(document, "visibilitychange", () => bridge.call((core) => core.set_window_visible(!document.hidden)));

  const preference = matchMedia("(prefers-reduced-motion: reduce)");
  let forwarded = { reduceMotion: false, reduceFlash: false };
  follow(preference, "change", () => {
    // A setting that the game has changed is the player's choice, and outlasts the system's.
    const { reduceMotion, reduceFlash } = bridge.read((core) => core.accessibility());
    if (reduceMotion !== forwarded.reduceMotion || reduceFlash !== forwarded.reduceFlash) return;
    forwarded = { reduceMotion: preference.matches, reduceFlash: preference.matches };
    bridge.call((core) => core.set_accessibility(forwarded));
  });
}
