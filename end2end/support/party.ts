import { expect } from "@playwright/test";
import type { Player } from "./player.ts";

const COLOURS: Record<string, string> = { r: "Red", b: "Blue", g: "Green", y: "Yellow", p: "Purple", o: "Orange" };

/** The keys that type a code given by its colours' initials. */
export function keys(code: string): string[] {
  return [...code].map((initial) => COLOURS[initial] ?? initial);
}

/** Resolves to the room's code. */
export async function host(master: Player): Promise<string> {
  await master.fillMenu("Clash");
  await master.button("Host a party").click();
  await expect(master.status).toHaveText("Set up the round");
  return master.page.url().slice(-6);
}

export async function join(code: string, ...breakers: Player[]): Promise<void> {
  for (const breaker of breakers) {
    await breaker.joinByLink(code);
    await expect(breaker.button("Red")).toBeEnabled();
  }
}

export async function setSize(master: Player, length: number, colours: number): Promise<void> {
  await master.radio("Code length", String(length)).check();
  await master.radio("Colours", String(colours)).check();
}

export async function startRound(master: Player, secret: string): Promise<void> {
  await master.tap([...keys(secret), "Start"]);
  await expect(master.button("Stop")).toBeVisible();
}

/** Resolves once each guess is on the board, or the last has ended the round. */
export async function guess(breaker: Player, ...codes: string[]): Promise<void> {
  for (const code of codes) {
    await expect(breaker.status).toHaveText("Crack the code!");
    const before = await breaker.rows("Your guesses").count();
    await breaker.tap([...keys(code), "Guess"]);
    await expect(breaker.rows("Your guesses").nth(before).or(breaker.rows("Winners").first())).toBeVisible();
  }
}
