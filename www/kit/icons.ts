// Line icons on a 16 by 16 grid, each one path.

const PAGE = "M4 1.75h5.25L12.5 5v9.25H4zM9 2v3.25h3.25";
const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5z";
const FRAME = "M2 2.75h12v10.5H2z";
const SPEAKER = "M2.25 6h2.25L8 3v10l-3.5-3H2.25z";

const PATHS = {
  add: "M8 3v10M3 8h10",
  archive: "M2 2.75h12v3H2zM3 5.75v7.5h10v-7.5M6.5 8.5h3",
  backdrop: `${FRAME}M2 11l3.5-3.5L9 11l2-2 3 3M10.75 5.75h.01`,
  blank: "",
  camera: "M1.75 4.75h2.75L5.75 3h4.5l1.25 1.75h2.75V13H1.75zM8 6.25a2.4 2.4 0 1 0 0 4.8 2.4 2.4 0 0 0 0-4.8z",
  check: "M3 8.5l3.25 3.25L13 4.5",
  chevron: "M6.25 4l4 4-4 4",
  clear: `${RING}M3.6 12.4l8.8-8.8`,
  close: "M4 4l8 8M12 4l-8 8",
  code: "M5.25 4.5 1.75 8l3.5 3.5M10.75 4.5l3.5 3.5-3.5 3.5M9 3 7 13",
  data: "M6 2.5c-2.5 0-.5 5.5-3.5 5.5 3 0 1 5.5 3.5 5.5M10 2.5c2.5 0 .5 5.5 3.5 5.5-3 0-1 5.5-3.5 5.5",
  document: `${FRAME}M2 5.75h12M6 5.75v7.5`,
  dockBottom: `${FRAME}M2 9.75h12`,
  dockLeft: `${FRAME}M6 2.75v10.5`,
  dockRight: `${FRAME}M10 2.75v10.5`,
  down: "M4.5 6.25l3.5 3.5 3.5-3.5",
  download: "M8 2.25v8M4.75 7.25 8 10.5l3.25-3.25M2.75 13.5h10.5",
  error: `${RING}M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2`,
  file: PAGE,
  folder: "M1.75 3.25h4.5l1.5 1.75h6.5v7.75H1.75z",
  font: "M3 13.25 8 2.5l5 10.75M4.75 9.75h6.5",
  grid: "M2.25 2.25h4.5v4.5h-4.5zM9.25 2.25h4.5v4.5h-4.5zM2.25 9.25h4.5v4.5h-4.5zM9.25 9.25h4.5v4.5h-4.5z",
  history: `${RING}M8 4.75V8l2.25 1.5`,
  keyboard: "M1.5 4h13v8h-13zM4.25 6.75h.01M6.75 6.75h.01M9.25 6.75h.01M11.75 6.75h.01M5.5 9.5h5",
  lock: "M3.5 7h9v6.75h-9zM5.5 7V4.75a2.5 2.5 0 0 1 5 0V7",
  loop: "M2.5 7.5V7a2.5 2.5 0 0 1 2.5-2.5h8M11 2.5l2 2-2 2M13.5 8.5V9a2.5 2.5 0 0 1-2.5 2.5H3M5 9.5l-2 2 2 2",
  motion: "M1.75 12.5c7 0 5.5-9 12.5-9",
  muted: `${SPEAKER}M10.75 6.25l3.5 3.5M14.25 6.25l-3.5 3.5`,
  pause: "M5.5 3.25v9.5M10.5 3.25v9.5",
  pick: "M5.5 12.25H2.25v-10h10V5.5M7 7l7.25 2.75-3.25 1.25-1.25 3.25z",
  play: "M4.75 2.75v10.5L13 8z",
  record: "M8 3.75a4.25 4.25 0 1 0 0 8.5 4.25 4.25 0 0 0 0-8.5z",
  restart: "M2.75 2.5v3.25H6M2.9 5.75A5.5 5.5 0 1 1 2.6 9",
  scheme: "M13.5 9.6A5.9 5.9 0 0 1 6.4 2.5a5.9 5.9 0 1 0 7.1 7.1z",
  search: "M7 2.25a4.75 4.75 0 1 0 0 9.5 4.75 4.75 0 0 0 0-9.5zM10.5 10.5l3.25 3.25",
  settings:
    "M2 4.75h6.5M12 4.75h2M2 11.25h2M7.5 11.25H14M10.25 3a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5zM5.75 9.5a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5z",
  sheet: "M6.5 2.5l-1.5 11M11 2.5l-1.5 11M3 5.75h10.5M2.5 10.25H13",
  sound: `${SPEAKER}M10.5 5.75a3 3 0 0 1 0 4.5M12.25 3.75a5.75 5.75 0 0 1 0 8.5`,
  stepBack: "M3.75 3.25v9.5M12.25 3.5v9L6.25 8z",
  stepForward: "M12.25 3.25v9.5M3.75 3.5v9l6-4.5z",
  stop: "M4 4h8v8H4z",
  vector: "M2 2h3v3H2zM11 11h3v3h-3zM5 3.5c6 0 7.5 1.5 7.5 7.5",
  warning: "M8 2.25l6.25 11H1.75zM8 6.75v3M8 11.4h.01",
};

export type IconName = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: IconName): SVGElement {
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  path.setAttribute("d", PATHS[name]);
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.ariaHidden = "true";
  svg.append(path);
  return svg;
}
