import { expect, test } from "../support/fixtures.ts";
import { host } from "../support/party.ts";
import { countBytes } from "../support/transfer.ts";

const BUDGET_BYTES = 300_000;
const PARTY_BUDGET_BYTES = 350_000;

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

test("a first visit to a party stays within its own", async ({ world }) => {
  const [max, ada] = [await world.player("Max"), await world.player("Ada")];
  const code = await host(max);
  const bytes = await countBytes(ada.page);

  await ada.page.goto(`${ada.origin}/r/${code}`, { waitUntil: "networkidle" });
  await ada.tap(["Join", "Red"]);

  await expect(ada.button("Peg 1: Red")).toBeVisible();
  expect(bytes()).toBeGreaterThan(100_000);
  expect(bytes()).toBeLessThanOrEqual(PARTY_BUDGET_BYTES);
});
