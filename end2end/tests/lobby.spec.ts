import { expect, test } from "../support/fixtures.ts";
import { inspect } from "../support/screens.ts";

test("the menu shows live who is online and waiting, and a search can be cancelled", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  await bob.open("/");
  await expect(bob.text("1 player online")).toBeVisible();

  await ada.quickMatch("Duel");

  await expect(bob.text("2 players online")).toBeVisible();
  await expect(bob.page.getByRole("radio", { name: "Duel" })).toHaveAccessibleDescription(/Player waiting/);
  await expect(ada.timer).toHaveText(/^0:0[2-9]$/);
  await ada.button("Cancel").click();
  await expect(ada.button("Quick match")).toBeVisible();
  await expect(bob.page.getByRole("radio", { name: "Duel" })).not.toHaveAccessibleDescription(/Player waiting/);
});

test("a search that another tab cancels says so, and can begin again", async ({ world }) => {
  const ada = await world.player("Ada");
  const otherTab = await world.anotherTab(ada);
  await ada.quickMatch("Duel");
  await otherTab.open("/lobby");

  await otherTab.button("Cancel").click();

  await expect(ada.heading("The search has stopped")).toBeVisible();
  await inspect(ada, "desktop-light/search-stopped", false);
  await ada.button("Search again").click();
  await expect(ada.heading("Quick match: Duel")).toBeVisible();
});

test("the lobby offers the game that someone else is waiting for", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  await ada.quickMatch("Duel");
  await bob.quickMatch("Clash");

  await expect(bob.text("Someone is waiting for Duel.")).toBeVisible();
  await bob.button("Switch and play").click();

  await expect(bob.heading("Duel, game 1")).toHaveCount(1);
  await expect(ada.page.locator(".player bdi")).toHaveText(["Ada", "Bob"]);
});

test("a player is matched neither with their own other tab nor with someone who closed theirs", async ({ world }) => {
  const [ghost, ada, bob] = [await world.player("Ghost"), await world.player("Ada"), await world.player("Bob")];
  await ghost.quickMatch("Clash");
  await expect(ghost.timer).not.toHaveText("0:00");
  await ghost.page.close();
  const otherTab = await world.anotherTab(ada);
  await ada.quickMatch("Clash");
  await otherTab.quickMatch("Clash");
  await expect(otherTab.timer).not.toHaveText("0:00");

  await bob.quickMatch("Clash");

  for (const tab of [ada, otherTab]) await expect(tab.page.locator(".player bdi")).toHaveText(["Ada", "Bob"]);
});

test("an emptied name is not replaced by the remembered one", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  await ada.createRoom("Duel");
  await ada.open("/");
  await ada.page.getByLabel("Your name").clear();
  await ada.button("Quick match").click();

  await bob.quickMatch("Clash");

  await expect(bob.page.locator(".player bdi")).toHaveText(["Bob", /^\w+ \w+$/]);
});
