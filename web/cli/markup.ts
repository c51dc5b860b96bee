// Writes HTML and XML in which whatever is interpolated stays text.

/** Text that is markup already. */
export class Markup {
  constructor(readonly text: string) {}
}

type Piece = Markup | string | number | undefined | false | Piece[];

function write(piece: Piece): string {
  if (piece instanceof Markup) return piece.text;
  if (Array.isArray(piece)) return piece.map(write).join("");
  // XML has no way to write most control characters, or half a surrogate pair.
  const text = String(piece === false ? "" : (piece ?? "")).replace(
    /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu,
    "\ufffd",
  );
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function markup(strings: TemplateStringsArray, ...pieces: Piece[]): Markup {
  return new Markup(strings.map((string, index) => string + write(pieces[index])).join(""));
}
