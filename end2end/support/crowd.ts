import { type APIRequestContext, expect, request } from "@playwright/test";
import type { Server } from "./server.ts";

const NAMES = ["Amara", "Björn", "Chen Wei", "Dmitri", "Émilie", "فاطمة", "Grace 🦊", "Wolfeschlegelsteinhausen"];

/** Breakers with no browser, who play by POST, to fill a party's screens. */
export class Crowd {
  readonly #breakers: APIRequestContext[] = [];
  readonly #server: Server;
  readonly #room: string;
  readonly #firstSeat: number;
  #requests = 0;

  constructor(server: Server, room: string, firstSeat: number) {
    this.#server = server;
    this.#room = room;
    this.#firstSeat = firstSeat;
  }

  async grow(size: number): Promise<void> {
    while (this.#breakers.length < size) {
      const breaker = await request.newContext({ baseURL: this.#server.url });
      await breaker.get("/how-to-play");
      const form = { name: NAMES[this.#breakers.length] ?? "", code: this.#room };
      await breaker.post("/api/accept_invite", { form, headers: { accept: "text/html" }, maxRedirects: 0 });
      this.#breakers.push(breaker);
    }
  }

  /** In the first round, each makes the guesses that `codes` gives for their index. */
  async guess(codes: (index: number) => string[]): Promise<void> {
    for (const [index, breaker] of this.#breakers.entries()) {
      for (const guess of codes(index)) {
        const ask = { party: [this.#firstSeat + index, { round: 1, action: { guess } }] };
        const reply = await breaker.post("/api/play", { data: { room: this.#room, request: { id: ++this.#requests, ask } } });
        expect(await reply.text()).toContain(`"ack":${this.#requests}`);
      }
    }
  }

  async react(emoji: string): Promise<void> {
    const send = (breaker: APIRequestContext, index: number) => {
      const ask = { say: [this.#firstSeat + index, { react: emoji }] };
      return breaker.post("/api/play", { data: { room: this.#room, request: { id: ++this.#requests, ask } } });
    };
    await Promise.all(this.#breakers.map(send));
  }

  async dispose(): Promise<void> {
    await Promise.all(this.#breakers.map((breaker) => breaker.dispose()));
  }
}
