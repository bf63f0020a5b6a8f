import { setTimeout as sleep } from "node:timers/promises";

type Turn = { number: number; seat: number };
type Phase = { choosing?: { ready: boolean[] }; playing?: Turn; over?: { outcome: unknown } };
type Change = { whole?: { you: number; phase: Phase }; step?: { phase: Phase } };
type Push = {
  room?: { change: Change; ack: number | null };
  lobby?: { ticket: { matched: string | null } | null };
  done?: number;
  refused?: { id: number | null; refusal: unknown };
};
type Request = { id: number; ask: { play: [number, { game: 1; turn: number; action: { guess?: string; lock_in?: string } }] } };

export const SECRET = "5281";
/** These two are the browser's. */
const RESEND_MS = 1_500;
const pause = (aboutMs: number) => sleep(aboutMs * (0.5 + Math.random()));

/** A player of one game of Clash or Duel, who reconnects and repeats requests just as the page does. */
export class Bot {
  room = "";
  outcome: unknown;
  /** By request id. */
  readonly acknowledged = new Map<number, string>();
  /** Anything but "unavailable", which only means "again". */
  readonly refusals: unknown[] = [];
  /** Hears of each turn of its own once, and is expected to call `guess`. */
  onTurn: (turn: number) => void = () => {};
  onConnected: () => void = () => {};
  readonly #route: () => string;
  #cookie = "";
  #build = "";
  #seat = 0;
  #turn = 0;
  #phase: Phase = {};
  #socket?: WebSocket;
  #pending?: Request;

  /** `route` gives the server for each try. */
  constructor(route: () => string) {
    this.#route = route;
  }

  /** Tries until the server answers with a redirect that is no refusal, and gives its address. */
  async submit(action: string, fields: Record<string, string>): Promise<string> {
    for (; ; await pause(500)) {
      try {
        if (!this.#build) {
          const page = await fetch(`${this.#route()}/how-to-play`);
          this.#cookie = page.headers.getSetCookie()[0]?.split(";")[0] ?? "";
          this.#build = /data-build="(\w+)"/.exec(await page.text())?.[1] ?? "";
        }
        const [headers, body] = [{ cookie: this.#cookie, accept: "text/html" }, new URLSearchParams(fields)];
        const reply = await fetch(`${this.#route()}/api/${action}`, { method: "POST", redirect: "manual", headers, body });
        const location = reply.headers.get("location");
        await reply.arrayBuffer();
        if (location && !location.includes("refused")) return location;
      } catch {
        // That server is down.
      }
    }
  }

  async findOpponent(): Promise<void> {
    while (!this.room) {
      await this.submit("quick_match", { game: "clash" });
      await this.#follow("queue", ({ lobby }) => {
        this.room ||= lobby?.ticket?.matched ?? "";
        return this.room !== "" || lobby?.ticket === null;
      });
    }
  }

  /** Resolves once the game is over and nothing is unanswered. */
  async play(): Promise<void> {
    const resend = setInterval(() => this.#send(), RESEND_MS).unref();
    await this.#follow({ room: [this.room, { prefer: 0 }] }, (push) => {
      this.#hear(push);
      return this.outcome !== undefined && !this.#pending;
    });
    clearInterval(resend);
  }

  /** Where it stands, for a run that does not end. */
  toString(): string {
    return JSON.stringify({ room: this.room, seat: this.#seat, phase: this.#phase, pending: this.#pending, socket: this.#socket?.readyState, refusals: this.refusals });
  }

  guess(code: string): void {
    this.#ask({ guess: code });
  }

  #ask(action: Request["ask"]["play"][1]["action"]): void {
    this.#pending = { id: Math.floor(Math.random() * 2 ** 53), ask: { play: [this.#seat, { game: 1, turn: this.#turn, action }] } };
    this.#send();
  }

  #send(): void {
    if (this.#pending && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ request: this.#pending }));
  }

  #hear({ room, done, refused }: Push): void {
    const pending = this.#pending;
    if (refused && refused.refusal !== "unavailable") this.refusals.push(refused.refusal);
    if (pending && (pending.id === room?.ack || pending.id === done)) {
      const { guess } = pending.ask.play[1].action;
      if (guess) this.acknowledged.set(pending.id, guess);
      this.#pending = undefined;
    }
    const { whole, step } = room?.change ?? {};
    this.#seat = whole?.you ?? this.#seat;
    this.#phase = (whole ?? step)?.phase ?? this.#phase;
    if (whole) this.onConnected();
    if (this.#pending) return void (whole && room?.ack === null && this.#send());

    const { choosing, playing, over } = this.#phase;
    this.outcome = over?.outcome;
    if (choosing && whole && !choosing.ready[this.#seat]) this.#ask({ lock_in: SECRET });
    if (playing?.seat === this.#seat && playing.number > this.#turn) this.onTurn((this.#turn = playing.number));
  }

  /** Stays connected until `isDone` says so of a push. */
  async #follow(topic: unknown, isDone: (push: Push) => boolean): Promise<void> {
    for (;;) {
      const query = new URLSearchParams({ build: this.#build, topic: JSON.stringify(topic) });
      // Node's WebSocket takes headers, which a browser's does not.
      const options = { headers: { cookie: this.#cookie } } as unknown as string[];
      const socket = (this.#socket = new WebSocket(`${this.#route().replace("http", "ws")}/api/socket?${query}`, options));
      const { promise, resolve } = Promise.withResolvers<boolean>();
      let hasWorked = false;
      socket.addEventListener("close", () => resolve(false));
      socket.addEventListener("message", ({ data }) => {
        const push: Push | "beat" = JSON.parse(data);
        if (push === "beat") return socket.send(data);
        hasWorked ||= !push.refused;
        if (isDone(push)) resolve(true);
      });
      if (await promise) return socket.close();
      await pause(hasWorked ? 200 : 1_000);
    }
  }
}
