import { AxeBuilder } from "@axe-core/playwright";
import { DESKTOP, PHONE, expect } from "./fixtures.ts";
import type { Player } from "./player.ts";

export const LOOKS = {
  "phone-light": { ...PHONE, colorScheme: "light" },
  "phone-dark": { ...PHONE, colorScheme: "dark" },
  "desktop-light": { ...DESKTOP, colorScheme: "light" },
  "desktop-dark": { ...DESKTOP, colorScheme: "dark" },
  "sideways-light": { ...PHONE, viewport: { width: 640, height: 360 }, colorScheme: "light" },
} as const;

/** Keeps a picture in test-results/screens, and checks that the screen fits and is accessible. */
export async function inspect({ page }: Player, picture: string, mayScroll: boolean): Promise<void> {
  await page.screenshot({ path: `test-results/screens/${picture}.png`, animations: "disabled", fullPage: mayScroll });
  const spill = await page.evaluate(() => {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
    return { across: scrollWidth - clientWidth, down: scrollHeight - clientHeight };
  });
  expect.soft(spill.across, `${picture} scrolls sideways`).toBe(0);
  if (!mayScroll) expect.soft(spill.down, `${picture} scrolls`).toBe(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  await page.emulateMedia({ reducedMotion: null });
  const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  expect.soft(faults, `${picture} is accessible`).toEqual([]);
}
