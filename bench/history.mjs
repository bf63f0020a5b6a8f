// The pages of stored games, the server's start and a backup, with a million finished games and with a tenth of
// that, which is then copied into PostgreSQL too.
//   node history.mjs [GAMES=1000000]
import { execFileSync } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { Postgres } from "../end2end/support/postgres.ts";
import { Server } from "../end2end/support/server.ts";
import { percentile } from "./statistics.mjs";
import { SAMPLES, multiply, playSamples } from "./stock.mjs";

const GAMES = Number(process.argv[2] ?? 1_000_000);

/** @type {(games: number, postgres?: Postgres) => Promise<Record<string, string | number>>} */
async function measure(games, postgres) {
  const server = await new Server().start();
  try {
    const { cookie, challenge } = await playSamples(server);
    await server.kill();
    const ids = multiply(server.database, games, challenge);
    const figures = { "bytes per game": Math.round(statSync(server.database).size / games) };
    const database = ["--database-url", postgres?.url ?? `sqlite://${server.database}`];
    if (postgres) execFileSync(server.binary, ["--database-url", `sqlite://${server.database}`, "copy", postgres.url]);
    // Or the server's first sync to disk would wait for all that was just written.
    execFileSync("sync");
    const starts = [];
    while (starts.length < 5) {
      const began = performance.now();
      await (starts.length === 0 ? server.start(...database) : server.restart(...database));
      starts.push(performance.now() - began);
    }
    figures["start, median and worst ms"] = `${percentile(starts, 0.5)} ${percentile(starts, 1)}`;

    // Each with words that only the page it should be has.
    for (const [name, path, words] of [
      ["/me", () => "/me", "Older games"],
      ["/me/games, far back", (n) => `/me/games?before=${games + n * 997}`, "Duel against"],
      ["/me/opponents", () => "/me/opponents", "More opponents"],
      ["/g/ID", (n) => `/g/${ids[n]}`, "11 of 11"],
      ["/daily", () => "/daily", "Not cracked"],
      ["/c/ID", () => challenge, "Earlier attempts"],
      ["/", () => "/", "Quick match"],
    ]) {
      const times = [];
      for (let request = 0; request < SAMPLES; request++) {
        const asked = performance.now();
        const page = await (await fetch(server.url + path(request), { headers: { cookie } })).text();
        times.push(performance.now() - asked);
        if (!page.includes(words)) throw new Error(`${path(request)} lacks "${words}"`);
      }
      figures[`${name}, median and p99 ms`] = `${percentile(times, 0.5)} ${percentile(times, 0.99)}`;
    }
    /** @type {(program: string, ...options: string[]) => number} */
    const timeFromDisk = (program, ...options) => {
      // Else the small file is in the system's cache, and only some of the large one.
      execFileSync("dd", [`if=${server.database}`, "iflag=nocache", "count=0", "status=none"]);
      const began = performance.now();
      execFileSync(program, options);
      return Math.round(performance.now() - began);
    };
    const copy = `${server.database}.copy`;
    figures["backup, ms"] = timeFromDisk(server.binary, ...database, "backup", copy);
    rmSync(copy);
    figures["the SQLite file copied page by page, ms"] = timeFromDisk("dd", `if=${server.database}`, `of=${copy}`, "bs=4k", "conv=fsync", "status=none");
    return figures;
  } finally {
    await server.dispose();
    await postgres?.do("remove");
  }
}

const [small, large, shared] = [await measure(GAMES / 10), await measure(GAMES), await measure(GAMES / 10, await new Postgres().create())];
const ratio = (name) => Number((parseFloat(large[name]) / parseFloat(small[name])).toFixed(2));
console.table(Object.fromEntries(Object.keys(large).map((name) => [name, { tenth: small[name], whole: large[name], ratio: ratio(name), "tenth, PostgreSQL": shared[name] }])));
// The sample game's sockets would otherwise keep the process alive.
process.exit();
