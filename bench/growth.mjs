// Whether a guess costs more with more games, or with more stored, when games have clocks, finish and rematch.
// The server is on one core and the driver on another. The cases take turns, and the figures are medians.
//   node growth.mjs [GUESSES_PER_S=3000] [SECONDS=10] [RUNS=3]
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { Server } from "../end2end/support/server.ts";
import { percentile } from "./statistics.mjs";
import { multiply, playSamples } from "./stock.mjs";

const [rate = "3000", seconds = "10", runs = "3"] = process.argv.slice(2);
/** Each has 15 rows. */
const STORED_GAMES = 200_000;
process.chdir(import.meta.dirname);
execFileSync("taskset", ["-apc", "0", String(process.pid)]);

/** @type {(games: number, stock?: string) => Promise<Record<string, number>>} */
async function measure(games, stock) {
  const server = new Server();
  if (stock) copyFileSync(stock, server.database);
  execFileSync("sync");
  await server.start("--no-rate-limits");
  try {
    const driver = [process.execPath, "measure.mjs", "rematch-adapter.mjs", server.port, server.pid, games, rate, seconds];
    const line = execFileSync("taskset", ["-c", "1", ...driver], { encoding: "utf8", timeout: 600_000 });
    process.stderr.write(line);
    return JSON.parse(line);
  } finally {
    await server.dispose();
  }
}

const stocked = await new Server().start("--no-rate-limits");
try {
  const { challenge } = await playSamples(stocked);
  await stocked.kill();
  multiply(stocked.database, STORED_GAMES, challenge);
  const cases = [["400 games", 400], ["4,000 games", 4000], ["400 games, 3 million rows stored", 400, stocked.database]];
  const results = cases.map(() => []);
  for (let run = 0; run < Number(runs); run++) {
    for (const [index, [, games, stock]] of cases.entries()) results[index].push(await measure(games, stock));
  }
  const median = (index, figure) => percentile(results[index].map((run) => run[figure]), 0.5);
  const row = (index) => ({
    undelivered: Math.max(...results[index].map(({ offered, delivered }) => offered - delivered)),
    cpu_us_per_guess: median(index, "cpu_us_per_guess"),
    p99_ms: median(index, "p99_ms"),
    ratio: Number((median(index, "cpu_us_per_guess") / median(0, "cpu_us_per_guess")).toFixed(2)),
  });
  console.table(Object.fromEntries(cases.map(([name], index) => [name, row(index)])));
} finally {
  await stocked.dispose();
}
// The sample game's sockets would otherwise keep the process alive.
process.exit();
