import { copyFileSync } from "node:fs";
import { defineConfig } from "vite";

/** One flat folder of plain names, which `footlight export` copies into a site. */
export default defineConfig({
  base: "./",
  logLevel: "warn",
  plugins: [{ name: "icon", writeBundle: () => copyFileSync("www/logo.svg", "dist/player/icon.svg") }],
  build: {
    outDir: "../../dist/player",
    emptyOutDir: true,
    rolldownOptions: {
      input: { player: "web/player/main.ts" },
      output: { entryFileNames: "[name].js", assetFileNames: "[name][extname]" },
    },
  },
});
