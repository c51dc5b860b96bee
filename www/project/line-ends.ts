// An editor knows only `\n` and no byte-order mark. A file keeps its own.

const BOM = "\uFEFF";
const LINE_END = /\r\n?|\n/g;

export function withPlainLineEnds(exact: string): string {
  return (exact.startsWith(BOM) ? exact.slice(1) : exact).replace(LINE_END, "\n");
}

/** `edited` in the manner of `exact`: lines that stay keep their ends, and new ones end as their neighbour does. */
export function withOwnLineEnds(exact: string, edited: string): string {
  const ends = exact.match(LINE_END) ?? [];
  const [before, after] = [withPlainLineEnds(exact).split("\n"), edited.split("\n")];
  let same = 0;
  while (same < Math.min(before.length, after.length) - 1 && before[same] === after[same]) same++;
  const added = after.length - before.length;
  // From the first line that differs, lines are matched up from the end of the file.
  const endOf = (line: number) =>
    ends[line < same || added === 0 ? line : Math.max(same, line - added)] ?? ends.at(-1) ?? "\n";
  return (
    (exact.startsWith(BOM) ? BOM : "") +
    after.map((text, line) => (line < after.length - 1 ? text + endOf(line) : text)).join("")
  );
}
