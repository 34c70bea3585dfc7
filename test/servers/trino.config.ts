import { defineConfig } from "vitest/config";

// Trino is a large download and slow to start, so its tests have their own command.
export default defineConfig({
  test: { include: ["test/servers/trino.server.ts"], testTimeout: 180_000, hookTimeout: 300_000 },
});
