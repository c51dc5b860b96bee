// What a key event means, whatever the layout and the platform.

/** The `keyCode` of a key that an input method has taken. */
const PROCESSED_KEY = 229;

/** Windows takes Ctrl with Alt for AltGr, and on Apple's keyboards Alt is Option. Both of those type. */
function isShortcut(event: KeyboardEvent): boolean {
  if (event.getModifierState("AltGraph")) return event.metaKey;
  return event.metaKey || (/^(Mac|iP)/.test(navigator.platform) ? event.ctrlKey : event.ctrlKey !== event.altKey);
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
export function keyOf(event: KeyboardEvent): string {
  const letter = /^Key([A-Z])$/.exec(event.code)?.[1];
  return letter && /^\P{ASCII}$/u.test(event.key) && isShortcut(event) ? letter.toLowerCase() : event.key;
}
