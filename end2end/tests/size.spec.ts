import { expect, test } from "../support/fixtures.ts";
import { countBytes } from "../support/transfer.ts";

const BUDGET_BYTES = 300_000;

test("a first visit from an invite link stays within its transfer budget", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  const code = await ada.createRoom("Clash");
  const bytes = await countBytes(bob.page);

  await bob.page.goto(`${bob.origin}/r/${code}`, { waitUntil: "networkidle" });
  await bob.tap(["Join", "5"]);

  await expect(bob.draft).toHaveText("5");
  expect(bytes()).toBeGreaterThan(100_000);
  expect(bytes()).toBeLessThanOrEqual(BUDGET_BYTES);
});
