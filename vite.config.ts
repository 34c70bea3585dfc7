import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: "src-renderer",
  plugins: [react()],
  logLevel: "warn",
  build: { outDir: "../dist/window", emptyOutDir: true, chunkSizeWarningLimit: 1500, reportCompressedSize: false },
});
