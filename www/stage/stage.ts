// The stage: a frame for each of the view's sizes, all showing its file.

import { download, fill, h } from "../kit/dom.js";
import { Signal } from "../kit/signal.js";
import { nameOf } from "../project/folder.js";
import type { Workbench } from "../workbench.js";
import { Backdrop } from "./backdrop.js";
import { Frame } from "./frame.js";
import { arrange, MAX_FRAMES } from "./sizes.js";

/** These agree with stage.css. */
const PADDING = 16;
const CAPTION = 22;

export class Stage {
  readonly backdrop: Backdrop;
  readonly #bench: Workbench;
  readonly #grid = h("div.frames");
  readonly #element = h("section.stage", { ariaLabel: "Stage", ariaBusy: "true" }, this.#grid);
  readonly #active = new Signal<Frame | undefined>(undefined);
  #frames: Frame[] = [];
  /** The project and the file that the frames run. */
  #running: unknown[] = [];

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.backdrop = new Backdrop(bench);
    bench.layout.stage.append(this.#element);
    this.#active.during((frame, until) => {
      for (const other of this.#frames) other.element.classList.toggle("active", other === frame);
      bench.problems.value = [];
      bench.preview.value = frame?.run.preview.value;
      frame?.run.problems.watch((problems) => {
        bench.problems.value = problems;
      }, until);
    });
    bench.view.watch(() => this.#update());
    bench.workspace.during((workspace, until) => {
      this.#update();
      // Any change may be the one that mends a file which failed to open.
      workspace?.changed.on(() => this.#frames.some(({ run }) => run.failure.value) && this.restart(), until);
    });
    bench.preview.watch((preview) => {
      if (preview?.kind === "lottie" || preview?.kind === "motion") bench.layout.reveal("motion");
    });
    new ResizeObserver(() => this.#arrange()).observe(this.#element);
    this.#element.addEventListener("wheel", (event) => this.#zoomByWheel(event), { capture: true, passive: false });
  }

  /** Starts the file afresh. */
  restart(): void {
    this.#running = [];
    this.#update();
  }

  focus(): void {
    this.#bench.preview.value?.canvas.focus();
  }

  /** Saves each frame's picture. */
  async savePictures(): Promise<void> {
    for (const frame of this.#frames) {
      const [png, preview] = [await frame.capture(), frame.run.preview.value];
      if (!png || !preview) continue;
      const { width, height } = preview.ui.layoutSize;
      download(`${nameOf(preview.path).replace(/\..*/, "")}-${width}x${height}.png`, png);
    }
  }

  #update(): void {
    const [workspace, view] = [this.#bench.workspace.value, this.#bench.view.value];
    const wanted = [workspace, view.project, view.file];
    const count = workspace && !view.contactSheet ? Math.max(1, Math.min(view.sizes.length, MAX_FRAMES)) : 0;
    const isSame = wanted.every((part, index) => part === this.#running[index]);
    this.#running = wanted;
    const ended = this.#frames.splice(isSame ? count : 0);
    if (ended.some((frame) => frame === this.#active.value)) this.#active.value = undefined;
    for (const frame of ended) {
      frame.run.end();
      frame.element.remove();
    }
    const kept = this.#frames.length;
    while (workspace && this.#frames.length < count)
      this.#frames.push(this.#watch(new Frame(this.#bench, workspace, this.#frames.length, this.backdrop)));
    this.#active.value ??= this.#frames[0];
    this.#element.hidden = count === 0;
    this.#element.classList.toggle("several", count > 1);
    this.#arrange();
    this.#shareSound();
    if (kept === count) return;
    const frames = [...this.#frames];
    this.#element.ariaBusy = "true";
    void this.#bench.messages.withProgress(`Opening ${nameOf(view.file) || workspace?.name}`, async () => {
      await Promise.all(frames.map(({ run }) => run.started));
      if (frames.at(-1) === this.#frames.at(-1)) this.#element.ariaBusy = "false";
    });
  }

  #watch(frame: Frame): Frame {
    const activate = () => {
      this.#active.value = frame;
      this.#shareSound();
    };
    frame.element.addEventListener("pointerdown", activate, { capture: true });
    frame.element.addEventListener("focusin", activate);
    frame.run.preview.watch((preview) => {
      this.#bench.previews.value = this.#frames.flatMap(({ run }) => run.preview.value ?? []);
      if (frame === this.#active.value) this.#bench.preview.value = preview;
    });
    return frame;
  }

  /** Only the active frame is heard. */
  #shareSound(): void {
    for (const frame of this.#frames)
      frame.isHeard.value = frame === this.#active.value && !this.#bench.view.value.muted;
  }

  #arrange(): void {
    const frames = this.#frames;
    if (frames.length === 0) return;
    const { offsetWidth, offsetHeight } = this.#element;
    const room = {
      width: Math.max(16, offsetWidth - 2 * PADDING),
      height: Math.max(16, offsetHeight - 2 * PADDING - CAPTION),
    };
    const sizes = frames.map(({ size }) => size ?? room);
    const { height, perRow } = arrange(
      sizes.map((size) => size.width / size.height),
      room,
      { width: PADDING, height: PADDING + CAPTION },
    );
    const { zoom } = this.#bench.view.value;
    frames.forEach((frame, index) => {
      const size = sizes[index] ?? room;
      const scale = frame.size && zoom ? zoom : height / size.height;
      frame.showAt({ width: size.width * scale, height: size.height * scale });
    });
    // Moving a canvas would take the focus from it, so the rows are made again only when they change.
    const rows = Array.from({ length: Math.ceil(frames.length / perRow) }, (_, row) =>
      frames.slice(row * perRow, (row + 1) * perRow).map(({ element }) => element),
    );
    const isPlaced = (row: HTMLElement[], index: number) =>
      row.every((element) => element.parentElement === this.#grid.children[index]) &&
      row.length === this.#grid.children[index]?.childElementCount;
    if (rows.length !== this.#grid.childElementCount || !rows.every(isPlaced))
      fill(this.#grid, ...rows.map((row) => h("div", ...row)));
  }

  /** Ctrl with the wheel, which is also how a pinch arrives, zooms about the pointer. */
  #zoomByWheel(event: WheelEvent): void {
    const frame = this.#active.value;
    if (!event.ctrlKey || !frame?.size) return;
    event.preventDefault();
    event.stopPropagation();
    const before = frame.element.getBoundingClientRect();
    const zoom = (before.width / frame.size.width) * 2 ** (-Math.max(-50, Math.min(event.deltaY, 50)) / 200);
    this.#bench.changeView({ zoom: Number(Math.max(0.05, Math.min(zoom, 8)).toFixed(3)) });
    const after = frame.element.getBoundingClientRect();
    const grown = after.width / before.width;
    this.#element.scrollBy(
      after.x + (event.x - before.x) * grown - event.x,
      after.y + (event.y - before.y) * grown - event.y,
    );
  }
}
