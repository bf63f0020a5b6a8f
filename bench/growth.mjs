// Whether a guess costs more with more games, or with more stored, when games have clocks, finish and rematch.
// The server is on one core and the driver on another.
//   node growth.mjs [GUESSES_PER_S=3000] [SECONDS=10]
import { execFileSync } from "node:child_process";
import { Server } from "../end2end/support/server.ts";
import { multiply, playSamples } from "./stock.mjs";

const [rate = "3000", seconds = "10"] = process.argv.slice(2);
/** Each has 15 rows. */
const STORED_GAMES = 200_000;
process.chdir(import.meta.dirname);
execFileSync("taskset", ["-apc", "0", String(process.pid)]);

/** @type {(games: number, isStocked: boolean) => Promise<Record<string, number>>} */
async function measure(games, isStocked) {
  const server = await new Server().start("--no-rate-limits");
  try {
    if (isStocked) {
      const { challenge } = await playSamples(server);
      await server.kill();
      multiply(server.database, STORED_GAMES, challenge);
      execFileSync("sync");
      await server.start("--no-rate-limits");
    }
    const driver = [process.execPath, "measure.mjs", "rematch-adapter.mjs", server.port, server.pid, games, rate, seconds];
    const { offered, delivered, cpu_us_per_guess, p99_ms } = JSON.parse(execFileSync("taskset", ["-c", "1", ...driver], { encoding: "utf8", timeout: 600_000 }));
    return { undelivered: offered - delivered, cpu_us_per_guess, p99_ms };
  } finally {
    await server.dispose();
  }
}

const table = {
  "400 games": await measure(400, false),
  "4,000 games": await measure(4000, false),
  "400 games, 3 million rows stored": await measure(400, true),
};
for (const row of Object.values(table)) row.ratio = Number((row.cpu_us_per_guess / table["400 games"].cpu_us_per_guess).toFixed(2));
console.table(table);
// The sample game's sockets would otherwise keep the process alive.
process.exit();
