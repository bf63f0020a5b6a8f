// Getting into a room: codes, links, names and seats.
import { PNG } from "pngjs";
import { DESKTOP, PHONE, expect, test } from "../support/fixtures.ts";
import { start } from "../support/player.ts";
import { readQrCode } from "../support/qr.ts";
import { inspect } from "../support/screens.ts";

test("a room can be made and joined with no script at all", async ({ world }) => {
  const noScript = { ...DESKTOP, javaScriptEnabled: false };
  const [ada, bob, eve] = await Promise.all([
    world.player("Ada", noScript),
    world.player("Bob", noScript),
    world.player("Eve", noScript),
  ]);

  await bob.joinByCode(await ada.createRoom("Duel"));
  await eve.joinByLink(await ada.createRoom("Clash"));

  for (const guest of [bob, eve]) {
    await expect(guest.status).toHaveText("Choose your secret code");
    await expect(guest.button("1")).toBeDisabled();
  }
});

test("what is typed before the WASM loads stays, and the name is remembered", async ({ world }) => {
  const ada = await world.player("Ada");
  let release: (() => void) | undefined;
  const held = new Promise<void>((resolve) => (release = resolve));
  await ada.page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await ada.page.goto(ada.origin, { waitUntil: "commit" });
  await ada.page.getByLabel("Your name").fill("Early bird");
  await ada.page.getByRole("radio", { name: "Duel" }).check();

  const hydrated = ada.page.waitForEvent("websocket");
  release?.();
  await hydrated;

  await expect(ada.page.getByLabel("Your name")).toHaveValue("Early bird");
  await ada.button("Play a friend").click();
  await expect(ada.page).toHaveTitle(/Waiting for a second player/);
  await ada.open("/");
  await expect(ada.page.getByLabel("Your name")).toHaveValue("Early bird");
  await expect(ada.link(/Duel room/)).toBeVisible();
});

test("the invite can be copied, shared, scanned and unfurled", async ({ world, request }) => {
  const ada = await world.player("Ada", { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
  await ada.page.addInitScript(() => {
    navigator.share = async (data) => sessionStorage.setItem("shared", data?.url ?? "");
  });
  const link = `${ada.origin}/r/${await ada.createRoom("Duel")}`;

  await ada.tap(["Copy link", "Share"]);

  await expect(ada.alert("Copied.")).toBeVisible();
  expect(await ada.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  expect(await ada.page.evaluate(() => sessionStorage.getItem("shared"))).toBe(link);
  expect(await readQrCode(ada.page.getByRole("img", { name: "QR code" }))).toBe(link);

  const preview = await (await request.get(link)).text();
  const tag = (name: string) => new RegExp(`<meta (?=[^>]*"og:${name}")[^>]*content="([^"]*)"`).exec(preview)?.[1] ?? "";
  expect(tag("title")).toBe("Ada challenges you to Duel · Code Clash");
  expect(PNG.sync.read(await (await request.get(tag("image"))).body())).toMatchObject({ width: 1200, height: 630 });
  await expect(ada.status).toHaveText("Waiting for your friend to join");
});

test("a room code is taken as people type it, and a wrong, full or closed room says so", async ({ world }) => {
  const [ada, bob, eve] = [await world.player("Ada"), await world.player("Bob"), await world.player("Eve")];
  const closed = await ada.createRoom("Duel");
  await ada.button("Close room").click();
  await expect(ada.heading("This room has closed")).toBeVisible();
  await inspect(ada, "desktop-light/closed", false);
  const code = await ada.createRoom("Duel");

  for (const [typed, message] of [
    ["BBB BBB", "There is no room with that code."],
    ["B7K2X", "A room code has 6 letters and digits"],
    ["b7k2xo", "“O” is never in these codes"],
    [closed, "This room has closed."],
  ] as const) {
    await bob.joinByCode(typed);
    await expect(bob.alert(message)).toBeVisible();
    await expect(bob.page.getByLabel("Room code")).toHaveValue(typed);
    await expect(bob.page.getByLabel("Your name")).toHaveValue("Bob");
  }
  await bob.page.getByLabel("Room code").fill(` ${code.slice(0, 3)}-${code.slice(3)} `.toLowerCase());
  await bob.page.keyboard.press("Enter");
  await expect(bob.status).toHaveText("Choose your secret code");

  await eve.joinByCode(`Come and play! ${ada.origin}/r/${code}`);
  await expect(eve.heading("This room is full")).toBeVisible();
  await eve.link("Watch").click();
  await expect(eve.status).toHaveText("Choosing codes");
});

for (const name of ["<b>Ada</b>", "مريم بنت عبد الله الطويل", "👩‍👩‍👧‍👦 李小龙", "W".repeat(24)]) {
  test(`the name ${name} shows as typed, twice over, and breaks no layout`, async ({ world }) => {
    const { first } = await world.match("Duel", await world.player(name, PHONE), await world.player(name, PHONE));

    expect((await first.page.locator(".player bdi").allTextContents()).toSorted()).toEqual([name, `${name} (2)`]);
    for (const control of [first.timer, first.button("Guess"), first.button("Resign")]) {
      await expect(control).toBeInViewport({ ratio: 1 });
    }
    expect(await first.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
}

test("an invisible name gets a made-up one", async ({ world }) => {
  const [ghost, bob] = [await world.player("\u200b\u3164 "), await world.player("Bob")];

  await bob.open(`/r/${await ghost.createRoom("Duel")}`);

  await expect(bob.heading(/^[A-Z][a-z]+ [A-Z][a-z]+ challenges you to Duel$/)).toBeVisible();
});

test("someone who moves from a chat app to their own browser gets their seat back", async ({ world }) => {
  const [ada, inApp, bob] = [await world.player("Ada"), await world.player("Bob", PHONE), await world.player("Bob")];
  const { code, first } = await world.match("Duel", ada, inApp);
  await inApp.page.close();

  await bob.open(`/r/${code}`);
  await bob.button("That's me").click();
  await ada.button("No").click();
  await expect(bob.alert("didn’t let you in")).toBeVisible();
  await bob.button("That's me").click();
  await ada.button("Let them in").click();

  await expect(bob.text("Code hidden")).toBeVisible();
  expect(await bob.page.content()).not.toMatch(/\b5281\b/);
  if (first === ada) await ada.guess("0123");
  await bob.guess("5281");
  await expect(ada.status).toHaveText("You lost");
});

test("a player who leaves at any phase strands nobody", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  await bob.open(`/r/${await ada.createRoom("Duel")}`);
  await ada.button("Close room").click();
  await expect(bob.heading("This room has closed")).toBeVisible();

  await bob.joinByLink(await ada.createRoom("Duel"));
  await bob.lockIn("5281");
  await ada.resign();
  await expect(bob.text("Ada left before the game began.")).toBeVisible();

  await Promise.all([ada, bob].map((player) => player.button("Rematch").click()));
  await start(ada, bob);
  await ada.page.close();
  await expect(bob.text(/^Away$/)).toBeVisible();
  await bob.resign();
  await expect(bob.alert("Ada has left.")).toBeVisible();
  await bob.link("Back to the menu").click();
  await expect(bob.link("Back to your game")).toHaveCount(0);
});

test("a name typed on an invite before the WASM loads stays", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob")];
  const code = await ada.createRoom("Duel");
  const { promise: held, resolve: release } = Promise.withResolvers<void>();
  await bob.page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await bob.page.goto(`${bob.origin}/r/${code}`, { waitUntil: "commit" });
  await bob.page.getByLabel("Your name").fill("Early bird");

  release();
  await expect(bob.button("Settings")).toBeEnabled();
  await bob.button("Join").click();

  await expect(ada.page.locator(".player bdi")).toHaveText(["Ada", "Early bird"]);
});

test("a page that was scrolled before the WASM loads stays where it is", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob", { viewport: { width: 320, height: 256 } })];
  const code = await ada.createRoom("Duel");
  const { promise: held, resolve: release } = Promise.withResolvers<void>();
  await bob.page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await bob.page.goto(`${bob.origin}/r/${code}`, { waitUntil: "commit" });
  await bob.link("How to play").scrollIntoViewIfNeeded();

  release();

  await expect(bob.heading("Ada challenges you")).toBeFocused();
  await expect(bob.link("How to play")).toBeInViewport();
});
