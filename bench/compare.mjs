// Runs Socket.IO, Colyseus and Code Clash in turn under measure.mjs, each on one core with the
// driver on another, and prints medians and ratios.
//   node compare.mjs [GAMES=4000] [GUESSES_PER_S=8000] [SECONDS=10] [RUNS=3]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../end2end/support/ports.ts";
import { percentile } from "./statistics.mjs";

const [games = "4000", rate = "8000", seconds = "10", runs = "3"] = process.argv.slice(2);
const FIGURES = ["cpu_us_per_guess", "kib_per_player", "p99_ms"];
const SERVERS = {
  socketio: [process.execPath, "socketio.mjs"],
  colyseus: [process.execPath, "colyseus.mjs"],
  codeclash: ["../target/release/codeclash", "--no-rate-limits", "--relay-port=0"],
};
process.chdir(import.meta.dirname);

/** @param {number} port */
async function untilListening(port) {
  for (let tries = 0; tries < 100; tries++) {
    await sleep(100);
    const socket = connect(port, "127.0.0.1");
    if (await once(socket, "connect").catch(() => false)) return socket.destroy();
  }
  throw new Error("the server did not start");
}

/**
 * @param {string} name
 * @returns {Promise<Record<string, number>>}
 */
async function measure(name) {
  // Not the system's temporary folder, which may be memory, where a sync to disk costs nothing.
  const [port, folder] = [await freePort(), mkdtempSync("../target/bench-")];
  const env = { ...process.env, PORT: String(port), DATABASE_URL: `sqlite://${join(folder, "games.db")}` };
  const server = spawn("taskset", ["-c", "0", ...SERVERS[name]], { env, stdio: ["ignore", "ignore", "inherit"] });
  try {
    await untilListening(port);
    const driver = [process.execPath, "measure.mjs", `${name}-adapter.mjs`, port, server.pid, games, rate, seconds];
    const line = execFileSync("taskset", ["-c", "1", ...driver], { encoding: "utf8", timeout: 600_000 });
    process.stderr.write(`${name} ${line}`);
    return JSON.parse(line);
  } finally {
    if (server.kill("SIGKILL")) await once(server, "exit");
    rmSync(folder, { recursive: true });
  }
}

const results = { socketio: [], colyseus: [], codeclash: [] };
for (let run = 0; run < Number(runs); run++) {
  for (const name of Object.keys(SERVERS)) results[name].push(await measure(name));
}

/** @type {(value: (figure: string) => number) => Record<string, number>} */
const byFigure = (value) => Object.fromEntries(FIGURES.map((figure) => [figure, value(figure)]));
const table = {};
for (const [name, all] of Object.entries(results)) {
  const undelivered = Math.max(...all.map(({ offered, delivered }) => offered - delivered));
  table[name] = { ...byFigure((figure) => percentile(all.map((run) => run[figure]), 0.5)), undelivered };
}
table["ratio to the better baseline"] = byFigure((figure) =>
  Number((table.codeclash[figure] / Math.min(table.socketio[figure], table.colyseus[figure])).toFixed(2)),
);
console.table(table);
