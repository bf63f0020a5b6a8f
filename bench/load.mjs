import { setTimeout as sleep } from "node:timers/promises";
import { cpuMicros } from "./process.mjs";
import { percentile } from "./statistics.mjs";

const MISSES = ["0123", "4567", "8901", "2345", "6789", "1357", "2468", "9753"];
const WARM_UP_SECONDS = 3;

/** Duels on one server, and an open-loop stream of guesses in them. */
export class Load {
  /** @type {{dueAt: number | null, played: number, guess?: (code: string) => void}[]} */
  #duels = [];
  /** @type {number[]} */
  #latencies = [];

  /**
   * @param {(port: number, onSeen: () => void) => Promise<(code: string) => void>} startDuel
   * @param {number} port
   * @param {number} games
   */
  static async seat(startDuel, port, games) {
    const load = new Load();
    async function seatDuel() {
      const duel = { dueAt: null, played: 0 };
      duel.guess = await startDuel(port, () => {
        load.#latencies.push(performance.now() - duel.dueAt);
        duel.dueAt = null;
      });
      return duel;
    }
    for (let left = games; left > 0; left -= 50) {
      load.#duels.push(...(await Promise.all(Array.from({ length: Math.min(50, left) }, seatDuel))));
    }
    return load;
  }

  /**
   * Latency runs from when a guess was due, so a stalled server cannot hide its queue.
   * @param {number} rate
   * @param {number} seconds
   */
  async #drive(rate, seconds) {
    this.#latencies = [];
    const start = performance.now();
    const total = rate * seconds;
    for (let sent = 0; sent < total; await sleep(1)) {
      for (; sent < total && start + (sent * 1e3) / rate <= performance.now(); sent++) {
        const duel = this.#duels[sent % this.#duels.length];
        if (duel.dueAt !== null) continue;
        duel.dueAt = start + (sent * 1e3) / rate;
        duel.guess(MISSES[duel.played++ % MISSES.length]);
      }
    }
    await sleep(300);
  }

  /**
   * @param {number} pid The server's.
   * @param {number} rate
   * @param {number} seconds
   * @returns {Promise<Record<string, number>>}
   */
  async measure(pid, rate, seconds) {
    await this.#drive(rate, WARM_UP_SECONDS);
    const cpuBefore = cpuMicros(pid);
    await this.#drive(rate, seconds);
    const [cpu, delivered] = [cpuMicros(pid) - cpuBefore, this.#latencies.length];
    if (delivered === 0) throw new Error("no guess reached an opponent");
    return {
      offered: rate * seconds,
      delivered,
      cpu_us_per_guess: Number((cpu / delivered).toFixed(1)),
      p50_ms: percentile(this.#latencies, 0.5),
      p99_ms: percentile(this.#latencies, 0.99),
    };
  }
}
