// Two instances on PostgreSQL, with each game's players on different ones: the time from a guess to the opponent,
// and then from killing one instance until each of its players has their game back from the other. Linux only.
//   node cluster.mjs [GAMES=500] [GUESSES_PER_S=1000] [SECONDS=15]
import { setTimeout as sleep } from "node:timers/promises";
import { Bot } from "../end2end/support/bot.ts";
import { Postgres } from "../end2end/support/postgres.ts";
import { Server } from "../end2end/support/server.ts";
import { cpuMicros } from "./process.mjs";
import { percentile } from "./statistics.mjs";

const [games = 500, rate = 1000, seconds = 15] = process.argv.slice(2).map(Number);
const postgres = await new Postgres().create();
const start = () => new Server().start("--no-rate-limits", "--database-url", postgres.url);
const servers = [await start(), await start()];
/** @type {number[]} */
const delays = [];
/** @type {(() => void)[]} Each makes a guess in a game that is waiting for one. */
const ready = [];
let hasDied = false;

const cpu = () => cpuMicros(servers[0].pid) + cpuMicros(servers[1].pid);

/** Resolves to its player on the first instance. */
async function startGame() {
  // A proxy sends them to the other instance once theirs refuses connections.
  const pair = servers.map((server) => new Bot(() => (hasDied ? servers[1] : server).url));
  const room = (await pair[0].submit("create_room", { game: "duel" })).slice(-6);
  await pair[1].submit("accept_invite", { code: room });
  let sentAt = 0;
  const { promise: started, resolve } = Promise.withResolvers();
  for (const bot of pair) {
    bot.room = room;
    bot.onTurn = () => {
      if (sentAt) delays.push(performance.now() - sentAt);
      ready.push(() => ((sentAt = performance.now()), bot.guess("0123")));
      resolve(undefined);
    };
    void bot.play();
  }
  await started;
  return pair[0];
}

/** Resolves to the number of guesses made. @param {number} duration In seconds. */
async function load(duration) {
  const began = performance.now();
  let made = 0;
  for (let elapsed = 0; elapsed < duration; elapsed = (performance.now() - began) / 1000) {
    for (; made < elapsed * rate && ready.length > 0; made++) ready.shift()();
    await sleep(1);
  }
  return made;
}

try {
  const victims = [];
  while (victims.length < games) victims.push(...(await Promise.all(Array.from({ length: 20 }, startGame))));
  await load(3);
  delays.length = 0;
  const before = cpu();
  const made = await load(seconds);
  const used = cpu() - before;
  const crossing = { guesses_per_s: Math.round(made / seconds), median_ms: percentile(delays, 0.5), p99_ms: percentile(delays, 0.99) };

  const [killedAt, loading] = [performance.now(), load(5)];
  const back = victims.map((bot) => new Promise((resolve) => (bot.onConnected = () => resolve(performance.now() - killedAt))));
  hasDied = true;
  await servers[0].kill();
  const times = await Promise.race([Promise.all(back), sleep(30_000).then(() => Promise.reject(new Error("some never came back")))]);
  await loading;
  console.table({ ...crossing, instances_cpu_us_per_guess: Math.round(used / made), all_back_ms: percentile(times, 1) });
} finally {
  await Promise.all(servers.map((server) => server.dispose()));
  await postgres.do("remove");
}
// The bots would go on reconnecting.
process.exit();
