// The game's side of the scene example: plain WebGPU, which knows nothing of Footlight.

import code from "./columns.wgsl?raw";

const SIDE = 20;
const DEPTH = "depth24plus";

export class Columns {
  readonly #pipeline: GPURenderPipeline;
  readonly #uniforms: GPUBuffer;
  readonly #bindings: GPUBindGroup;
  #depth: GPUTexture | undefined;

  constructor(
    readonly device: GPUDevice,
    format: GPUTextureFormat,
  ) {
    const module = device.createShaderModule({ code });
    this.#pipeline = device.createRenderPipeline({
      layout: "auto",
      vertex: { module, constants: { SIDE } },
      fragment: { module, targets: [{ format }] },
      depthStencil: { format: DEPTH, depthWriteEnabled: true, depthCompare: "less" },
    });
    this.#uniforms = device.createBuffer({ size: 8, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    const entries = [{ binding: 0, resource: { buffer: this.#uniforms } }];
    this.#bindings = device.createBindGroup({ layout: this.#pipeline.getBindGroupLayout(0), entries });
  }

  draw(target: GPUTexture, time: number): void {
    const { device } = this;
    const { width, height } = target;
    if (this.#depth?.width !== width || this.#depth.height !== height) {
      this.#depth?.destroy();
      this.#depth = device.createTexture({
        size: [width, height],
        format: DEPTH,
        usage: GPUTextureUsage.RENDER_ATTACHMENT,
      });
    }
    device.queue.writeBuffer(this.#uniforms, 0, new Float32Array([time, width / height]));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [
        { view: target.createView(), clearValue: [0.07, 0.1, 0.2, 1], loadOp: "clear", storeOp: "store" },
      ],
      depthStencilAttachment: {
        view: this.#depth.createView(),
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "discard",
      },
    });
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#bindings);
    pass.draw(SIDE * SIDE * 36);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }
}
