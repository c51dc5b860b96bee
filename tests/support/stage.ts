// Runs in the page: puts a small document on a 200 x 100 canvas at the page's top left corner.

import { type Diagnostic, Footlight, FootlightError, type Options } from "../../web/src/index.js";

export interface Setting {
  /** Markup for the body, and rules for its sheet. */
  body?: string;
  style?: string;
  files?: Record<string, string>;
  manualFrames?: boolean;
}

const BASE_STYLE = `
  body { width: 100%; height: 100%; font-family: "Open Sans"; font-size: 16px; color: white; }
  div, button { display: block; width: 50px; height: 50px; }`;

function addCanvas(): HTMLCanvasElement {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas.style, { display: "block", width: "200px", height: "100px" });
  document.body.style.margin = "0";
  return canvas;
}

/** The code of the `FootlightError` that `action` throws or rejects with, and its message. */
async function failure(action: () => unknown): Promise<{ code: string; message: string }> {
  try {
    await action();
  } catch (error) {
    if (error instanceof FootlightError) return { code: error.code, message: error.message };
    throw error;
  }
  throw new Error("the call did not fail");
}

export async function setUp({ body = "", style = "", files: extra, manualFrames }: Setting) {
  const files: Record<string, string> = {
    "main.rml": `<rml><head><link type="text/rcss" href="main.rcss"/></head><body>${body}</body></rml>`,
    "main.rcss": BASE_STYLE + style,
    ...extra,
  };
  const diagnostics: Diagnostic[] = [];
  const create = (options: Partial<Options>) =>
    Footlight.create({ canvas: options.canvas ?? addCanvas(), onDiagnostic: (d) => diagnostics.push(d), ...options });
  const canvas = addCanvas();
  const ui = await create({ canvas, manualFrames, project: [{ files }, "/assets"] });
  await ui.loadFont("fonts/OpenSans-Regular.ttf");
  const doc = await ui.load("main.rml");
  ui.show(doc);

  /** Runs frames of 10 ms. */
  const step = (frames = 1) => {
    for (let frame = 0; frame < frames; frame++) {
      ui.beginFrame(0.01);
      ui.completeFrame();
    }
  };
  const element = (id: string) => ui.element(doc, id);
  return { ui, doc, canvas, files, diagnostics, log: [] as string[], create, element, step, failure };
}

export type Stage = Awaited<ReturnType<typeof setUp>>;
