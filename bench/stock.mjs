// Fills a SQLite database with copies of one real game of Duel, in order of arrival, among a tenth as many players.
// One player has a hundredth of the games, a thousandth as many daily codes, and a challenge with as many attempts as games.
import { DatabaseSync } from "node:sqlite";
import { startDuel } from "./codeclash-adapter.mjs";

export const SAMPLES = 200;
/** Rows of the log since the last checkpoint, which a start has to scan. This is the average. */
const UNSAVED_ROWS = 100_000;
const ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ";

/** Scattered, as real ones are, and never the same twice. @type {(game: number) => string} */
const roomCode = (game) =>
  [...((game * 7_654_321) % 27 ** 6).toString(27).padStart(6, "0")].map((digit) => ALPHABET[parseInt(digit, 27)]).join("");

/** Plays what is to be copied, and resolves to the measured player's cookie and challenge. @param {{url: string, port: number}} server */
export async function playSamples(server) {
  const cookie = (await fetch(server.url)).headers.getSetCookie()[0].split(";")[0];
  const submit = async (action, fields) => {
    const options = { method: "POST", redirect: "manual", headers: { cookie, accept: "text/html" } };
    return (await fetch(`${server.url}/api/${action}`, { ...options, body: new URLSearchParams(fields) })).headers.get("location");
  };
  let seen = Promise.withResolvers();
  const guess = await startDuel(server.port, () => seen.resolve(undefined));
  for (let miss = 0; miss < 10; miss++) {
    seen = Promise.withResolvers();
    guess("0123");
    await seen.promise;
  }
  guess("5281");
  const challenge = await submit("create_challenge", { name: "Hero", dare: "duel 5281 5" });
  await submit("begin_attempt", { puzzle: new Date().toISOString().slice(0, 10) });
  const room = /room[\\&quot;:]+([0-9A-Z]{6})/.exec(await (await fetch(`${server.url}/daily`, { headers: { cookie } })).text())[1];
  const request = { id: 1, ask: { party: [0, { round: 1, action: "leave" }] } };
  const headers = { cookie, "content-type": "application/json" };
  await fetch(`${server.url}/api/play`, { method: "POST", headers, body: JSON.stringify({ room, request, seen: null }) });
  return { cookie, challenge };
}

/** Gives the ids of `SAMPLES` of the games. @type {(file: string, games: number, challenge: string) => string[]} */
export function multiply(file, games, challenge) {
  const db = new DatabaseSync(file);
  db.function("room_code", { deterministic: true }, roomCode);
  const [people, today] = [games / 10, Math.floor(Date.now() / 86_400_000)];
  db.exec(`
    PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -2000000;
    UPDATE rooms SET head = (SELECT max(id) FROM log WHERE room = code);
    CREATE TEMP TABLE sample AS SELECT * FROM log WHERE room = (SELECT room FROM games WHERE kind = 'duel');
    CREATE TEMP TABLE facts AS SELECT count(*) AS rows, (SELECT max(id) FROM log) AS base,
      (SELECT id FROM players WHERE name = 'Hero') AS hero FROM sample;
    CREATE TEMP TABLE people (n INTEGER PRIMARY KEY, id);
    WITH RECURSIVE each (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM each WHERE n + 1 < ${people})
      INSERT INTO people SELECT n, lower(hex(randomblob(16))) FROM each;
    CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY, room, last_row, host, guest);
    WITH RECURSIVE each (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM each WHERE n < ${games})
      INSERT INTO copies SELECT each.n, room_code(each.n), base + each.n * rows, iif(each.n % 100 = 0, hero, host.id), guest.id
      FROM each, facts JOIN people AS host ON host.n = each.n % ${people}
      JOIN people AS guest ON guest.n = (each.n + 1 + each.n / ${people} * 131) % ${people};
    CREATE TEMP VIEW sides AS SELECT copies.*, seat, iif(seat, guest, host) AS player, iif(seat, host, guest) AS opponent,
      (n / 100 + seat) % 2 AS won FROM copies CROSS JOIN (SELECT 0 AS seat UNION ALL SELECT 1);

    INSERT INTO players (id, name, created_at) SELECT id, 'Plucky Otter', 0 FROM people;
    INSERT INTO log SELECT last_row - rows + seq, copies.room, seq, iif(seq > 1, last_row - rows + seq - 1, NULL), at, request, format, events
      FROM copies CROSS JOIN facts CROSS JOIN sample;
    INSERT OR IGNORE INTO rooms SELECT room, 'duel', 0, NULL, last_row, 0, last_row FROM copies;
    INSERT OR IGNORE INTO seats SELECT room, seat, player, 'Plucky Otter', unixepoch() * 1000, 1, 0 FROM sides;
    INSERT INTO games SELECT last_row, lower(hex(randomblob(10))), room, 1, 'duel', unixepoch() * 1000 FROM copies;
    INSERT OR IGNORE INTO results SELECT player, last_row, seat, iif(won, 'won', 'lost'), won * (3 + n / 200 % 7), 1 FROM sides;
    INSERT OR IGNORE INTO rivals SELECT player, opponent, last_row, 1 - seat, won, 1 - won, 0 FROM sides;
    INSERT OR IGNORE INTO tallies SELECT player, 'duel', verdict, cracked_in, count(*) FROM results WHERE counts GROUP BY 1, 3, 4;
    INSERT OR IGNORE INTO tallies SELECT DISTINCT player, 'duel', 'streak', 0, 1 FROM tallies;
    INSERT INTO attempts SELECT hero, date('now', -n || ' days'), room, ${today} - n, last_row, last_row, 5
      FROM copies, facts WHERE n <= ${games / 1000};
    INSERT OR IGNORE INTO attempts SELECT guest, '${challenge.slice(3)}', room, NULL, last_row, last_row, 5 FROM copies WHERE n <= ${games / 100};
    UPDATE checkpoint SET log_id = (SELECT max(id) - ${UNSAVED_ROWS} FROM log);
    PRAGMA journal_mode = WAL;
  `);
  const ids = db.prepare(`SELECT id FROM games WHERE kind = 'duel' ORDER BY random() LIMIT ${SAMPLES}`).all();
  db.close();
  return ids.map(({ id }) => id);
}
