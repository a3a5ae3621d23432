import { defineConfig } from "@playwright/test";
import { findProgram } from "./tests/e2e/support/find-program.ts";

export default defineConfig({
  testDir: "tests/e2e",
  fullyParallel: true,
  // Each worker runs a whole product beside its browser.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // Generous, because only a failure waits this long and a busy machine must not cause one.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    locale: "en-US",
    timezoneId: "UTC",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-quic",
        "--disable-sync",
        "--no-first-run",
        "--no-proxy-server",
        // Names under .test stand in for a LAN's or a proxy's address. No other name resolves.
        "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
