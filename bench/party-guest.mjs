import { Client, requestFor } from "./codeclash-client.mjs";

/** A breaker or spectator at a party, by socket or by long polling, who reports each row that is new to them. */
export class Guest {
  /** When they first had a whole view. */
  since = Infinity;
  /** @type {number | null} */
  seat = null;
  /** @type {Client} */
  client;
  /** How many rows of each seat they have. @type {number[]} */
  known = [];
  #room;
  #topic;
  #onRow;
  #isPolling = false;
  /** @type {{seq?: number, people?: number, talk?: number}} */
  #seen = {};

  /**
   * @param {string} room
   * @param {boolean} plays
   * @param {(guest: Guest, seat: number, index: number) => void} onRow
   */
  constructor(room, plays, onRow) {
    this.#room = room;
    this.#topic = { room: [room, plays ? { prefer: 0 } : "watch"] };
    this.#onRow = onRow;
  }

  /**
   * @param {number} port
   * @param {boolean} polls
   */
  async arrive(port, polls) {
    this.client = await Client.arrive(port);
    if (this.#topic.room[1] !== "watch") await this.client.submit("accept_invite", { name: "", code: this.#room });
    this.#isPolling = polls;
    if (!polls) return this.#connect();
    await this.#poll(null);
    void this.#keepPolling();
  }

  /** @returns {Promise<void>} */
  #connect() {
    return new Promise((connected) => {
      this.client.follow(this.#topic, (push) => {
        this.#take(push);
        if (push.room) connected();
      });
    });
  }

  async reconnect() {
    await this.client.hangUp();
    await this.#connect();
  }

  /** @param {object | null} seen */
  async #poll(seen) {
    for (const push of await this.client.call("poll", { topic: this.#topic, seen })) this.#take(push);
  }

  async #keepPolling() {
    try {
      while (this.#isPolling) await this.#poll(this.#seen);
    } catch (error) {
      if (this.#isPolling) throw error;
    }
  }

  stopPolling() {
    this.#isPolling = false;
  }

  /** @param {string} code */
  async guess(code) {
    const ask = { party: [this.seat, { round: 1, action: { guess: code } }] };
    if (!this.#isPolling) return this.client.ask(ask);
    const pushes = await this.client.call("play", { room: this.#room, request: requestFor(ask), seen: this.#seen.seq });
    for (const push of pushes) this.#take(push);
  }

  /** @param {any} push */
  #take({ people, talk, room }) {
    if (talk) this.#seen.talk = talk.version;
    if (people) this.#seen.people = people.version;
    if (!room) return;
    this.#seen.seq = Math.max(this.#seen.seq ?? 0, room.seq);
    const { party, patch } = room.change;
    party?.rows.forEach((rows, seat) => this.#learn(seat, rows.length));
    for (const [seat, index] of patch?.rows ?? []) this.#learn(seat, index + 1);
    if (party) [this.seat, this.since] = [party.head.you, Math.min(this.since, performance.now())];
  }

  /** @type {(seat: number, rows: number) => void} */
  #learn(seat, rows) {
    for (this.known[seat] ??= 0; this.known[seat] < rows; this.known[seat]++) this.#onRow(this, seat, this.known[seat]);
  }
}
