// My games, replays, challenges, the daily code, and a player's data.
import { readFileSync } from "node:fs";
import { attempt, challengePath, otherThan, sharedText, spyOnDailyCode } from "../support/archive.ts";
import { DESKTOP, NETWORK_ERRORS, PHONE, expect, test } from "../support/fixtures.ts";
import { followHints, playComputer } from "../support/local.ts";
import { readQrCode } from "../support/qr.ts";
import { inspect } from "../support/screens.ts";

test("a finished game has a replay to step through, with or without WASM, and a place in My games", async ({ world }) => {
  const { first, second } = await world.match("Duel");
  await first.guess("0123");
  await second.guess("4567");
  await first.guess("5281");

  await first.link("Replay").click();
  await expect(first.heading(`${first.name} beat ${second.name} at Duel`)).toBeVisible();
  const path = new URL(await sharedText(first, "Link to this replay")).pathname;
  await first.button("Review").click();
  await expect(first.rows(`${first.name}: guesses reviewed`)).toHaveCount(2);
  await first.button("Done").click();
  const plain = await world.player("Eve", { ...DESKTOP, javaScriptEnabled: false });
  await plain.open(path);

  for (const viewer of [first, plain]) {
    await viewer.link("Start").click();
    await expect(viewer.status).toHaveText("0 of 3");
    for (const step of [1, 2]) {
      await viewer.link("Next guess").click();
      await expect(viewer.status).toHaveText(`${step} of 3`);
    }
    await expect(viewer.rows(`${first.name}’s guesses`)).toHaveText([/0 1 2 3: 2 digits, 0 positions/]);
    await expect(viewer.rows(`${second.name}’s guesses`)).toHaveCount(1);
  }
  await second.open("/");
  await second.link("My games").click();
  await expect(second.rows("Opponents")).toHaveText([new RegExp(`${first.name} 0 wins, 1 loss`)]);
  await second.page.getByLabel("Your name").fill("مريم");
  await second.button("Save").click();
  await second.link(`Duel against ${first.name}`).click();
  await expect(second.page).toHaveURL(second.origin + path);
  await second.open("/");
  await expect(second.page.getByLabel("Your name")).toHaveValue("مريم");
});

test("a challenge is set, broken by a friend, and hidden from another until they finish", async ({ world }) => {
  const [max, ada, bob] = [await world.player("Max"), await world.player("Ada", PHONE), await world.player("Bob")];
  await max.open("/");
  await max.button("Set a challenge").click();
  await max.radio("Rules", "Colours").check();
  await max.radio("Code length", "5").check();
  await max.page.getByLabel("Your name").pressSequentially("Roy 2");
  await max.tap(["Red", "Blue", "Green", "Yellow", "Purple", "Make the link"]);
  const path = await challengePath(max);

  await ada.open(path);
  await expect(ada.heading("Roy 2’s challenge")).toBeVisible();
  await ada.page.getByLabel("Your name").fill("Ada");
  await ada.button("Start").click();
  await attempt(ada, "rrbbg");
  await ada.page.reload();
  await ada.expectRows("Your guesses", ["Red Red Blue Blue Green: 1 R, 2 W"]);
  await attempt(ada, "rbgyp");
  expect(await sharedText(ada, "Your result")).toContain("Cracked in 2 guesses\n🟩🟨🟨⬜⬜\n🟩🟩🟩🟩🟩\n");

  await max.page.reload();
  await expect(max.rows("Attempts")).toHaveText(["Ada 2 guesses"]);
  await max.link("2 guesses").click();
  await expect(max.rows("Ada’s guesses").last()).toHaveAccessibleName("Red Blue Green Yellow Purple: 5 R, 0 W");
  await bob.page.goto(max.page.url());
  await bob.expectRows("Ada’s guesses", ["1 R, 2 W", "5 R, 0 W"]);
  await inspect(bob, "desktop-light/replay-sealed", true);
  await bob.link("Play this code").click();
  await expect(bob.button("Start")).toBeVisible();
});

test("Enter in the name field sends a challenge only once its code is whole", async ({ world }) => {
  const max = await world.player("Max");
  await max.open("/challenge?game=duel");
  await max.tap("52");

  await max.page.getByLabel("Your name").press("Enter");
  await max.tap("81");
  await expect(max.draft).toHaveText("5 2 8 1");
  await max.page.getByLabel("Your name").press("Enter");

  await max.page.waitForURL(/\/c\/\w+$/);
});

test("Beat my score passes on the code of an online game, or of one against the computer", async ({ world }) => {
  const { first } = await world.match("Clash");
  await first.guess("5281");
  await first.button("Beat my score").click();
  const cat = await world.player("Cat", PHONE);
  await cat.open(await challengePath(first));
  await expect(cat.text("They cracked it in 1 guess.")).toBeVisible();
  await cat.button("Start").click();
  await attempt(cat, "5384");
  await cat.expectRows("Your guesses", ["5 3 8 4: 5, hidden, 8, hidden"]);
  await attempt(cat, "5281");
  await expect(cat.text("They took 1 guess.")).toBeVisible();

  await cat.open("/");
  await playComputer(cat, "Duel", "Easy");
  await followHints(cat);
  const code = await cat.page.locator(".revealed .spoken").last().textContent();
  await cat.button("Beat my score").click();
  await expect(cat.page.locator("details .spoken")).toHaveText(code ?? "");
});

test("the daily code goes by the player's calendar, across midnight and a missed day", async ({ world }) => {
  world.tolerate(NETWORK_ERRORS);
  const zone = "Asia/Tokyo";
  const ada = await world.player("Ada", { ...PHONE, timezoneId: zone });
  const crack = async (streak: string) => {
    await ada.button("Start").click();
    await attempt(ada, await spyOnDailyCode(world, zone));
    await expect(ada.page.locator(".figure").first()).toHaveText(`Streak${streak}`);
  };
  await world.server.restartAt("2030-03-01T14:50:00Z");
  await ada.open("/");
  await ada.button("Daily code").click();
  await expect(ada.heading("Daily code, 1 March 2030")).toBeVisible();
  await ada.button("Start").click();
  const code = await spyOnDailyCode(world, zone);
  await attempt(ada, otherThan(code));

  await world.server.restartAt("2030-03-01T15:05:00Z");
  await ada.open("/daily");
  await expect(ada.rows("Your guesses")).toHaveCount(1);
  await attempt(ada, code);
  await expect(ada.text(/The computer took \d guess.* You did better than 1 of 1 other player\./)).toBeVisible();
  expect(await sharedText(ada, "Your result")).toMatch(/Cracked in 2 guesses\n🟩*🟨*⬜*\n🟩🟩🟩🟩\nhttp.*\/daily$/u);

  await ada.link("Today’s code").click();
  await expect(ada.heading("Daily code, 2 March 2030")).toBeVisible();
  await expect(ada.text(/\d/.test(code) ? "4 pegs from 6 colours" : "Four different digits")).toBeVisible();
  await crack("2 days");
  await expect(ada.timer).toHaveText(/^23:5[34]:\d\d$/);
  const londoner = await world.player("Bob", { timezoneId: "Europe/London" });
  const visitor = await world.player("Cat", { timezoneId: zone });
  for (const [player, day] of [[londoner, "1 March"], [visitor, "2 March"]] as const) {
    await player.open("/daily");
    await expect(player.button("Start")).toBeEnabled();
    await expect(player.heading(`Daily code, ${day} 2030`)).toBeVisible();
  }

  await world.server.restartAt("2030-03-04T03:00:00Z");
  await ada.open("/daily");
  await expect(ada.heading("Daily code, 4 March 2030")).toBeVisible();
  await crack("1 day");
});

for (const [zone, now, left] of [
  ["Europe/London", "2030-03-31T00:10:00Z", /^22:4\d:/],
  ["Europe/London", "2030-10-27T00:10:00Z", /^23:4\d:/],
  ["America/Santiago", "2030-09-07T12:10:00Z", /^15:4\d:/],
] as const) {
  test(`the wait for the next daily code allows for a change of the clocks: ${zone}, ${now}`, async ({ world }) => {
    await world.server.restartAt(now);
    const ada = await world.player("Ada", { timezoneId: zone });
    await ada.page.clock.setSystemTime(now);
    await ada.open("/");
    await ada.tap(["Daily code", "Start"]);
    await attempt(ada, await spyOnDailyCode(world, zone));
    await expect(ada.timer).toHaveText(left);
  });
}

test("a QR code moves a player, whose data can then be downloaded and deleted", async ({ world }) => {
  const [laptop, phone, bob] = [await world.player("Ada"), await world.player("Ada", PHONE), await world.player("Bob")];
  for (const device of [laptop, phone]) {
    await world.match("Clash", device, bob);
    await bob.resign();
    await expect(device.status).toHaveText("You won");
  }
  await laptop.open("/me");
  await laptop.link("Move to another device").click();
  await laptop.button("Make a code").click();
  const link = await readQrCode(laptop.page.getByRole("img", { name: /^QR code/ }));

  await phone.page.goto(link);
  await phone.button("Use this code").click();

  await expect(phone.rows("Games")).toHaveCount(2);
  await bob.page.goto(link);
  await bob.button("Use this code").click();
  await expect(bob.alert("That code has been used")).toBeVisible();
  const [download] = await Promise.all([phone.page.waitForEvent("download"), phone.link("Download my data").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toMatchObject({ name: "Ada", opponents: [{ name: "Bob", wins: 2 }] });

  await phone.link("Delete my data").click();
  await phone.button("Yes, delete my data").click();
  await expect(phone.status).toHaveText("Your data has been deleted.");
  await laptop.open("/me");
  await expect(laptop.text("Each online game that you finish will be here")).toBeVisible();
  await bob.open("/me");
  await expect(bob.rows("Games")).toHaveText([/^Clash against Deleted player/, /^Clash against Deleted player/]);
});
