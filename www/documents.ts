// The list of documents. Each is a link, so the address holds the choice and Back works.

import { create, page } from "./page.js";

/** The document that the address names. */
export function chosenDocument(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("document");
}

export function listDocuments(paths: string[], current: string | undefined): void {
  const wanted = page.filter.value.trim().toLowerCase();
  const folders = new Map<string, HTMLElement[]>();
  for (const path of paths.filter((path) => path.toLowerCase().includes(wanted))) {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const link = create("a", path.slice(folder.length));
    link.href = `#document=${encodeURIComponent(path).replaceAll("%2F", "/")}`;
    link.title = path;
    folders.set(folder, [...(folders.get(folder) ?? []), link]);
  }
  const groups = [...folders].sort(([a], [b]) => a.localeCompare(b));
  page.documents.replaceChildren(...groups.flatMap(([folder, links]) => [create("p", folder || "./"), ...links]));
  if (groups.length === 0 && wanted) page.documents.append(create("p", "No document matches."));
  markCurrent(current);
}

export function markCurrent(path: string | undefined): void {
  for (const link of page.documents.querySelectorAll("a")) {
    link.ariaCurrent = link.title === path ? "page" : null;
    if (link.ariaCurrent) link.scrollIntoView({ block: "nearest" });
  }
}

/** Up and Down walk from the search box through the list, and Enter in the box opens the first match. */
export function walkWithArrows(event: KeyboardEvent): void {
  const stops = [page.filter, ...page.documents.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    stops[stops.indexOf(event.target as HTMLAnchorElement) + step]?.focus();
    event.preventDefault();
  } else if (event.key === "Enter" && event.target === page.filter) {
    stops[1]?.click();
  }
}
