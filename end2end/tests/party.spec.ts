import { Crowd } from "../support/crowd.ts";
import { NETWORK_ERRORS, PHONE, type World, expect, test } from "../support/fixtures.ts";
import { guess, host, join, keys, setSize, startRound } from "../support/party.ts";
import type { Player } from "../support/player.ts";
import { inspect } from "../support/screens.ts";

/** Max hosts, and Ada and Bob wait for the start. */
async function gather(world: World) {
  const [max, ada, bob] = [await world.player("Max"), await world.player("Ada", PHONE), await world.player("Bob")];
  const code = await host(max);
  await join(code, ada, bob);
  return { code, max, ada, bob };
}

const card = (viewer: Player, name: string) => viewer.rows("Breakers").filter({ hasText: name });
const marks = (viewer: Player, name: string) => card(viewer, name).getByRole("img").last();
const pegs = (player: Player) => player.page.getByRole("button", { name: /^Peg \d/ });

test("an evening: two rounds, a tie, a late arrival, a restart, a master who leaves, and a Stop", async ({ world }) => {
  test.setTimeout(300_000);
  world.tolerate(NETWORK_ERRORS);
  const { code, max, ada, bob } = await gather(world);
  await setSize(max, 4, 4);
  await startRound(max, "rbgy");
  await guess(ada, "rrbb");
  await ada.expectRows("Your guesses", ["Red Red Blue Blue: 1 R, 1 W"]);
  await expect(marks(bob, "Ada")).toHaveAccessibleName("1 R, 1 W");

  const cat = await world.player("Cat", PHONE);
  await cat.joinByCode(code.toLowerCase());
  await guess(cat, "yyyy", "gggg");
  await guess(ada, "rbgy");
  await expect(ada.status).toHaveText("You cracked it!");
  await expect(max.alert(/Ada.* cracked it in 2 guesses/)).toBeVisible();
  await expect(marks(ada, "Cat")).toHaveAccessibleName("Green Green Green Green: 1 R, 0 W");

  await bob.tap(keys("bb"));
  await world.server.restart();
  await guess(bob, "bb", "rbgy");
  await guess(cat, "rbgy");
  for (const player of [max, ada, bob, cat]) {
    await expect(player.rows("Winners")).toHaveText([/Fewest guessesAda and Bob2 guesses, a tie/, /Fastest timeAda\d/]);
    await expect(player.rows("Breakers")).toHaveText([/^Ada/, /^Bob/, /^Cat ✓ 3 guesses/]);
  }
  await expect(bob.status).toHaveText("You won");
  await expect(cat.text("Red Blue Green Yellow")).toBeAttached();
  await cat.button("Review").click();
  await expect(cat.rows("You: guesses reviewed")).toHaveText([/256 → 108/, /108 → 48.*Contradicts/, /48 → cracked/]);
  await expect(cat.rows("Ada: guesses reviewed")).toHaveCount(2);
  await cat.button("Done").click();

  await max.button("Reset").click();
  await setSize(max, 6, 6);
  await startRound(max, "oopprb");
  await expect(ada.rows("Your guesses")).toHaveCount(0);
  await max.page.goto("about:blank");
  await guess(cat, "oopprb");
  await guess(ada, "pooorr");
  await ada.expectRows("Your guesses", ["Purple Orange Orange Orange Red Red: 2 R, 2 W"]);
  await expect(ada.button("Take the controls")).toBeHidden();
  await ada.button("Take the controls").click({ timeout: 150_000 });
  await expect(ada.button("Stop")).toBeVisible();
  await expect(marks(ada, "Cat")).toHaveAccessibleName("6 R, 0 W");
  await ada.button("Stop").click();
  await expect(bob.text("The round was stopped.")).toBeVisible();
  await expect(bob.rows("Tally")).toHaveText(["Cat 2 titles, 2 cracked", "Ada 2 titles, 1 cracked", "Bob 1 title, 1 cracked"]);

  await max.open("/");
  await max.link(/Back to your game/).click();
  await expect(max.button("Reset")).toBeVisible();
  await expect(ada.button("Reset")).toBeHidden();
  await host(max);
  await expect(max.radio("Code length", "6")).toBeChecked();
});

test("Start and Guess say what they are waiting for", async ({ world }) => {
  const [max, ada] = [await world.player("Max"), await world.player("Ada", PHONE)];
  const code = await host(max);
  await expect(max.text("Start needs a code and a breaker.")).toBeVisible();
  await max.button("Auto-create code").click();
  await expect(max.text("Start needs a breaker.")).toBeVisible();
  await expect(max.button("Start")).toBeDisabled();

  await join(code, ada);
  await expect(card(max, "Ada")).toContainText("Online");
  await ada.tap(keys("rb"));
  await expect(ada.text(/The round isn’t on yet/)).toBeVisible();
  await max.button("Start").click();
  await expect(ada.text("Fill 2 more circles to guess.")).toBeVisible();
  await expect(ada.button("Guess")).toBeDisabled();
  await ada.tap(keys("rb"));
  await expect(ada.button("Guess")).toBeEnabled();
  await ada.page.close();
  await expect(card(max, "Ada")).toContainText("Away");
});

test("a code is set by tapping circles, and guessed by keyboard, from an old guess, with notes", async ({ world }) => {
  const { max, bob } = await gather(world);
  for (const place of [0, 1, 1, 2, 2, 2, 3]) await pegs(max).nth(place).click();
  await expect(pegs(max)).toHaveText(["Peg 1: Red", "Peg 2: Blue", "Peg 3: Green", "Peg 4: Red"]);
  await max.button("Start").click();

  await expect(bob.status).toHaveText("Crack the code!");
  await bob.page.keyboard.type("rB3\n");
  await expect(bob.alert("4")).toBeVisible();
  await bob.page.keyboard.type("o\n");
  await bob.expectRows("Your guesses", ["Red Blue Green Orange: 3 R, 0 W"]);
  await bob.rows("Your guesses").getByRole("button").click();
  await bob.tap([/^All places, Orange/, "Delete"]);
  await bob.page.reload();
  await expect(bob.button("Place 4, Orange: ruled out")).toBeVisible();
  await bob.tap(["Red", "Guess"]);
  await expect(bob.status).toHaveText("You cracked it!");
});

test("the master's secret stays behind a tap, and never reaches their own big screen", async ({ world }) => {
  const { max, ada } = await gather(world);
  const [wall] = await Promise.all([max.page.context().waitForEvent("page"), max.link("Big screen").click()]);
  await expect(wall.getByRole("img", { name: /QR code/ })).toBeVisible();
  await expect(wall.getByText(max.page.url().replace("http://", ""))).toBeVisible();
  await startRound(max, "popo");
  await guess(ada, "pogg", "popo");

  await expect(wall.getByRole("status")).toHaveText("1 of 2 cracked it");
  await expect(wall.locator(".peg")).toHaveCount(0);
  await expect(marks(max, "Ada")).toHaveAccessibleName("4 R, 0 W");
  await expect(max.page.locator(".peg")).toHaveCount(0);
  await max.button("Show code and pegs").click();
  await expect(marks(max, "Ada")).toHaveAccessibleName("Purple Orange Purple Orange: 4 R, 0 W");
  await max.button("Stop").click();
  await expect(wall.getByText("Purple Orange Purple Orange")).toBeAttached();
});

test("a master races along with open guesses", async ({ world }) => {
  const { max, ada } = await gather(world);
  await setSize(max, 6, 6);
  await max.checkbox("Race along").check();
  await max.checkbox("Open guesses").check();
  await max.button("Start").click();
  await guess(max, "rrrrrr");

  await expect(marks(ada, "Max")).toHaveAccessibleName(/^(Red ){5}Red: \d R, 0 W/);
  await expect(max.button("Show code and pegs")).toBeHidden();
  await max.button("Stop").click();
  await expect(ada.rows("Winners")).toHaveText([/Nobody/, /Nobody/]);
});

test("the closing countdown ends the round for whoever is still guessing", async ({ world }) => {
  const { max, ada, bob } = await gather(world);
  await max.radio("Countdown after the first solve", "30 s").check();
  await startRound(max, "rrrr");
  await guess(ada, "rrrr");

  await expect(bob.timer).toHaveAccessibleName("Time left");
  await expect(bob.text("The countdown ran out.")).toBeVisible({ timeout: 40_000 });
});

test("a classroom asks for no name and shows none that was typed", async ({ world }) => {
  const { code, max, ada } = await gather(world);
  await max.checkbox("Classroom").check();
  await expect(card(max, "Ada")).toHaveCount(0);
  await expect(ada.text(/You are/)).not.toContainText("Ada");

  const cat = await world.player("Cat", PHONE);
  await cat.open(`/r/${code}`);
  await expect(cat.page.getByLabel("Your name")).toBeHidden();
  await cat.button("Join").click();
  await expect(max.rows("Breakers")).toHaveCount(3);
});

test("the master removes a player, locks the room, hands over and leaves", async ({ world }) => {
  const { code, max, ada, bob } = await gather(world);
  const press = async (name: string, words: string[]) => {
    for (const word of words) await max.rows("Players").filter({ hasText: name }).getByRole("button", { name: word }).click();
  };
  await max.button("Manage").click();
  await max.button("Close room").dblclick();
  await press("Bob", ["Remove", "Yes, remove"]);
  await expect(bob.alert("You were removed from this party.")).toBeVisible();
  await max.checkbox("Lock the room").check();
  const eve = await world.player("Eve");
  await eve.open(`/r/${code}`);
  await expect(eve.alert("locked this room")).toBeVisible();
  await inspect(eve, "desktop-light/party-locked", false);

  await press("Ada", ["Hand over", "Yes, hand over"]);
  await expect(ada.status).toHaveText("Set up the round");
  await expect(max.status).toHaveText("Waiting for the start");
  await max.tap(["Leave", "Yes, leave"]);
  await expect(ada.rows("Breakers")).toHaveCount(0);
  await ada.tap(["Manage", "Close room", "Yes, close it for everyone"]);
  await expect(eve.heading("This room has closed")).toBeVisible();
});

test("the divider moves by dragging, by its buttons and by arrow keys", async ({ world }) => {
  const { bob } = await gather(world);
  const divider = bob.page.getByRole("separator");
  const left = async () => Math.round((await divider.boundingBox())?.x ?? 0);
  const start = await left();

  await divider.hover();
  await bob.page.mouse.down();
  await bob.page.mouse.move(start - 100, 300, { steps: 3 });
  await bob.page.mouse.up();
  await expect.poll(left).toBeLessThan(start - 90);
  const dragged = await left();
  await bob.button("More room for your guesses").click();
  await expect.poll(left).toBeGreaterThan(dragged + 40);
  await divider.press("ArrowLeft");
  await expect.poll(left).toBe(dragged);
});

test("one person tries a party alone, in two tabs", async ({ world }) => {
  const max = await world.player("Max");
  const code = await host(max);
  const other = await world.anotherTab(max);
  await other.open(`/r/${code}`);
  await other.button("Join as another player").click();
  await expect(other.status).toHaveText("Waiting for the start");
  await startRound(max, "rrrr");
  await guess(other, "rrrr");
  await expect(other.status).toHaveText("You won");
});

test("a breaker who changes browsers gets their seat back from the master", async ({ world }) => {
  const { code, max, ada } = await gather(world);
  await startRound(max, "rrrr");
  await guess(ada, "rbbb");
  await ada.page.close();

  const again = await world.player("Ada", PHONE);
  await again.open(`/r/${code}`);
  await again.text("Already joined in another browser?").click();
  await again.button("That's me").click();
  await max.button("Let them in").click();
  await again.expectRows("Your guesses", ["Red Blue Blue Blue: 1 R, 0 W"]);
});

test("a guess that cannot be sent holds back the next, and stays out of the next round, as notes do", async ({ world }) => {
  const [max, [ada, network]] = [await world.player("Max"), await world.playerOnNetwork("Ada")];
  await join(await host(max), ada);
  await startRound(max, "rrrr");
  await expect(ada.status).toHaveText("Crack the code!");
  await ada.button(/^All places, Orange/).click();

  network.goDark();
  await ada.tap([...keys("bbbb"), "Guess", ...keys("gggg")]);
  await expect(ada.text("Your last guess is still on its way.")).toBeVisible();
  await expect(ada.button("Guess")).toBeDisabled();
  await max.tap(["Stop", "Reset"]);
  network.restore();
  await startRound(max, "rrrr");

  await expect(ada.text("Round 2").first()).toBeVisible();
  await guess(ada, "yyyy");
  await ada.expectRows("Your guesses", ["Yellow Yellow Yellow Yellow: 0 R, 0 W"]);
  await expect(ada.button("Place 4, Orange: possible")).toBeVisible();
});

test("solves that come together are all announced, and overtakers move up the list", async ({ world }) => {
  const max = await world.player("Max");
  const crowd = new Crowd(world.server, await host(max), 1);
  await crowd.grow(12);
  await startRound(max, "rrrr");
  await expect(max.rows("Breakers").first()).toContainText("Amara");

  await crowd.guess((index) => [["bbbb"], ["rbbb"], ["rrrb"], ["rrrr"], ["rrrr"]][index] ?? ["rrbb"]);

  await expect(max.alert(/Dmitri and .Émilie. cracked it/)).toBeVisible();
  const middle = Array.from({ length: 7 }, () => /./);
  await expect(max.rows("Breakers")).toHaveText([/Dmitri/, /Émilie/, /Chen/, ...middle, /Björn/, /Amara/]);
  await crowd.dispose();
});
