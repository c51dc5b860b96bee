// Runs in the page: four 512x512 animations in Footlight, lottie-web's canvas renderer and dotlottie-web.

import type { LottiePlayer } from "lottie-web";
import { ms, type Row } from "../table.js";
import { show, time } from "./stage.js";

const SIDE = 512;
const RUNS = 30;

/** A canvas that is drawn by the CPU at once, as Footlight's Lottie frames are, so that the drawing can be timed. */
function context(): CanvasRenderingContext2D {
  const canvas = Object.assign(document.body.appendChild(document.createElement("canvas")), {
    width: SIDE,
    height: SIDE,
  });
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** `texts` are Lottie files, taken in turn until there are four. Each run draws another frame of each. */
export async function lottie(texts: string[]): Promise<Row[]> {
  const four = [0, 1, 2, 3].map((index) => texts[index % texts.length] as string);
  const lengths = four.map((text) => JSON.parse(text)).map(({ ip, op }) => Math.floor(op - ip));
  const frameOf = (run: number, index: number) => (run + 5 * index) % (lengths[index] as number);

  const tags = four.map((_, i) => `<lottie id="a${i}" src="${i}.json" style="width: ${SIDE}px; height: ${SIDE}px"/>`);
  const sheet = "body { width: 100%; height: 100% } lottie { position: absolute }";
  const files = Object.fromEntries(four.map((text, index) => [`${index}.json`, text]));
  const stage = await show(`<rml><head><style>${sheet}</style></head><body>${tags.join("")}</body></rml>`, files);
  const ours = four.map((_, index) => stage.element(`a${index}`).lottie);
  for (const player of ours) player.pause();
  const seekAll = (run: number, seek: (index: number, frame: number) => void) => {
    for (const index of four.keys()) seek(index, frameOf(run, index));
  };
  const own = await time(
    RUNS,
    (run) => {
      seekAll(run, (index, frame) => ours[index]?.seek(frame));
      stage.frame();
    },
    stage.drawn,
  );
  stage.dispose();

  const load = (path: string) => import(`/node_modules/${path}`);
  const web: LottiePlayer = (await load("lottie-web/build/player/esm/lottie_canvas.min.js")).default;
  const contexts = four.map(context);
  const animations = four.map((text, index) => {
    const rendererSettings = { context: contexts[index], clearCanvas: true };
    return web.loadAnimation({
      renderer: "canvas",
      autoplay: false,
      animationData: JSON.parse(text),
      rendererSettings,
    } as never);
  });
  await new Promise(requestAnimationFrame);
  const canvas = await time(RUNS, (run) =>
    seekAll(run, (index, frame) => {
      animations[index]?.goToAndStop(frame, true);
      contexts[index]?.getImageData(0, 0, 1, 1);
    }),
  );

  const folder = "@lottiefiles/dotlottie-web/dist";
  const { DotLottie }: typeof import("@lottiefiles/dotlottie-web") = await load(`${folder}/index.js`);
  DotLottie.setWasmUrl(`/node_modules/${folder}/dotlottie-player.wasm`);
  const renderConfig = { devicePixelRatio: 1, freezeOnOffscreen: false };
  const players = four.map((data) => new DotLottie({ canvas: context().canvas, data, renderConfig }));
  await Promise.all(players.map((player) => new Promise((loaded) => player.addEventListener("load", loaded))));
  const dot = await time(RUNS, (run) => seekAll(run, (index, frame) => players[index]?.setFrame(frame)));

  const against = (name: string, theirs: number) => `${name} ${ms(theirs)} (${(theirs / own).toFixed(1)}x)`;
  return [["Lottie, four at 512x512", ms(own), `${against("lottie-web", canvas)}; ${against("dotlottie-web", dot)}`]];
}
