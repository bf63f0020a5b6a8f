import { execFile } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./ports.ts";

const SCRIPT = resolve(import.meta.dirname, "../../scripts/postgres");
const run = async (program: string, ...options: string[]) => (await promisify(execFile)(program, options, { maxBuffer: 1 << 28 })).stdout.trim();

/** A throwaway cluster on loopback. */
export class Postgres {
  url = "";
  readonly #folder = mkdtempSync(join(tmpdir(), "codeclash-postgres-"));

  async create(): Promise<this> {
    this.url = await run(SCRIPT, "create", this.#folder, String(await freePort()));
    return this;
  }

  async do(action: "crash" | "start" | "remove"): Promise<void> {
    await run(SCRIPT, action, this.#folder);
  }

  async rows<Row>(query: string): Promise<Row[]> {
    return JSON.parse((await run("psql", this.url, "-XAtc", `SELECT json_agg(found) FROM (${query}) AS found`)) || "[]");
  }
}
