// The editor's pane: a tab for each open file, saving, and what to do when a file changes under an edit.
//
// Each keystroke becomes an unsaved edit in the workspace at once, so the workspace always holds the truth.

import { isText } from "../../web/cli/kinds.js";
import { button, empty, iconButton } from "../kit/controls.js";
import { download, fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { nameOf } from "../project/folder.js";
import { withOwnLineEnds, withPlainLineEnds } from "../project/line-ends.js";
import type { TextFile } from "../project/workspace.js";
import { spell } from "../shell/shortcuts.js";
import type { SourcePlace, Workbench, Workspace } from "../workbench.js";
import type { Code } from "./code.js";

const MAX_TABS = 6;

class EditorPane {
  readonly #bench: Workbench;
  readonly #workspace: Workspace;
  readonly #until: AbortSignal;
  readonly #tabs = h("div.tabs.files");
  readonly #banner = h("div.banner", { role: "alert", hidden: true });
  readonly #host = h("div.code");
  readonly #nothing = empty("Choose a file to edit it.");
  readonly #revert = iconButton("restart", "Discard the unsaved edits", () => this.#workspace.discard(this.#path));
  readonly #save = button("Save", () => this.#bench.attempt(() => this.save()));
  /** The open files, in the order of their tabs, as the editor has them. */
  readonly #open = new Map<string, TextFile>();
  #path = "";
  #wanted = "";
  #code: Promise<Code> | undefined;

  constructor(bench: Workbench, workspace: Workspace, until: AbortSignal) {
    this.#bench = bench;
    this.#workspace = workspace;
    this.#until = until;
    this.#save.title = `Save (${spell("Mod+S")})`;
    fill(
      bench.layout.editor.element,
      h("div.editor-head", this.#tabs, this.#revert, this.#save),
      this.#banner,
      this.#host,
      this.#nothing,
    );
    for (const path of workspace.unsaved.value) this.#open.set(path, { text: "", state: "unsaved" });
    workspace.touched.on(
      (paths) =>
        bench.attempt(() =>
          Promise.all(paths.filter((path) => this.#open.has(path)).map((path) => this.#refresh(path))),
        ),
      until,
    );
    bench.problems.watch(() => bench.attempt(() => this.#mark()), until);
    bench.sourceWanted.on((at) => bench.attempt(() => this.show(at)), until);
    const showSomething = () => {
      const file = workspace.unsaved.value[0] ?? (bench.view.value.file || bench.preview.value?.path);
      if (bench.layout.editor.isOpen.value && !this.#wanted && file && isText(file))
        bench.attempt(() => this.show({ file }));
    };
    // Edits that have outlasted a reload change what the stage shows, so they must not go unnoticed.
    if (workspace.unsaved.value.length > 0) bench.layout.editor.isOpen.value = true;
    bench.layout.editor.isOpen.watch(showSomething, until);
    bench.preview.watch(showSomething, until);
    this.#draw();
  }

  /** With a line, puts the caret there and takes the focus. */
  async show({ file, line, column }: SourcePlace): Promise<void> {
    if (!isText(file)) return;
    this.#wanted = file;
    this.#bench.layout.editor.isOpen.value = true;
    this.#code ??= this.#bench.messages.withProgress("Loading the editor", () => this.#load());
    const code = await this.#code;
    const content = await this.#workspace.readText(file);
    if (this.#wanted !== file || this.#until.aborted) return;
    this.#open.set(file, content);
    const spare = [...this.#open].find(([path, { state }]) => path !== file && state === "saved");
    if (this.#open.size > MAX_TABS && spare) this.#forget(spare[0]);
    this.#path = file;
    this.#draw();
    code.show(file, withPlainLineEnds(content.text), content.state === "foreign");
    await this.#mark();
    if (line !== undefined) code.goTo(line, column);
  }

  async save(): Promise<void> {
    const { unsaved } = this.#workspace;
    const path = unsaved.value.includes(this.#path) ? this.#path : unsaved.value[0];
    if (path && path !== this.#path) await this.show({ file: path });
    else if (path) this.#bench.notify(await this.#workspace.save(path));
  }

  async #load(): Promise<Code> {
    const { Code } = await import("./code.js").catch((thrown: unknown) => {
      this.#code = undefined;
      throw thrown;
    });
    const code = new Code(this.#host, {
      properties: () => this.#bench.preview.value?.ui.edits.properties() ?? [],
      onEdit: (text) => this.#edit(text),
    });
    this.#until.addEventListener("abort", () => code.destroy());
    return code;
  }

  #edit(edited: string): void {
    const [path, before] = [this.#path, this.#open.get(this.#path)];
    if (!before) return;
    const text = withOwnLineEnds(before.text, edited);
    this.#open.set(path, { ...before, text });
    this.#bench.attempt(() => this.#workspace.draft(path, text, before.state === "missing" ? null : before.text));
  }

  async #refresh(path: string): Promise<void> {
    const content = await this.#workspace.readText(path);
    const before = this.#open.get(path);
    if (!before) return;
    this.#open.set(path, content);
    if (before.state !== content.state) this.#draw();
    if (path === this.#path && before.text !== content.text) await this.show({ file: path });
  }

  async #mark(): Promise<void> {
    (await this.#code)?.mark(this.#bench.problems.value.filter(({ location }) => location.file === this.#path));
  }

  #forget(path: string): void {
    this.#open.delete(path);
    void this.#code?.then((code) => code.forget(path));
  }

  /** Its unsaved edits stay, and the file tree still marks them. */
  #close(path: string): void {
    this.#forget(path);
    const next = [...this.#open.keys()].at(-1);
    if (path === this.#path) {
      this.#path = this.#wanted = "";
      if (next) this.#bench.attempt(() => this.show({ file: next }));
      else this.#bench.layout.editor.isOpen.value = false;
    }
    this.#draw();
  }

  #draw(): void {
    const hasEdits = (file?: TextFile) => file?.state === "unsaved" || file?.state === "conflict";
    const tabs = [...this.#open].map(([file, content]) => {
      const onclick = () =>
        this.#bench.attempt(() => this.show({ file }).then(async () => (await this.#code)?.focus()));
      const dot = hasEdits(content) && h("span.dot", { role: "img", ariaLabel: "unsaved" });
      const tab = h(
        "button.tab",
        { type: "button", title: file, ariaCurrent: String(file === this.#path), onclick },
        nameOf(file),
        dot,
      );
      return h(
        "div",
        tab,
        iconButton("close", `Close ${nameOf(file)}`, () => this.#close(file)),
      );
    });
    fill(this.#tabs, ...tabs);
    this.#tabs.querySelector("[aria-current=true]")?.parentElement?.scrollIntoView({ block: "nearest" });
    const content = this.#open.get(this.#path);
    this.#host.hidden = !content;
    this.#nothing.hidden = Boolean(content);
    this.#save.disabled = this.#revert.disabled = !hasEdits(content);
    this.#save.classList.toggle("primary", hasEdits(content));

    const [path, name] = [this.#path, nameOf(this.#path)];
    const warnings: Partial<Record<TextFile["state"], string>> = {
      conflict: `${name} has changed on disk since you began to edit it, so your edits can't be saved over it.`,
      foreign: `${name} is not UTF-8. Editing it here would damage it.`,
      missing: `${name} is not on disk. Type to make it.`,
    };
    const warning = content && warnings[content.state];
    const choices =
      content?.state === "conflict" &&
      h(
        "div.chips",
        button("Take the disk's version", () => this.#workspace.discard(path)),
        button("Download mine", () => download(name, new Blob([this.#open.get(path)?.text ?? ""]))),
      );
    this.#banner.hidden = !warning;
    fill(this.#banner, icon("warning"), h("div", h("p", warning), choices));
  }
}

export function addEditor(bench: Workbench): void {
  let pane: EditorPane | undefined;
  bench.workspace.during((workspace, until) => {
    fill(bench.layout.editor.element);
    pane = workspace && new EditorPane(bench, workspace, until);
  });
  bench.addShortcut("Mod+S", "Save the file in the editor", () => pane?.save());
}
