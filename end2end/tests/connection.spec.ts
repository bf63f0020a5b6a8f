// Whatever happens to the connection, the page or the server: same seat, true board.
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, NETWORK_ERRORS, type World, expect, test } from "../support/fixtures.ts";

/** A Duel in which it is Ada's turn, and her network can be made to fail. */
async function shakyMatch(world: World) {
  const [[ada, network], bob] = [await world.playerOnNetwork("Ada"), await world.player("Bob")];
  const { first } = await world.match("Duel", ada, bob);
  if (first === bob) await bob.guess("9876");
  await expect(ada.status).toHaveText("Your turn");
  return { ada, bob, network };
}

test("kill -9 in mid-game and a restart after the deadline lose no guess and no turn", async ({ world }) => {
  world.tolerate(NETWORK_ERRORS);
  const { first, second } = await world.match("Clash");
  await first.guess("5384");
  await second.guess("0123");

  await world.server.kill();
  await expect(first.alert("Reconnecting")).toBeVisible();
  await first.tap("52");
  await sleep(31_000);
  await world.server.start();

  for (const player of [first, second]) await expect(player.timer).toHaveText(/^2\d$/);
  await expect(first.alert("Reconnecting")).toHaveCount(0);
  await expect(first.status).toHaveText("Your turn");
  await first.tap([..."81", "Guess"]);
  await expect(second.status).toHaveText("You lost");
  await second.expectRows("Their guesses", ["5 3 8 4: 5, hidden, 8, hidden", "5 2 8 1: 5, 2, 8, 1"]);
  await second.expectRows("Your guesses", ["0 1 2 3: hidden, hidden, hidden, hidden"]);
});

test("a guess made while the server is down lands once it is back", async ({ world }) => {
  world.tolerate(NETWORK_ERRORS);
  const { first, second } = await world.match("Duel");
  await world.server.kill();

  await first.tap([..."0123", "Guess"]);
  await expect(first.status).toHaveText("Sending…");
  await world.server.start();

  await second.expectRows("Their guesses", ["0 1 2 3: 2 digits, 0 positions"]);
});

test("reload, Back then Forward, and a closed tab all lead to the same seat", async ({ world }) => {
  const { first, second } = await world.match("Duel");
  await first.guess("0123");
  await first.page.reload();
  await expect(first.rows("Your guesses")).toHaveCount(1);

  await first.page.goBack();
  await second.guess("4567");
  await first.page.goForward();
  await first.guess("8901");

  const reopened = await world.anotherTab(first);
  await first.page.close();
  await expect(second.text(/^Away$/)).toBeVisible();
  await reopened.open("/");
  await reopened.link(`Back to your game Duel against ${second.name}`).click();
  await expect(reopened.rows("Your guesses")).toHaveCount(2);
  await expect(second.text("Online")).toBeVisible();
});

test("a socket that dies silently is noticed within 10 s", async ({ world }) => {
  const { ada, bob, network } = await shakyMatch(world);
  await ada.guess("0123");
  await ada.tap("45");

  network.goDark();
  await bob.guess("2345");

  await expect(ada.alert("Reconnecting")).toBeVisible({ timeout: 9_000 });
  network.restore();
  await expect(ada.status).toHaveText("Your turn");
  await expect(ada.rows("Their guesses").last()).toHaveAccessibleName(/^2 3 4 5/);
  await expect(ada.alert("Reconnecting")).toHaveCount(0);
  await expect(ada.draft).toHaveText("4 5");
});

test("a page that becomes visible catches up at once", async ({ world }) => {
  const { ada, bob, network } = await shakyMatch(world);
  await ada.guess("0123");
  network.dropSilently();
  await bob.guess("2345");
  await expect(ada.status).toHaveText("Bob’s turn");

  await ada.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));

  await expect(ada.status).toHaveText("Your turn", { timeout: 3_000 });
});

test("a guess whose acknowledgement was lost is sent again and counts once", async ({ world }) => {
  const { ada, bob, network } = await shakyMatch(world);
  network.loseReplies();

  await ada.tap([..."0123", "Guess"]);
  await bob.guess("2345");
  network.restore();

  await expect(ada.status).toHaveText("Your turn");
  await ada.expectRows("Your guesses", ["0 1 2 3: 2 digits, 0 positions"]);
  await expect(ada.draft).toHaveText("empty");
  await expect(ada.alert(/\S/)).toHaveCount(0);
});

test("two tabs show one game, and closing one is not leaving", async ({ world }) => {
  const { code, first, second } = await world.match("Duel");
  const otherTab = await world.anotherTab(first);
  await otherTab.open(`/r/${code}`);

  await otherTab.guess("0123");
  await expect(first.rows("Your guesses")).toHaveCount(1);
  await otherTab.page.close();
  await sleep(3_000);

  await expect(second.text("Online")).toBeVisible();
});

test("a tab from an older build reloads into the same seat", async ({ world }) => {
  const { first, second } = await world.match("Duel");
  await first.guess("0123");
  await second.page.addInitScript(() => {
    if (sessionStorage.getItem("aged")) return;
    sessionStorage.setItem("aged", "once");
    document.addEventListener("readystatechange", () => (document.body.dataset.build = "older"));
  });
  let loads = 0;
  second.page.on("request", (request) => (loads += Number(request.isNavigationRequest())));

  await second.page.reload({ waitUntil: "commit" });

  await expect.poll(() => loads).toBe(2);
  await expect(second.page.locator("body")).not.toHaveAttribute("data-build", "older");
  await second.guess("4567");
  expect(loads).toBe(2);
});

test("a page that Back brings out of the browser's memory shows the true board", async ({ world }) => {
  const { first, second } = await world.match("Duel");
  await first.guess("0123");
  // Playwright turns that memory off, so the page is only told of it.
  const announce = (name: string) => first.page.evaluate((type) => void setTimeout(() => dispatchEvent(new PageTransitionEvent(type, { persisted: true }))), name);
  await announce("pagehide");
  await expect(second.text(/^Away$/)).toBeVisible();
  await second.guess("4567");

  await announce("pageshow");

  await first.guess("8901");
});

test("a guess that the server refuses goes back into the slots", async ({ world }) => {
  const { ada, network } = await shakyMatch(world);
  const laptop = await world.player("Ada", { ...DESKTOP, storageState: await ada.page.context().storageState() });
  await laptop.open(new URL(ada.page.url()).pathname);
  network.goDark();
  await ada.tap([..."0123", "Guess"]);
  await expect(ada.draft).toHaveText("empty");
  await laptop.guess("4567");

  network.restore();

  await expect(ada.alert("That turn was already over")).toBeVisible();
  await expect(ada.draft).toHaveText("0 1 2 3");
  await expect(ada.rows("Your guesses")).toHaveCount(1);
});

test("over a link with 300 ms of delay that drops at each turn, every guess counts once", async ({ world }) => {
  const { ada, bob, network } = await shakyMatch(world);
  const before = await ada.rows("Their guesses").count();
  network.delay = 300;

  // The drop catches the guess on its way up, its answer on the way down, and then neither.
  for (const [code, dropAfter] of [["0123", 100], ["4567", 450], ["8901", 800]] as const) {
    await expect(ada.status).toHaveText("Your turn");
    await ada.tap([...code, "Guess"]);
    await sleep(dropAfter);
    network.restore();
    await bob.guess("2345");
  }
  await ada.guess("5281");

  await expect(bob.status).toHaveText("You lost");
  await expect(ada.status).toHaveText("You won");
  await expect(bob.rows("Their guesses")).toHaveCount(4);
  await expect(ada.rows("Their guesses")).toHaveCount(before + 3);
});
