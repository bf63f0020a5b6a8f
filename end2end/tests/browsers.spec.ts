// Stock Firefox and WebKit, each with Chromium at the other end.
import { launchFirefox } from "../support/firefox.ts";
import { DESKTOP, PHONE, expect } from "../support/fixtures.ts";
import { host, keys, startRound } from "../support/party.ts";
import type { Player } from "../support/player.ts";
import { freePort } from "../support/ports.ts";
import { type Visitor, eventually, test } from "../support/visitor.ts";
import { expectCall, flows, joinVoice, tap } from "../support/voice.ts";
import { launchWebKit } from "../support/webkit.ts";

// Two browsers start and draw in software, beside other tests.
test.describe.configure({ timeout: 240_000 });

const REACTIONS = "[role=log] p";
const ROWS = ["5 3 8 4: 2 digits, 2 positions", "1 5 4 3: 2 digits, 0 positions", "5 2 8 1: 4 digits, 4 positions"];

/** At both sizes, ending as a phone. */
async function inspect(visitor: Visitor, picture: string, mayScroll = false) {
  for (const [device, { viewport }] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    await visitor.tab.resize(viewport);
    await visitor.inspect(`${picture}-${device}`, mayScroll);
  }
}

/** A reaction is gone in two seconds, so the page itself looks out for it. */
const noteReactions = (selector: string) =>
  new MutationObserver(() => {
    for (const burst of document.querySelectorAll(selector)) document.documentElement.dataset.reaction = burst.textContent;
  }).observe(document.body, { childList: true, subtree: true });

for (const [browser, launch] of Object.entries({ Firefox: launchFirefox, WebKit: launchWebKit })) {
  const screens = browser.toLowerCase();

  test(`${browser} plays a friend through a reload to a win and a rematch`, async ({ world, visit }) => {
    const [ada, bob] = [await visit(launch, "Ada", PHONE.viewport), await world.player("Bob")];
    await ada.fillMenu();
    await inspect(ada, `${screens}/menu`, true);
    await ada.tap(["Duel", "Play a friend"]);
    const code = await ada.room();
    await ada.tap(["Off"]);
    await inspect(ada, `${screens}/invite`, true);
    await bob.joinByLink(code);
    await ada.expectStatus("Choose your secret code");
    await ada.tap([..."9076", "Lock in"]);
    await bob.lockIn("5281");
    await expect(bob.status).toHaveText(/turn$/);
    if ((await bob.status.textContent()) === "Your turn") await bob.guess("0123");

    await ada.expectStatus("Your turn");
    await ada.tap([..."5387", "Delete", "4", "Guess"]);
    await bob.guess("4567");
    await ada.expectStatus("Your turn");
    await ada.tab.type("1543\n");
    await bob.guess("9012");
    await ada.expectRows("Your guesses", ROWS.slice(0, 2));

    for (const page of [ada.tab, bob.page] as Pick<Visitor["tab"], "evaluate">[]) await page.evaluate(noteReactions, REACTIONS);
    await ada.tap(["React"]);
    await ada.inspect(`${screens}/tray-phone`, false);
    await ada.tap(["Fire"]);
    await expect(bob.page.locator("html")).toHaveAttribute("data-reaction", /^Ada: Fire/);
    await bob.tap(["React", "Cool"]);
    await expect.poll(() => ada.tab.evaluate(() => document.documentElement.dataset.reaction)).toMatch(/^Bob: Cool/);

    await ada.tap("52");
    await ada.expectAll(".slots .spoken", ["5 2"]);
    await ada.tab.reload();
    await ada.expectAll(".slots .spoken", ["5 2"]);
    await ada.expectRows("Your guesses", ROWS.slice(0, 2));
    await ada.expectStatus("Your turn");
    await inspect(ada, `${screens}/playing`);
    await ada.tap([..."81", "Guess"]);

    await ada.expectStatus("You won");
    await ada.expectRows("Your guesses", ROWS);
    await expect(bob.text("Ada cracked the code in 3 guesses.")).toBeVisible();
    await inspect(ada, `${screens}/won`);
    await Promise.all([ada.tap(["Rematch"]), bob.tap(["Rematch"])]);
    await ada.expectStatus("Choose your secret code");
    await ada.tap([..."1234", "Lock in"]);
    await bob.lockIn("5281");
    await expect(bob.status).toHaveText(/turn$/);
    await ada.expectRows("Your guesses", []);
  });

  test(`${browser} joins a party by its code, and plays the computer`, async ({ world, visit }) => {
    const [ada, max] = [await visit(launch, "Ada", PHONE.viewport), await world.player("Max")];
    const code = await host(max);
    await ada.fillMenu();
    await ada.fill("Room code", `${code}\n`);
    expect(await ada.room()).toBe(code);
    await startRound(max, "rbgy");
    await ada.expectStatus("Crack the code!");
    await ada.tap([...keys("rrbb"), "Guess"]);
    await ada.expectRows("Your guesses", ["Red Red Blue Blue: 1 R, 1 W"]);
    await expect(max.rows("Breakers").getByRole("img").last()).toHaveAccessibleName(/1 R, 1 W/);
    await inspect(ada, `${screens}/party`);

    await ada.open("/play/computer?game=duel&new");
    await ada.tap(["Hard", ..."5281", "Lock in"]);
    // Either side may win, and at any guess.
    for (let made = 0; ; made++) {
      const status = await eventually(async () => {
        expect(await ada.read('[aria-label="Your guesses"] > li[aria-label*=position]')).toHaveLength(made);
        const [now] = await ada.read("[role=status]");
        expect(now).toMatch(/^(Your turn|You won|You lost|Draw)$/);
        return now;
      });
      if (status !== "Your turn") break;
      await ada.tap(["Hint", "Guess"]);
    }
    await inspect(ada, `${screens}/computer`);
    await ada.tap(["Review"]);
    await eventually(async () => expect((await ada.read("dialog[open] li")).join()).toContain("cracked"));
    await inspect(ada, `${screens}/review`);
  });
}

/** Puppeteer's page does all that the voice helpers ask of Playwright's. */
function asPlayer({ tab: { page } }: Visitor<Awaited<ReturnType<typeof launchFirefox>>>): Player {
  return { page: { evaluate: page.evaluate.bind(page), addInitScript: page.evaluateOnNewDocument.bind(page) } } as unknown as Player;
}

/** Sound that arrives could still be held back by the rules on autoplay. */
async function expectPlaying({ tab }: Visitor) {
  const isPlaying = () => tab.evaluate(() => window.speakers.some(({ paused, muted, currentTime }) => !paused && !muted && currentTime > 0));
  await expect.poll(isPlaying).toBe(true);
}

/** In the page: its own addresses are given with a port at which nobody answers, as behind a firewall. */
function hideBehindFirewall(port: number) {
  window.RTCPeerConnection = class extends RTCPeerConnection {
    get localDescription() {
      const own = super.localDescription;
      return own && new RTCSessionDescription({ type: own.type, sdp: own.sdp.replaceAll(/\d+ typ (host|srflx)/g, `${port} typ $1`) });
    }
  };
}

for (const [way, route] of Object.entries({ directly: /^(?!.*relay)/, "through the relay when they must": /relay/ })) {
  test(`Firefox and Chromium talk as friends, ${way}`, async ({ world, visit }) => {
    const [ada, bob] = [await visit(launchFirefox, "Ada", PHONE.viewport), await world.player("Bob")];
    const pair = [asPlayer(ada), bob] as const;
    for (const player of pair) {
      await tap(player);
      if (way !== "directly") await player.page.addInitScript(hideBehindFirewall, await freePort());
    }
    await ada.fillMenu();
    await ada.tap(["Play a friend"]);
    await bob.joinByLink(await ada.room());

    await Promise.all([ada.tap(["Join voice"]), joinVoice(bob)]);

    await expectCall(...pair, 30_000);
    for (const player of pair) await expect.poll(() => flows(player)).toMatchObject([{ route: expect.stringMatching(route) }]);
    await expectPlaying(ada);
    await ada.inspect("firefox/voice-phone", false);
  });
}

test("Firefox and Chromium talk through the embedded relay as strangers", async ({ world, visit }) => {
  const [ada, bob] = [await visit(launchFirefox, "Ada", PHONE.viewport), await world.player("Bob")];
  const pair = [asPlayer(ada), bob] as const;
  for (const player of pair) await tap(player);
  await bob.quickMatch("Duel");
  await ada.fillMenu();
  await ada.tap(["Duel", "Quick match"]);
  await ada.room();

  await Promise.all([ada.tap(["Join voice"]), joinVoice(bob)]);

  await expectCall(...pair, 30_000);
  // The other end counts as peer-reflexive if its first packet comes before its signal.
  for (const player of pair) expect(await flows(player)).toMatchObject([{ route: expect.stringMatching(/^relay to (relay|prflx)$/) }]);
  await expectPlaying(ada);
});
