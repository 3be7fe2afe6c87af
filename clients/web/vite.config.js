import { defineConfig } from "vite";

const SERVER = "http://127.0.0.1:8765";

export default defineConfig({
  base: "./", // so that a proxy may serve the page under any sub-path
  build: {
    outDir: "../playhall_clients/web",
    emptyOutDir: true,
    target: ["chrome90", "firefox98", "safari15.4"],
    modulePreload: false,
    license: { fileName: "licences.md" },
  },
  server: { proxy: { "/ws": { target: SERVER, ws: true }, "/api": SERVER } },
});
