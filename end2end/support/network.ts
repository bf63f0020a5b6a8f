import { once } from "node:events";
import { type AddressInfo, type Socket, connect, createServer } from "node:net";

type Wire = { browser: Socket; server: Socket; carriesUp: boolean; carriesDown: boolean };

/** A TCP relay on loopback between one player and the server, which fails as real networks do. */
export class Network {
  blocksWebSockets = false;
  /** How many WebSocket handshakes it has refused. */
  blocked = 0;
  /** Milliseconds each way. It may be raised, since that keeps bytes in order. */
  delay = 0;
  #up = true;
  readonly #wires = new Set<Wire>();
  readonly #listener = createServer({ noDelay: true });

  get url(): string {
    return `http://127.0.0.1:${(this.#listener.address() as AddressInfo).port}`;
  }

  async start(serverPort: number): Promise<this> {
    this.#listener.on("connection", (browser) => this.#relay(browser, serverPort)).listen(0, "127.0.0.1");
    await once(this.#listener, "listening");
    return this;
  }

  #relay(browser: Socket, port: number): void {
    const server = connect({ port, host: "127.0.0.1", noDelay: true });
    const wire = { browser, server, carriesUp: this.#up, carriesDown: this.#up };
    this.#wires.add(wire);
    browser.on("data", (bytes) => {
      if (this.blocksWebSockets && /^upgrade: websocket/im.test(bytes.toString())) {
        this.blocked++;
        browser.end("HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n");
      } else if (wire.carriesUp) this.#later(() => server.write(bytes));
    });
    server.on("data", (bytes) => wire.carriesDown && this.#later(() => browser.write(bytes)));
    browser.on("error", () => {}).on("close", () => wire.carriesUp && this.#later(() => server.destroy()));
    server.on("error", () => {}).on("close", () => wire.carriesDown && this.#later(() => browser.end()));
  }

  #later(pass: () => void): void {
    if (this.delay > 0) setTimeout(pass, this.delay);
    else pass();
  }

  /** Open connections die with no word to either end. New ones work. */
  dropSilently(): void {
    for (const wire of this.#wires) wire.carriesUp = wire.carriesDown = false;
  }

  /** Open connections still reach the server, but nothing comes back. */
  loseReplies(): void {
    for (const wire of this.#wires) wire.carriesDown = false;
  }

  /** Nothing gets through until `restore`. */
  goDark(): void {
    this.#up = false;
    this.dropSilently();
  }

  /** Like joining another network: old connections are reset, and new ones work. */
  restore(): void {
    this.#up = true;
    for (const { browser, server } of this.#wires) [browser, server].forEach((end) => end.destroy());
    this.#wires.clear();
  }

  dispose(): void {
    this.restore();
    this.#listener.close();
  }
}
