// The mirror's elements. Their tag is one that no page's sheet names, and their styles are set through the CSSOM, which
// a content security policy allows.

export const PLAIN_TAG = "footlight-node";

/** Scroll anchoring would move a box's content, which is the core's to decide. */
const STYLE = `display: block; position: absolute; left: 0; top: 0; margin: 0; padding: 0; border: 0;
  transform-origin: 0 0; overflow-anchor: none; scroll-behavior: auto;`;

export function create(tag = PLAIN_TAG): HTMLElement {
  const element = document.createElement(tag);
  element.style.cssText = tag === PLAIN_TAG ? STYLE : `all: unset; ${STYLE}`;
  return element;
}

export function setBox({ style }: HTMLElement, x: number, y: number, width: number, height: number): void {
  Object.assign(style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

/** Makes `parent` hold `children`, and moves none that is in order: a move would cost it the reader's place. */
export function arrange(parent: Element, children: Element[], after: ChildNode | null = null): void {
  const wanted = new Set<Node>(children);
  let next = after ? after.nextSibling : parent.firstChild;
  const dropUnwanted = () => {
    while (next && !wanted.has(next)) {
      const unwanted = next;
      next = next.nextSibling;
      unwanted.remove();
    }
  };
  for (const child of children) {
    dropUnwanted();
    if (child === next) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
  dropUnwanted();
}
