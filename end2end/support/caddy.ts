import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, request } from "@playwright/test";
import { freePort } from "./ports.ts";
import type { Server } from "./server.ts";

const SHIPPED = resolve(import.meta.dirname, "../../deploy/Caddyfile");
const OWN_AFFAIRS_ONLY = ["admin off", "default_bind 127.0.0.1", "auto_https disable_redirects", "skip_install_trust", "local_certs"];

/** Runs `use` with the HTTPS address of a Caddy on loopback, set up as shipped, which keeps its files in `folder`. */
export async function withCaddy(folder: string, instances: Server[], use: (url: string) => Promise<void>): Promise<void> {
  const url = `https://127.0.0.1:${await freePort()}`;
  writeFileSync(`${folder}/Caddyfile`, `{\n${OWN_AFFAIRS_ONLY.join("\n")}\n}\nimport ${SHIPPED}\n`);
  const CODECLASH_INSTANCES = instances.map(({ port }) => `127.0.0.1:${port}`).join(" ");
  const env = { PATH: process.env.PATH, HOME: folder, CODECLASH_DOMAIN: url, CODECLASH_INSTANCES };
  const caddy = spawn("caddy", ["run"], { cwd: folder, env, stdio: "ignore" });
  try {
    const client = await request.newContext({ ignoreHTTPSErrors: true });
    await expect(async () => expect(await client.get(`${url}/healthz`)).toBeOK()).toPass({ timeout: 15_000 });
    await use(url);
  } finally {
    if (caddy.kill("SIGKILL")) await once(caddy, "exit");
  }
}
