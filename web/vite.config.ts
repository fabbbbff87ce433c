import { defineConfig } from "vite";

export default defineConfig({
  // The site works from any folder of any host.
  base: "./",
  build: {
    // The content security policy allows no font in a `data:` address.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licences.txt" },
  },
  worker: { format: "es" },
});
