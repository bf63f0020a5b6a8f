import { PHONE, expect, test } from "../support/fixtures.ts";
import { guess, host, join, keys, startRound } from "../support/party.ts";
import type { Player } from "../support/player.ts";

const THEMES = {
  Light: "#f4f0ff",
  Dark: "#15112e",
  "High contrast": "#000000",
  Ocean: "#06202e",
  Paper: "#f5eddc",
};

const rgb = (hex: string) => `rgb(${Buffer.from(hex.slice(1), "hex").join(", ")})`;
const expectBackdrop = ({ page }: Player, hex: string) => expect(page.locator("html")).toHaveCSS("background-color", rgb(hex));

async function pickTheme(player: Player, theme: string) {
  await player.button("Settings").click();
  await player.radio("Theme", theme).check();
  await player.button("Done").click();
}

test("the theme follows the system until one is picked, and is right before any script runs", async ({ world }) => {
  const ada = await world.player("Ada", { ...PHONE, colorScheme: "dark" });
  await ada.open("/");
  await expectBackdrop(ada, THEMES.Dark);
  await ada.page.emulateMedia({ colorScheme: "light" });
  await expectBackdrop(ada, THEMES.Light);

  for (const [theme, backdrop] of Object.entries(THEMES)) {
    await pickTheme(ada, theme);
    await expectBackdrop(ada, backdrop);
    const storageState = await ada.page.context().storageState();
    const scriptless = await world.player("Ada", { javaScriptEnabled: false, colorScheme: "dark", storageState });
    await scriptless.open("/");
    await expectBackdrop(scriptless, backdrop);
    await expect(scriptless.page.locator("meta[name=theme-color]").last()).toHaveAttribute("content", backdrop);
    await scriptless.page.close();
  }
  await pickTheme(ada, "System");
  await ada.page.reload();
  await expectBackdrop(ada, THEMES.Light);
});

test("a theme can be picked in mid-round", async ({ world }) => {
  const [max, ada] = [await world.player("Max"), await world.player("Ada", PHONE)];
  await join(await host(max), ada);
  await startRound(max, "rbgy");
  await ada.tap(keys("po"));

  await pickTheme(ada, "Ocean");

  await expectBackdrop(ada, THEMES.Ocean);
  await expect(ada.button("Peg 2: Orange")).toBeVisible();
});

test("every colour of peg has a shape of its own", async ({ world }) => {
  const max = await world.player("Max");
  await host(max);
  await max.page.locator(".palette .peg").evaluateAll((pegs) => pegs.forEach((peg) => (peg.style.backgroundColor = "gray")));
  const shapes = new Set();
  for (const colour of keys("rbgypo")) shapes.add(String(await max.button(colour).locator(".peg").screenshot()));
  expect(shapes.size).toBe(6);
});

test("a phone buzzes at the start of a round, until vibration is turned off", async ({ world }) => {
  const [max, ada] = [await world.player("Max"), await world.player("Ada", PHONE)];
  await join(await host(max), ada);
  const buzzes = await ada.page.evaluateHandle(() => {
    const felt = { count: 0 };
    navigator.vibrate = () => ++felt.count > 0;
    return felt;
  });
  await ada.button("Red").click();
  await startRound(max, "rrrr");
  await expect.poll(() => buzzes.jsonValue()).toEqual({ count: 1 });

  await ada.button("Settings").click();
  await ada.checkbox("Vibration").uncheck();
  await ada.button("Done").click();
  await guess(ada, "rrr");
  await expect(ada.status).toHaveText("You won");
  expect(await buzzes.jsonValue()).toEqual({ count: 1 });
});

test("the two marks, and Duel's two counts, differ in shape", async ({ world }) => {
  const max = await world.player("Max");
  await host(max);
  const outlines = await max.page.locator(".mark-legend path").evaluateAll((all) => all.map((path) => path.getAttribute("d")));
  expect(new Set(outlines).size).toBe(2);

  const { first } = await world.match("Duel");
  await first.guess("5384");
  await expect(first.page.locator(".badge.digits")).toHaveCSS("border-radius", "50%");
  await expect(first.page.locator(".badge.positions")).not.toHaveCSS("border-radius", "50%");
});
