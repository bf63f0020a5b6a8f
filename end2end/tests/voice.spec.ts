import { LAN_HOST } from "../support/chromium.ts";
import { withCoturn } from "../support/coturn.ts";
import { DESKTOP, NETWORK_ERRORS, PHONE, type World, expect, test } from "../support/fixtures.ts";
import { host, join } from "../support/party.ts";
import type { Player } from "../support/player.ts";
import { freePort } from "../support/ports.ts";
import { inspect } from "../support/screens.ts";
import { expectCall, expectToHear, flows, joinVoice, tap } from "../support/voice.ts";

async function tapped(world: World, allowed?: string): Promise<[Player, Player]> {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob", PHONE)];
  for (const player of [ada, bob]) await tap(player, allowed);
  return [ada, bob];
}

async function friends(world: World, pair?: [Player, Player]): Promise<[Player, Player]> {
  const [ada, bob] = pair ?? (await tapped(world));
  await bob.joinByLink(await ada.createRoom("Duel"));
  return [ada, bob];
}

async function strangers(world: World, allowed?: string): Promise<[Player, Player]> {
  const pair = await tapped(world, allowed);
  for (const player of pair) await player.quickMatch("Duel");
  return pair;
}

const energy = async (player: Player) => (await flows(player))[0]?.energy ?? NaN;
const microphones = ({ page }: Player) => page.evaluate(() => window.microphones.map((track) => track.readyState));
const chip = (viewer: Player, name: string) => viewer.rows("In voice").filter({ hasText: name });

test("two friends join at once, talk, mute, play on through a rematch, and leave", async ({ world }) => {
  const [ada, bob] = await tapped(world);
  const { first, second } = await world.match("Duel", ada, bob);
  expect(await ada.page.evaluate(() => window.calls.length + window.microphones.length)).toBe(0);

  await joinVoice(ada, bob);
  await expectCall(ada, bob);
  expect((await flows(ada))[0]?.route).not.toContain("relay");
  await expect(chip(bob, "Ada")).toContainText("speaking");
  const settings = await ada.page.evaluate(() => window.microphones[0]?.getSettings());
  expect(settings).toMatchObject({ echoCancellation: true, noiseSuppression: true });
  await inspect(bob, "voice/phone", false);
  await inspect(ada, "voice/desktop", false);

  await ada.button("Mute").click();
  await expect(chip(bob, "Ada")).toContainText("muted");
  await expect(async () => {
    const before = await energy(bob);
    await ada.page.waitForTimeout(2_500);
    expect((await energy(bob)) - before).toBeLessThan(0.0001);
  }).toPass({ timeout: 15_000 });
  await ada.button("Mute").click();
  await expectToHear(bob);

  await first.guess("5281");
  for (const player of [first, second]) await player.button("Rematch").click();
  await expect(ada.status).toHaveText("Choose your secret code");
  await expectToHear(ada);
  expect(await ada.page.evaluate(() => window.calls.length)).toBe(1);

  await chip(ada, "Bob").getByRole("button").click();
  await expect(chip(ada, "Player 2")).toContainText("muted by you");
  await expect.poll(() => ada.page.evaluate(() => window.speakers.map((speaker) => speaker.muted))).toEqual([true]);
  await ada.button("Leave voice").click();
  await expect.poll(() => microphones(ada)).toEqual(["ended"]);
  await expect(bob.rows("In voice")).toHaveText([/Bob/]);
  await expect.poll(() => flows(bob)).toEqual([]);
});

test("three talk in a party, one of them with no WebSocket", async ({ world }) => {
  const [[max, ada], [cat, network]] = [await tapped(world), await world.playerOnNetwork("Cat")];
  network.blocksWebSockets = true;
  await tap(cat);
  await join(await host(max), ada, cat);

  await joinVoice(max, ada, cat);

  for (const player of [max, ada, cat]) await expectToHear(player, 2);
  await inspect(ada, "voice/party", false);
  await cat.page.reload();
  await expect(max.rows("In voice")).toHaveCount(2);
});

test("the seventh is told why not, and a second tab takes the first one's place", async ({ world }) => {
  const max = await world.player("Max", PHONE);
  await tap(max);
  const room = await host(max);
  const say = (seat: number, data: object) =>
    max.page.request.post(`${max.origin}/api/play`, { data: { room, request: { id: 1, ask: { say: [seat, data] } } } });
  for (let seat = 1; seat <= 6; seat++) {
    await max.page.request.post(`${max.origin}/api/join_as_another`, { form: { code: room } });
    // A seat with no connection would soon be away, and out of voice.
    await max.page.evaluate((topic) => {
      const socket = new WebSocket(`ws://${location.host}/api/socket?${new URLSearchParams({ build: document.body.dataset.build ?? "", topic })}`);
      socket.addEventListener("message", () => socket.send('"beat"'));
    }, JSON.stringify({ room: [room, { prefer: seat }] }));
    await say(seat, { voice: { tab: 1, muted: false, ousts: true } });
  }
  await expect(max.rows("In voice")).toHaveCount(6);
  await joinVoice(max);
  await expect(max.alert("Voice is full: it takes 6 people")).toBeVisible();
  expect(await microphones(max)).toEqual([]);

  await say(6, { hang_up: { tab: 1 } });
  await expect(max.rows("In voice")).toHaveCount(5);
  await joinVoice(max);
  await expect(chip(max, "Max")).toBeVisible();
  await inspect(max, "voice/six", true);
  const other = await world.anotherTab(max);
  await other.open(`/r/${room}`);
  await joinVoice(other);
  await expect(max.alert("moved to your other tab")).toBeVisible();
  await expect.poll(() => microphones(max)).toEqual(["ended"]);
});

async function expectRelayOnly(pair: [Player, Player], relayProtocol: string) {
  const pushes: string[] = [];
  pair[1].page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => pushes.push(String(payload))));
  await pair[1].page.waitForURL(/\/r\//);
  await pair[1].page.reload();
  await joinVoice(...pair);

  await expectCall(...pair);
  for (const player of pair) expect(await flows(player)).toMatchObject([{ route: "relay to relay", relayProtocol }]);
  const candidates = pushes.join("").match(/a=candidate:[^\\]*/g) ?? [];
  expect(candidates.length).toBeGreaterThan(0);
  for (const candidate of candidates) expect(candidate).toMatch(/ typ relay raddr 0\.0\.0\.0 rport 0$/);
}

for (const transport of ["udp", "tcp"]) {
  test(`strangers talk through the embedded relay alone, over ${transport}`, async ({ world }) => {
    await expectRelayOnly(await strangers(world, transport), transport);
  });
}

const LOGINS = {
  "a shared secret": [["--use-auth-secret", "--static-auth-secret=sesame"], ["--turn-secret=sesame"]],
  "fixed credentials": [["--lt-cred-mech", "--user=ada:sesame"], ["--turn-username=ada", "--turn-password=sesame"]],
} as const;

for (const [login, [theirs, ours]] of Object.entries(LOGINS)) {
  test(`strangers talk through coturn, by ${login}`, async ({ world }, info) => {
    await withCoturn(info.outputPath(), [...theirs], async (url) => {
      await world.server.restart("--turn-url", url, ...ours);
      await expectRelayOnly(await strangers(world), "udp");
    });
  });
}

test("a relayed call outlasts its credentials, and comes back after a server restart", async ({ world }) => {
  world.tolerate(NETWORK_ERRORS);
  await world.server.restart("--turn-ttl=10");
  const [ada, bob] = await strangers(world);
  await joinVoice(ada, bob);
  await expectToHear(ada);
  await ada.page.waitForTimeout(11_000);
  await expectCall(ada, bob);
  expect(await ada.page.evaluate(() => window.calls.length)).toBe(1);

  await world.server.restart();

  // The old connection plays on from its buffer for a moment.
  for (const { page } of [ada, bob]) await page.waitForFunction(() => window.calls[0]?.connectionState === "closed", null, { timeout: 30_000 });
  await expectCall(ada, bob, 30_000);
});

test("a call whose path dies comes back by itself", async ({ world }) => {
  const [ada, bob] = await friends(world);
  await joinVoice(ada, bob);

  for (const player of [ada, bob]) {
    await expectToHear(player);
    await player.page.evaluate(() => window.calls.forEach((call) => call.close()));
    await expectCall(ada, bob, 30_000);
  }
});

for (const [error, advice] of [
  ["NotAllowedError", /microphone is blocked.*site’s settings/],
  ["NotFoundError", /No microphone.*Connect one/],
] as const) {
  test(`someone whose microphone fails with ${error} is told what to do, and can listen`, async ({ world }) => {
    const [ada, bob] = await friends(world);
    const [deprived, other] = error === "NotFoundError" ? [ada, bob] : [bob, ada];
    await deprived.page.evaluate((name) => {
      navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", name));
    }, error);

    await joinVoice(ada, bob);

    await expect(deprived.alert(advice)).toBeVisible();
    await expectToHear(deprived);
    await expect(chip(other, deprived.name)).toContainText("muted");
    await inspect(deprived, `voice/${error}`, false);
    await deprived.lockIn("1234");
  });
}

test("plain HTTP says that a microphone needs HTTPS, and can listen", async ({ world }) => {
  const [ada, bob] = [await world.player("Ada"), await world.player("Bob", DESKTOP, `http://${LAN_HOST}:${world.server.port}`)];
  await tap(bob);
  await friends(world, [ada, bob]);

  await joinVoice(ada, bob);

  await expect(bob.alert(/only over HTTPS.*--tls-cert/)).toBeVisible();
  await expectToHear(bob);
});

test("with no relay within reach, both are told within 10 s and the game goes on", async ({ world }) => {
  await world.server.restart("--turn-url", `turn:127.0.0.1:${await freePort()}`, "--turn-secret=sesame");
  const [ada, bob] = await strangers(world);

  await joinVoice(ada, bob);
  for (const player of [ada, bob]) await expect(player.rows("In voice")).toHaveCount(2);

  await Promise.all([ada, bob].map((player) => expect(player.alert(/no relay is within reach/)).toBeVisible({ timeout: 10_000 })));
  await bob.lockIn("1234");
  await expect(ada.text("Ready")).toBeVisible();
});
