// Every game by keyboard and screen reader alone, and what no check of a single screen can show.
import type { Locator } from "@playwright/test";
import { PNG } from "pngjs";
import { CLASH, COLOURS, DUEL, crack } from "../support/breaker.ts";
import { DESKTOP, NETWORK_ERRORS, type World, expect, test } from "../support/fixtures.ts";
import { Listener } from "../support/listener.ts";
import { guess, host, join, keys, startRound } from "../support/party.ts";
import type { Player } from "../support/player.ts";

/** Narrow enough for the notes to be folded away, which saves fifty stops of Tab. */
const ZOOMED = { viewport: { width: 640, height: 400 } };

async function atMenu(world: World, name: string, game = "Clash"): Promise<Listener> {
  const listener = await Listener.at(await world.player(name, ZOOMED), "/");
  await listener.read("button: Settings");
  await listener.tabTo("textbox: Your name");
  await listener.type(name);
  await listener.tabTo("radio: Clash");
  if (game === "Duel") await listener.press("ArrowRight");
  return listener;
}

const roomCode = async (listener: Listener) => (await listener.read(/Room code( \w){6}$/)).slice(-11).replaceAll(" ", "");

async function lockIn(listener: Listener, secret: string): Promise<void> {
  await listener.expectFocus("group: Your code");
  await listener.type(`${secret}\n`);
}

for (const [game, rules] of [["Clash", CLASH], ["Duel", DUEL]] as const) {
  test(`${game} is won by ear`, async ({ world }) => {
    const [ada, bob] = [await atMenu(world, "Ada", game), await world.player("Bob")];
    await ada.use("Play a friend");
    await ada.expectFocus("heading: Invite a friend");
    if (game === "Clash") {
      await ada.tabTo("radio: 30 s");
      await ada.press("ArrowLeft");
    }
    await bob.joinByLink(await roomCode(ada));
    await ada.hear("A new game against Bob");
    await ada.expectFocus("group: Your code");
    await ada.type("529");
    await ada.hear("5 2 9");
    await ada.press("Backspace");
    await lockIn(ada, "81");
    await ada.hear("Locked in");
    await ada.expectFocus(`heading: ${game}, game 1`);
    await bob.lockIn("1203");

    const ending = await crack(ada, rules, /^You won$/, async () => {
      if ((await ada.hear(/^(Your|Bob’s) turn$/)) === "Your turn") return;
      await bob.guess("9876");
      await ada.hear("Your turn");
    });

    expect(ending).toBe("You won");
    await ada.read(/^StaticText: You cracked the code in \d guesses/);
    await ada.expectFocus(/^paragraph/);
    await ada.use("Rematch");
    await ada.hear("Waiting for Bob to accept…");
    await ada.expectFocus("button: Rematch (disabled)");
    await bob.button("Rematch").click();
    await ada.hear("A new game against Bob");
    await ada.expectFocus("group: Your code");
  });
}

test("a turn that comes while a dialog is open is still announced", async ({ world }) => {
  const [ada, bob] = [await atMenu(world, "Ada"), await world.player("Bob")];
  await ada.use("Play a friend");
  await bob.joinByLink(await roomCode(ada));
  await lockIn(ada, "5281");
  await bob.lockIn("1203");
  if ((await ada.hear(/^(Your|Bob’s) turn$/)) === "Your turn") {
    await ada.type("9876\n");
    await ada.hear("Bob’s turn");
  }
  await ada.use("Settings", "Shift+Tab");
  await ada.read("dialog: Settings");

  await bob.guess("9876");

  await ada.hear("Your turn");
});

test("a party is run by ear, and won by a breaker and then by its master", async ({ world }) => {
  const [max, ada] = [await atMenu(world, "Max"), await atMenu(world, "Ada")];
  await max.use("Host a party");
  await ada.tabTo("textbox: Room code");
  await ada.type(`${await roomCode(max)}\n`);
  await ada.expectFocus("group: Your next guess");
  await max.expectFocus("group: Secret code");
  for (const colour of keys("bggo")) await max.use(colour);
  await max.hear("Peg 1: BluePeg 2: GreenPeg 3: GreenPeg 4: Orange");
  await max.use("Start");
  await max.expectFocus("heading: Party");

  await ada.hear("The race is on.");
  expect(await crack(ada, COLOURS, /^The race is over/)).toBe("The race is over. You won.");
  for (const listener of [ada, max]) await listener.expectFocus("group: Results");

  await max.use("Reset", "Shift+Tab");
  await ada.hear("A round is being set up.");
  await ada.expectFocus("group: Your next guess");
  await max.expectFocus("group: Secret code");
  await max.tabTo(/^checkbox: Race along/);
  await max.press("Space");
  await max.read("StaticText: The code will be random, and hidden from you too.");
  await max.use("Start", "Shift+Tab");
  await crack(max, COLOURS, /^You cracked it!$/);
  await ada.hear(/^Max cracked it in/);
  await ada.expectFocus("group: Your next guess");
  await max.use("Stop", "Shift+Tab");
  await max.hear("The race is over. You won.");
  await max.expectFocus("group: Results");

  await max.use("Manage", "Shift+Tab");
  await max.use("Remove");
  await max.use("Yes, remove");
  await max.expectFocus("heading: Manage the room");
  await ada.expectFocus("heading: Max’s party");
  await max.use("Done");
  await max.expectFocus("button: Manage");
});

test("the computer is beaten by ear, and the game reviewed", async ({ world }) => {
  const ada = await atMenu(world, "Ada", "Duel");
  await ada.use("Play the computer");
  await ada.expectFocus("group: Your code");
  await ada.tabTo(/^radio: Medium/, "Shift+Tab");
  await ada.press("ArrowLeft");
  await ada.type("5");
  await lockIn(ada, "281");

  // Even Easy can be lucky.
  const ending = /^You (won|lost)$/;
  while ((await crack(ada, DUEL, ending, () => ada.hear(/^Your turn$|^You lost$/))) === "You lost") {
    await ada.use("Rematch");
    await lockIn(ada, "5281");
  }

  await ada.use("Review");
  await ada.read("list: You: guesses reviewed");
  await ada.expectFocus("heading: Review");
  await ada.use("Done");
  await ada.expectFocus("button: Review");
});

test("pass and play is won by ear", async ({ world }) => {
  const both = await atMenu(world, "Ada", "Duel");
  await both.use("Pass and play");
  for (const [index, secret] of ["5281", "1203"].entries()) {
    await both.expectFocus(`heading: Pass the device to Player ${index + 1}`);
    await both.use("Choose my code");
    await lockIn(both, secret);
  }

  const ending = await crack(both, DUEL, /won$/, async () => {
    for (;;) {
      // Whoever chose last keeps the device if they also start.
      const screen = await both.read(/^heading: Pass the device|^StaticText: Your turn$/);
      if (screen.startsWith("heading")) {
        await both.expectFocus(screen);
        await both.use("Start my turn");
      }
      await both.expectFocus("group: Your next guess");
      if (screen.endsWith("Player 1")) return;
      await both.type("9876\n");
      await both.expectFocus("heading: Pass the device to Player 1");
    }
  });

  expect(ending).toBe("Player 1 won");
});

test("solo colours is won by ear", async ({ world }) => {
  const ada = await atMenu(world, "Ada");
  await ada.use("Solo colours");
  await ada.expectFocus("button: Start");
  await ada.press("Space");

  await crack(ada, COLOURS, / par!?$/);

  await ada.read(/^StaticText: You cracked it in/);
  await ada.use("Play again");
  await ada.expectFocus("button: Start");
});

test("the daily code is cracked by ear", async ({ world }) => {
  const ada = await atMenu(world, "Ada");
  await ada.use("Daily code");
  await ada.expectFocus(/^heading: Daily code/);
  const rules = (await ada.read(/^StaticText: (Four different digits|4 pegs from 6 colours)/)).includes("pegs") ? COLOURS : DUEL;
  await ada.use("Start");

  await crack(ada, rules, /^Cracked in/);

  await ada.expectFocus(/^heading: Cracked in/);
});

test("a move, a reaction and a restart leave the focus alone, and it outlives what it was on", async ({ world }) => {
  world.tolerate(NETWORK_ERRORS);
  const [player, bob] = [await world.player("Ada", ZOOMED), await world.player("Bob")];
  const ada = await Listener.at(player, "/");
  const { first } = await world.match("Duel", player, bob);
  if (first === bob) await bob.guess("9876");
  await player.guess("0123");
  await ada.tabTo("button: 0 1 2 3: 2 digits, 0 positions", "Shift+Tab");
  const moves = await player.page.evaluateHandle(() => {
    const seen: string[] = [];
    for (const kind of ["focusin", "focusout"]) addEventListener(kind, () => seen.push(kind));
    return seen;
  });

  await bob.guess("4567");
  await ada.hear("Bob guessed 4 5 6 7: 1 digit, 0 positions");
  await bob.button("React").click();
  await bob.page.locator(".emoji").first().click();
  await ada.hear(/^Bob: /);
  await world.server.kill();
  await ada.hear("Reconnecting…");
  await world.server.start();
  for (const { page } of [player, bob]) await expect(page.getByText("Reconnecting…")).toHaveCount(0);
  await ada.read("StaticText: Online");
  expect(await moves.jsonValue()).toEqual([]);
  await ada.expectFocus("button: 0 1 2 3: 2 digits, 0 positions");

  await ada.use("React", "Shift+Tab");
  await ada.press("Tab", "Enter");
  await ada.expectFocus("button: React");
  await ada.use("Resign", "Shift+Tab");
  await ada.use("Keep playing");
  await ada.expectFocus("button: Resign");
  await ada.press("Enter");
  await ada.tabTo("button: Keep playing");
  await bob.resign();
  await ada.hear("You won");
  await ada.expectFocus(/^paragraph/);
});

test("with Type anywhere off, keys type only while the code or its keys have the focus", async ({ world }) => {
  const ada = await Listener.at(await world.player("Ada", ZOOMED), "/play/computer");
  await ada.expectFocus("group: Your code");
  await ada.use("Settings", "Shift+Tab");
  await ada.tabTo(/^checkbox: Type anywhere/);
  await ada.press("Space");
  await ada.use("Done");

  await ada.type("1");
  await ada.expectFocus("button: Settings");
  await ada.tabTo("button: Random code");
  await ada.type("2");

  expect(await ada.hear(/^\d( \d)*$/)).toBe("2");
});

/** Fails unless `change` makes a difference to `part` that does not rest on hue. */
async function expectToShow(part: Locator, change: () => Promise<unknown>): Promise<void> {
  const shades = async () => PNG.sync.read(await part.screenshot()).data.filter((_, index) => index % 4 === 1);
  const before = await shades();
  await change();
  const changed = (await shades()).filter((green, index) => Math.abs(green - (before[index] ?? 0)) > 96);
  expect(changed.length, String(part)).toBeGreaterThan(40);
}

const shoot = ({ page }: Player, screen: string) => page.screenshot({ path: `test-results/screens/forced-colours/${screen}.png` });

test("in forced colours, pegs, marks, choices, focus and the countdown still show", async ({ world }) => {
  const device = { ...DESKTOP, forcedColors: "active", colorScheme: "dark", reducedMotion: "reduce" } as const;
  const [max, ada, bob] = [await world.player("Max", device), await world.player("Ada", device), await world.player("Bob")];
  await join(await host(max), ada, bob);
  await expect(max.page.locator("html")).toHaveCSS("background-color", "rgb(0, 0, 0)");

  const choice = max.radio("Countdown after the first solve", "2 min");
  await expectToShow(choice, () => choice.check());
  await max.button("Red").focus();
  await expectToShow(max.page.locator(".palette"), () => max.page.keyboard.press("Tab"));
  await shoot(max, "setup");
  await startRound(max, "rbgy");
  await guess(ada, "rgpo");
  const [circle, note] = [ada.button(/^Peg 1/), ada.button(/^Place 1, Red/)];
  await expectToShow(circle, () => ada.button("Yellow").click());
  await expectToShow(note, () => note.dblclick());
  await expect(ada.page.locator(".own .marks")).toHaveCSS("fill", "rgb(255, 255, 255)");
  await expectToShow(ada.page.locator(".clock"), async () => {
    await guess(bob, "rbgy");
    await expect(ada.timer).toHaveAccessibleName("Time left");
  });
  await expect(ada.page.locator(".clock .track")).toHaveCSS("stroke", "rgb(0, 0, 0)");
  await shoot(ada, "race");
});
