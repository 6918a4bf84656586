import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "redis" ? "test/**/*.redis.ts" : "test/**/*.test.ts"],
    // Many tests start real processes, and must pass on a small, busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
}));
