// Says on the page why a canvas shows nothing.

const notices = new WeakMap<HTMLCanvasElement, HTMLElement>();

export function clearNotice(canvas: HTMLCanvasElement): void {
  notices.get(canvas)?.remove();
}

export function showNotice(canvas: HTMLCanvasElement, { message }: Error): void {
  clearNotice(canvas);
  const notice = Object.assign(document.createElement("footlight-notice"), { role: "alert", textContent: message });
  // With no inset it stays where it would have been, which is the canvas's corner, and takes no room.
  notice.style.cssText = `all: initial; position: absolute; z-index: 1; box-sizing: border-box; padding: 12px 16px;
    font: 15px/1.4 system-ui, sans-serif; color: #fff; background: #7a1f1f; overflow-wrap: anywhere;`;
  notice.style.maxWidth = `min(40em, ${Math.max(canvas.clientWidth, 300)}px)`;
  canvas.before(notice);
  notices.set(canvas, notice);
}
