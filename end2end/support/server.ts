import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const TARGET = resolve(import.meta.dirname, "../../target");
const BINARY = process.env.CODECLASH_BINARY ?? join(TARGET, "release/codeclash");

/** The real binary, on a free port, run from an empty folder with a database of its own. */
export class Server {
  port = 0;
  readonly binary = BINARY;
  /** From its next start, it then counts as a newer build. */
  isUpdated = false;
  /** Everything it has logged. */
  log = "";
  /** Everything it has printed for the operator. */
  printed = "";
  /** Not in the system's temporary folder, which may be memory, where a sync to disk costs nothing. */
  readonly #folder = mkdtempSync(join(TARGET, "server-"));
  #clock: Record<string, string> = {};
  #process?: ChildProcess;

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  get database(): string {
    return join(this.#folder, "games.db");
  }

  get pid(): number | undefined {
    return this.#process?.pid;
  }

  /** After `kill`, this comes back on the same port with the same database. */
  async start(...options: string[]): Promise<this> {
    const where = ["--port", String(this.port), "--database-url", "sqlite://games.db"];
    const child = spawn(this.binary, [...where, ...options], { cwd: this.#folder, env: { ...process.env, ...this.#clock, CODECLASH_RELAY_PORT: "0", CODECLASH_BUILD_SUFFIX: this.isUpdated ? "new" : "" }, stdio: ["ignore", "pipe", "pipe"] });
    this.#process = child;
    child.stderr.on("data", (text) => (this.log += text));
    child.stdout.on("data", (text) => (this.printed += text));
    for await (const line of createInterface(child.stdout)) {
      this.port = Number(/ready at https?:\/\/[\w.]+:(\d+)/.exec(line)?.[1]);
      child.stdout.resume();
      return this;
    }
    throw new Error(`the server did not start: ${this.log}`);
  }

  async kill(): Promise<void> {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  /** Resolves to its exit code. */
  async stop(signal: "SIGINT" | "SIGTERM"): Promise<number> {
    const process = this.#process ?? assert.fail("it has not been started");
    process.kill(signal);
    const [code] = await once(process, "close");
    this.printed = "";
    return code;
  }

  async restart(...options: string[]): Promise<void> {
    await this.kill();
    this.printed = "";
    await this.start(...options);
  }

  /** From then on its clock runs from `time`, through libfaketime. */
  async restartAt(time: string): Promise<void> {
    const seconds = Math.round((Date.parse(time) - Date.now()) / 1000);
    const LD_PRELOAD = execFileSync("faketime", ["-m", "now", "printenv", "LD_PRELOAD"], { encoding: "utf8" }).trim();
    this.#clock = { LD_PRELOAD, FAKETIME: `${seconds < 0 ? "" : "+"}${seconds}`, FAKETIME_DONT_FAKE_MONOTONIC: "1" };
    await this.restart();
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }
}
