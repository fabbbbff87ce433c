import { defineConfig } from "@playwright/test";
import { execSync } from "node:child_process";

// The site is served from a folder, as it is on GitHub Pages.
const address = "http://127.0.0.1:4873/mexcert/";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  // These only keep a fault from hanging the run.
  timeout: 600_000,
  expect: { timeout: 60_000 },
  projects: [
    { name: "page", testMatch: "*.spec.ts" },
    { name: "benchmark", testMatch: "benchmark.ts" },
    { name: "screenshot", testMatch: "screenshot.ts" },
  ],
  use: {
    baseURL: address,
    actionTimeout: 60_000,
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim() },
  },
  webServer: { command: "vite preview --host 127.0.0.1 --port 4873 --strictPort --base /mexcert/", url: address },
});
