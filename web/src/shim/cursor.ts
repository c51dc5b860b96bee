// Shows the core's cursor over the canvas.

import type { Bridge } from "../bridge.js";
import { describe } from "../errors.js";
import type { Point } from "../types.js";

interface Cursor {
  /** The `cursor` under the pointer, as CSS spells it. */
  name: string;
  visible: boolean;
  image: ({ path: string } & Point) | null;
}

/** Only a keyword gets through: as a CSS value, a document's `url(...)` would fetch from outside the project. */
function keyword(name: string): string {
  return /^[a-z-]+$/.test(name) && CSS.supports("cursor", name) ? name : "";
}

export function showCursor(bridge: Bridge, canvas: HTMLCanvasElement): void {
  const original = canvas.style.cursor;
  /** Object URLs by path; empty until the image has arrived. */
  const urls = new Map<string, string>();
  let shown = original;

  async function fetchImage(path: string): Promise<void> {
    urls.set(path, "");
    try {
      const bytes = await bridge.source.read(path);
      if (!bytes) throw new Error("no such file");
      const blob = new Blob([bytes.slice()]);
      (await createImageBitmap(blob)).close();
      if (bridge.signal.aborted) return;
      urls.set(path, URL.createObjectURL(blob));
      update();
    } catch (thrown) {
      bridge.reportError("bad-cursor", path, `the cursor's image can't be shown: ${describe(thrown)}`);
    }
  }

  function update(): void {
    const { name, visible, image }: Cursor = bridge.read((core) => core.cursor());
    if (image && !urls.has(image.path)) void fetchImage(image.path);
    const url = image && urls.get(image.path);
    const plain = keyword(name);
    const wanted = !visible
      ? "none"
      : url
        ? `url("${url}") ${image.x} ${image.y}, ${plain || "auto"}`
        : plain || original;
    if (wanted !== shown) canvas.style.cursor = shown = wanted;
  }

  bridge.events.addEventListener("change", update);
  // The core never reads these files, so it can't say which were edited.
  bridge.events.addEventListener("applied", () => {
    urls.forEach(URL.revokeObjectURL);
    urls.clear();
    update();
  });
  bridge.signal.addEventListener("abort", () => {
    canvas.style.cursor = original;
    urls.forEach(URL.revokeObjectURL);
  });
}
