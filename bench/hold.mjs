// Many players for a long time: memory while they play, how soon all are back after a kill, and whether a second
// crowd reuses the memory of the first. Each game has a guess about every half minute. Linux only.
//   node hold.mjs [PLAYERS=15000] [MINUTES=10]
import { setTimeout as sleep } from "node:timers/promises";
import { Bot, SECRET } from "../end2end/support/bot.ts";
import { Server } from "../end2end/support/server.ts";
import { useLightSockets } from "./light-sockets.mjs";
import { residentKiB } from "./process.mjs";

const [players = 15_000, minutes = 10] = process.argv.slice(2).map(Number);
/** A room leaves memory a minute after its last player. */
const UNTIL_UNLOADED_MS = 70_000;
useLightSockets();
const server = await new Server().start("--no-rate-limits");
const rssMiB = () => Math.round(residentKiB(server.pid) / 1024);
/** @type {Set<Bot>} */
const onTurn = new Set();
/** @type {Promise<void>[]} */
const playing = [];
let isEnding = false;

/** @returns {Promise<Bot[]>} */
async function startGame() {
  const pair = [new Bot(() => server.url), new Bot(() => server.url)];
  const room = (await pair[0].submit("create_room", { game: "duel" })).slice(-6);
  await pair[1].submit("accept_invite", { code: room });
  await new Promise((started) => {
    for (const bot of pair) {
      bot.room = room;
      bot.onTurn = () => started(isEnding ? bot.guess(SECRET) : onTurn.add(bot));
      playing.push(bot.play());
    }
  });
  return pair;
}

/** @returns {Promise<Bot[]>} */
async function gather() {
  const bots = [];
  while (bots.length < players) bots.push(...(await Promise.all(Array.from({ length: 50 }, startGame))).flat());
  return bots;
}

/** @type {(count: number, code: string) => void} */
function guess(count, code) {
  for (const bot of onTurn.values().take(count).toArray()) {
    onTurn.delete(bot);
    bot.guess(code);
  }
}

try {
  setTimeout(() => server.kill().then(() => process.exit(1)), (minutes + 10) * 60_000).unref();
  const bots = await gather();
  let reconnects = 0;
  for (const bot of bots) bot.onConnected = () => reconnects++;
  const guessing = setInterval(() => guess(Math.ceil(players / 600), "0123"), 100);
  const byMinute = [rssMiB()];
  while (byMinute.length <= minutes) byMinute.push(await sleep(60_000).then(rssMiB));
  console.log({ mib_by_minute: byMinute.join(" "), reconnects });

  const back = bots.map((bot) => new Promise((resolve) => (bot.onConnected = () => resolve(undefined))));
  const killedAt = performance.now();
  await server.restart("--no-rate-limits");
  await Promise.all(back);
  console.log({ all_back_s: Number(((performance.now() - killedAt) / 1000).toFixed(1)), mib: rssMiB() });

  clearInterval(guessing);
  isEnding = true;
  guess(players, SECRET);
  await Promise.all(playing);
  await sleep(UNTIL_UNLOADED_MS);
  const afterLeaving = rssMiB();
  isEnding = false;
  await gather();
  console.log({ mib_after_leaving: afterLeaving, mib_with_second_crowd: rssMiB(), refusals: bots.flatMap((bot) => bot.refusals).length });
} finally {
  await server.dispose();
}
// The bots would go on reconnecting.
process.exit();
