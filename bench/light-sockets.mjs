import WebSocket from "ws";

/**
 * Lets one process drive thousands of bots without being what they wait for. Node's own WebSocket, and the kernel's
 * search for a free port on one address, both slow down with each connection.
 * @returns {void}
 */
export function useLightSockets() {
  let sockets = 0;
  globalThis.WebSocket = class extends WebSocket {
    /** @param {string} url @param {object} options */
    constructor(url, options) {
      super(url, { ...options, localAddress: `127.0.0.${2 + (sockets++ % 100)}` });
      // A close follows, which the bot acts on.
      this.on("error", () => {});
    }
  };
}
