// The app on the device: installing it, starting it with no server, and updating it.
import { chromium } from "@playwright/test";
import { launchOptions, wholeBrowser } from "../support/chromium.ts";
import { KEEPS_APP, NETWORK_ERRORS, PHONE, expect, test } from "../support/fixtures.ts";
import { cached, followHints, keepApp, lockInBoth, playComputer, takeTurn } from "../support/local.ts";
import { inspect } from "../support/screens.ts";

const WORKER_ERRORS = /fetching the script|Failed to update a ServiceWorker/;

test("Chromium finds nothing against installing it, and the menu offers to", async ({ world }) => {
  const context = await chromium.launchPersistentContext("", { ...launchOptions, executablePath: wholeBrowser() });
  try {
    const page = await context.newPage();
    const devtools = await context.newCDPSession(page);
    const errors = async () => (await devtools.send("Page.getInstallabilityErrors")).installabilityErrors.map(({ errorId }) => errorId);

    await page.goto(`${world.server.url}/healthz`);
    await expect.poll(errors).toContain("no-manifest");
    await page.goto(world.server.url);
    // Chromium gives up a check that is under way when word of the page's manifest reaches it.
    await expect.poll(errors).toEqual([]);
    expect((await devtools.send("Page.getAppManifest")).errors).toEqual([]);
    await expect(page.getByRole("button", { name: "Install" })).toBeVisible();
  } finally {
    await context.close();
  }
});

test("the manifest's pictures have the sizes it gives", async ({ world, request }) => {
  const { icons, screenshots } = await (await request.get(`${world.server.url}/manifest.webmanifest`)).json();
  const pictures = [...icons, ...screenshots, { src: "/app/apple.png", sizes: "180x180" }];
  expect(pictures).toHaveLength(6);

  for (const { src, sizes } of pictures) {
    const png = await (await request.get(world.server.url + src)).body();
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, src).toBe(sizes);
  }
});

test("Safari on iOS gets instructions", async ({ world }) => {
  const ada = await world.player("Ada", PHONE);
  await ada.page.addInitScript(() => Object.defineProperty(navigator, "standalone", { value: false }));
  await ada.open("/");
  await expect(ada.button("Install")).toBeVisible();
  await inspect(ada, "phone-light/menu-install", false);

  await ada.button("Install").click();

  await expect(ada.text("Add to Home Screen")).toBeVisible();
  await inspect(ada, "phone-light/install-steps", false);
});

test("with the server stopped, the app starts cold and plays a whole game of each kind", async ({ world }) => {
  [NETWORK_ERRORS, WORKER_ERRORS].forEach(world.tolerate);
  const earlier = await world.player("Ada", KEEPS_APP);
  await keepApp(earlier);
  await earlier.button("Settings").click();
  await earlier.radio("Theme", "Ocean").check();
  const ada = await world.anotherTab(earlier);
  await earlier.page.close();
  await world.server.kill();
  await (await ada.page.context().newCDPSession(ada.page)).send("Network.clearBrowserCache");

  await ada.open("/");
  await expect(ada.button("Quick match")).toBeDisabled();
  await expect(ada.page.locator("html")).toHaveAttribute("data-theme", "ocean");
  await inspect(ada, "phone-light/menu-offline", false);
  for (const game of ["Clash", "Duel"] as const) {
    await playComputer(ada, game, "Hard");
    await followHints(ada);
    await ada.button("Review").click();
    await expect(ada.text(/→ cracked/).first()).toBeVisible();
    await ada.button("Done").click();
    await ada.link("Back to the menu").click();

    await ada.page.getByRole("radio", { name: game }).check();
    await ada.button("Pass and play").click();
    await lockInBoth(ada);
    await takeTurn(ada, [..."5281", "Guess"]);
    await expect(ada.status).toHaveText(/^Player \d won$/);
    await ada.link("Back to the menu").click();
  }
  await ada.tap(["Solo colours", "Start"]);
  await followHints(ada);
  await expect(ada.text(/^You cracked it in/)).toBeVisible();
  await ada.open("/how-to-play");
  await expect(ada.heading("How to play")).toBeVisible();
});

test("a room is never stored, says that it needs the server, and comes back by itself", async ({ world }) => {
  [NETWORK_ERRORS, WORKER_ERRORS].forEach(world.tolerate);
  const ada = await world.player("Ada Lovelace", KEEPS_APP);
  await ada.createRoom("Duel");
  await keepApp(ada);
  const { code } = await world.match("Duel", ada);

  const pages = (await cached(ada)).filter((path) => !path.startsWith("/pkg/")).toSorted();
  expect(pages).toEqual(["/how-to-play", "/offline", "/offline/menu", "/play/computer", "/play/solo", "/play/together"]);
  for (const path of pages) {
    expect(await ada.page.evaluate(async (key) => (await caches.match(key))?.text(), path)).not.toContain("Lovelace");
  }
  await world.server.kill();
  await ada.open(`/r/${code}`);
  await expect(ada.heading("No connection")).toBeVisible();
  await inspect(ada, "phone-light/offline", false);

  await world.server.start();

  await expect(ada.status).toHaveText(/turn$/);
});

test("a new build takes over in mid-game, whole, and the game goes on", async ({ world }) => {
  [NETWORK_ERRORS, WORKER_ERRORS].forEach(world.tolerate);
  const ada = await world.player("Ada", KEEPS_APP);
  const build = () => ada.page.locator("body").getAttribute("data-build");
  await keepApp(ada);
  await playComputer(ada, "Clash", "Easy");
  await ada.guess("0123");
  await ada.tap("45");
  const older = await build();
  world.server.isUpdated = true;
  await world.server.restart();
  const loaded: string[] = [];
  ada.page.on("request", (request) => loaded.push(request.url()));

  await ada.page.evaluate(() => dispatchEvent(new Event("online")));

  await expect.poll(build, { timeout: 60_000 }).not.toBe(older);
  await expect(ada.draft).toHaveText("4 5", { timeout: 30_000 });
  await expect(ada.rows("Your guesses")).toHaveCount(1);
  await ada.tap([..."67", "Guess"]);
  await expect(ada.rows("Your guesses")).toHaveCount(2);
  const builds = [...loaded, ...(await cached(ada))].flatMap((path) => /\/pkg\/(\w+)\//.exec(path)?.[1] ?? []);
  expect([...new Set(builds)]).toEqual([await build()]);
});

test("the installed app takes up a new build in an online game, in the same seat", async ({ world }) => {
  [NETWORK_ERRORS, WORKER_ERRORS].forEach(world.tolerate);
  const ada = await world.player("Ada", KEEPS_APP);
  const build = () => ada.page.locator("body").getAttribute("data-build");
  await keepApp(ada);
  const { first, second } = await world.match("Duel", ada);
  if (first !== ada) await first.guess("9876");
  await (first === ada ? second : first).page.close();
  await ada.tap("01");
  const [older, loaded] = [await build(), [] as string[]];
  ada.page.on("request", (request) => loaded.push(request.url()));

  world.server.isUpdated = true;
  await world.server.restart();

  await expect.poll(() => build().catch(() => older), { timeout: 60_000 }).not.toBe(older);
  await expect(ada.draft).toHaveText("0 1", { timeout: 40_000 });
  await ada.tap([..."23", "Guess"]);
  await expect(ada.rows("Your guesses")).toHaveCount(1);
  expect([...new Set(loaded.flatMap((url) => /\/pkg\/(\w+)\//.exec(url)?.[1] ?? []))]).toEqual([await build()]);
});
