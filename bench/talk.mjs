// Reactions and voice in Chromium on loopback: a reaction's time to the opponent's screen, the time
// from the second Join voice to sound, and what a relayed call costs the server. Linux only.
//   node talk.mjs
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../end2end/support/chromium.ts";
import { Player, start } from "../end2end/support/player.ts";
import { Server } from "../end2end/support/server.ts";
import { tap } from "../end2end/support/voice.ts";
import { cpuMicros } from "./process.mjs";
import { spread } from "./statistics.mjs";

const [REACTIONS, JOINS, CALL_SECONDS] = [30, 8, 15];
const [server, browser] = [await new Server().start(), await launch()];

/** @type {(strangers: boolean, transport?: string) => Promise<Player[]>} */
async function meet(strangers, transport) {
  const players = [];
  for (const name of ["Ada", "Bob"]) {
    const player = new Player(await (await browser.newContext({ viewport: { width: 360, height: 640 } })).newPage(), name, server.url);
    await tap(player, transport);
    await player.page.addInitScript(() => addEventListener("click", (event) => (window.pressedAt = performance.timeOrigin + event.timeStamp), true));
    if (strangers) await player.quickMatch("Duel");
    players.push(player);
  }
  if (!strangers) await players[1].joinByLink(await players[0].createRoom("Duel"));
  await start(...players);
  return players;
}

/**
 * The time from a press on one page until `arrives` resolves on each of the others. All read one clock.
 * @type {(presser: Player, button: string, watchers: Player[], arrives: () => {at: Promise<number>}) => Promise<number>}
 */
async function timed(presser, button, watchers, arrives) {
  const arrivals = await Promise.all(watchers.map(({ page }) => page.evaluateHandle(arrives)));
  await presser.button(button).click();
  const times = await Promise.all(arrivals.map((arrival) => arrival.evaluate(({ at }) => at)));
  return Math.max(...times) - (await presser.page.evaluate(() => window.pressedAt));
}

/** A timer set in an animation frame fires after it is drawn. */
const burstIsDrawn = () => ({
  at: new Promise((drawn) => {
    const afterFrame = () => requestAnimationFrame(() => setTimeout(() => drawn(performance.timeOrigin + performance.now())));
    new MutationObserver(afterFrame).observe(document.querySelector(".bursts"), { childList: true });
  }),
});

const audioArrives = () => ({
  at: new Promise((heard) => {
    const timer = setInterval(() => {
      const call = window.calls.findLast(({ connectionState }) => connectionState === "connected");
      if (!call?.getReceivers()[0].getSynchronizationSources().length) return;
      clearInterval(timer);
      heard(performance.timeOrigin + performance.now());
    }, 5);
  }),
});

async function reactions() {
  const [ada, bob] = await meet(false);
  const delays = [];
  while (delays.length < REACTIONS) {
    await ada.button("React").click();
    await sleep(2000);
    delays.push(await timed(ada, "Fire", [bob], burstIsDrawn));
  }
  await Promise.all([ada, bob].map(({ page }) => page.close()));
  return spread(delays);
}

/** In milliseconds. */
const serverCpu = () => cpuMicros(server.pid) / 1000;

/** What a player has sent to their peer, less the relay's and IP's headers. @param {Player} player */
const bytesSent = ({ page }) =>
  page.evaluate(async () => [...(await window.calls.at(-1).getStats()).values()].find(({ type }) => type === "transport").bytesSent);

/** @type {(read: () => Promise<number> | number) => Promise<number>} */
async function perSecond(read) {
  const before = await read();
  await sleep(CALL_SECONDS * 1000);
  return ((await read()) - before) / CALL_SECONDS;
}

/** @type {(strangers: boolean, transport?: string) => Promise<object>} */
async function voice(strangers, transport) {
  const [ada, bob] = await meet(strangers, transport);
  const idle = await perSecond(serverCpu);
  await ada.button("Join voice").click();
  const delays = [];
  while (delays.length < JOINS) {
    if (delays.length > 0) await bob.button("Leave voice").click();
    await sleep(1000);
    delays.push(await timed(bob, "Join voice", [ada, bob], audioArrives));
  }
  const [cpu, bytes] = await Promise.all([perSecond(serverCpu), perSecond(async () => (await bytesSent(ada)) + (await bytesSent(bob)))]);
  await Promise.all([ada, bob].map(({ page }) => page.close()));
  const cost = { server_cpu_ms_per_s: Number((cpu - idle).toFixed(1)), relayed_kb_per_s: strangers ? Number((bytes / 1000).toFixed(1)) : 0 };
  return { ...spread(delays), ...cost };
}

try {
  console.table({ reaction: await reactions() });
  console.table({ direct: await voice(false), "relay, UDP": await voice(true, "udp"), "relay, TCP": await voice(true, "tcp") });
} finally {
  await browser.close();
  await server.dispose();
}
