// A file of the project, running. It follows edits and the view's settings until it is ended.

import { type Diagnostic, Footlight, type Prototype } from "footlight";
import { messageOf } from "../../web/cli/words.js";
import { Emitter, Signal } from "../kit/signal.js";
import { firstSubject, type SubjectKind, subjectKind } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import type { View } from "../view.js";
import { PRESETS, parseSize } from "./sizes.js";

export interface Preview {
  ui: Footlight;
  prototype: Prototype;
  canvas: HTMLCanvasElement;
  /** Lies exactly over the canvas, and lets the pointer through. */
  overlay: HTMLElement;
  /** What the user opened, or the project's entry. */
  path: string;
  kind: SubjectKind;
  /** After each hot reload. */
  reloaded: Emitter;
  /** Aborts just before `ui` is disposed. */
  signal: AbortSignal;
}

const keyOf = ({ location, code, message }: Diagnostic) => JSON.stringify([location, code, message]);

/** Gives a runtime the view's settings that differ from `before`, so that what a flow has changed stays. */
export function applyView({ ui, prototype }: Pick<Preview, "ui" | "prototype">, view: View, before?: View) {
  const differs = (name: keyof View) => String(view[name]) !== String(before?.[name]);
  if (differs("reduceMotion")) ui.setAccessibility({ reduceMotion: view.reduceMotion });
  if (differs("reduceFlash")) ui.setAccessibility({ reduceFlash: view.reduceFlash });
  if (differs("themes"))
    for (const name of [...(before?.themes ?? []), ...view.themes]) ui.setTheme(name, view.themes.includes(name));
  if (differs("pseudo")) ui.translations.pseudo = view.pseudo;
  const isSet = view.set === "" || prototype.sets.includes(view.set);
  if (differs("set") && isSet && view.set !== prototype.currentSet) prototype.useSet(view.set);
  const language = view.language || (before?.language && ui.translations.languages[0]) || "";
  if (differs("language") && ui.translations.languages.includes(language)) ui.translations.language = language;
}

export function applySize(ui: Footlight, prototype: Prototype | undefined, name: string, dp: number): void {
  const size = parseSize(name);
  const isScaled = dp === 0 && Boolean(prototype?.hasScale);
  prototype?.setScaling(isScaled);
  ui.setLayoutSize(size);
  if (!isScaled) ui.setDpRatio(dp || PRESETS.get(name)?.dp);
}

export class Run {
  readonly preview = new Signal<Preview | undefined>(undefined);
  readonly problems = new Signal<Diagnostic[]>([]);
  /** Why nothing shows. */
  readonly failure = new Signal("");
  /** The fault for which the last good picture still shows. */
  readonly refusal = new Signal<Diagnostic | undefined>(undefined);
  /** Settles once the file shows, or has failed to. */
  readonly started: Promise<void>;
  readonly #ending = new AbortController();
  /** With the number of the edit after which each was last reported. */
  readonly #reported = new Map<string, { problem: Diagnostic; edit: number }>();
  readonly #edited = new Set<string>();
  #edits = 0;
  #work: Promise<void>;
  #ui: Footlight | undefined;

  /** `configure` is called before the file is opened, and again with its prototype. */
  constructor(
    workspace: Workspace,
    file: string,
    place: Pick<Preview, "canvas" | "overlay">,
    configure: (ui: Footlight, prototype?: Prototype) => void,
  ) {
    const { signal } = this.#ending;
    const start = async () => {
      const ui = await Footlight.create({
        canvas: place.canvas,
        project: workspace.root,
        onDiagnostic: (problem) => this.#report(problem),
        onFailure: (error) => this.#fail(error),
      });
      this.#ui = ui;
      if (signal.aborted) return ui.dispose();
      ui.immediate.setStatisticsKey("F3");
      configure(ui);
      const opened = file || (await firstSubject(workspace));
      const prototype = await ui.open(opened);
      configure(ui, prototype);
      const path = opened || (prototype.shown.at(-1)?.path ?? "");
      const kind = (await subjectKind(workspace, path)) ?? "document";
      await ui.settled();
      if (!signal.aborted)
        this.preview.value = { ...place, ui, prototype, path, kind, signal, reloaded: new Emitter() };
    };
    this.started = this.#work = start().catch((thrown: unknown) => this.#fail(thrown));
    workspace.changed.on((paths) => {
      for (const path of paths) this.#edited.add(path);
      this.#work = this.#work.then(() => this.#reload());
    }, signal);
  }

  get signal(): AbortSignal {
    return this.#ending.signal;
  }

  end(): void {
    this.#ending.abort();
    this.preview.value = undefined;
    this.#ui?.dispose();
  }

  #fail(thrown: unknown): undefined {
    if (this.signal.aborted) return;
    this.preview.value = undefined;
    this.failure.value = messageOf(thrown);
  }

  #report(problem: Diagnostic): void {
    const [key, count] = [keyOf(problem), this.#reported.size];
    this.#reported.set(key, { problem, edit: this.#edits });
    if (this.#reported.size > count)
      queueMicrotask(() => this.problems.value.length !== this.#reported.size && this.#publish());
  }

  #publish(): void {
    this.problems.value = Array.from(this.#reported.values(), ({ problem }) => problem);
  }

  /** Edits that come during a reload wait, and then go in together. */
  async #reload(): Promise<void> {
    const preview = this.preview.value;
    const paths = [...this.#edited];
    this.#edited.clear();
    if (!preview || paths.length === 0) return;
    const edit = ++this.#edits;
    const outcome = await preview.prototype.fileChanged(...paths).catch((thrown: unknown) => this.#fail(thrown));
    if (!outcome || this.signal.aborted) return;
    const reread = new Set([...paths, ...outcome.reread]);
    // What is still wrong with the files that were read again has just been reported anew.
    for (const [key, old] of this.#reported) {
      if (old.edit < edit && reread.has(old.problem.location.file)) this.#reported.delete(key);
    }
    const inSettings = [...this.#reported.values()].find(({ problem }) => problem.code === "invalid-project")?.problem;
    const standing = this.refusal.value && this.#reported.get(keyOf(this.refusal.value))?.problem;
    this.refusal.value = outcome.refused[0] ?? inSettings ?? standing;
    this.#publish();
    preview.reloaded.emit();
  }
}
