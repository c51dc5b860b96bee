// What is being looked at, and how. The address holds it, so a link, a reload and Back all give the same view.

import { Signal } from "./kit/signal.js";

const PREFERS_CALM = matchMedia("(prefers-reduced-motion: reduce)").matches;

const DEFAULTS = {
  /** The id of a project on this machine, or empty for the one that is served. */
  project: "",
  /** Empty for the project's entry. */
  file: "",
  contactSheet: false,
  /** Each is `WIDTHxHEIGHT` or `fill`. Several show side by side. */
  sizes: ["1280x720"],
  /** 0 leaves it to the project's `scale`, or else to the size. */
  dp: 0,
  /** 0 fits the stage. */
  zoom: 0,
  themes: [] as string[],
  reduceMotion: PREFERS_CALM,
  reduceFlash: PREFERS_CALM,
  /** Empty for the project's own. */
  language: "",
  pseudo: false,
  /** The named set of data. */
  set: "",
  /** A plain backdrop's name, or the path of a picture in the project. */
  backdrop: "black",
  muted: false,
};

export type View = Readonly<typeof DEFAULTS>;

/** The part of a view that means nothing in another project. */
export const FRESH_START = { file: "", contactSheet: false, themes: [], language: "", set: "", backdrop: "black" };

function parse(hash: string): View {
  const parameters = new URLSearchParams(hash.slice(1));
  const entries = Object.entries(DEFAULTS).map(([name, usual]) => {
    const text = parameters.get(name);
    if (text === null) return [name, usual];
    if (typeof usual === "boolean") return [name, text !== "0"];
    if (typeof usual === "number") return [name, Number(text) >= 0.05 && Number(text) <= 16 ? Number(text) : usual];
    return [name, Array.isArray(usual) ? text.split(",").filter(Boolean) : text];
  });
  return Object.fromEntries(entries);
}

export function addressOf(view: View): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(view)) {
    if (String(value) === String(DEFAULTS[name as keyof View])) continue;
    parameters.set(name, String(typeof value === "boolean" ? Number(value) : value));
  }
  return `#${String(parameters).replaceAll("%2F", "/").replaceAll("%2C", ",")}`;
}

/** The view, kept in step with the address. Going to another file makes a step in the history; a setting does not. */
export function viewInAddress(): Signal<View> {
  const view = new Signal(parse(location.hash));
  view.watch((next) => {
    const shown = parse(location.hash);
    if (addressOf(next) === addressOf(shown)) return;
    const isStep =
      next.project !== shown.project || next.file !== shown.file || next.contactSheet !== shown.contactSheet;
    history[isStep ? "pushState" : "replaceState"](null, "", addressOf(next));
  });
  addEventListener("popstate", () => {
    view.value = parse(location.hash);
  });
  return view;
}
