import { defineConfig } from "vitest/config";

/** These start the built files, as users do. A run that selects none of them skips the build. */
const BUILT = "test/{action,app,cli}/**/*.test.ts";
const globalSetup = "test/build.ts";

export default defineConfig(({ mode }) => ({
  test: {
    // Many tests start real processes, and must pass on a small, busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 120_000 } },
    projects: (mode === "redis"
      ? [{ name: "redis", include: ["test/**/*.redis.ts"], globalSetup }]
      : [
          { name: "source", include: ["test/**/*.test.ts"], exclude: [BUILT] },
          { name: "built", include: [BUILT], globalSetup },
        ]
    ).map((test) => ({ extends: true, test })),
  },
}));
