// A picture of every document. One runtime draws them in turn, those in sight first.

import { Footlight, type Prototype } from "footlight";
import { count, messageOf } from "../../web/cli/words.js";
import { empty } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { folderOf, nameOf } from "../project/folder.js";
import { documentsAmong, matching, subjectKind } from "../project/subject.js";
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
    this.element = h(
      "a.card",
      { title: path },
      this.#picture,
      h("div", h("b", nameOf(path)), h("small", folderOf(path).slice(0, -1)), this.#problems),
    );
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
  readonly #area = h("div.scroll");
  readonly #cards = new Map<string, Card>();
  readonly #sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const card = this.#cards.get((target as HTMLElement).title);
      if (card) card.isInSight = isIntersecting;
    }
  });
  /** Files that turned out to be no documents. */
  readonly #templates = new Set<string>();
  #listed: Card[] = [];
  #look = "";
  /** Ends the drawing that is going on. */
  #drawing: AbortController | undefined;

  constructor(bench: Workbench, workspace: Workspace, until: AbortSignal) {
    this.#bench = bench;
    this.#workspace = workspace;
    this.element = h("section.contact-sheet", { ariaLabel: "Contact sheet" }, this.#status, this.#area);
    bench.view.watch((view) => {
      if (lookOf(view) !== this.#look) this.#outdate();
      this.#look = lookOf(view);
      this.#update();
    }, until);
    bench.search.watch(() => this.#update(), until);
    workspace.changed.on((paths) => {
      for (const path of paths) this.#templates.delete(path);
      this.#outdate();
      this.#update();
    }, until);
    until.addEventListener("abort", () => {
      this.#outdate();
      this.#sight.disconnect();
      this.element.remove();
      bench.layout.root.classList.remove("without-panels");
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
    this.#bench.layout.root.classList.toggle("without-panels", view.contactSheet);
    if (!view.contactSheet) {
      this.#stop();
      return;
    }
    const size = parseSize(view.sizes[0] ?? "") ?? { width: 1280, height: 720 };
    this.element.style.setProperty("--shape", String(size.width / size.height));
    this.element.dataset.backdrop = view.backdrop;
    const documents = documentsAmong(this.#workspace.files.value).filter((path) => !this.#templates.has(path));
    const listed = matching(documents, this.#bench.search.value).map((path) => this.#card(path));
    for (const { element, path } of listed) element.href = addressOf({ ...view, contactSheet: false, file: path });
    if (
      listed.length === 0 ||
      String(listed.map(({ path }) => path)) !== String(this.#listed.map(({ path }) => path))
    ) {
      fill(
        this.#area,
        listed.length > 0 ? h("div.cards", ...listed.map(({ element }) => element)) : empty("No documents."),
      );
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
    const problems = new Set<string>();
    const ui = await Footlight.create({
      canvas: h("canvas"),
      project: this.#workspace.root,
      manualFrames: true,
      gamepads: false,
      screenReaders: false,
      // The promises that fail with it say so.
      onFailure() {},
      onDiagnostic: (problem) => problems.add(JSON.stringify(problem)),
    });
    if (signal.aborted) return ui.dispose();
    signal.addEventListener("abort", () => ui.dispose());
    const view = this.#bench.view.value;
    applySize(ui, undefined, sizeName, view.dp);
    const { width, height } = ui.layoutSize;
    const scale = Math.min(1, PICTURE_WIDTH / Math.max(width, height));
    ui.setRenderSize({ width: Math.ceil(width * scale), height: Math.ceil(height * scale) });

    const allSettings = this.#workspace.files.value.filter((path) => nameOf(path) === "footlight.json");
    let prototype: Prototype | undefined;
    let openSettings = "";
    const picture = async (path: string) => {
      // A folder can hold several projects. Opening is dear, so it is done only where other settings apply.
      const settings = String(allSettings.filter((file) => path.startsWith(folderOf(file))));
      if (settings !== openSettings) prototype = undefined;
      openSettings = settings;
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
      if (!(await subjectKind(this.#workspace, card.path).catch(() => "unreadable"))) {
        if (signal.aborted) return;
        this.#templates.add(card.path);
        this.#update();
        continue;
      }
      problems.clear();
      const result = await picture(card.path).catch(messageOf);
      if (signal.aborted) return;
      card.isStale = false;
      card.show(result, problems.size);
      this.#showProgress();
    }
  }
}

export function addContactSheet(bench: Workbench): void {
  bench.workspace.during((workspace, until) => {
    if (workspace) bench.layout.stage.append(new ContactSheet(bench, workspace, until).element);
  });
}
