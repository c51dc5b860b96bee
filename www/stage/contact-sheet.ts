// A picture of every document. One runtime draws them in turn, those in sight first.

import { Footlight, type Prototype } from "footlight";
import { empty } from "../kit/controls.js";
import { count, fill, h, messageOf } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { folderOf, nameOf } from "../project/folder.js";
import { documentsAmong, matching } from "../project/subject.js";
import { addressOf } from "../view.js";
import type { View, Workbench, Workspace } from "../workbench.js";
import { applySize, applyView } from "./preview.js";
import { parseSize } from "./sizes.js";

const PICTURE_WIDTH = 640;
/** A document gets this many frames of the longest step, for what it shows on entering to end. */
const SETTLING_FRAMES = 12;
const LONGEST_STEP = 0.1;

/** The settings that a picture depends on. */
const lookOf = ({ sizes, dp, themes, language, pseudo, set, reduceMotion, reduceFlash }: View) =>
  JSON.stringify([sizes[0], dp, themes, language, pseudo, set, reduceMotion, reduceFlash]);

class Card {
  readonly element: HTMLAnchorElement;
  isInSight = false;
  /** Whether it needs drawing. An old picture shows until then. */
  isStale = true;
  readonly #picture = h("div.picture");
  readonly #problems = h("span.problems");
  #address = "";

  constructor(readonly path: string) {
    this.element = h("a.card", { title: path }, this.#picture, h("div", h("b", nameOf(path)), this.#problems));
  }

  /** Takes a picture, or why there is none. */
  show(result: Blob | string, problems: number): void {
    this.release();
    this.#address = result instanceof Blob ? URL.createObjectURL(result) : "";
    fill(this.#picture, result instanceof Blob ? h("img", { src: this.#address, alt: "" }) : h("p", result));
    fill(this.#problems, ...(problems > 0 ? [icon("warning"), String(problems)] : []));
    this.#problems.title = count(problems, "problem");
  }

  release(): void {
    URL.revokeObjectURL(this.#address);
  }
}

class ContactSheet {
  readonly element: HTMLElement;
  readonly #bench: Workbench;
  readonly #workspace: Workspace;
  readonly #status = h("div.bar");
  readonly #groups = h("div.scroll");
  readonly #cards = new Map<string, Card>();
  readonly #sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const card = this.#cards.get((target as HTMLElement).title);
      if (card) card.isInSight = isIntersecting;
    }
  });
  #listed: Card[] = [];
  #look = "";
  /** Ends the drawing that is going on. */
  #drawing: AbortController | undefined;

  constructor(bench: Workbench, workspace: Workspace, until: AbortSignal) {
    this.#bench = bench;
    this.#workspace = workspace;
    this.element = h("section.contact-sheet", { ariaLabel: "Contact sheet" }, this.#status, this.#groups);
    bench.view.watch((view) => {
      if (lookOf(view) !== this.#look) this.#outdate();
      this.#look = lookOf(view);
      this.#update();
    }, until);
    bench.search.watch(() => this.#update(), until);
    workspace.changed.on(() => {
      this.#outdate();
      this.#update();
    }, until);
    until.addEventListener("abort", () => {
      this.#outdate();
      this.#sight.disconnect();
      this.element.remove();
      for (const card of this.#cards.values()) card.release();
    });
  }

  #outdate(): void {
    this.#stop();
    for (const card of this.#cards.values()) card.isStale = true;
  }

  #stop(): void {
    this.#drawing?.abort();
    this.#drawing = undefined;
  }

  #update(): void {
    const view = this.#bench.view.value;
    this.element.hidden = !view.contactSheet;
    if (!view.contactSheet) {
      this.#stop();
      return;
    }
    const size = parseSize(view.sizes[0] ?? "") ?? { width: 1280, height: 720 };
    this.element.style.setProperty("--shape", String(size.width / size.height));
    this.element.dataset.backdrop = view.backdrop;
    const listed = matching(documentsAmong(this.#workspace.files.value), this.#bench.search.value).map((path) =>
      this.#card(path),
    );
    for (const { element, path } of listed) element.href = addressOf({ ...view, contactSheet: false, file: path });
    if (
      listed.length === 0 ||
      String(listed.map(({ path }) => path)) !== String(this.#listed.map(({ path }) => path))
    ) {
      const groups = new Map<string, HTMLElement[]>();
      for (const { path, element } of listed)
        groups.set(folderOf(path), [...(groups.get(folderOf(path)) ?? []), element]);
      const sections = [...groups].flatMap(([folder, cards]) => [
        h("h2", folder.slice(0, -1) || this.#workspace.name),
        h("div.cards", ...cards),
      ]);
      fill(this.#groups, ...sections, listed.length === 0 && empty("No documents."));
    }
    this.#listed = listed;
    this.#showProgress();
    if (this.#drawing || !this.#next()) return;
    const drawing = new AbortController();
    this.#drawing = drawing;
    this.#bench.attempt(() =>
      this.#draw(`${size.width}x${size.height}`, drawing.signal)
        .catch((thrown: unknown) => {
          if (!drawing.signal.aborted) throw thrown;
        })
        .finally(() => this.#drawing === drawing && this.#stop()),
    );
  }

  #card(path: string): Card {
    const card = this.#cards.get(path) ?? new Card(path);
    this.#cards.set(path, card);
    this.#sight.observe(card.element);
    return card;
  }

  #next(): Card | undefined {
    return this.#listed.find((card) => card.isStale && card.isInSight) ?? this.#listed.find((card) => card.isStale);
  }

  #showProgress(): void {
    const [max, value] = [this.#listed.length, this.#listed.filter((card) => !card.isStale).length];
    this.element.ariaBusy = String(value < max);
    const progress = value < max && h("progress", { max, value, ariaLabel: "Drawing the documents" });
    fill(
      this.#status,
      h("b", count(max, "document")),
      h("span.spacer"),
      value < max && h("span.muted", `Drawing ${value + 1} of ${max}`),
      progress,
    );
  }

  async #draw(sizeName: string, signal: AbortSignal): Promise<void> {
    // A runtime reports a sheet's faults only once, so a card counts those of the document's own file.
    const problems = new Map<string, Set<string>>();
    const ui = await Footlight.create({
      canvas: h("canvas"),
      project: this.#workspace.root,
      manualFrames: true,
      gamepads: false,
      screenReaders: false,
      // The promises that fail with it say so.
      onFailure() {},
      onDiagnostic({ location: { file, line, column }, message }) {
        problems.set(file, (problems.get(file) ?? new Set<string>()).add(`${line}:${column} ${message}`));
      },
    });
    if (signal.aborted) return ui.dispose();
    signal.addEventListener("abort", () => ui.dispose());
    const view = this.#bench.view.value;
    applySize(ui, undefined, sizeName, view.dp);
    const { width, height } = ui.layoutSize;
    const scale = Math.min(1, PICTURE_WIDTH / Math.max(width, height));
    ui.setRenderSize({ width: Math.ceil(width * scale), height: Math.ceil(height * scale) });

    let prototype: Prototype | undefined;
    const picture = async (path: string) => {
      await prototype?.show(path);
      prototype ??= await ui.open(path);
      prototype.muted = true;
      applySize(ui, prototype, sizeName, view.dp);
      applyView({ ui, prototype }, view);
      await ui.settled();
      for (let frame = 0; frame < SETTLING_FRAMES; frame++) {
        ui.beginFrame(LONGEST_STEP);
        // Asking for a box brings styles up to date, which starts their transitions, and draws nothing.
        for (const { documentId } of prototype.shown) ui.body(documentId).getBox();
      }
      return ui.capture();
    };
    for (let card = this.#next(); card; card = this.#next()) {
      const result = await picture(card.path).catch(messageOf);
      if (signal.aborted) return;
      card.isStale = false;
      card.show(result, problems.get(card.path)?.size ?? 0);
      this.#showProgress();
    }
  }
}

export function addContactSheet(bench: Workbench): void {
  bench.workspace.during((workspace, until) => {
    if (workspace) bench.layout.stage.append(new ContactSheet(bench, workspace, until).element);
  });
}
