// The game's side of the world example: islands, a camera, and drawing them. It knows nothing of Footlight.

export interface Island {
  name: string;
  x: number;
  y: number;
  radius: number;
}

export const islands: Island[] = [
  { name: "Gull Bank", x: 0, y: 0, radius: 62 },
  { name: "The Needles", x: 190, y: 105, radius: 40 },
  { name: "Cape Sorrel", x: -215, y: 110, radius: 52 },
  { name: "Marigold", x: 130, y: -140, radius: 30 },
  { name: "Winter Deep", x: 480, y: -20, radius: 70 },
  { name: "Far Skerry", x: -90, y: -340, radius: 36 },
];

/** The point of the world that is in the middle of the canvas, and the CSS pixels for each unit. */
export const camera = { x: 0, y: 0, zoom: 1 };
export const marked: { hovered?: Island; selected?: Island } = {};

const canvas = document.getElementById("world") as HTMLCanvasElement;
const GRID = 60;

/** Device pixels for each unit of the world. */
export const scale = () => camera.zoom * devicePixelRatio;

/** The point of the world under a point of the canvas, which is in device pixels. */
export function toWorld(x: number, y: number) {
  return { x: camera.x + (x - canvas.width / 2) / scale(), y: camera.y + (y - canvas.height / 2) / scale() };
}

export function draw(): void {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const [from, to] = [toWorld(0, 0), toWorld(canvas.width, canvas.height)];
  pen.setTransform(scale(), 0, 0, scale(), -from.x * scale(), -from.y * scale());
  const disc = (x: number, y: number, radius: number, color: string) => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  };

  pen.fillStyle = "#1d3557";
  pen.fillRect(from.x, from.y, to.x - from.x, to.y - from.y);
  pen.fillStyle = "#ffffff10";
  for (let x = Math.floor(from.x / GRID) * GRID; x < to.x; x += GRID) pen.fillRect(x, from.y, 1, to.y - from.y);
  for (let y = Math.floor(from.y / GRID) * GRID; y < to.y; y += GRID) pen.fillRect(from.x, y, to.x - from.x, 1);

  pen.font = "600 13px system-ui, sans-serif";
  pen.textAlign = "center";
  for (const island of islands) {
    const { name, x, y, radius } = island;
    disc(x, y, radius + 14, "#3f7ca655");
    if (island === marked.selected) disc(x, y, radius + 4, "#ffffff");
    disc(x, y, radius, island === marked.hovered ? "#ffe3b8" : "#e6c58f");
    disc(x - radius * 0.1, y - radius * 0.08, radius * 0.72, "#7fae7a");
    disc(x - radius * 0.2, y - radius * 0.2, radius * 0.34, "#5b8f66");
    pen.fillStyle = "#eef1fb";
    pen.fillText(name, x, y + radius + 32);
  }
}

new ResizeObserver(draw).observe(canvas);
