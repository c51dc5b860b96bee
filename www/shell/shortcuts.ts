// Keys that work anywhere in the window. Each has a modifier, which leaves plain keys to the document on the stage.

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);

export class Shortcuts {
  /** By their keys, such as `Alt+I` or `Mod+S`. */
  readonly all = new Map<string, { label: string; run(): void }>();

  constructor() {
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
  }

  add(keys: string, label: string, run: () => void): void {
    this.all.set(keys, { label, run });
  }

  #onKey(event: KeyboardEvent): void {
    // On a Mac, Option types accents.
    const target = event.composedPath()[0] as Partial<HTMLElement>;
    if (IS_MAC && event.altKey && (target.isContentEditable || target.matches?.("input, textarea"))) return;
    // Option, like a layout that is not Latin, changes the character, and then only the key's place names it.
    const isPlain = /^\p{ASCII}*$/u.test(event.key) && event.key !== "Dead";
    const key = isPlain ? event.key : event.code.replace(/^Key|^Digit/, "").replace("Slash", "/");
    const modifiers = [
      (IS_MAC ? event.metaKey : event.ctrlKey) && "Mod",
      event.altKey && "Alt",
      event.shiftKey && "Shift",
    ];
    const shortcut = this.all.get(
      [...modifiers.filter(Boolean), key?.length === 1 ? key.toUpperCase() : key].join("+"),
    );
    if (!shortcut) return;
    event.preventDefault();
    event.stopPropagation();
    shortcut.run();
  }
}

/** The keys as this machine's keyboard names them. */
export function spell(keys: string): string {
  return IS_MAC ? keys.replace("Mod+", "⌘").replace("Alt+", "⌥").replace("Shift+", "⇧") : keys.replace("Mod", "Ctrl");
}
