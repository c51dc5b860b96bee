// One size on the stage: a canvas with its caption, and the run that draws on it.

import type { Footlight, Prototype, Size } from "footlight";
import { place, prose } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { Signal } from "../kit/signal.js";
import { nameOf } from "../project/folder.js";
import type { View, Workbench, Workspace } from "../workbench.js";
import { type Backdrop, sceneOf } from "./backdrop.js";
import { applySize, applyView, Run } from "./preview.js";
import { parseSize } from "./sizes.js";

export class Frame {
  readonly element: HTMLElement;
  readonly run: Run;
  readonly isHeard = new Signal(false);
  readonly #bench: Workbench;
  readonly #index: number;
  readonly #canvas = h("canvas", { ariaLabel: "Preview" });
  readonly #title = h("b");
  readonly #measures = h("span");
  #applied: View | undefined;
  #shown: Size = { width: 0, height: 0 };

  /** It shows the view's size at `index`. */
  constructor(bench: Workbench, workspace: Workspace, index: number, backdrop: Backdrop) {
    this.#bench = bench;
    this.#index = index;
    const { file } = bench.view.value;
    const [overlay, notice] = [h("div.overlay"), h("div.notice", { role: "alert" })];
    const screen = h("div.screen", this.#canvas, overlay, notice);
    this.element = h("figure.frame", h("figcaption", this.#title, this.#measures), screen);
    this.#title.textContent = nameOf(file);
    this.run = new Run(workspace, file, { canvas: this.#canvas, overlay }, (ui, prototype) =>
      this.#configure(ui, prototype),
    );

    const { run } = this;
    const explain = () => {
      const [failure, refusal] = [run.failure.value, run.refusal.value];
      const cause = failure ? run.problems.value.find(({ severity }) => severity === "error") : refusal;
      // A failure that a diagnostic caused repeats it, after its place.
      const reason = cause && failure.endsWith(cause.message) ? cause.message : failure;
      const link = cause?.location.file && place(cause.location, () => bench.openSource(cause.location));
      notice.hidden = !failure && !refusal;
      notice.classList.toggle("failed", Boolean(failure));
      fill(
        notice,
        icon(failure ? "error" : "warning"),
        prose(refusal && !failure ? `The last good version shows: ${refusal.message}` : reason),
        link,
      );
    };
    for (const signal of [run.failure, run.refusal, run.problems]) signal.watch(explain);
    bench.view.watch((view) => {
      screen.dataset.backdrop = view.backdrop;
      const preview = run.preview.value;
      if (preview) bench.attempt(() => this.#configure(preview.ui, preview.prototype));
    }, run.signal);
    run.preview.during((preview, until) => {
      if (!preview) return;
      backdrop.picture.watch((picture) => preview.ui.setScene(picture ? sceneOf(picture) : null), until);
      this.isHeard.watch((isHeard) => {
        preview.prototype.muted = !isHeard;
      }, until);
      preview.prototype.onChange(() => this.#caption());
      // An edit of footlight.json can bring a scale.
      preview.reloaded.on(() => this.#resize(preview.ui, preview.prototype));
      bench.attempt(() => this.#configure(preview.ui, preview.prototype));
    });
  }

  /** `undefined` if it fills the stage. */
  get size(): Size | undefined {
    return parseSize(this.#sizeName);
  }

  get #sizeName(): string {
    return this.#bench.view.value.sizes[this.#index] ?? "";
  }

  /** Takes this much room, in CSS pixels. */
  showAt(shown: Size): void {
    this.#shown = { width: Math.floor(shown.width), height: Math.floor(shown.height) };
    this.element.style.width = `${this.#shown.width}px`;
    this.#canvas.style.height = `${this.#shown.height}px`;
    this.#caption();
    const preview = this.run.preview.value;
    if (preview) this.#bench.attempt(() => this.#resize(preview.ui, preview.prototype));
  }

  /** A PNG with one pixel for each of the layout's, whatever the zoom. */
  async capture(): Promise<Blob | undefined> {
    const preview = this.run.preview.value;
    preview?.ui.setRenderSize(preview.ui.layoutSize);
    try {
      return await preview?.ui.capture();
    } finally {
      if (preview && !preview.signal.aborted) this.#resize(preview.ui, preview.prototype);
    }
  }

  #configure(ui: Footlight, prototype: Prototype | undefined): void {
    const [view, before] = [this.#bench.view.value, this.#applied];
    this.#resize(ui, prototype);
    if (prototype) applyView({ ui, prototype }, view, before);
    else ui.setAccessibility(view);
    this.#applied = prototype && view;
  }

  #resize(ui: Footlight, prototype: Prototype | undefined): void {
    const { dp, zoom } = this.#bench.view.value;
    applySize(ui, prototype, this.#sizeName, dp);
    const { size } = this;
    // The runtime shrinks glyphs cleanly only to half, so a small frame is drawn at twice its pixels and the browser
    // does the rest. A frame never gets more than the screen that it stands for.
    const scale = size ? Math.min(1, (2 * devicePixelRatio * this.#shown.width) / size.width || 1) : 1;
    ui.setRenderSize(size && { width: Math.ceil(size.width * scale), height: Math.ceil(size.height * scale) });
    this.#canvas.classList.toggle("pixels", zoom >= 1);
    this.#caption();
  }

  #caption(): void {
    const preview = this.run.preview.value;
    const { width, height } = this.size ?? {
      width: Math.round(this.#shown.width * devicePixelRatio),
      height: Math.round(this.#shown.height * devicePixelRatio),
    };
    const dp = preview && Number(preview.ui.dpRatio.toFixed(2));
    const zoom = this.size && `${Math.round((100 * this.#shown.width) / width)}%`;
    fill(this.#measures, [`${width} × ${height}`, dp && dp !== 1 && `dp ${dp}`, zoom].filter(Boolean).join(" · "));
    if (!preview) return;
    const paths = preview.kind === "document" ? preview.prototype.shown.map(({ path }) => path) : [preview.path];
    fill(this.#title, paths.map(nameOf).join(" › "));
  }
}
