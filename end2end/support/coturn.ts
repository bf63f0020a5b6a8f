import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { expect } from "@playwright/test";
import { freePort } from "./ports.ts";

/** Runs `use` with the URL of a coturn on loopback, which keeps its files in `folder`. */
export async function withCoturn(folder: string, login: string[], use: (url: string) => Promise<void>): Promise<void> {
  const port = await freePort();
  const options = "-n --listening-ip=127.0.0.1 --relay-ip=127.0.0.1 --allow-loopback-peers --no-cli --no-tls --no-dtls --no-rfc5780 --realm=test";
  const files = [`--userdb=${folder}/turn.db`, `--pidfile=${folder}/turn.pid`, "--log-file=stdout"];
  const coturn = spawn("turnserver", [...options.split(" "), `--listening-port=${port}`, ...files, ...login], { stdio: "ignore" });
  try {
    await expect(async () => {
      const socket = connect(port, "127.0.0.1");
      await once(socket, "connect");
      socket.destroy();
    }).toPass({ timeout: 10_000 });
    await use(`turn:127.0.0.1:${port}`);
  } finally {
    coturn.kill("SIGKILL");
  }
}
