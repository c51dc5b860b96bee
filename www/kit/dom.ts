// Builds elements. A string only ever goes in as text, so nothing from a project can become markup.

export type Child = Node | string | false | null | undefined;

type Properties<Target> = Partial<Omit<Target, "style" | "innerHTML" | "outerHTML">> & {
  /** Set through the CSSOM, since the server's content policy forbids `style` attributes. */
  style?: Record<string, string>;
};

type TagOf<Name> = Name extends `${infer Tag}.${string}` ? Tag : Name;
type Tag = keyof HTMLElementTagNameMap;

/** `h("button.icon.primary", { onclick }, "Save")`: a tag with classes, optional properties, and children. */
export function h<Name extends Tag | `${Tag}.${string}`>(
  name: Name,
  first?: Properties<HTMLElementTagNameMap[TagOf<Name> & Tag]> | Child,
  ...rest: Child[]
): HTMLElementTagNameMap[TagOf<Name> & Tag] {
  const [tag = "", ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  if (first && typeof first === "object" && !(first instanceof Node)) {
    const { style = {}, ...properties } = first;
    for (const [property, value] of Object.entries(style)) element.style.setProperty(property, value);
    Object.assign(element, properties);
    fill(element, ...rest);
  } else {
    fill(element, first, ...rest);
  }
  return element as HTMLElementTagNameMap[TagOf<Name> & Tag];
}

/** Replaces the children, leaving out what is `false` or missing. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** Hands the user a file. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  // The browser has begun to read it by then.
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** Makes a function that runs `action` once before the next paint, however often it is called. */
export function oncePerFrame(action: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      action();
    });
  };
}
