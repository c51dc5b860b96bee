// The two lists under the stage.

import type { Diagnostic } from "footlight";
import { create, page } from "./page.js";

const MAX_EVENTS = 200;

export function listDiagnostic({ severity, location, message }: Diagnostic): void {
  const place = [location.file, location.line, location.column].filter(Boolean).join(":");
  const row = create("li", create("b", severity), " ", create("code", place), " ", message);
  row.className = severity;
  page.diagnostics.append(row);
}

export function listEvent(kind: string, text: string): void {
  page.events.append(create("li", create("code", kind), " ", text));
  if (page.events.childElementCount > MAX_EVENTS) page.events.firstElementChild?.remove();
  page.events.scrollTop = page.events.scrollHeight;
}

export function clearPanels(): void {
  page.diagnostics.replaceChildren();
  page.events.replaceChildren();
}
