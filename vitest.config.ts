import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** These start the built files, as users do. A run that selects none of them skips the build. */
const BUILT = "test/{action,app,cli,released}/**/*.test.ts";
const globalSetup = "test/build.ts";

const EVERYDAY = [
  { name: "source", include: ["test/**/*.test.ts"], exclude: [BUILT] },
  { name: "built", include: [BUILT], globalSetup },
];
/** These need more than Node and git: Redis, or npm's registry and pre-commit. */
const SEPARATE: Record<string, { name: string; include: string[]; globalSetup?: string }[]> = {
  redis: [{ name: "redis", include: ["test/**/*.redis.ts"], globalSetup }],
  install: [{ name: "install", include: ["test/**/*.install.ts"] }],
};

export default defineConfig(({ mode }) => ({
  test: {
    // Many tests start real processes, and must pass on a small, busy machine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
    // Those tests mostly wait out the pauses that GitHub asks for between writes.
    maxWorkers: Math.max(4, availableParallelism()),
    projects: (SEPARATE[mode] ?? EVERYDAY).map((test) => ({ extends: true, test })),
  },
}));
