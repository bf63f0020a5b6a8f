// Every screen of Party, at each size, and with 1, 8 and 100 breakers.
import { Crowd } from "../support/crowd.ts";
import { PHONE, expect, test } from "../support/fixtures.ts";
import { guess, host, join, keys, setSize, startRound } from "../support/party.ts";
import type { Player } from "../support/player.ts";
import { LOOKS, checkFor, glance, inspect } from "../support/screens.ts";

const PROJECTOR = { viewport: { width: 1920, height: 1080 }, colorScheme: "dark" } as const;
const SECRET = "gogbyr";
const TRIES = ["rrbbgg", "yyppoo", "gobrpy", "ggobyr", "pogbyr"];

/** Between two and five guesses, and then the secret for every third breaker. */
const tries = (index: number) => [...TRIES.slice(index % 3, 2 + ((index * 7) % 4) + (index % 3)), ...(index % 3 ? [] : [SECRET])];

for (const look of ["phone-light", "desktop-dark", "sideways-light"] as const) {
  test(`the screens of a party: ${look}`, async ({ world }) => {
    const isSmall = !look.startsWith("desktop");
    const shoot = (player: Player, screen: string, mayScroll = false) => checkFor(look)(player, `${look}/party-${screen}`, mayScroll);
    const [max, ada] = [await world.player("Max", LOOKS[look]), await world.player("Ada", LOOKS[look])];
    const code = await host(max);
    await setSize(max, 6, 6);
    await ada.open(`/r/${code}`);
    await shoot(ada, "door", look.startsWith("sideways"));
    await join(code, ada);
    await max.tap(keys("gog"));
    await shoot(max, "setup", isSmall);
    await shoot(ada, "waiting");
    const crowd = new Crowd(world.server, code, 2);
    await crowd.grow(7);
    await startRound(max, "byr");
    await crowd.guess(tries);
    await guess(ada, ...TRIES);
    await ada.tap(keys("go"));
    await shoot(ada, "race");
    await expect(ada.rows("Your guesses").last()).toBeInViewport({ ratio: 0.9 });
    if (isSmall) {
      await ada.tap(["Notes", /^All places, Purple/, /^Place 1, Green/, /^Place 1, Green/]);
      await shoot(ada, "notes");
      await ada.tap(["Notes"]);
    }
    await ada.tap([...keys("gbyr"), "Guess"]);
    await expect(ada.status).toHaveText("You cracked it!");
    await shoot(ada, "cracked");
    await max.button("Show code and pegs").click();
    await shoot(max, "master", isSmall);
    await max.button("Manage").click();
    await shoot(max, "manage", isSmall);
    await max.tap(["Done", "Stop"]);
    await expect(ada.rows("Winners")).toHaveCount(2);
    await shoot(ada, "winners", isSmall);
    await ada.button("Settings").click();
    await shoot(ada, "settings", isSmall);
    await crowd.dispose();
  });
}

for (const size of [1, 8, 100]) {
  test(`a party of ${size} fits the big screen, the master's and a phone`, async ({ world }) => {
    test.slow(size === 100);
    const check = (screen: string) => (size === 8 && screen.startsWith("big") ? inspect : glance);
    const shoot = (player: Player, screen: string) => check(screen)(player, `party-of-${size}/${screen}`, false);
    const [max, ada, wall] = [await world.player("Max"), await world.player("Ada", PHONE), await world.player("", PROJECTOR)];
    const code = await host(max);
    await setSize(max, 6, 6);
    await join(code, ada);
    const crowd = new Crowd(world.server, code, 2);
    await crowd.grow(size - 1);
    await wall.open(`/r/${code}/watch`);
    await expect(wall.rows("Breakers")).toHaveCount(size);
    await shoot(wall, "big-gathering");
    await shoot(max, "master-setup");

    await startRound(max, SECRET);
    await crowd.guess(tries);
    await guess(ada, ...TRIES.slice(0, 3));
    await expect(wall.rows("Breakers").last()).toBeInViewport({ ratio: 0.9 });
    await shoot(wall, "big-race");
    await shoot(max, "master-race");
    await shoot(ada, "phone-race");
    await guess(ada, SECRET);
    if (size > 1) await max.button("Stop").click();
    await expect(wall.rows("Winners")).toHaveCount(2);
    await shoot(wall, "big-podium");
    await crowd.dispose();
  });
}
