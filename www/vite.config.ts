import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { listFiles } from "../web/cli/folder.js";

/** Puts the showcase where the preview server would put a folder, so that the site needs no server of ours. */
const showcase: Plugin = {
  name: "showcase",
  async generateBundle() {
    const files = (await listFiles("assets")).filter((path) => !path.startsWith("tests/"));
    const emit = (fileName: string, source: string | Uint8Array) => this.emitFile({ type: "asset", fileName, source });
    emit("project.json", JSON.stringify({ name: "Showcase", id: "showcase", files }));
    const licences = readdirSync("assets/fonts").filter((name) => name.startsWith("LICENSE"));
    for (const path of [...files, ...licences.map((name) => `fonts/${name}`)])
      emit(`project/${path}`, readFileSync(`assets/${path}`));
  },
};

export default defineConfig({
  base: "./",
  logLevel: "warn",
  plugins: [showcase],
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    license: { fileName: "libraries.json" },
    rolldownOptions: {
      input: ["www/index.html", "www/examples/world.html", "www/examples/scene.html", "www/examples/gallery.html"],
    },
  },
});
