// The script of a site that `footlight export` writes.

import "footlight";
import "./player.css";

const view = document.querySelector("footlight-view");
view?.addEventListener("load", () => {
  view.focus();
  const front = view.prototype?.shown.at(-1);
  const isTitled = !("default" in (document.querySelector("title")?.dataset ?? {}));
  if (front && !isTitled) document.title = view.ui?.getTitle(front.documentId) || document.title;
});
