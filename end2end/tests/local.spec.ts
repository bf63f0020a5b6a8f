// Games on the device, and the coach.
import { NETWORK_ERRORS, PHONE, expect, test } from "../support/fixtures.ts";
import { followHints, lockInBoth, playComputer, seedChance, takeHint, takeTurn } from "../support/local.ts";
import type { Player } from "../support/player.ts";

const labels = (player: Player, list: string) =>
  player.rows(list).evaluateAll((rows) => rows.map((row) => row.getAttribute("aria-label") ?? ""));

test("a game against the computer counts the codes left, outlives a reload and has a rematch", async ({ world }) => {
  const ada = await world.player("Ada", PHONE);
  await seedChance(ada);
  await ada.open("/");
  await playComputer(ada, "Duel", "Easy");
  await expect(ada.page.locator(".player.far")).toHaveText("ComputerEasy");
  await expect(ada.text("5,040 left")).toBeVisible();

  await ada.guess("0123");
  await expect(ada.text(/^(1,440|1,260|720|480|360|264|216|180|72|24|9|8|6) left$/)).toBeVisible();
  await expect(ada.status).toHaveText("Your turn");
  await ada.tap("45");
  const before = [await labels(ada, "Your guesses"), await labels(ada, "Their guesses")];
  await ada.open("/");
  await ada.link("Duel against the computer").click();

  await expect(ada.draft).toHaveText("4 5");
  expect([await labels(ada, "Your guesses"), await labels(ada, "Their guesses")]).toEqual(before);
  await followHints(ada);
  await ada.page.reload();
  await ada.button("Rematch").click();
  await expect(ada.heading("Duel, game 2")).toHaveCount(1);
  await expect(ada.radio("Computer’s level", "Easy")).toBeChecked();
});

test("Hard cracks a Duel code within seven guesses", async ({ world }) => {
  const ada = await world.player("Ada");
  await seedChance(ada);
  await ada.open("/");
  await playComputer(ada, "Duel", "Hard");

  while ((await ada.status.textContent()) === "Your turn") {
    await ada.guess("0123");
    await expect(ada.status).toHaveText(/^(Your turn|You lost|You won|Draw)$/);
  }

  const theirs = await labels(ada, "Their guesses");
  expect(theirs.length).toBeLessThanOrEqual(7);
  expect(theirs.at(-1)).toBe("5 2 8 1: 4 digits, 4 positions");
});

test("pass and play hides each code, gives no help, and runs the clock only in a player's hands", async ({ world }) => {
  const both = await world.player("Both", PHONE);
  await both.page.clock.install();
  await both.open("/");
  await both.button("Pass and play").click();
  await lockInBoth(both, ["5281", "7364"]);
  const isFirst = await both.heading("Pass the device to Player 1").isVisible();
  const [own, other] = isFirst ? ["5281", "7364"] : ["7364", "5281"];

  await both.page.clock.fastForward(120_000);
  expect(await both.page.locator("main").textContent()).not.toMatch(/5 ?2 ?8 ?1|7 ?3 ?6 ?4|ran out/);
  await takeTurn(both, ["Show your code"]);
  await expect(both.timer).toHaveText(/^(30|2\d)$/);
  const shown = (await both.page.locator("main").textContent()) ?? "";
  expect([shown.includes(own), shown.includes(other)]).toEqual([true, false]);
  await expect(both.button("Hint")).toHaveCount(0);
  await both.tap([..."0000", "Guess"]);
  await expect(both.text("No digit of 0000 is in its right place.")).toBeVisible();
  await takeTurn(both, []);
  await both.page.clock.fastForward(31_000);
  await expect(both.text(/^Player \d ran out of time\.$/)).toBeVisible();
  await both.page.reload();
  await takeTurn(both, [...other, "Guess"]);

  await expect(both.status).toHaveText(`Player ${isFirst ? 1 : 2} won`);
});

for (const reducedMotion of ["no-preference", "reduce"] as const) {
  test(`buttons that arrive where the keys were ignore the tail of a double tap: ${reducedMotion}`, async ({ world }) => {
    const both = await world.player("Both", { ...PHONE, reducedMotion });
    await both.open("/");
    await both.button("Pass and play").click();
    await lockInBoth(both);
    for (const [guess, arriving] of [["0123", ".hand-over .button"], ["5281", ".actions .button"]] as const) {
      await takeTurn(both, [...guess]);
      const onArrival = await both.page.evaluateHandle((selector) => {
        const seen = { pointerEvents: "never arrived" };
        const observer = new MutationObserver(() => {
          const button = document.querySelector(selector);
          if (!button) return;
          seen.pointerEvents = getComputedStyle(button).pointerEvents;
          observer.disconnect();
        });
        observer.observe(document.body, { childList: true, subtree: true });
        return seen;
      }, arriving);
      await both.button("Guess").click();
      await expect(both.page.locator(arriving).first()).toHaveCSS("pointer-events", "auto");
      expect(await onArrival.jsonValue()).toEqual({ pointerEvents: "none" });
    }
  });
}

test("solo colours is played at any size against par", async ({ world }) => {
  const ada = await world.player("Ada", PHONE);
  await ada.open("/");
  await ada.button("Solo colours").click();
  await ada.radio("Code length", "5").check();
  await ada.radio("Colours", "4").check();
  await ada.button("Start").click();
  await expect(ada.text("1,024 left")).toBeVisible();
  const par = Number((await ada.text(/^Par \d$/).textContent())?.slice(4));

  await followHints(ada);

  await expect(ada.text(new RegExp(`^You cracked it in \\d guess(es)?\\. Par was ${par}\\.$`))).toBeVisible();
  await ada.button("Review").click();
  await expect(ada.rows("Computer: guesses reviewed")).toHaveCount(par);
  await ada.tap(["Done", "Play again", "Start", "Give up", "Yes, give up"]);
  await expect(ada.heading("Not this time")).toBeVisible();
});

test("an online game has no help while it runs, and a review after it", async ({ world }) => {
  const { first, second } = await world.match("Duel");
  await first.guess("0123");
  await second.guess("4679");
  await first.guess("4567");
  await second.guess("4679");
  await expect(first.button(/^(Hint|Review)$/).or(first.text(/\d left/))).toHaveCount(0);
  await first.guess("5281");

  await first.button("Review").click();

  const [own, theirs] = [first.rows("You: guesses reviewed"), first.rows(`${second.name}: guesses reviewed`)];
  await expect(own.nth(0)).toContainText(/5,040 → 1,260.*Skill 100%.*No guess was better/);
  await expect(own.nth(1)).toContainText(/Contradicts the answer to guess 1, 0123\.Better: \d{4} leaves/);
  await expect(own.nth(2)).toContainText("→ cracked");
  await expect(theirs.nth(1)).toContainText("360 → 360");
  await expect(first.page.getByRole("img", { name: /^Codes left after each guess/ })).toBeVisible();
});

test("a coach that cannot be loaded says so, and loads at the next try", async ({ world }) => {
  const { first } = await world.match("Clash");
  await first.guess("5281");
  world.tolerate(NETWORK_ERRORS);
  world.tolerate(/Failed to fetch/);
  await first.page.route("**/*.wasm", (route) => route.abort());

  await first.button("Review").click();
  await expect(first.alert("The coach couldn’t be loaded")).toBeVisible();
  await first.page.unrouteAll();
  await first.tap(["Done", "Review"]);

  await expect(first.rows("You: guesses reviewed")).toContainText("10,000 → cracked");
});

test("someone alone in the queue plays the computer and keeps their place", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada", PHONE), await world.player("Bob")];
  await ada.quickMatch("Duel");
  await ada.link("Play the computer").click();
  await ada.lockIn("5281");
  await expect(ada.text("Still looking for an opponent")).toBeVisible();

  await bob.quickMatch("Duel");

  await expect(ada.page.locator(".player bdi")).toHaveText(["Ada", "Bob"]);
});

test("among others, the computer is offered after ten seconds", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  await bob.open("/");
  await expect(bob.button("Settings")).toBeEnabled();
  await ada.quickMatch("Clash");

  await expect(ada.timer).toHaveText(/0:0[5-8]/);
  await expect(ada.link("Play the computer")).toHaveCount(0);
  await expect(ada.link("Play the computer")).toBeVisible();
  await expect(ada.timer).toHaveText(/0:1\d/);
});

for (const [fault, breakStorage] of Object.entries({
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  blocked: () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    });
  },
})) {
  test(`with storage ${fault}, a game says so and goes on`, async ({ world }) => {
    const ada = await world.player("Ada", PHONE);
    await ada.page.addInitScript(breakStorage);
    await ada.open("/play/computer?game=duel");

    await expect(ada.alert("this game won’t outlast this page")).toBeVisible();
    await ada.lockIn("5281");
    await followHints(ada);
    await expect(ada.button("Rematch")).toBeVisible();
  });
}

test("a damaged saved game is named, and a new one begins", async ({ world }) => {
  const ada = await world.player("Ada", PHONE);
  await ada.open("/");
  await playComputer(ada, "Clash", "Medium");
  await takeHint(ada);
  await ada.open("/how-to-play");
  await ada.page.evaluate(() => {
    for (const key of Object.keys(localStorage)) localStorage[key] = localStorage[key].slice(0, -9);
  });

  await ada.open("/play/computer?game=clash");

  await expect(ada.alert("The saved game was damaged")).toBeVisible();
  await ada.lockIn("1234");
  await ada.guess("0000");
});

test("the screen stays awake during a game, and only then", async ({ world }) => {
  const ada = await world.player("Ada", PHONE);
  await ada.page.addInitScript(() => {
    let held = 0;
    const count = (change: number) => (sessionStorage.locks = held += change);
    const request = async () => (count(1), { release: () => count(-1) });
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const locks = () => ada.page.evaluate(() => sessionStorage.locks);
  await ada.open("/");
  await playComputer(ada, "Clash", "Easy");
  await expect.poll(locks).toBe("1");

  await ada.resign();

  await expect.poll(locks).toBe("0");
});
