// Games played by protocol clients while servers and the database are killed, and then checked against what was stored.
import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { Bot, SECRET } from "./bot.ts";
import { Postgres } from "./postgres.ts";
import { Server } from "./server.ts";

export type Plan = {
  engine: "sqlite" | "postgres";
  games: number;
  faults: number;
  /** One more outage, of every server, for longer than a turn lasts. */
  longOutage: boolean;
};
export type Report = { games: number; guesses: number; faults: Record<string, number>; seconds: number };
type Row = { room: string; request: string | null; events: string };
type Reader = <Found>(query: string) => Promise<Found[]>;

const BETWEEN_FAULTS_MS = 1_200;
const LONG_OUTAGE_MS = 35_000;
const GUESSES_PER_GAME = 40;
const DROP_LISTENERS = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'";

const any = <Item>(items: Item[]): Item => items[Math.floor(Math.random() * items.length)] as Item;

export async function runFaults(plan: Plan): Promise<Report> {
  const postgres = plan.engine === "postgres" ? await new Postgres().create() : undefined;
  const options = ["--no-rate-limits", ...(postgres ? ["--database-url", postgres.url] : [])];
  const servers = await Promise.all(Array.from({ length: postgres ? 2 : 1 }, () => new Server().start(...options)));
  try {
    const [began, span] = [performance.now(), plan.faults * BETWEEN_FAULTS_MS];
    let isCalm = false;
    const bots = Array.from({ length: 2 * plan.games }, () => new Bot(() => any(servers).url));
    const playing = bots.map(async (bot) => {
      // So that matches are being made through the first half of the faults.
      await sleep((Math.random() * span) / 2);
      bot.onTurn = (turn) =>
        void setTimeout(() => bot.guess(isCalm || turn > 90 ? SECRET : String(turn).padStart(4, "0")), (Math.random() * 2 * span) / GUESSES_PER_GAME);
      await bot.findOpponent();
      await bot.play();
    });

    const faults: Record<string, () => Promise<unknown>> = { "kill -9": () => any(servers).restart(...options) };
    if (postgres) {
      faults["LISTEN dropped"] = async () => assert.notEqual((await postgres.rows(DROP_LISTENERS)).length, 0);
      faults["PostgreSQL crashed"] = () => postgres.do("crash").then(() => postgres.do("start"));
    }
    const [kinds, done] = [Object.entries(faults), {} as Report["faults"]];
    for (let fault = 0; fault < plan.faults; fault++) {
      const [name, inflict] = kinds[fault % kinds.length] ?? assert.fail();
      await sleep(BETWEEN_FAULTS_MS * (0.5 + Math.random()));
      await inflict();
      done[name] = (done[name] ?? 0) + 1;
      if (plan.longOutage && fault === Math.floor(plan.faults * 0.6)) {
        await (postgres ? postgres.do("crash") : servers[0]?.kill());
        await sleep(LONG_OUTAGE_MS);
        await (postgres ? postgres.do("start") : servers[0]?.start(...options));
        done["35 s outage"] = 1;
      }
    }
    isCalm = true;
    const stuck = sleep(60_000, undefined, { ref: false }).then(() => assert.fail(`stuck:\n${bots.filter((bot) => !bot.outcome).join("\n")}`));
    stuck.catch(() => {});
    await Promise.race([Promise.all(playing), stuck]);

    const readFile: Reader = async (query) => new DatabaseSync(servers[0]?.database ?? "", { readOnly: true }).prepare(query).all() as never;
    const guesses = await check(plan, bots, postgres ? (query) => postgres.rows(query) : readFile);
    for (const { log } of servers) assert.doesNotMatch(log, /panicked|secret-password/);
    return { games: plan.games, guesses, faults: done, seconds: Math.round((performance.now() - began) / 1000) };
  } finally {
    await Promise.all(servers.map((server) => server.dispose()));
    await postgres?.do("remove");
  }
}

/** Resolves to the number of guesses. */
async function check({ games }: Plan, bots: Bot[], read: Reader): Promise<number> {
  const log = await read<Row>("SELECT room, CAST(request AS TEXT) AS request, events FROM log");
  const events = log.flatMap((row) => JSON.parse(row.events).map((event: object) => Object.assign({ event }, row)));
  const stored = events.filter(({ event }) => event.guessed).map(({ room, request, event }) => `${room} ${request} ${event.guessed}`);
  const acknowledged = bots.flatMap((bot) => Array.from(bot.acknowledged, ([id, guess]) => `${bot.room} ${id} ${guess}`));
  assert.deepEqual(stored.toSorted(), acknowledged.toSorted(), "every acknowledged guess is stored exactly once");
  assert.ok(stored.length > 2 * games, "the games were on during the faults");

  for (const [room, pair] of Map.groupBy(bots, (bot) => bot.room)) {
    const endings = events.filter((row) => row.room === room && row.event.ended).map(({ event }) => event.ended);
    assert.equal(endings.length, 1, "every game has one result");
    assert.deepEqual(pair.map((bot) => bot.outcome), [endings[0], endings[0]], "which both players saw");
    assert.ok("cracked" in endings[0], "and which no clock decided");
  }
  const counts = "SELECT count(*) AS seats, count(DISTINCT player) AS players, (SELECT count(*) FROM games) AS games FROM seats";
  assert.deepEqual({ ...(await read<object>(counts))[0] }, { seats: 2 * games, players: 2 * games, games }, "nobody was matched twice");
  assert.deepEqual(events.filter(({ event }) => event === "missed"), [], "nobody lost a turn");
  assert.deepEqual(bots.flatMap((bot) => bot.refusals), []);
  return stored.length;
}
