// What the benchmark prints.

/** What was measured, the figure, and what it is held against. */
export type Row = [what: string, figure: string, against?: string];

/** A browser's clock is no finer. */
export const CLOCK_STEP_MS = 0.005;

export const ms = (time: number) =>
  time === 0 ? `< ${CLOCK_STEP_MS} ms` : `${time.toFixed(time < 1 ? 3 : time < 100 ? 1 : 0)} ms`;

export function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;
}

export function markdown(rows: Row[]): string {
  const lines = [["Measure", "Footlight", "Against"], ["---", "---", "---"], ...rows];
  return lines.map(([what, figure, against = ""]) => `| ${what} | ${figure} | ${against} |`).join("\n");
}
