// What a key event means, whatever the layout and the platform.

/** The `keyCode` of a key that an input method has taken. */
const PROCESSED_KEY = 229;
const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta)$/;

const isApple = () => /^(Mac|iP)/.test(navigator.platform);

/** Windows takes Ctrl with Alt for AltGr, and on Apple's keyboards Alt is Option. Both of those type. */
function isShortcut(event: KeyboardEvent): boolean {
  if (event.getModifierState("AltGraph")) return event.metaKey;
  return event.metaKey || (isApple() ? event.ctrlKey : event.ctrlKey !== event.altKey);
}

/** Whether the event is a key's, and not an input method's or autofill's, which has no key. */
export function isKeystroke(event: KeyboardEvent): boolean {
  return Boolean(event.key) && !event.isComposing && event.keyCode !== PROCESSED_KEY;
}

/** Whether a key press types its `key`. */
export function typesText(event: KeyboardEvent): boolean {
  return [...event.key].length === 1 && !isShortcut(event);
}

/** In a shortcut, a letter that is not Latin stands for the one in its place on a US keyboard: so Ctrl+Z always undoes. */
function keyOf(event: KeyboardEvent): string {
  const letter = /^Key([A-Z])$/.exec(event.code)?.[1];
  return letter && /^\P{ASCII}$/u.test(event.key) && isShortcut(event) ? letter.toLowerCase() : event.key;
}

/**
 * The keys that are down, by their place on the keyboard. An event's `key` follows the modifiers, so that what goes down
 * as `@` can come up as `2`, and a game would take the first to be held for ever.
 */
export class HeldKeys {
  readonly #names = new Map<string, string>();

  /** The name of the key that a `keydown` presses or repeats. */
  press(event: KeyboardEvent): string {
    const name = (event.repeat && this.#names.get(event.code)) || keyOf(event);
    // An on-screen keyboard's keys have no place.
    if (event.code) this.#names.set(event.code, name);
    return name;
  }

  /** The names of the keys that a `keyup` releases. */
  release(event: KeyboardEvent): string[] {
    // Apple's systems report no release while Command is down.
    const isCommand = event.key === "Meta" && isApple();
    const lost = isCommand ? [...this.#names].filter(([, name]) => !MODIFIER.test(name)) : [];
    const own = this.#names.get(event.code) ?? (isKeystroke(event) ? [keyOf(event)] : []);
    for (const [code] of lost) this.#names.delete(code);
    this.#names.delete(event.code);
    return lost.map(([, name]) => name).concat(own);
  }

  clear(): void {
    this.#names.clear();
  }
}
