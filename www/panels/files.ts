// The project's files as a tree, or while searching as a list of what matches.

import { isText, kindOf } from "../../web/cli/kinds.js";
import { count } from "../../web/cli/words.js";
import { fill, h } from "../kit/dom.js";
import { type IconName, icon } from "../kit/icons.js";
import { Tree } from "../kit/tree.js";
import { folderOf, nameOf } from "../project/folder.js";
import { documentsAmong, matching, subjectKind } from "../project/subject.js";
import { spell } from "../shell/shortcuts.js";
import type { Workbench } from "../workbench.js";

const ICONS: Record<string, IconName> = {
  document: "document",
  sheet: "sheet",
  data: "data",
  svg: "vector",
  lottie: "motion",
  image: "backdrop",
  font: "font",
  sound: "sound",
};
const BY_NAME = new Intl.Collator("en", { numeric: true });

/** An item of the tree is a path, and a folder's ends with a slash. */
const isFolder = (path: string) => path.endsWith("/");
const parentOf = (path: string) => folderOf(path.replace(/\/$/, ""));

function ancestorsOf(path: string): string[] {
  const parent = parentOf(path);
  return parent ? [...ancestorsOf(parent), parent] : [];
}

/** What each folder holds, folders first. */
function contentsOf(files: string[]): Map<string, string[]> {
  const contents = new Map<string, string[]>([["", []]]);
  const add = (path: string) => {
    const parent = parentOf(path);
    if (!contents.has(parent)) {
      contents.set(parent, []);
      add(parent);
    }
    contents.get(parent)?.push(path);
  };
  for (const path of files) add(path);
  for (const paths of contents.values())
    paths.sort((a, b) => Number(isFolder(b)) - Number(isFolder(a)) || BY_NAME.compare(a, b));
  return contents;
}

/** Those whose own name matches come first, and of these the documents. */
function bestFirst(paths: string[], search: string): string[] {
  const names = new Set(matching(paths.map(nameOf), search));
  const named = paths.filter((path) => names.has(nameOf(path)));
  return [...new Set([...documentsAmong(named), ...named, ...paths])];
}

/** Shows a file on the stage. One that has no picture of its own opens in the editor, and a sound plays. */
async function open(bench: Workbench, path: string): Promise<void> {
  const workspace = bench.workspace.value;
  if (!workspace) return;
  if (kindOf(path) === "sound") {
    const address = URL.createObjectURL(new Blob([(await workspace.read(path))?.slice() ?? ""]));
    return Object.assign(new Audio(address), { onended: () => URL.revokeObjectURL(address) }).play();
  }
  const isShown = await subjectKind(workspace, path);
  if (isShown) bench.changeView({ file: path, contactSheet: false });
  if (isText(path) && (!isShown || bench.layout.editor.isOpen.value)) bench.openSource({ file: path });
}

export function addFiles(bench: Workbench): void {
  let contents = contentsOf([]);
  let matches: string[] | undefined;
  const staged = () => bench.view.value.file || bench.preview.value?.path;
  const tree: Tree<string> = new Tree({
    label: "Files",
    children: (path) => (path === undefined && matches) || (contents.get(path ?? "") ?? []),
    startsOpen: (path) => contents.get(parentOf(path))?.filter(isFolder).length === 1 && !parentOf(parentOf(path)),
    render: (path) => [
      !isFolder(path) &&
        icon(/\.(lottie|uimotion)\.json$/i.test(path) ? "motion" : (ICONS[kindOf(path) ?? ""] ?? "file")),
      h(path === staged() ? "b.name" : "span.name", { title: path }, nameOf(path.replace(/\/$/, ""))),
      matches && h("small.name", folderOf(path).slice(0, -1)),
      bench.workspace.value?.unsaved.value.includes(path) &&
        h("span.dot", { title: "Unsaved", role: "img", ariaLabel: "unsaved" }),
    ],
    onActivate: (path) => (isFolder(path) ? tree.toggle(path) : bench.attempt(() => open(bench, path))),
  });
  const box = h("input", {
    type: "search",
    placeholder: "Find a file",
    ariaLabel: "Find a file",
    autocomplete: "off",
    spellcheck: false,
  });
  const summary = h("footer");
  bench.layout.files.element.append(
    h("label.search", icon("search"), box, h("kbd", spell("Mod+P"))),
    tree.element,
    summary,
  );

  const list = () => {
    const [files, search] = [bench.workspace.value?.files.value ?? [], bench.search.value.trim()];
    matches = search ? bestFirst(matching(files, search), search) : undefined;
    tree.element.classList.toggle("flat", Boolean(matches));
    tree.refresh();
    fill(summary, matches ? `${matches.length} of ${count(files.length, "file")}` : count(files.length, "file"));
  };
  const showStaged = () => {
    const path = staged();
    if (path) tree.select(path, ancestorsOf(path));
  };
  bench.workspace.during((workspace, until) => {
    box.value = bench.search.value = "";
    contents = contentsOf([]);
    tree.refresh({ reset: true });
    workspace?.files.watch((files) => {
      contents = contentsOf(files);
      list();
    }, until);
    workspace?.unsaved.watch(() => tree.refresh(), until);
    showStaged();
  });
  let shown: string | undefined;
  for (const signal of [bench.view, bench.preview]) {
    signal.watch(() => {
      if (staged() && staged() !== shown) showStaged();
      shown = staged() || shown;
    });
  }

  box.oninput = () => {
    bench.search.value = box.value;
    list();
    if (matches) tree.select(matches[0]);
    else showStaged();
  };
  box.onkeydown = (event) => {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    tree.element.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
  };
  bench.addShortcut("Mod+P", "Find a file", () => {
    bench.layout.files.isOpen.value = true;
    box.focus();
    box.select();
  });
}
