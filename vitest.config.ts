import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const minuteMs = 60_000;
const processTests = "tests/**/*.process.test.ts";
const longTests = "tests/**/*.long.test.ts";

const project = (name: string, timeoutMs: number, include: string, exclude: string[] = []) => ({
  // Extending the root would run its global set-up once more for each project.
  extends: false as const,
  test: {
    name,
    include: [include],
    exclude,
    testTimeout: timeoutMs,
    hookTimeout: timeoutMs,
    // Vitest leaves one core idle, which on two cores is half of them. The other projects' tests each need it.
    maxWorkers: name === "default" ? availableParallelism() : undefined,
  },
});

export default defineConfig({
  test: {
    globalSetup: "tests/support/global-setup.ts",
    projects: [
      project("default", minuteMs, "tests/**/*.test.ts", [
        "tests/e2e/**",
        "tests/real/**",
        processTests,
        longTests,
      ]),
      // These start the whole product, so they need the web build.
      project("process", 3 * minuteMs, processTests),
      project("long", 60 * minuteMs, longTests),
      project("real", 30 * minuteMs, "tests/real/**/*.test.ts"),
    ],
  },
});
