// Each feature's wait, by each way that it is reached, small and large, on both engines. In milliseconds.
//   node features.mjs [CROWD=5000]
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Bot } from "../end2end/support/bot.ts";
import { Postgres } from "../end2end/support/postgres.ts";
import { Server } from "../end2end/support/server.ts";
import { startDuel } from "./codeclash-adapter.mjs";
import { Client } from "./codeclash-client.mjs";
import { useLightSockets } from "./light-sockets.mjs";
import { Guest } from "./party-guest.mjs";
import { cpuMicros } from "./process.mjs";
import { percentile } from "./statistics.mjs";

const CROWD = Number(process.argv[2] ?? 5000);
const TRIES = 60;
useLightSockets();

/** @type {(work: () => unknown) => Promise<number>} */
async function time(work) {
  const began = performance.now();
  await work();
  return Number((performance.now() - began).toFixed(1));
}

/** With pauses, so that nothing is gathered for a later try. @type {(work: (index: number) => unknown) => Promise<number>} */
async function median(work) {
  const times = [];
  while (times.length < TRIES) times.push(await sleep(60).then(() => time(() => work(times.length))));
  return percentile(times, 0.5);
}

/** @type {(server: Server, path: string) => Promise<number>} */
const page = (server, path) =>
  median(async () => {
    const reply = await fetch(server.url + path);
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    await reply.text();
  });

/** @param {Server} server */
async function duel(server) {
  let seen = Promise.withResolvers();
  const guess = await startDuel(server.port, () => seen.resolve(undefined));
  return median(() => {
    seen = Promise.withResolvers();
    guess("0123");
    return seen.promise;
  });
}

/** From a guess until every breaker has it. @type {(server: Server, size: number, polls: boolean) => Promise<{room: string, ms: number}>} */
async function party(server, size, polls) {
  const master = await Client.arrive(server.port);
  const room = await master.submit("host_party", { name: "Max" });
  let [unaware, everyone] = [0, Promise.withResolvers()];
  const guests = Array.from({ length: size }, () => new Guest(room, true, () => --unaware === 0 && everyone.resolve(undefined)));
  for (const guest of guests) await guest.arrive(server.port, polls);
  await master.call("play", { room, request: { id: 1, ask: { party: [0, { round: 1, action: { control: { start: "1234" } } }] } }, seen: null });
  await sleep(300);
  const ms = await median(async (index) => {
    [unaware, everyone] = [size, Promise.withResolvers()];
    await Promise.all([guests[index % size].guess("1111"), everyone.promise]);
  });
  for (const guest of guests) guest.stopPolling();
  return { room, ms };
}

/** Until the last has an opponent, and the server's CPU meanwhile. @type {(server: Server, size: number) => Promise<number[]>} */
async function quickMatch(server, size) {
  const bots = Array.from({ length: size }, () => new Bot(() => server.url));
  // They have the menu open already.
  for (const bot of bots) await bot.submit("cancel_match", {});
  const before = cpuMicros(server.pid);
  return [await time(() => Promise.all(bots.map((bot) => bot.findOpponent()))), Math.round((cpuMicros(server.pid) - before) / 1000)];
}

/** @param {Postgres} [postgres] */
async function measure(postgres) {
  const server = new Server();
  const database = ["--database-url", postgres?.url ?? `sqlite://${server.database}`];
  await server.start("--no-rate-limits", ...database);
  try {
    const figures = { "page: menu": await page(server, "/"), "duel guess, socket": await duel(server) };
    for (const size of [3, 100]) {
      const { room, ms } = await party(server, size, false);
      figures[`party of ${size}, socket`] = ms;
      figures[`party of ${size}, POST and polling`] = (await party(server, size, true)).ms;
      figures[`page: party of ${size}`] = await page(server, `/r/${room}/watch`);
    }
    for (const size of [10, CROWD]) {
      [figures[`quick match, ${size} at once`], figures[`the server's CPU for those ${size}`]] = await quickMatch(server, size);
      figures[`backup after that ${size}`] = await time(() => execFileSync(server.binary, [...database, "backup", `${server.database}.${size}`]));
    }
    return figures;
  } finally {
    await server.dispose();
    await postgres?.do("remove");
  }
}

const [sqlite, postgresql] = [await measure(), await measure(await new Postgres().create())];
console.table(Object.fromEntries(Object.keys(sqlite).map((name) => [name, { sqlite: sqlite[name], postgresql: postgresql[name] }])));
process.exit();
