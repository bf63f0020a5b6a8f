// What helps a player at the table: the numpad, notes, hints and calls.
import { PHONE, WITH_MOTION, expect, test } from "../support/fixtures.ts";

test.use(WITH_MOTION);

test("code selection offers a random code, and shows when the opponent is ready", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  await bob.joinByLink(await ada.createRoom("Duel"));
  await expect(ada.button("Lock in")).toBeDisabled();

  await ada.button("Random code").click();
  const secret = await ada.draft.textContent();
  await ada.button("Lock in").click();

  expect(new Set(secret?.split(" ")).size).toBe(4);
  await expect(bob.text("Ready")).toBeVisible();
  await ada.button("Show your code").click();
  await expect(ada.button(`Hide your code, ${secret}`)).toBeVisible();
});

test("Duel disables used digits, and names the fault in what is typed or pasted", async ({ world }) => {
  const { first } = await world.match("Duel");
  const paste = (text: string) =>
    first.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);

  await first.page.keyboard.type("55");
  await expect(first.button("5")).toBeDisabled();
  await expect(first.alert("5 is there twice")).toBeVisible();
  await first.page.keyboard.press("Enter");
  await expect(first.alert("exactly 4 digits")).toBeVisible();
  await paste("12x4");
  await expect(first.alert("“x” can’t be part of a code")).toBeVisible();
  await paste(" 01-23\n");
  await expect(first.draft).toHaveText("0 1 2 3");
});

test("the first answer is explained, an old guess can be reused, and a repeat is pointed out", async ({ world }) => {
  const { first, second } = await world.match("Clash");
  await first.guess("5384");
  await expect(first.text("The green 5 and 8 are in the right place.")).toBeVisible();
  await second.guess("0000");

  await first.rows("Your guesses").getByRole("button").click();

  await expect(first.text("You have already tried 5384.")).toBeVisible();
  await first.tap(["Delete", "Delete", "0", "1", "Guess"]);
  await expect(first.text("Found so far: 5, hidden, 8, 1")).toHaveCount(1);
});

test("a half-typed guess and notes survive a refusal, the opponent's move and a reload", async ({ world }) => {
  const { first, second } = await world.match("Duel", await world.player("Ada"), await world.player("Bob"));
  await second.page.keyboard.type("0123\n");
  await expect(second.alert("It isn’t your turn.")).toBeVisible();
  await second.tap(["Delete", /^Place 2, digit 7/]);

  await first.guess("4567");
  await expect(second.status).toHaveText("Your turn");
  await expect(second.draft).toHaveText("0 1 2");
  await second.page.reload();

  await expect(second.draft).toHaveText("0 1 2");
  await expect(second.button("Place 2, digit 7: ruled out")).toBeVisible();
  await expect(first.button("Place 2, digit 7: possible")).toBeVisible();
});

test("a double tap or a held Enter makes one guess", async ({ world }) => {
  const { first, second } = await world.match("Duel");
  await first.tap("0123");
  await first.button("Guess").dblclick();
  await expect(second.status).toHaveText("Your turn");
  await second.page.keyboard.type("4567");
  await second.page.keyboard.down("Enter");
  await second.tap("8901");
  await first.guess("2345");
  await expect(second.status).toHaveText("Your turn");
  for (let repeat = 0; repeat < 5; repeat++) await second.page.keyboard.down("Enter");

  await expect(second.draft).toHaveText("8 9 0 1");
  await first.page.reload();
  await expect(first.rows("Your guesses")).toHaveCount(2);
  await expect(first.rows("Their guesses")).toHaveCount(1);
});

test("the tab's title and a chime call a player back, unless muted", async ({ world }) => {
  const { first, second } = await world.match("Duel");
  const notesPlayed = await second.page.evaluateHandle(() => {
    const played = { count: 0 };
    OscillatorNode.prototype.start = () => void played.count++;
    OscillatorNode.prototype.stop = () => {};
    return played;
  });
  await expect(second.page).toHaveTitle(`${first.name}’s turn · Code Clash`);

  await first.guess("0123");
  await expect(second.page).toHaveTitle("● Your turn · Code Clash");
  await expect.poll(() => notesPlayed.jsonValue()).toEqual({ count: 2 });

  await second.button("Settings").click();
  await second.checkbox("Sound").uncheck();
  await second.button("Done").click();
  await second.guess("0123");
  await first.guess("4567");
  await expect(second.page).toHaveTitle("● Your turn · Code Clash");
  expect(await notesPlayed.jsonValue()).toEqual({ count: 2 });
  await second.page.reload();
  await second.button("Settings").click();
  await expect(second.checkbox("Sound")).not.toBeChecked();
});

test("a device whose clock is minutes off shows the right countdown, and the turn passes", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  await ada.page.clock.setSystemTime(Date.now() + 7 * 60_000);
  await bob.page.clock.setSystemTime(Date.now() - 7 * 60_000);
  const { first, second } = await world.match("Clash", ada, bob);

  for (const player of [ada, bob]) await expect(player.timer).toHaveText(/^2\d$/);
  await first.tap("123");

  await expect(first.page.locator(".clock.urgent")).toBeVisible({ timeout: 25_000 });
  await expect(first.page.getByRole("log").filter({ hasText: "Time is nearly up" })).toHaveCount(1);
  await expect(second.status).toHaveText("Your turn", { timeout: 15_000 });
  await expect(first.text("Your time ran out. 2 more misses in a row and you forfeit.")).toBeVisible();
  await expect(first.draft).toHaveText("1 2 3");
});

test("on a phone, fast taps only type, and the notch covers nothing", async ({ world }) => {
  const { first } = await world.match("Clash", await world.player("Ada", PHONE));
  const devtools = await first.page.context().newCDPSession(first.page);
  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 44, bottom: 34 } });

  for (let tap = 0; tap < 4; tap++) await first.button("7").tap();

  await expect(first.draft).toHaveText("7 7 7 7");
  await expect(first.button("7")).toHaveCSS("touch-action", "manipulation");
  await expect(first.button("7")).toHaveCSS("user-select", "none");
  await expect(first.page.locator("input, textarea, [contenteditable]")).toHaveCount(0);
  const [top, bottom] = [await first.button("Resign").boundingBox(), await first.button("Guess").boundingBox()];
  expect(top?.y).toBeGreaterThanOrEqual(44);
  expect(bottom && bottom.y + bottom.height).toBeLessThanOrEqual(640 - 34);
});

test("on a phone held sideways, the notch covers nothing", async ({ world }) => {
  const ada = await world.player("Ada", { ...PHONE, viewport: { width: 640, height: 360 } });
  await world.match("Clash", ada);
  const devtools = await ada.page.context().newCDPSession(ada.page);
  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 44, right: 44 } });
  await ada.button("React").click();

  for (const control of [ada.link("Code Clash menu"), ...["Settings", "1", "Guess", "Mute a player"].map((name) => ada.button(name))]) {
    const box = await control.boundingBox();
    expect(box?.x).toBeGreaterThanOrEqual(44);
    expect(box && box.x + box.width).toBeLessThanOrEqual(640 - 44);
  }
});
