import { Client } from "./codeclash-client.mjs";

/**
 * Plays Duel as two browsers do: pages for the cookie, forms for the seats, then a socket each.
 * @param {number} port
 * @param {() => void} onSeen
 * @returns {Promise<(code: string) => void>}
 */
export async function startDuel(port, onSeen) {
  const players = await Promise.all([Client.arrive(port), Client.arrive(port)]);
  const room = await players[0].submit("create_room", { name: "Ada", game: "duel" });
  await players[1].submit("accept_invite", { name: "Bob", code: room });

  let turn = { number: 0, seat: 0 };
  /** @type {(seat: number, action: object) => void} */
  const play = (seat, action) => players[seat].ask({ play: [seat, { game: 1, turn: turn.number, action }] });
  await new Promise((started) => {
    players.forEach((player, seat) =>
      player.follow({ room: [room, { prefer: 0 }] }, (push) => {
        const { whole, step } = push.room?.change ?? {};
        const { choosing, playing } = (whole ?? step)?.phase ?? {};
        if (playing?.number > turn.number) turn = playing;
        if (step?.row && step.row.seat !== seat) onSeen();
        if (whole && playing) started(undefined);
        if (!choosing || choosing.ready[seat] || player.isWaiting) return;
        // The baselines' turns have a 30 s clock, so ours do too.
        if (whole.settings.clock === 30) play(seat, { lock_in: "5281" });
        else if (seat === 0) play(seat, { configure: { clock: 30, last_reply: false } });
      }),
    );
  });
  return (code) => play(turn.seat, { guess: code });
}
