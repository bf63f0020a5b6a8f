// Every screen of the duels, at each size.
import { NETWORK_ERRORS, expect, test } from "../support/fixtures.ts";
import { type Player, start } from "../support/player.ts";
import { LOOKS, checkFor, glance, inspect } from "../support/screens.ts";

for (const [look, device] of Object.entries(LOOKS)) {
  const isSideways = look.startsWith("sideways");
  const shoot = (player: Player, screen: string, mayScroll = false) => checkFor(look)(player, `${look}/${screen}`, mayScroll);

  test(`the screens around a game: ${look}`, async ({ world }) => {
    const [ada, bob] = [await world.player("Ada", device), await world.player("Bob", device)];
    await ada.quickMatch("Duel");
    await shoot(ada, "lobby", isSideways);
    await bob.open("/");
    await expect(bob.text("Player waiting").last()).toBeVisible();
    await shoot(bob, "menu", isSideways);
    await bob.link("How to play").click();
    await expect(bob.heading("How to play")).toBeVisible();
    await shoot(bob, "help", true);

    const code = await ada.createRoom("Clash");
    await expect(ada.button("Copy link")).toBeEnabled();
    await shoot(ada, "invite", isSideways);
    await bob.open(`/r/${code}`);
    await shoot(bob, "join", isSideways);
    await bob.joinByLink(code);
    await expect(bob.status).toHaveText("Choose your secret code");
    await bob.open("/");
    await shoot(bob, "menu-with-game", true);

    const eve = await world.player("Eve", device);
    await eve.open(`/r/${code}`);
    await expect(eve.button("That's me")).toBeVisible();
    await shoot(eve, "full", isSideways);
    await eve.button("That's me").click();
    await expect(ada.button("Let them in")).toBeVisible();
    await shoot(ada, "claim", isSideways);
    world.tolerate(NETWORK_ERRORS);
    await eve.open("/r/BBBBBB");
    await shoot(eve, "no-room", isSideways);
  });

  for (const game of ["Clash", "Duel"] as const) {
    test(`the screens of ${game}: ${look}`, async ({ world }) => {
      const [ada, bob] = [await world.player("Ada", device), await world.player("Bob", device)];
      const code = await ada.createRoom(game);
      if (game === "Clash") await ada.page.getByRole("radio", { name: "5 min" }).check();
      await bob.joinByLink(code);
      await ada.tap("52");
      await shoot(ada, `${game}-choose`);
      await ada.tap(["Delete", "Delete"]);
      const [first, second] = await start(ada, bob);
      await first.guess("5384");
      await shoot(first, `${game}-first-guess`);
      for (const [index, guess] of ["0123", "1275", "4567", "9206", "8901", "7248", "5810", "2581", "5231"].entries()) {
        await (index % 2 ? first : second).guess(guess);
      }
      await first.tap("52");
      await shoot(first, `${game}-turn`);
      await expect(first.rows("Your guesses").last()).toBeInViewport({ ratio: 0.9 });
      if (await second.button("Notes").isVisible()) await second.button("Notes").click();
      await second.tap([/^All places, digit 0/, /^Place 1, digit 5/, /^Place 1, digit 5/, /^Place 3, digit 3/]);
      await shoot(second, `${game}-notes`);
      await first.tap([..."81", "Guess"]);
      await expect(first.status).toHaveText("You won");
      await shoot(first, `${game}-won`);
      await first.button("Rematch").click();
      await expect(second.alert("wants a rematch")).toBeVisible();
      await shoot(second, `${game}-lost`);
    });
  }
}

test("a tablet held upright gives the boards its whole width", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada", { ...LOOKS["phone-light"], viewport: { width: 768, height: 954 } }), await world.player("Bob")];
  await bob.joinByLink(await ada.createRoom("Duel"));
  const [first] = await start(ada, bob);
  if (first === bob) await bob.guess("0123");
  await expect(ada.status).toHaveText("Your turn");
  await glance(ada, "tablet/Duel-turn", false);

  await ada.guess("5281");

  await expect(ada.status).toHaveText("You won");
  await glance(ada, "tablet/Duel-won", false);
  expect((await ada.rows("Your guesses").last().boundingBox())?.width).toBeGreaterThan(340);
});

test("the screens that few come to", async ({ world }) => {
  world.tolerate(NETWORK_ERRORS);
  const [ada, bob] = [await world.player("Ada", LOOKS["phone-light"]), await world.player("Bob", LOOKS["phone-light"])];
  await bob.joinByCode("BBBBBB");
  await expect(bob.alert(/room/)).toBeVisible();
  await inspect(bob, "phone-light/menu-refused", true);

  const code = await ada.createRoom("Duel");
  await bob.joinByLink(code);
  await ada.text("Change the rules").click();
  await inspect(ada, "phone-light/change-rules", false);
  await ada.lockIn("5281");
  await inspect(ada, "phone-light/locked-in", false);
  await bob.lockIn("5281");
  await ada.tap(["React", "Mute a player"]);
  await inspect(ada, "phone-light/mute", false);
  await ada.tap(["Done"]);
  await ada.page.keyboard.press("Escape");
  await ada.button("Resign").click();
  await inspect(ada, "phone-light/resign", false);
  await ada.tap(["Keep playing", "5"]);
  await ada.page.keyboard.type("5");
  await bob.open(`/r/${code}/watch`);
  await inspect(bob, "phone-light/watching", false);
  await world.server.kill();
  await expect(ada.alert("Reconnecting…")).toBeVisible();
  await inspect(ada, "phone-light/refused-and-reconnecting", false);
});
