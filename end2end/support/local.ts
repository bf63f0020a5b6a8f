import { expect } from "@playwright/test";
import type { Game, Player } from "./player.ts";

/** From the menu, up to the player's first turn. */
export async function playComputer(player: Player, game: Game, level: string, secret = "5281"): Promise<void> {
  await player.page.getByRole("radio", { name: game }).check();
  await player.button("Play the computer").click();
  await player.radio("Computer’s level", level).check();
  await player.lockIn(secret);
  await expect(player.status).toHaveText("Your turn");
}

/** Resolves once the hint is in the slots. */
export async function takeHint(player: Player): Promise<void> {
  await player.button("Hint").click();
  await expect(player.button("Guess")).toBeEnabled();
}

/** Guesses whatever the hint says, until the game is over. */
export async function followHints(player: Player): Promise<void> {
  const canGoOn = player.status.filter({ hasText: /^(Your turn|Crack the code!)$/ });
  for (;;) {
    await expect(player.button("Review").or(canGoOn)).toBeVisible();
    if (await player.button("Review").isVisible()) return;
    const made = await player.rows("Your guesses").count();
    await takeHint(player);
    await player.button("Guess").click();
    await expect(player.rows("Your guesses").nth(made).or(player.button("Review")).first()).toBeVisible();
  }
}

/** In pass and play: takes the device, and does what `keys` say. */
export async function takeTurn(player: Player, keys: string[]): Promise<void> {
  await player.tap([/^(Start my turn|Choose my code)$/, ...keys]);
}

/** In pass and play, up to the first turn's hand-over. The reload makes one even if the holder starts. */
export async function lockInBoth(player: Player, secrets = ["5281", "5281"]): Promise<void> {
  for (const secret of secrets) await takeTurn(player, [...secret, "Lock in"]);
  await expect(player.button(/^(Start my turn|Guess)$/)).toBeVisible();
  await player.page.reload();
  await expect(player.button("Start my turn")).toBeVisible();
}

/** Makes the device's dice repeat, so that no game ends early by luck. */
export async function seedChance({ page }: Player): Promise<void> {
  await page.addInitScript(() => {
    let state = 7;
    const next = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) >>> 24;
    const getRandomValues = (bytes: Uint8Array) => (bytes.set(bytes.map(next)), bytes);
    Object.assign(crypto, { getRandomValues });
  });
}

/** Resolves once the service worker holds the app. */
export async function keepApp(player: Player): Promise<void> {
  await player.open("/");
  await expect.poll(() => player.page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

/** Every address in the device's caches. */
export function cached({ page }: Player): Promise<string[]> {
  return page.evaluate(async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map(({ url }) => url.replace(location.origin, ""));
  });
}
