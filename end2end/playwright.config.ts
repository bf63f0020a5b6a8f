import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/chromium.ts";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  // One more than a small machine has cores, since several tests mostly wait for a clock.
  workers: 3,
  forbidOnly: true,
  retries: 0,
  timeout: 120_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    launchOptions,
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    // Drawn in software, animations take a third of a test's CPU. `WITH_MOTION` turns them on.
    contextOptions: { reducedMotion: "reduce" },
  },
});
