// The sizes that a UI is checked at, and how several share the stage.

import type { Size } from "footlight";

export const FILL = "fill";
export const MAX_SIDE = 8192;
/** Each has a runtime of its own. */
export const MAX_FRAMES = 6;

/** `dp` is the ratio that such a screen would use, for a project with no `scale` of its own. */
export const PRESETS = new Map([
  ["1280x720", { label: "720p", dp: 1 }],
  ["1920x1080", { label: "1080p", dp: 1 }],
  ["3840x2160", { label: "4K", dp: 2 }],
  ["3440x1440", { label: "Ultrawide", dp: 1 }],
  ["1688x780", { label: "Phone", dp: 2 }],
  ["780x1688", { label: "Phone, upright", dp: 2 }],
]);

/** `undefined` for `fill`, and for anything else that is no size. */
export function parseSize(name: string): Size | undefined {
  const [width = 0, height = 0] = /^(\d+)x(\d+)$/.exec(name)?.slice(1).map(Number) ?? [];
  return Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SIDE ? { width, height } : undefined;
}

/** The rows in which frames of these shapes show largest, all at one height: that height, and each row's length. */
export function arrange(ratios: number[], room: Size, gap: Size): { height: number; perRow: number } {
  const candidates = ratios.map((_, index) => {
    const perRow = index + 1;
    const rows = Array.from({ length: Math.ceil(ratios.length / perRow) }, (_, row) =>
      ratios.slice(row * perRow, (row + 1) * perRow),
    );
    const byWidth = rows.map((row) => (room.width - gap.width * (row.length - 1)) / row.reduce((a, b) => a + b));
    return {
      perRow,
      height: Math.max(16, Math.min(...byWidth, (room.height - gap.height * (rows.length - 1)) / rows.length)),
    };
  });
  return candidates.reduce((best, other) => (other.height >= best.height ? other : best));
}
