import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import WebSocket from "ws";

/** @param {object} ask */
export const requestFor = (ask) => ({ id: Math.floor(Math.random() * 2 ** 53), ask });

/** One browser's side of the protocol, with no page to draw. */
export class Client {
  /** Whether its latest request is still unanswered. */
  isWaiting = false;
  /** What it has received: messages with their frames, and replies with their headers. */
  bytes = 0;
  #cookie = "";
  #build = "";
  #port;
  /** @type {WebSocket | undefined} */
  #socket;

  /** @param {number} port */
  constructor(port) {
    this.#port = port;
  }

  /**
   * Opens the menu, which sets the cookie and names the build.
   * @param {number} port
   */
  static async arrive(port) {
    const client = new Client(port);
    const { headers, body } = await client.#fetch("GET", "/", { accept: "text/html" });
    client.#cookie = headers["set-cookie"][0].split(";")[0];
    client.#build = /data-build="(\w+)"/.exec(body)[1];
    return client;
  }

  /** @type {(method: string, path: string, headers: object, body?: string) => Promise<{headers: any, body: string}>} */
  #fetch(method, path, headers, body) {
    const options = { host: "127.0.0.1", port: this.#port, method, path, headers: { cookie: this.#cookie, ...headers } };
    return new Promise((resolve, reject) => {
      const read = async (response) => {
        const reply = { headers: response.headers, body: await text(response) };
        this.bytes += Buffer.byteLength(response.rawHeaders.join("\r\n") + reply.body);
        return reply;
      };
      request(options, (response) => resolve(read(response))).on("error", reject).end(body);
    });
  }

  /**
   * Posts a form, and resolves to the code of the room it leads to.
   * @param {string} action
   * @param {Record<string, string>} fields
   */
  async submit(action, fields) {
    const asForm = { accept: "text/html", "content-type": "application/x-www-form-urlencoded" };
    const { headers } = await this.#fetch("POST", `/api/${action}`, asForm, String(new URLSearchParams(fields)));
    const room = /^\/r\/(\w{6})$/.exec(headers.location)?.[1];
    if (!room) throw new Error(`refused: ${headers.location}`);
    return room;
  }

  /**
   * @param {object} topic
   * @param {(push: any) => void} onPush
   */
  follow(topic, onPush) {
    const query = new URLSearchParams({ build: this.#build, topic: JSON.stringify(topic) });
    const socket = new WebSocket(`ws://127.0.0.1:${this.#port}/api/socket?${query}`, { headers: { cookie: this.#cookie } });
    this.#socket = socket;
    socket.on("message", (data) => {
      this.bytes += data.length + 4;
      const push = JSON.parse(data.toString());
      if (push === "beat") return socket.send('"beat"');
      if (push.refused) throw new Error(`refused: ${JSON.stringify(push.refused)}`);
      if (push.done || push.room?.ack) this.isWaiting = false;
      onPush(push);
    });
  }

  /** Hangs up, and resolves once the server has too. */
  async hangUp() {
    this.#socket?.close();
    if (this.#socket) await once(this.#socket, "close");
  }

  /**
   * Calls a server function, as a page does where a network blocks sockets.
   * @param {string} name
   * @param {object} parameters
   * @returns {Promise<any[]>}
   */
  async call(name, parameters) {
    const sent = JSON.stringify({ build: this.#build, ...parameters });
    const { body } = await this.#fetch("POST", `/api/${name}`, { "content-type": "application/json" }, sent);
    const pushes = JSON.parse(body);
    if (!Array.isArray(pushes) || pushes.some((push) => push.refused)) throw new Error(`refused: ${body}`);
    return pushes;
  }

  /** @param {object} ask */
  ask(ask) {
    this.isWaiting = true;
    this.#socket?.send(JSON.stringify({ request: requestFor(ask) }));
  }
}
