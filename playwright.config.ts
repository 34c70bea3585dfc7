import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "test/e2e",
  testMatch: "*.spec.ts",
  workers: 1,
  timeout: 90_000,
  use: { actionTimeout: 20_000 },
  expect: { timeout: 20_000 },
  reporter: "list",
});
