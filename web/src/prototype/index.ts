import type { Bridge } from "../bridge.js";
import type { EditOutcome, Edits } from "../edits.js";
import type { Elements } from "../element.js";
import { describe, FootlightError } from "../errors.js";
import { listen } from "../listening.js";
import { Model } from "../model.js";
import type { Diagnostic, DocumentId, Unsubscribe } from "../types.js";
import { type Sound, Speaker } from "./speaker.js";

/** Something that was stood in for. It is information, and no fault of the project's. */
export interface Note {
  kind: "font" | "root" | "data" | "transform" | "tag" | "class";
  location: Diagnostic["location"];
  message: string;
}

/** A class that a document's sheets test and that its markup leaves to the game. */
export interface Toggle {
  documentId: DocumentId;
  /** The elements to set it on. */
  selector: string;
  class: string;
  enabled: boolean;
}

/** A statement of an inline handler, or a model's callback. */
export interface Call {
  /** Such as `navigate("map")`. */
  text: string;
  location: Diagnostic["location"];
  /** Whether a flow answered it. */
  handled: boolean;
}

type Happening =
  | ({ kind: "call" } & Call)
  | ({ kind: "sound"; file: string | null } & Omit<Sound, "file">)
  | { kind: "stop"; name: string }
  | { kind: "loudness"; muted: boolean; volume: number };

/** The one that is open in each runtime. */
const opened = new WeakMap<Bridge, Prototype>();

async function listFiles(bridge: Bridge): Promise<string[] | null> {
  try {
    return (await bridge.source.list()) ?? null;
  } catch (cause) {
    throw new FootlightError("bad-project", `The project's files can't be listed: ${describe(cause)}`, { cause });
  }
}

/** A project that is shown without its game: by its `footlight.json` if it has one, and with stand-ins for the rest. */
export class Prototype {
  readonly #bridge: Bridge;
  readonly #elements: Elements;
  readonly #edits: Edits;
  readonly #closing = new AbortController();
  readonly #events = new EventTarget();
  readonly #speaker: Speaker;
  #files: string[] | null;
  #revision = 0;

  /** @internal */
  static async open(bridge: Bridge, elements: Elements, edits: Edits, path: string): Promise<Prototype> {
    const files = await listFiles(bridge);
    opened.get(bridge)?.close();
    bridge.call((core) => core.prototype_open(path, files));
    const prototype = new Prototype(bridge, elements, edits, files);
    opened.set(bridge, prototype);
    await prototype.#arrival().catch((failure: unknown) => {
      prototype.close();
      throw failure;
    });
    return prototype;
  }

  private constructor(bridge: Bridge, elements: Elements, edits: Edits, files: string[] | null) {
    this.#bridge = bridge;
    this.#elements = elements;
    this.#edits = edits;
    this.#files = files;
    const { signal } = this.#closing;
    bridge.signal.addEventListener("abort", () => this.#closing.abort(bridge.signal.reason), { signal });
    bridge.events.addEventListener("change", () => this.#catchUp(), { signal });
    this.#speaker = new Speaker(bridge, () => this.#get("soundFiles"), signal);
  }

  /** Every file of the project, or `null` if one of its roots can't be listed. */
  get files(): string[] | null {
    return this.#files;
  }

  /** Every document, or without a list of files those that are named, in alphabetical order. */
  get documents(): string[] {
    return this.#get("documents");
  }

  /** The path of the `footlight.json` in use. */
  get settingsPath(): string | null {
    return this.#get("settingsPath");
  }

  /** Starts afresh with one document, picture, Lottie, UiMotion or font file; without a path, with the entry. */
  async show(path = ""): Promise<void> {
    this.#call((core) => core.prototype_show(path));
    this.#speaker.stop();
    await this.#arrival();
  }

  /** The documents in sight, from back to front. */
  get shown(): { path: string; documentId: DocumentId }[] {
    return this.#get("shown");
  }

  /** What has been stood in for the documents that are open. */
  get notes(): Note[] {
    return this.#get("notes");
  }

  get toggles(): Toggle[] {
    return this.#get("toggles");
  }

  /** The choice also holds when the document is shown again. */
  setToggle(toggle: Omit<Toggle, "enabled">, enabled: boolean): void {
    this.#call((core) => core.prototype_set_class(toggle.documentId, toggle.selector, toggle.class, enabled));
  }

  /** The names of the models that were given or invented. */
  get models(): string[] {
    return this.#get("models");
  }

  model(name: string): Model {
    return new Model(this.#bridge, this.#elements, name);
  }

  /** The names of the data sets. */
  get sets(): string[] {
    return this.#get("sets");
  }

  /** The data set in use, or `""`. */
  get currentSet(): string {
    return this.#get("currentSet");
  }

  /** Puts the models back to their start, and lays a data set over them: none, for `""`. */
  useSet(name: string): void {
    this.#call((core) => core.prototype_use_set(name));
  }

  /** Keeps the models as they are now as a data set, which becomes the one in use. */
  keepSet(name: string): void {
    this.#call((core) => core.prototype_keep_set(name));
  }

  /** Whether `footlight.json` makes the dp ratio follow the viewport. */
  get hasScale(): boolean {
    return this.#get("hasScale");
  }

  /** With `false` that is ignored, so that `setDpRatio` holds. */
  setScaling(scales: boolean): void {
    this.#call((core) => core.prototype_set_scaling(scales));
  }

  get muted(): boolean {
    return this.#get("muted");
  }

  set muted(muted: boolean) {
    this.#call((core) => core.prototype_set_muted(muted));
  }

  /** Plays a timeline of the top document, with its sounds and the flows that its cues trigger. */
  play(timeline: string): void {
    this.#call((core) => core.prototype_play(timeline));
  }

  /**
   * Follows files of any kind that have changed, come or gone, and keeps the data and the stacks. Never rejects for bad
   * content: that gives diagnostics, and the last good version stays in use.
   */
  async fileChanged(...paths: string[]): Promise<EditOutcome> {
    const files = await listFiles(this.#bridge);
    // A long list is dear to hand over, and most edits leave it as it was.
    const isSame =
      files?.length === this.#files?.length && files?.every((file, index) => file === this.#files?.[index]);
    this.#files = files;
    this.#speaker.forget(paths);
    this.#call((core) => core.prototype_files_changed(paths, isSame ? null : files));
    // This joins the edit that is now under way.
    const outcome = await this.#edits.apply([]);
    await this.#arrival().catch(() => this.#closing.signal.throwIfAborted());
    return outcome;
  }

  /** The text of a `footlight.json`: the settings as they were written, with what was found, invented and chosen. */
  serialize(): string {
    return this.#get("text");
  }

  /** The new text of each model's own data file that lacks what was invented or edited. */
  serializeData(): { path: string; text: string }[] {
    return this.#get("dataFiles");
  }

  /** Hears each statement of an inline handler, and each model callback that you do not answer yourself. */
  onCall(listener: (call: Call) => void): Unsubscribe {
    return this.#on("call", listener);
  }

  /** Hears the name of each sound that a timeline or flow asks for, whether or not it can be heard. */
  onSound(listener: (name: string) => void): Unsubscribe {
    return this.#on("sound", listener);
  }

  /** Hears that any of this object's properties, the top screen or the language may have changed. */
  onChange(listener: () => void): Unsubscribe {
    return this.#on("change", listener);
  }

  /** Unloads its documents, removes its models and stops its sounds. */
  close(): void {
    if (this.#closing.signal.aborted) return;
    this.#call((core) => core.prototype_close());
    this.#closing.abort(new FootlightError("disposed", "This prototype has been closed."));
  }

  #call(action: Parameters<Bridge["call"]>[0]): void {
    this.#closing.signal.throwIfAborted();
    this.#bridge.call(action);
  }

  #get<T>(what: string): T {
    this.#closing.signal.throwIfAborted();
    return this.#bridge.read((core) => core.prototype_get(what));
  }

  #arrival(): Promise<void> {
    return this.#bridge.until((core) => {
      this.#closing.signal.throwIfAborted();
      return core.prototype_status();
    });
  }

  #on<T>(type: string, listener: (detail: T) => void): Unsubscribe {
    return listen(this.#events, type, listener, this.#closing.signal);
  }

  #tell(type: string, detail?: unknown): void {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #catchUp(): void {
    const happenings: Happening[] = this.#bridge.read((core) => core.prototype_take_happenings());
    const revision = this.#bridge.read((core) => core.prototype_revision());
    for (const happening of happenings) this.#follow(happening);
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.#tell("change");
  }

  #follow(happening: Happening): void {
    if (this.#closing.signal.aborted) return;
    if (happening.kind === "call") {
      const { text, location, handled } = happening;
      this.#tell("call", { text, location, handled });
    } else if (happening.kind === "sound") {
      if (happening.file !== null) this.#speaker.play({ ...happening, file: happening.file });
      this.#tell("sound", happening.name);
    } else if (happening.kind === "stop") {
      this.#speaker.stop(happening.name);
    } else {
      this.#speaker.setLoudness(happening.muted ? 0 : happening.volume);
    }
  }
}
