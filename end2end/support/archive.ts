import { expect } from "@playwright/test";
import type { World } from "./fixtures.ts";
import { keys } from "./party.ts";
import type { Player } from "./player.ts";

/** In an attempt. `code` is digits, or the initials of colours. */
export async function attempt(player: Player, code: string): Promise<void> {
  const before = await player.rows("Your guesses").count();
  await player.tap([...(/\d/.test(code) ? code : keys(code)), "Guess"]);
  await expect(player.rows("Your guesses").nth(before).or(player.heading(/^Cracked in/)).first()).toBeVisible();
}

/** Today's code, in the form that `attempt` takes, as learnt by someone who gives up on it. */
export async function spyOnDailyCode(world: World, timezoneId = "UTC"): Promise<string> {
  const spy = await world.player("Spy", { timezoneId });
  await spy.open("/daily");
  await spy.tap(["Start", "Give up", "Yes, give up"]);
  await expect(spy.heading("Not cracked")).toBeVisible();
  const words = (await spy.page.locator(".emblem .spoken").textContent()) ?? "";
  await spy.page.close();
  return words.replaceAll(/[a-z ]/g, "").toLowerCase();
}

/** A legal guess that is not `code`. */
export const otherThan = (code: string): string =>
  (/\d/.test(code) ? ["0123", "4567"] : ["rrbb", "ggyy"]).find((guess) => guess !== code) ?? "";

export const sharedText = (player: Player, name: string): Promise<string> =>
  player.page.getByRole("textbox", { name }).inputValue();

/** On a challenge's page, for its setter. */
export const challengePath = async (player: Player): Promise<string> =>
  /\/c\/\w+$/.exec(await sharedText(player, "Challenge link"))?.[0] ?? "";
