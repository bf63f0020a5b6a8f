// Whether a guess costs more with more games, or with more stored, when games have clocks, finish and rematch.
// A shared host's speed drifts by more than the difference, so each large case runs at the same time as a small one:
// two servers on one core, and the driver on another. The figures are those of the run with the median ratio.
//   node growth.mjs [GUESSES_PER_S=2500] [SECONDS=15] [RUNS=3]
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { Server } from "../end2end/support/server.ts";
import { Load } from "./load.mjs";
import { startDuel } from "./rematch-adapter.mjs";
import { multiply, playSamples } from "./stock.mjs";

const [rate = 2500, seconds = 15, runs = 3] = process.argv.slice(2).map(Number);
const FEW_GAMES = 400;
/** Each has 15 rows. */
const STORED_GAMES = 200_000;

/** @type {(pid: number, core: number) => unknown} */
const pin = (pid, core) => execFileSync("taskset", ["-apc", String(core), String(pid)]);

/** @type {(games: number, stock?: string) => Promise<Record<string, number>>} */
async function compare(games, stock) {
  const servers = [new Server(), new Server()];
  if (stock) copyFileSync(stock, servers[0].database);
  execFileSync("sync");
  try {
    for (const server of servers) pin((await server.start("--no-rate-limits")).pid, 0);
    const loads = [await Load.seat(startDuel, servers[0].port, games), await Load.seat(startDuel, servers[1].port, FEW_GAMES)];
    const [large, small] = await Promise.all(loads.map((load, index) => load.measure(servers[index].pid, rate, seconds)));
    const figures = {
      // A game sits out a guess that falls due while its last is on the way.
      skipped: large.offered - large.delivered + small.offered - small.delivered,
      cpu_us_per_guess: large.cpu_us_per_guess,
      small_case: small.cpu_us_per_guess,
      ratio: Number((large.cpu_us_per_guess / small.cpu_us_per_guess).toFixed(3)),
      p99_ms: large.p99_ms,
      small_p99_ms: small.p99_ms,
    };
    console.error(JSON.stringify(figures));
    return figures;
  } finally {
    await Promise.all(servers.map((server) => server.dispose()));
  }
}

/** @type {(games: number, stock?: string) => Promise<Record<string, number>>} */
async function median(games, stock) {
  const all = [];
  while (all.length < runs) all.push(await compare(games, stock));
  return all.toSorted((one, other) => one.ratio - other.ratio)[Math.floor(runs / 2)];
}

pin(process.pid, 1);
const stocked = await new Server().start("--no-rate-limits");
try {
  const { challenge } = await playSamples(stocked);
  await stocked.kill();
  multiply(stocked.database, STORED_GAMES, challenge);
  console.table({ "ten times the games": await median(10 * FEW_GAMES), "3 million rows stored": await median(FEW_GAMES, stocked.database) });
} finally {
  await stocked.dispose();
}
// The sample game's sockets would otherwise keep the process alive.
process.exit();
