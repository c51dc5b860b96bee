// Runs in the page: four 512x512 animations in Footlight, lottie-web's canvas renderer and dotlottie-web.
//
// Each draws the same frames in playing order, and rests for one of the browser's frames in between. Footlight's time
// includes its upload and submit. The others draw on CPU canvases, which the browser uploads later, untimed.

import type { LottiePlayer } from "lottie-web";
import { ms, type Row } from "../table.js";
import { show, time } from "./stage.js";

const SIDE = 512;
const RUNS = 30;
const FOUR = [0, 1, 2, 3];

interface Players {
  /** Draws a frame of each copy, counted from the file's first. */
  draw(frames: number[]): void;
  drawn?(): Promise<unknown>;
  dispose(): void;
}

const load = (path: string) => import(`/node_modules/${path}`);

/** Of canvases that the CPU draws at once, as it does Footlight's frames, so that the drawing can be timed. */
function contexts(): CanvasRenderingContext2D[] {
  return FOUR.map(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
    return document.body.appendChild(canvas).getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  });
}

async function footlight(text: string): Promise<Players> {
  const tags = FOUR.map((copy) => `<lottie id="a${copy}" src="${copy}.json" autoplay="false"/>`);
  const sheet = `body { width: 100%; height: 100% } lottie { position: absolute; width: ${SIDE}px; height: ${SIDE}px }`;
  const files = Object.fromEntries(FOUR.map((copy) => [`${copy}.json`, text]));
  const stage = await show(`<rml><head><style>${sheet}</style></head><body>${tags.join("")}</body></rml>`, files);
  const [players, first] = [FOUR.map((copy) => stage.element(`a${copy}`).lottie), Math.round(JSON.parse(text).ip)];
  const draw = (frames: number[]) => {
    for (const [copy, frame] of frames.entries()) players[copy]?.seek(first + frame);
    stage.frame();
  };
  return { draw, drawn: stage.drawn, dispose: stage.dispose };
}

async function lottieWeb(text: string): Promise<Players> {
  const library: LottiePlayer = (await load("lottie-web/build/player/esm/lottie_canvas.min.js")).default;
  const targets = contexts();
  const players = targets.map((context) => {
    const [animationData, rendererSettings] = [JSON.parse(text), { context, clearCanvas: true }];
    return library.loadAnimation({ renderer: "canvas", autoplay: false, animationData, rendererSettings } as never);
  });
  const draw = (frames: number[]) => {
    for (const [copy, frame] of frames.entries()) {
      players[copy]?.goToAndStop(frame, true);
      // Until it is read, a canvas only records.
      targets[copy]?.getImageData(0, 0, 1, 1);
    }
  };
  return { draw, dispose: () => library.destroy() };
}

async function dotLottie(data: string): Promise<Players> {
  const folder = "@lottiefiles/dotlottie-web/dist";
  const { DotLottie }: typeof import("@lottiefiles/dotlottie-web") = await load(`${folder}/index.js`);
  DotLottie.setWasmUrl(`/node_modules/${folder}/dotlottie-player.wasm`);
  const renderConfig = { devicePixelRatio: 1, freezeOnOffscreen: false };
  const players = contexts().map(({ canvas }) => new DotLottie({ canvas, data, renderConfig }));
  const loaded = (player: InstanceType<typeof DotLottie>) =>
    new Promise((resolve, reject) => {
      player.addEventListener("load", resolve);
      player.addEventListener("loadError", ({ error }) => reject(error));
    });
  await Promise.all(players.map(loaded));
  const draw = (frames: number[]) => {
    for (const [copy, frame] of frames.entries()) players[copy]?.setFrame(frame);
  };
  const dispose = () => {
    for (const player of players) player.destroy();
  };
  return { draw, dispose };
}

/** The median frame of four copies, each a quarter of the file ahead of the last. */
async function measure(open: (text: string) => Promise<Players>, file: string): Promise<number> {
  // Footlight runs no expression, so neither may the others.
  const animation = JSON.parse(file, (key, value) => (key === "x" && typeof value === "string" ? undefined : value));
  const [players, length] = [await open(JSON.stringify(animation)), Math.floor(animation.op - animation.ip)];
  const rest = async () => {
    await players.drawn?.();
    await new Promise(requestAnimationFrame);
  };
  await rest();
  const framesAt = (run: number) => FOUR.map((copy) => (run + Math.floor((copy * length) / 4)) % length);
  const median = await time(RUNS, (run) => players.draw(framesAt(run)), rest);
  players.dispose();
  document.body.replaceChildren();
  return median;
}

/** A row for each file. */
export async function lottie(files: { name: string; text: string }[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { name, text } of files) {
    const own = await measure(footlight, text);
    const against = (library: string, theirs: number) => `${library} ${ms(theirs)} (${(theirs / own).toFixed(1)}x)`;
    const others = [
      against("lottie-web", await measure(lottieWeb, text)),
      against("dotlottie-web", await measure(dotLottie, text)),
    ];
    rows.push([`Four of ${name} at 512x512`, ms(own), others.join("; ")]);
  }
  return rows;
}
