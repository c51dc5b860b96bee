// `<footlight-view>`: a project on a page, with no code.
//
// The element has a runtime only while it is in the page and has a `src`. Every change of those is settled once, in a
// microtask, so that moving the element keeps its state and setting two attributes loads once.

import { FootlightError, fromWasm } from "./errors.js";
import { Footlight } from "./footlight.js";
import type { Project } from "./project.js";
import type { Call, Prototype } from "./prototype/index.js";
import { showNotice } from "./shim/notice.js";
import { logDiagnostic } from "./shim/start.js";
import type { Diagnostic, DocumentId } from "./types.js";

/** What a view adds to the events of any element. */
export interface FootlightViewEvents {
  /** Its documents and their files have arrived. */
  load: Event;
  /** It can't show its `src`, or no longer can. `error` is a `FootlightError`. */
  error: ErrorEvent;
  /** Bad content. Unless this is cancelled, it goes to the console. */
  diagnostic: CustomEvent<Diagnostic>;
  /** As `Footlight.onUiEvent`. */
  uievent: CustomEvent<{ documentId: DocumentId; elementId: string; type: string }>;
  /** As `Prototype.onCall`. */
  call: CustomEvent<Call>;
}

declare global {
  interface HTMLElementTagNameMap {
    "footlight-view": FootlightView;
  }
}

type Events = Omit<HTMLElementEventMap, keyof FootlightViewEvents> & FootlightViewEvents;
type Subscription<Options> = {
  <Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => unknown, options?: Options): void;
  (type: string, listener: EventListenerOrEventListenerObject, options?: Options): void;
};

const TAG = "footlight-view";
const ATTRIBUTES = ["src", "root"] as const;
const STYLE = `
  :host { display: block; position: relative; box-sizing: border-box; width: 100%; aspect-ratio: 16 / 9; }
  :host([hidden]) { display: none; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; border-radius: inherit; outline: none; }`;
/** A package may have any name, so it is whatever is neither a folder nor a file that can be opened. */
const IN_PROJECT = /(\/|\.(rml|hui|json|svg|lottie))$/i;

/** The project that the attributes name, and the path to open in it. */
function locate(src: string, root: string | null): { project: Project; path: string } {
  const given = new URL(root ?? ".", document.baseURI);
  if (/\.zip$/i.test(given.pathname)) return { project: { zip: given }, path: src };
  given.pathname = given.pathname.replace(/\/?$/, "/");
  const address = new URL(src, given);
  if (/^(blob|data):$/.test(address.protocol) || !IN_PROJECT.test(address.pathname)) {
    return { project: { zip: address }, path: "" };
  }
  const isUnder = address.origin === given.origin && address.pathname.startsWith(given.pathname);
  if (!isUnder && root !== null) throw new FootlightError("unsafe-path", `${address} is not under the root ${given}.`);
  const folder = isUnder ? given : new URL(".", address);
  const path = address.pathname.slice(folder.pathname.length).replace(/\/$/, "");
  return { project: folder, path: decodeURIComponent(path.replace(/%(?![\da-f]{2})/gi, "%25")) };
}

/** A server has no elements, and must be able to import this all the same. */
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** Shows a document, a `footlight.json` or a cooked package. Its children are shown if there is no WebGPU. */
export class FootlightView extends Base {
  static readonly observedAttributes = ATTRIBUTES;
  declare addEventListener: Subscription<boolean | AddEventListenerOptions>;
  declare removeEventListener: Subscription<boolean | EventListenerOptions>;

  readonly #shadow = this.attachShadow({ mode: "open", delegatesFocus: true });
  /** The attributes that are being shown, as one value. */
  #subject: string | undefined;
  /** Aborted when they no longer are. */
  #showing = new AbortController();
  #loading: Promise<Footlight> | undefined;
  #ui: Footlight | null = null;
  #prototype: Prototype | null = null;

  constructor() {
    super();
    // Unlike a `<style>`, this needs no leave from a content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#shadow.adoptedStyleSheets = [sheet];
    // A property that was set before this class was defined hides its accessor.
    for (const name of ATTRIBUTES.filter((name) => Object.hasOwn(this, name))) {
      const early = { [name]: this[name] };
      Reflect.deleteProperty(this, name);
      Object.assign(this, early);
    }
  }

  /** What to show, relative to `root`. */
  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(src: string) {
    this.setAttribute("src", src);
  }

  /** The project's folder, or a `.zip`. With `null` it is the page's folder. */
  get root(): string | null {
    return this.getAttribute("root");
  }

  set root(root: string | null) {
    if (root === null) this.removeAttribute("root");
    else this.setAttribute("root", root);
  }

  /** Its runtime, from `load` until it is removed or its attributes change. */
  get ui(): Footlight | null {
    return this.#ui;
  }

  /** The opened project, with its documents, models and sound, for as long. */
  get prototype(): Prototype | null {
    return this.#prototype;
  }

  /** Its runtime, once the present `src` has loaded. Rejects if that fails, or is no longer wanted by then. */
  async whenLoaded(): Promise<Footlight> {
    this.#settle();
    if (!this.#loading) throw new FootlightError("not-loaded", "The view has no `src`, or is not in the page.");
    return this.#loading;
  }

  /** @internal */
  connectedCallback(): void {
    this.#settleSoon();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#settleSoon();
  }

  /** @internal */
  attributeChangedCallback(): void {
    this.#settleSoon();
  }

  #settleSoon(): void {
    queueMicrotask(() => this.#settle());
  }

  #settle(): void {
    const subject = this.isConnected && this.src ? JSON.stringify([this.src, this.root]) : undefined;
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#showing.abort(new FootlightError("disposed", "The view was removed, or its attributes changed."));
    this.#showing = new AbortController();
    [this.#ui, this.#prototype, this.#loading] = [null, null, undefined];
    this.#shadow.replaceChildren();
    if (subject === undefined) return;

    const { signal } = this.#showing;
    // A runtime that is still starting holds on to its canvas, so each has its own.
    const canvas = this.#shadow.appendChild(document.createElement("canvas"));
    let hasFailed = false;
    const fail = (thrown: unknown) => {
      if (signal.aborted || hasFailed) return;
      hasFailed = true;
      this.#explain(canvas, fromWasm(thrown));
    };
    this.#loading = this.#load(canvas, signal, fail).catch((thrown: unknown) => {
      fail(thrown);
      throw signal.reason ?? fromWasm(thrown);
    });
    // The `error` event has told of it.
    this.#loading.catch(() => {});
  }

  async #load(canvas: HTMLCanvasElement, signal: AbortSignal, onFailure: (error: unknown) => void): Promise<Footlight> {
    const { project, path } = locate(this.src, this.root);
    const onDiagnostic = (diagnostic: Diagnostic) => this.#tell("diagnostic", diagnostic) && logDiagnostic(diagnostic);
    const ui = await Footlight.create({ canvas, project, onDiagnostic, onFailure });
    try {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => ui.dispose());
      ui.onUiEvent((documentId, elementId, type) => this.#tell("uievent", { documentId, elementId, type }));
      const prototype = await ui.open(path);
      prototype.onCall((call) => this.#tell("call", call));
      await ui.settled();
      signal.throwIfAborted();
      [this.#ui, this.#prototype] = [ui, prototype];
    } catch (thrown) {
      ui.dispose();
      throw thrown;
    }
    this.dispatchEvent(new Event("load"));
    return ui;
  }

  #explain(canvas: HTMLCanvasElement, error: FootlightError): void {
    const hasFallback = this.childElementCount > 0 || Boolean(this.textContent.trim());
    if (error.code === "no-webgpu" && hasFallback) this.#shadow.replaceChildren(document.createElement("slot"));
    else showNotice(canvas, error);
    this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }

  /** Returns whether no listener cancelled it. */
  #tell(type: keyof FootlightViewEvents, detail: unknown): boolean {
    const cancelable = type === "diagnostic";
    return this.dispatchEvent(new CustomEvent(type, { detail, cancelable, bubbles: true, composed: true }));
  }
}

// A page may hold two copies of the package.
if (globalThis.customElements && !customElements.get(TAG)) customElements.define(TAG, FootlightView);
