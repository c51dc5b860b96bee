// What stands in for the game's scene. A picture is drawn as a scene is, so `backdrop-filter` and a saved PNG have it.

import type { Scene } from "footlight";
import { messageOf } from "../../web/cli/words.js";
import { Signal } from "../kit/signal.js";
import type { Workbench } from "../workbench.js";
import code from "./backdrop.wgsl?raw";

/** These are the page's own, behind the canvas. */
export const PLAIN_BACKDROPS = { black: "Black", grey: "Grey", white: "White", checks: "Checks" };
/** Names the picture that was chosen from outside the project, which no address can hold. */
export const OWN_PICTURE = "own";
const MAX_SIDE = 4096;

export class Backdrop {
  readonly picture = new Signal<ImageBitmap | undefined>(undefined);
  readonly own = new Signal<Blob | undefined>(undefined);
  #name = "";

  constructor(bench: Workbench) {
    const load = async () => {
      const name = bench.view.value.backdrop;
      this.#name = name;
      const bytes = await bench.workspace.value?.read(name);
      const blob = name === OWN_PICTURE ? this.own.value : bytes && new Blob([bytes.slice()]);
      const picture = await (blob && decode(blob))?.catch((thrown: unknown) => {
        throw new Error(`The backdrop can't be shown: ${messageOf(thrown)}`);
      });
      if (name === this.#name) this.picture.value = picture;
    };
    bench.view.watch(({ backdrop }) => backdrop !== this.#name && bench.attempt(load));
    this.own.watch(() => bench.attempt(load));
    bench.workspace.during((workspace, until) => {
      bench.attempt(load);
      workspace?.changed.on((paths) => paths.includes(this.#name) && bench.attempt(load), until);
    });
  }
}

async function decode(blob: Blob): Promise<ImageBitmap> {
  const picture = await createImageBitmap(blob);
  const scale = MAX_SIDE / Math.max(picture.width, picture.height);
  if (scale >= 1) return picture;
  return createImageBitmap(picture, { resizeWidth: Math.ceil(picture.width * scale), resizeQuality: "high" });
}

export function sceneOf(picture: ImageBitmap): Scene {
  let made: ReturnType<typeof prepare> | undefined;
  return (device, target) => {
    // A lost device is replaced by another.
    if (made?.device !== device) made = prepare(device, picture, target.format);
    device.queue.writeBuffer(made.canvas, 0, new Float32Array([target.width, target.height]));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
    });
    pass.setPipeline(made.pipeline);
    pass.setBindGroup(0, made.bindings);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}

function prepare(device: GPUDevice, source: ImageBitmap, format: GPUTextureFormat) {
  const module = device.createShaderModule({ code });
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  const size = [source.width, source.height];
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
  const texture = device.createTexture({ size, format: "rgba8unorm", usage });
  device.queue.copyExternalImageToTexture({ source }, { texture, premultipliedAlpha: true }, size);
  const canvas = device.createBuffer({ size: 8, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  const resources = [
    texture.createView(),
    device.createSampler({ magFilter: "linear", minFilter: "linear" }),
    { buffer: canvas },
  ];
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  return {
    device,
    pipeline,
    canvas,
    bindings: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
  };
}
