// Opens the project that the address names, and the ways to name another: the menu, and dropping on the window.

import { messageOf } from "../../web/cli/words.js";
import { button } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { menuItem, withPopover } from "../kit/popover.js";
import logo from "../logo.svg";
import type { Report } from "../shell/messages.js";
import { spell } from "../shell/shortcuts.js";
import { FRESH_START } from "../view.js";
import type { Workbench } from "../workbench.js";
import type { Folder } from "./folder.js";
import { type Given, isOfUse, localFolder, takeChosen, takeDropped } from "./local.js";
import { type Recent, recents, remember } from "./recents.js";
import { servedFolder } from "./served.js";
import { Workspace } from "./workspace.js";

const EXAMPLES = { world: "A world under the UI", scene: "UI over a 3D scene", gallery: "Immediate mode" };

class Opener {
  /** Takes the stage's place while no project is open. */
  readonly welcome = h("div.welcome");
  recents: Recent[] = [];
  servedName = "";
  readonly #bench: Workbench;
  #latest = 0;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  async open(id: string): Promise<void> {
    const { workspace, messages } = this.#bench;
    const turn = ++this.#latest;
    const old = workspace.value;
    workspace.value = undefined;
    old?.close();
    fill(this.welcome);
    try {
      const opened = await messages.withProgress("Opening the project", async (report) => {
        const folder = await this.#find(id, report);
        return folder && Workspace.open(folder);
      });
      if (turn === this.#latest) workspace.value = opened;
      else opened?.close();
    } catch (thrown) {
      if (turn === this.#latest) this.#invite(h("p", { role: "alert" }, messageOf(thrown)));
    }
  }

  go(project: string): void {
    const isAgain = this.#bench.view.value.project === project;
    this.#bench.changeView({ ...FRESH_START, project });
    if (isAgain) void this.open(project);
  }

  async take(given: Given): Promise<void> {
    const hasAny =
      "files" in given
        ? given.files.some(([path]) => isOfUse(path))
        : given.handles.some(({ kind, name }) => kind === "directory" || isOfUse(name));
    if (!hasAny)
      throw new Error("Footlight opens a folder, a zip, or an RML, SVG, Lottie, UiMotion, image or font file.");
    this.go((await remember(given)).id);
  }

  readonly pickFolder = () => {
    const picked = window.showDirectoryPicker?.();
    if (picked) this.#bench.attempt(async () => this.take({ handles: [await picked] }));
    else this.#choose({ webkitdirectory: true });
  };

  readonly pickFiles = () => this.#choose({ multiple: true });

  #choose(options: { multiple?: boolean; webkitdirectory?: boolean }): void {
    const input = h("input", { type: "file", ...options });
    input.onchange = () => this.#bench.attempt(() => input.files && this.take(takeChosen(input.files)));
    input.click();
  }

  async #find(id: string, report: Report): Promise<Folder | undefined> {
    this.recents = await recents();
    if (!id) {
      const folder = await servedFolder();
      this.servedName = folder.name;
      return folder;
    }
    const { given, name } = this.recents.find((recent) => recent.id === id) ?? {};
    if (!given) throw new Error("This address names a project on someone's own machine. Open it again here.");
    const handles = "handles" in given ? given.handles : [];
    if ((await Promise.all(handles.map((handle) => handle.queryPermission()))).every((state) => state === "granted")) {
      return localFolder(id, given, report);
    }
    // The browser asks again after a reload, and only in answer to a click.
    const allow = async () => {
      for (const handle of handles) await handle.requestPermission();
      await this.open(id);
    };
    const reopen = button(`Reopen ${name}`, () => this.#bench.attempt(allow));
    reopen.classList.add("primary");
    this.#invite(h("p", "The browser needs your leave to read the project again."), reopen);
    return undefined;
  }

  #invite(reason: HTMLElement, ...offers: HTMLElement[]): void {
    fill(
      this.welcome,
      h("img", { src: logo, alt: "", width: 44, height: 44 }),
      reason,
      h(
        "div.chips",
        ...offers,
        button("Open a folder", this.pickFolder, "folder"),
        button("Open files or a zip", this.pickFiles, "archive"),
      ),
      h("p.muted", "Or drop them here. They never leave this machine."),
    );
  }
}

function projectMenu(bench: Workbench, opener: Opener): HTMLElement {
  const name = h("span");
  bench.workspace.watch((workspace) => fill(name, workspace?.name ?? "Open…"));
  const current = (id: string) => (bench.view.value.project === id ? "check" : "history");
  return withPopover(h("button.project", { type: "button", title: "Open a project" }, name, icon("down")), () => [
    menuItem("folder", "Open a folder…", opener.pickFolder, spell("Mod+O")),
    menuItem("archive", "Open files or a zip…", opener.pickFiles),
    h("h2", "Projects"),
    menuItem(current(""), opener.servedName || "The served project", () => opener.go("")),
    ...opener.recents.map(({ id, name }) => menuItem(current(id), name, () => opener.go(id))),
    h("h2", "Examples of embedding"),
    ...Object.entries(EXAMPLES).map(([page, title]) =>
      h("a.item", { href: `examples/${page}.html` }, icon("code"), title),
    ),
  ]);
}

function acceptDrops(bench: Workbench, opener: Opener): void {
  const veil = h(
    "div.drop-veil",
    { hidden: true },
    h("div", icon("folder"), h("b", "Drop to open"), "Your files never leave this machine."),
  );
  bench.layout.root.append(veil);
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const onDrag = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  };
  const onDrop = (event: DragEvent) => {
    const { dataTransfer } = event;
    veil.hidden = true;
    if (!dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    bench.attempt(async () =>
      opener.take(await bench.messages.withProgress("Reading", (report) => takeDropped(dataTransfer, report))),
    );
  };
  addEventListener("dragenter", onDrag);
  addEventListener("dragover", onDrag);
  addEventListener("drop", onDrop, { capture: true });
  veil.ondragleave = () => {
    veil.hidden = true;
  };
}

function offlineMark(bench: Workbench): HTMLElement {
  const mark = h("span.offline", { role: "status", title: "Changes on disk will show again when the server is back" });
  bench.workspace.during((workspace, until) => {
    fill(mark);
    workspace?.isOffline?.watch(
      (isOffline) => fill(mark, isOffline && icon("warning"), isOffline && "No server"),
      until,
    );
  });
  return mark;
}

export function addOpening(bench: Workbench): void {
  const opener = new Opener(bench);
  bench.layout.project.append(
    h("img", { src: logo, alt: "", width: 20, height: 20 }),
    h("h1", "Footlight"),
    projectMenu(bench, opener),
    offlineMark(bench),
  );
  bench.layout.stage.append(opener.welcome);
  bench.addShortcut("Mod+O", "Open a folder", opener.pickFolder);
  acceptDrops(bench, opener);
  let opened: string | undefined;
  bench.view.watch(({ project }) => {
    if (project === opened) return;
    opened = project;
    void opener.open(project);
  });
}
