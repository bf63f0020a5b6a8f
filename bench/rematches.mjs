// Whether a page keeps anything of the games it has played: its memory, elements, listeners, timers and functions, after
// ten rematches and after a hundred more.
//   node rematches.mjs [REMATCHES=100]
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../end2end/support/chromium.ts";
import { Player, start } from "../end2end/support/player.ts";
import { Server } from "../end2end/support/server.ts";

const REMATCHES = Number(process.argv[2] ?? 100);
const [server, browser] = [await new Server().start("--no-rate-limits"), await launch()];

/** Runs in the page. */
function countTimersAndMemory() {
  const live = (window.timers = new Set());
  for (const [set, clear, isOnce] of [["setTimeout", "clearTimeout", true], ["setInterval", "clearInterval", false]]) {
    const [begin, end] = [window[set], window[clear]];
    window[set] = (ring, ms) => {
      const id = begin(() => (isOnce && live.delete(id), ring()), ms);
      live.add(id);
      return id;
    };
    window[clear] = (id) => (live.delete(id), end(id));
  }
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiate(...given);
    window.wasmMemory ??= made.instance.exports.memory;
    return made;
  };
}

/** @param {string} name */
async function arrive(name) {
  const context = await browser.newContext({ viewport: { width: 360, height: 640 }, reducedMotion: "reduce" });
  await context.addInitScript(countTimersAndMemory);
  return new Player(await context.newPage(), name, server.url);
}

/**
 * The heap's size would hide a few small leaks among the code that the browser compiles as it goes.
 * @param {import("@playwright/test").CDPSession} devtools
 * @returns {Promise<number>}
 */
async function countFunctions(devtools) {
  let text = "";
  devtools.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => (text += chunk));
  await devtools.send("HeapProfiler.takeHeapSnapshot");
  const { snapshot, nodes } = JSON.parse(text);
  const { node_fields: fields, node_types: [types] } = snapshot.meta;
  return nodes.filter((value, index) => fields[index % fields.length] === "type" && types[value] === "closure").length;
}

/** @type {(players: Player[], count: number) => Promise<object>} */
async function playAndWeigh(players, count) {
  for (let game = 0; game < count; game++) {
    const [first] = await start(players[0], players[1]);
    await first.guess("5281");
    await Promise.all(players.map((player) => player.button("Rematch").click()));
  }
  await sleep(6_000);
  const { page } = players[0];
  const devtools = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 3; pass++) await devtools.send("HeapProfiler.collectGarbage").then(() => sleep(300));
  const [{ nodes, jsEventListeners }, { usedSize }] = [await devtools.send("Memory.getDOMCounters"), await devtools.send("Runtime.getHeapUsage")];
  const [timers, wasm] = await page.evaluate(() => [window.timers.size, window.wasmMemory.buffer.byteLength]);
  return { nodes, listeners: jsEventListeners, timers, functions: await countFunctions(devtools), js_kib: Math.round(usedSize / 1024), wasm_kib: wasm / 1024 };
}

try {
  const players = [await arrive("Ada"), await arrive("Bob")];
  await players[1].joinByLink(await players[0].createRoom("Clash"));
  console.table({ "after 10": await playAndWeigh(players, 10), [`after ${REMATCHES} more`]: await playAndWeigh(players, REMATCHES) });
} finally {
  await browser.close();
  await server.dispose();
}
