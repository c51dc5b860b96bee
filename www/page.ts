// The page's elements. Text from a project only ever goes in as text.

function find<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html has no ${type.name} with the id "${id}"`);
  return found;
}

export const page = {
  skip: find("skip", HTMLButtonElement),
  project: find("project", HTMLElement),
  filter: find("filter", HTMLInputElement),
  documents: find("documents", HTMLElement),
  summary: find("summary", HTMLElement),
  path: find("path", HTMLElement),
  size: find("size", HTMLSelectElement),
  reduceMotion: find("reduceMotion", HTMLInputElement),
  reduceFlash: find("reduceFlash", HTMLInputElement),
  reload: find("reload", HTMLButtonElement),
  stage: find("stage", HTMLElement),
  canvas: find("canvas", HTMLCanvasElement),
  notice: find("notice", HTMLElement),
  diagnostics: find("diagnostics", HTMLElement),
  events: find("events", HTMLElement),
};

export function create<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, ...children: (Node | string)[]) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Puts a message over the stage, or with none takes it away. */
export function showNotice(message = ""): void {
  page.notice.textContent = message;
  page.notice.hidden = !message;
}
