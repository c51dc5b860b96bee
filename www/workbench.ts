// What the parts of the previewer share, and all that a panel needs to plug in.

import type { Diagnostic } from "footlight";
import { messageOf } from "../web/cli/words.js";
import { Emitter, Signal } from "./kit/signal.js";
import type { Workspace } from "./project/workspace.js";
import type { Panel } from "./shell/dock.js";
import { Layout } from "./shell/layout.js";
import { Messages } from "./shell/messages.js";
import { Shortcuts } from "./shell/shortcuts.js";
import type { Preview } from "./stage/preview.js";
import { type View, viewInAddress } from "./view.js";

export type { Panel, Preview, View, Workspace };

/** Lines and columns count from 1. */
export interface SourcePlace {
  file: string;
  line?: number;
  column?: number;
}

export class Workbench {
  readonly layout = new Layout();
  readonly messages = new Messages(this.layout.root);
  readonly shortcuts = new Shortcuts();

  readonly view = viewInAddress();
  readonly workspace = new Signal<Workspace | undefined>(undefined);
  /** One for each size that shows. */
  readonly previews = new Signal<Preview[]>([]);
  /** The one that the panels are about: of several, the last that was clicked. */
  readonly preview = new Signal<Preview | undefined>(undefined);
  /** What its runtime has reported, even if it then failed to open. */
  readonly problems = new Signal<Diagnostic[]>([]);
  /** What is typed in the search box. */
  readonly search = new Signal("");

  readonly sourceWanted = new Emitter<SourcePlace>();
  readonly logged = new Emitter<{ kind: string; text: string; detail: string }>();

  changeView(changes: Partial<View>): void {
    this.view.value = { ...this.view.value, ...changes };
  }

  addPanel({ id, title, dock }: { id: string; title: string; dock: "side" | "bottom" }): Panel {
    return this.layout.docks[dock].add(id, title);
  }

  /** Puts a control in the toolbar. */
  addTool(control: HTMLElement): void {
    this.layout.tools.append(control);
  }

  /** `keys` is like `Alt+I` or `Mod+S`, where Mod is Ctrl, or Command on a Mac. */
  addShortcut(keys: string, label: string, run: () => void): void {
    this.shortcuts.add(keys, label, () => this.attempt(run));
  }

  /** Opens the editor at a place. */
  openSource(at: SourcePlace): void {
    this.sourceWanted.emit(at);
  }

  log(kind: string, text: string, detail = ""): void {
    this.logged.emit({ kind, text, detail });
  }

  notify(text: string): void {
    this.messages.say(text);
  }

  /** Runs `action`, and shows what it throws or rejects with. A file dialog that was cancelled is no failure. */
  attempt(action: () => unknown): void {
    (async () => action())().catch((thrown: unknown) => {
      if ((thrown as Error | undefined)?.name !== "AbortError") this.messages.warn(messageOf(thrown));
    });
  }
}
