// What a process has used, by Linux's own accounts.
import { readFileSync, readdirSync } from "node:fs";

/** Over all its threads. @type {(pid: number) => number} */
export const cpuMicros = (pid) =>
  readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8")) / 1e3, 0);

/** @type {(pid: number) => number} */
export const residentKiB = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
