// A full party on loopback: 200 spectators, and 100 breakers who each guess once a second, while
// some arrive, solve, reconnect and long-poll. The master is a page in Chromium, with its CPU slowed.
//   node party.mjs [SLOWDOWN=4]
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../end2end/support/chromium.ts";
import { host, keys, setSize } from "../end2end/support/party.ts";
import { Player } from "../end2end/support/player.ts";
import { Server } from "../end2end/support/server.ts";
import { Guest } from "./party-guest.mjs";
import { percentile } from "./statistics.mjs";

const [slowdown = "4"] = process.argv.slice(2);
const [BREAKERS, LATECOMERS, SPECTATORS, SECONDS] = [100, 5, 200, 40];
const SECRET = "363215";
const polls = (/** @type {number} */ index) => index % 10 === 9;

const [server, browser] = [await new Server().start(), await launch()];
const master = new Player(await browser.newPage({ viewport: { width: 1280, height: 800 } }), "Max", server.url);
/** @type {Guest[][]} */
const [breakers, spectators] = [[], []];

/** By seat and then row: when each guess was sent, and how long it took to reach the last guest. */
const guesses = Array.from({ length: BREAKERS + 1 }, () => []);

/** @type {(guest: Guest, seat: number, index: number) => void} */
function onRow(guest, seat, index) {
  const guess = guesses[seat][index];
  if (guest.since < guess.sentAt) guess.delay = performance.now() - guess.sentAt;
}

/** @returns {string} */
function wrongGuess() {
  const code = Array.from(SECRET, () => 1 + Math.floor(Math.random() * 6)).join("");
  return code === SECRET ? wrongGuess() : code;
}

/**
 * Every tenth breaker solves, the first after 10 s. Every fifth reconnects once.
 * @type {(breaker: Guest, index: number, start: number) => Promise<void>}
 */
async function race(breaker, index, start) {
  const isLate = index >= BREAKERS - LATECOMERS;
  let second = isLate ? 2 * (BREAKERS - index) : 0;
  const nextSecond = () => sleep(Math.max(0, start + (second++ + index / BREAKERS) * 1000 - performance.now()));
  if (isLate) await nextSecond().then(() => breaker.arrive(server.port, polls(index)));
  const solvesAt = index % 10 === 3 ? 10 + Math.floor(index * 0.3) : Infinity;
  while (second <= Math.min(SECONDS - 1, solvesAt)) {
    const code = second === solvesAt ? SECRET : wrongGuess();
    await nextSecond();
    guesses[breaker.seat].push({ sentAt: performance.now() });
    await breaker.guess(code);
    if (index % 5 === 0 && second === 1 + (index * 2) / 5) await sleep(300).then(() => breaker.reconnect());
  }
}

/** @param {number[]} durations */
const longest = (durations) => (durations.length > 0 ? Math.round(Math.max(...durations)) : "-");

/**
 * The browser reports only what takes 50 ms or more: tasks that run script, and apart from those, frames' rendering.
 * @type {(during: () => Promise<unknown>) => Promise<object>}
 */
async function longTasks(during) {
  await during();
  await sleep(1500);
  const [script, render] = await master.page.evaluate(() => window.slow.map((durations) => durations.splice(0)));
  return { long_tasks: script.length, longest_ms: longest(script), long_renders: render.length, longest_render_ms: longest(render) };
}

/** Finding a button by its role would itself be a long task. @param {string} selector */
const press = (selector) => master.page.evaluate((found) => document.querySelector(found).click(), selector);

try {
  const room = await host(master);
  await setSize(master, 6, 6);
  await master.tap(keys("gogbrp"));
  const session = await master.page.context().newCDPSession(master.page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: Number(slowdown) });
  await master.page.evaluate(() => {
    const [tasks, renders] = (window.slow = [[], []]);
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
    new PerformanceObserver((list) => {
      const rendered = list.getEntries().filter((frame) => frame.renderStart > 0);
      renders.push(...rendered.map((frame) => frame.startTime + frame.duration - frame.renderStart).filter((ms) => ms >= 50));
    }).observe({ type: "long-animation-frame" });
  });

  breakers.push(...Array.from({ length: BREAKERS }, () => new Guest(room, true, onRow)));
  spectators.push(...Array.from({ length: SPECTATORS }, () => new Guest(room, false, onRow)));
  const page = {};
  page.arrivals = await longTasks(async () => {
    for (const guests of [breakers.slice(0, -LATECOMERS), spectators]) {
      for (const [index, guest] of guests.entries()) await guest.arrive(server.port, polls(index));
    }
  });
  page.start = await longTasks(() => press(".key.submit"));
  for (const { client } of breakers) if (client) client.bytes = 0;
  page.race = await longTasks(() => {
    const start = performance.now();
    const reconnects = async () => {
      for (let index = 0; index < SECONDS; index++) await sleep(950).then(() => spectators[index * 5].reconnect());
    };
    const peek = sleep(SECONDS * 500).then(() => press(".secret"));
    return Promise.all([...breakers.map((breaker, index) => race(breaker, index, start)), reconnects(), peek]);
  });
  const rates = breakers.map(({ client }) => client.bytes / 1000 / SECONDS);
  const isBehind = (guest) => guesses.some((made, seat) => (guest.known[seat] ?? 0) !== made.length);
  const behind = [...breakers, ...spectators].filter(isBehind).length;
  page.winners = await longTasks(() => press(".race-head .danger"));
  await master.rows("Winners").first().waitFor();

  const delays = guesses.flat().map((guess) => guess.delay);
  const [median, p99, worst] = [0.5, 0.99, 1].map((fraction) => percentile(delays, fraction));
  console.table({ "guess to everyone": { guesses: delays.length, guests_behind: behind, median_ms: median, p99_ms: p99, worst_ms: worst } });
  const most = (byPoll) => percentile(rates.filter((_, index) => polls(index) === byPoll), 1);
  console.table({ "most to a breaker": { socket_kb_per_s: most(false), polling_kb_per_s: most(true) } });
  console.table(page);
} finally {
  for (const guest of [...breakers, ...spectators]) guest.stopPolling();
  await browser.close();
  await server.dispose();
}
