import { Client } from "./codeclash-client.mjs";

const GUESSES_PER_GAME = 12;
const SECRET = "5281";

/**
 * Like codeclash-adapter.mjs, but every twelfth guess wins, and both players then ask for a rematch and lock in again.
 * @param {number} port
 * @param {() => void} onSeen
 * @returns {Promise<(code: string) => void>}
 */
export async function startDuel(port, onSeen) {
  const players = await Promise.all([Client.arrive(port), Client.arrive(port)]);
  const room = await players[0].submit("create_room", { name: "Ada", game: "clash" });
  await players[1].submit("accept_invite", { name: "Bob", code: room });

  // Each room's first game has a different length, so that they do not all end together.
  let [game, left, isOver] = [1, 1 + Math.floor(Math.random() * GUESSES_PER_GAME), false];
  /** @type {{number: number, seat: number} | undefined} */
  let turn;
  /** @type {(() => void) | undefined} */
  let onStart;
  /** @type {(seat: number, action: unknown) => void} */
  const play = (seat, action) => players[seat].ask({ play: [seat, { game, turn: turn?.number ?? 0, action }] });
  const both = (/** @type {unknown} */ action) => players.forEach((_, seat) => play(seat, action));

  let mover = 0;
  await new Promise((started) => {
    onStart = () => started(undefined);
    players.forEach((player, seat) => {
      let was = "";
      player.follow({ room: [room, { prefer: 0 }] }, (push) => {
        const { whole, step } = push.room?.change ?? {};
        if (!whole && !step) return;
        const [[name, phase]] = Object.entries((whole ?? step).phase);
        const isNew = was !== name;
        was = name;
        if (isNew && name === "choosing") {
          if (isOver) [game, left, isOver] = [game + 1, GUESSES_PER_GAME, false];
          play(seat, { lock_in: SECRET });
        } else if (isNew && name === "over" && seat !== mover) {
          [isOver, turn] = [true, undefined];
          both("rematch");
          onSeen();
        } else if (name === "playing" && step?.row && step.row.seat !== seat) {
          turn = phase;
          onSeen();
        } else if (name === "playing" && !isOver && isNew && !turn) {
          const waiting = onStart;
          [turn, onStart] = [phase, undefined];
          waiting?.();
        }
      });
    });
  });
  return function guess(code) {
    if (!turn) return void (onStart = () => guess(code));
    mover = turn.seat;
    play(mover, { guess: --left === 0 ? SECRET : code });
  };
}
