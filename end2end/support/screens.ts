import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { DESKTOP, PHONE, expect, test } from "./fixtures.ts";
import type { Player } from "./player.ts";

type Results = Awaited<ReturnType<AxeBuilder["analyze"]>>;

declare global {
  interface Window {
    /** Left in the page by AxeBuilder. */
    axe?: { run(...contextAndOptions: object[]): Promise<Results> };
  }
}

export const LOOKS = {
  "phone-light": { ...PHONE, colorScheme: "light" },
  "desktop-dark": { ...DESKTOP, colorScheme: "dark" },
  "sideways-light": { ...PHONE, viewport: { width: 640, height: 360 }, colorScheme: "light" },
} as const;

/** The sixth, System, is Light or Dark. */
const THEMES = ["light", "dark", "contrast", "ocean", "paper"];

/** What is left of a desktop's window at 200%, and the least that WCAG asks for, which is 400%. */
const ZOOMS = { "200%": { width: 640, height: 400 }, "400%": { width: 320, height: 256 } };

/** Contrast is checked theme by theme. The other two are off by default. */
const ALL_RULES = {
  rules: { "color-contrast": { enabled: false }, "target-size": { enabled: true }, "label-content-name-mismatch": { enabled: true } },
};

const LAYOUT_RULES = { runOnly: ["target-size", "scrollable-region-focusable", "button-name", "link-name"] };

/** Keeps a picture in test-results/screens, and checks that the screen fits and is accessible in every theme and at any zoom. */
export async function inspect({ page }: Player, picture: string, mayScroll: boolean): Promise<void> {
  // So that a test's time allows for however many screens it has.
  test.setTimeout(test.info().timeout + 10_000);
  await checkAsItIs(page, picture, mayScroll, ALL_RULES);
  expect.soft(await page.evaluate(inMotion), `${picture} keeps still`).toEqual([]);
  expect.soft(await page.evaluate(faintText, THEMES), `${picture} has enough contrast`).toEqual([]);
  const size = page.viewportSize();
  for (const [zoom, viewport] of Object.entries(ZOOMS)) {
    await page.setViewportSize(viewport);
    expect.soft(await page.evaluate(lostContent), `${picture} at ${zoom}`).toEqual([]);
  }
  if (size) await page.setViewportSize(size);
}

/** The same for a screen that is inspected at another size, so only for what its layout can change. */
export async function glance({ page }: Player, picture: string, mayScroll: boolean): Promise<void> {
  await checkAsItIs(page, picture, mayScroll, LAYOUT_RULES);
}

/** Each screen is inspected on the phone. */
export const checkFor = (look: string) => (look === "phone-light" ? inspect : glance);

/** Leaves motion reduced. */
async function checkAsItIs(page: Page, picture: string, mayScroll: boolean, rules: object): Promise<void> {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.screenshot({ path: `test-results/screens/${picture}.png`, fullPage: mayScroll });
  if (!mayScroll) {
    const spill = await page.evaluate(() => document.documentElement.scrollHeight - document.documentElement.clientHeight);
    expect.soft(spill, `${picture} scrolls`).toBe(0);
  }
  expect.soft(await page.evaluate(lostContent), `${picture} fits`).toEqual([]);
  const { violations } = await runAxe(page, rules);
  const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  expect.soft(faults, `${picture} is accessible`).toEqual([]);
}

async function runAxe(page: Page, rules: object): Promise<Results> {
  const options = { ...rules, resultTypes: ["violations" as const] };
  const again = await page.evaluate((same) => window.axe?.run(same), options);
  return again ?? new AxeBuilder({ page }).setLegacyMode().options(options).analyze();
}

/** In the page: whatever is animated now, or has been or would be. The guard against double taps shows nothing. */
function inMotion(): string[] {
  const styled = [...document.querySelectorAll("*")].filter((element) => {
    const { animationName, transitionDuration } = getComputedStyle(element);
    return !["none", "ignore-taps"].includes(animationName) || transitionDuration !== "0s";
  });
  const running = document.getAnimations().filter((animation) => (animation as CSSAnimation).animationName !== "ignore-taps");
  return [...styled.map(({ classList }) => classList.value), ...running.map(String)];
}

/** In the page: text with too little contrast in any of `themes`. */
async function faintText(themes: string[]): Promise<string[]> {
  const [{ dataset }, faults] = [document.documentElement, [] as string[]];
  const chosen = dataset.theme;
  // Axe passes over text on a gradient or under anything, so the page gets its gradient's worst colour, and overlays go.
  const plain = new CSSStyleSheet();
  plain.replaceSync("body { background: var(--glow-near) } .brand { background: none } [type=radio], .clock svg { visibility: hidden }");
  document.adoptedStyleSheets = [plain];
  const [allButLogo, options] = [{ exclude: ".logo" }, { runOnly: ["color-contrast"], resultTypes: ["violations", "incomplete"] }];
  for (const theme of themes) {
    dataset.theme = theme;
    const { violations = [], incomplete = [] } = (await window.axe?.run(allButLogo, options)) ?? {};
    // It also leaves undecided a lone character that fails, and here those are digits.
    const digits = incomplete.flatMap(({ nodes }) => nodes).filter(({ any }) => any[0]?.data.contrastRatio > 0);
    for (const { html, any } of [...violations.flatMap(({ nodes }) => nodes), ...digits]) faults.push(`${theme}, ${any[0]?.data.contrastRatio}: ${html}`);
  }
  dataset.theme = chosen;
  document.adoptedStyleSheets = [];
  return faults;
}

/** In the page: sideways scrolling, words that are cut off, and lists with no room for a row. Only names may be cut short. */
function lostContent(): string[] {
  const { scrollWidth, clientWidth } = document.documentElement;
  const lost = [...document.querySelectorAll("body :not(svg *, .name, bdi, input, .confetti, .miss, .spinner *)")].filter((box) => {
    if (box.clientWidth <= 1 || box.matches(".console:has([aria-pressed=true]) .hint")) return false;
    const { overflowX, overflowY } = getComputedStyle(box);
    if (overflowY === "auto" && box.clientHeight < Math.min(box.scrollHeight, 32)) return true;
    const isCutAcross = overflowX !== "visible" && box.scrollWidth > box.clientWidth + 1;
    return isCutAcross || (overflowY === "hidden" && box.scrollHeight > box.clientHeight + 4);
  });
  const names = lost.map((box) => `${box.localName}.${box.className}: ${box.textContent.slice(0, 40)}`);
  return scrollWidth > clientWidth ? ["scrolls sideways", ...names] : names;
}
