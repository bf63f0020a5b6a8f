import type { Locator } from "@playwright/test";
import { Crowd } from "../support/crowd.ts";
import { PHONE, WITH_MOTION, expect, test } from "../support/fixtures.ts";
import { host, join, keys, startRound } from "../support/party.ts";
import type { Player } from "../support/player.ts";
import { inspect } from "../support/screens.ts";

test.use(WITH_MOTION);

const bursts = ({ page }: Player) => page.getByRole("log", { name: "Reactions" }).locator("p");
const react = (player: Player, emoji: string) => player.tap(["React", emoji]);

/** Marks a burst that is over and leaves it in place, since a slow machine could take longer to read it than it lasts. */
const holdBursts = ({ page }: Player) =>
  page.addInitScript(() => {
    HTMLParagraphElement.prototype.remove = function (this: HTMLElement) {
      if (this.parentElement?.matches(".bursts")) this.dataset.over = "";
      else Element.prototype.remove.call(this);
    };
  });

type Box = { x: number; y: number; width: number; height: number };
const boxes = (all: Locator): Promise<Box[]> => all.evaluateAll((found) => found.map((one) => one.getBoundingClientRect().toJSON()));
const overlap = (a: Box, b: Box) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

async function expectClearOfKeysAndClock({ page }: Player, drawn: Box[]) {
  expect(drawn.length).toBeGreaterThan(0);
  const kept = await boxes(page.locator(".clock, .console"));
  expect(kept).toHaveLength(2);
  expect(drawn.filter((box) => kept.some((other) => overlap(box, other)))).toEqual([]);
}

test("a reaction bursts from its sender's name on every screen, and disturbs nothing", async ({ world }) => {
  const [ada, bob, eve] = [await world.player("Ada"), await world.player("Bob", PHONE), await world.player("Eve")];
  await Promise.all([ada, bob, eve].map(holdBursts));
  const { code } = await world.match("Duel", ada, bob);
  await eve.open(`/r/${code}/watch`);
  await expect(eve.button("Settings")).toBeEnabled();
  await expect(eve.button("React")).toHaveCount(0);
  await bob.tap([..."12", "React"]);
  await expectClearOfKeysAndClock(bob, await boxes(bob.page.locator(".tray")));
  await inspect(bob, "reactions/tray", false);

  const seen = [ada, bob, eve].map(async (player) => {
    await player.page.waitForFunction(() => document.querySelector(".burst"));
    const [drawn, words] = await Promise.all([boxes(bursts(player)), bursts(player).ariaSnapshot()]);
    const names = await boxes(player.page.locator(".versus bdi").getByText("Bob"));
    expect(words).toMatch(/"Bob ?: Fire"/);
    expect(overlap(drawn[0]!, names[0]!)).toBe(true);
    await expectClearOfKeysAndClock(player, drawn);
  });
  await bob.button("Fire").click();
  await Promise.all(seen);

  await expect(bob.draft).toHaveText("1 2");
  await expect(bursts(ada)).toHaveAttribute("data-over");
});

test("too many reactions are refused by name", async ({ world }) => {
  const ada = await world.player("Ada");
  await ada.createRoom("Clash");
  await ada.button("React").click();

  await ada.button("Cool").evaluate((key: HTMLElement) => Array.from({ length: 8 }, () => key.click()));

  await expect(ada.alert("one reaction a second")).toBeVisible();
});

test("muting a player hides their reactions and their name, until it is undone", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Rude <b>name", PHONE)];
  await Promise.all([ada, bob].map(holdBursts));
  await world.match("Clash", ada, bob);
  await ada.tap(["React", "Mute a player"]);
  await ada.checkbox("Rude").click();
  await ada.page.reload();
  await expect(ada.text("Player 2").first()).toBeVisible();
  await expect(ada.text("Rude")).toHaveCount(0);

  await react(bob, "Laughing");
  await expect(bursts(bob)).toHaveCount(1);
  await react(ada, "Cool");
  await expect(bursts(ada).filter({ hasText: "Cool" })).toBeAttached();
  expect(await bursts(ada).count()).toBe(1);

  await ada.tap(["React", "Mute a player"]);
  await ada.checkbox("Player 2").click();
  await ada.button("Done").click();
  await react(bob, "Crying");
  await expect(bursts(ada).filter({ hasText: "Rude <b>name: Crying" })).toBeAttached();
});

test("a hundred reactions at once leave the board in sight and in use", async ({ world }) => {
  const [max, ada] = [await world.player("Max"), await world.player("Ada", PHONE)];
  await holdBursts(ada);
  const code = await host(max);
  await join(code, ada);
  const crowd = new Crowd(world.server, code, 2);
  await crowd.grow(99);
  await startRound(max, "rrrr");
  await expect(ada.status).toHaveText("Crack the code!");

  const flood = crowd.react("🔥");
  await ada.page.waitForFunction(() => document.querySelectorAll(".burst").length > 2);
  const drawn = await boxes(bursts(ada));
  await ada.page.screenshot({ path: "test-results/screens/reactions/flood.png" });
  await flood;

  expect(drawn.length).toBeLessThanOrEqual(10);
  await expectClearOfKeysAndClock(ada, drawn);
  const [own] = await boxes(ada.page.locator(".pane.own"));
  expect(drawn.filter((box) => overlap(box, own!))).toEqual([]);
  await ada.tap([...keys("rrrr"), "Guess"]);
  await expect(ada.status).toHaveText("You cracked it!");
  await crowd.dispose();
});

test("a classroom has neither reactions nor voice", async ({ world }) => {
  const [max, ada] = [await world.player("Max"), await world.player("Ada", PHONE)];
  await join(await host(max), ada);
  await ada.button("Join voice").click();
  await expect(max.rows("In voice")).toHaveCount(1);

  await max.checkbox("Classroom").check();

  await expect(ada.button(/^(React|Join voice|Leave voice)$/)).toHaveCount(0);
  await expect(max.rows("In voice")).toHaveCount(0);
});
