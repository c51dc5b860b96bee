import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  logLevel: "warn",
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    rolldownOptions: {
      input: ["www/index.html", "www/examples/world.html", "www/examples/scene.html", "www/examples/gallery.html"],
    },
  },
});
