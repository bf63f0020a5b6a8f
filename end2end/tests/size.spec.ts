// The bytes of a first visit, up to a working keypad, by each way in.
import { type World, expect, test } from "../support/fixtures.ts";
import { host } from "../support/party.ts";
import type { Player } from "../support/player.ts";
import { countBytes } from "../support/transfer.ts";

type Way = { budget: number; start: (world: World) => Promise<string>; keys: (string | RegExp)[]; ready: string };

const menu = async () => "/";
const room = (open: (host: Player) => Promise<string>) => async (world: World) => `/r/${await open(await world.player("Max"))}`;

const WAYS: Record<string, Way> = {
  "a duel's link": { budget: 260_000, start: room((max) => max.createRoom("Clash")), keys: ["Join", "5"], ready: "Delete" },
  "a party's link": { budget: 350_000, start: room(host), keys: ["Join", "Red"], ready: "Peg 1: Red" },
  "the daily code's link": { budget: 350_000, start: async () => "/daily", keys: ["Start", "Delete"], ready: "Give up" },
  "the menu to the computer": { budget: 350_000, start: menu, keys: ["Play the computer", "Random code"], ready: "Lock in" },
};

for (const [name, { budget, start, keys, ready }] of Object.entries(WAYS)) {
  test(`a first visit from ${name} stays within its transfer budget`, async ({ world }) => {
    const [path, ada] = [await start(world), await world.player("Ada")];
    const bytes = await countBytes(ada.page);

    await ada.page.goto(ada.origin + path, { waitUntil: "networkidle" });
    await ada.tap(keys);

    await expect(ada.button(ready)).toBeEnabled();
    console.log(`${name}: ${bytes()} bytes`);
    expect(bytes()).toBeGreaterThan(100_000);
    expect(bytes()).toBeLessThanOrEqual(budget);
  });
}
