// Whole games between two browsers.
import { PHONE, WITH_MOTION, expect, test } from "../support/fixtures.ts";
import { type Game, type Player, start } from "../support/player.ts";

test.use(WITH_MOTION);

const ROWS = {
  Clash: ["5 3 8 4: 5, hidden, 8, hidden", "5 2 8 1: 5, 2, 8, 1"],
  Duel: ["5 3 8 4: 2 digits, 2 positions", "5 2 8 1: 4 digits, 4 positions"],
};

async function playToAWin(game: Game, one: Player, other: Player) {
  const [first, second] = await start(one, other);
  await first.guess("5384");
  await second.guess("0123");
  await first.guess("5281");

  await expect(first.status).toHaveText("You won");
  await expect(second.status).toHaveText("You lost");
  await expect(second.text(`${first.name} cracked the code in 2 guesses.`)).toBeVisible();
  await first.expectRows("Your guesses", ROWS[game]);
  await second.expectRows("Their guesses", ROWS[game]);
}

for (const game of ["Clash", "Duel"] as const) {
  test(`${game} is played to a win by a friend's code`, async ({ world }) => {
    const [ada, bob] = [await world.player("Ada"), await world.player("Bob", PHONE)];
    await bob.joinByCode(await ada.createRoom(game));
    await playToAWin(game, ada, bob);
  });

  test(`${game} is played to a win by quick match`, async ({ world }) => {
    const [ada, bob] = [await world.player("Ada"), await world.player("Bob", PHONE)];
    await ada.quickMatch(game);
    await bob.quickMatch(game);
    await playToAWin(game, ada, bob);
    await ada.button("New opponent").click();
    await expect(ada.heading(`Quick match: ${game}`)).toBeVisible();
  });

  test(`${game} is matched and played to a win with WebSockets blocked`, async ({ world }) => {
    const [[ada, school], [bob, office]] = [await world.playerOnNetwork("Ada"), await world.playerOnNetwork("Bob")];
    school.blocksWebSockets = office.blocksWebSockets = true;
    await ada.quickMatch(game);
    await bob.quickMatch(game);
    await playToAWin(game, ada, bob);
    expect(Math.min(school.blocked, office.blocked)).toBeGreaterThan(0);
    await expect(ada.alert("Reconnecting")).toHaveCount(0);
  });
}

test("repeated digits and leading zeros are scored, stored and shown as typed", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  await bob.joinByLink(await ada.createRoom("Clash"));
  const [first, second] = await start(ada, bob, ["0010", "0010"]);

  await first.guess("0111");
  await second.guess("0123");
  await first.guess("0010");
  await second.page.reload();

  await second.expectRows("Their guesses", ["0 1 1 1: 0, hidden, 1, hidden", "0 0 1 0: 0, 0, 1, 0"]);
  await second.expectRows("Your guesses", ["0 1 2 3: 0, hidden, hidden, hidden"]);
  await expect(second.page.locator(".revealed .tiles")).toHaveText(["0010", "0010"]);
});

test("the creator's settings reach the guest, and a last reply draws", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  const code = await ada.createRoom("Duel");
  await ada.page.getByRole("radio", { name: "60 s" }).check();
  await ada.page.getByRole("checkbox", { name: "Last reply" }).check();
  await bob.joinByLink(code);
  await expect(bob.text("60 s a turn · Last reply")).toBeVisible();
  const [first, second] = await start(ada, bob);

  await first.guess("5281");
  await expect(second.text("crack theirs now to draw")).toBeVisible();
  await second.guess("5281");

  for (const player of [ada, bob]) await expect(player.status).toHaveText("Draw");
});

test("a rematch keeps the score, swaps the starter, and carries nothing else over", async ({ world }) => {
  const { first, second } = await world.match("Clash", await world.player("Ada"), await world.player("Bob"));
  await first.button("Show your code").click();
  await second.tap([..."77", /^Place 1, digit 5/]);
  await first.guess("5281");

  await Promise.all([first, second].map((player) => player.button("Rematch").click()));

  await expect(second.status).toHaveText("Choose your secret code");
  await expect(second.draft).toHaveText("empty");
  await expect(second.timer).toHaveAccessibleName("No clock");
  expect(await start(first, second, ["1111", "2222"])).toEqual([second, first]);
  await expect(second.draft).toHaveText("empty");
  await expect(second.button(/^Place 1, digit 5/)).toHaveAccessibleName(/possible/);
  await expect(first.button("Show your code")).toBeVisible();
  await first.expectRows("Your guesses", []);
  await first.resign();
  await expect(second.text("1 – 1")).toBeVisible();
  await expect(second.text(`${first.name} resigned.`)).toBeVisible();
});

test("one person can try the game from both seats", async ({ world }) => {
  const ada = await world.player("Ada");
  const code = await ada.createRoom("Duel");
  const otherTab = await world.anotherTab(ada);
  await otherTab.open(`/r/${code}`);

  await otherTab.button("Join as another player").click();

  const [first, second] = await start(ada, otherTab);
  await first.guess("5281");
  await expect(second.status).toHaveText("You lost");
});
