// The README and the pages of docs/ lead to each other.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

const PAGES = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? join("docs", name) : []));

const proseOf = (page: string) => readFileSync(page, "utf8").replace(/^```.*?^```/gms, "");

/** As GitHub names them. */
function anchorsOf(page: string): string[] {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function linksOf(page: string): { file: string; anchor: string | undefined }[] {
  const links = proseOf(page).match(/(?<=\]\()(?!https?:)[^)\s]+/g) ?? [];
  return links.map((link) => {
    const [path, anchor] = link.split("#");
    return { file: path ? join(dirname(page), path) : page, anchor };
  });
}

test("every link leads to a file, and to a heading of it", () => {
  const broken = ["README.md", ...PAGES].flatMap((page) =>
    linksOf(page)
      .filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)))
      .map((link) => ({ page, ...link })),
  );
  assert.deepEqual(broken, []);
});

test("the README links every page", () => {
  const linked = new Set(linksOf("README.md").map(({ file }) => file));
  assert.deepEqual(
    PAGES.filter((page) => !linked.has(page)),
    [],
  );
});
