// A first visit from an invite link, on slow 4G (1.6 Mbit/s, 150 ms) with the CPU slowed four times, and Lighthouse's
// mobile scores. Times are medians. The numpad's counts from the link, with Join pressed as soon as it is drawn.
//   node visit.mjs [VISITS=5]
import { setTimeout as sleep } from "node:timers/promises";
import lighthouse from "lighthouse";
import { launch, launchOptions, wholeBrowser } from "../end2end/support/chromium.ts";
import { freePort } from "../end2end/support/ports.ts";
import { Player } from "../end2end/support/player.ts";
import { Server } from "../end2end/support/server.ts";
import { countBytes } from "../end2end/support/transfer.ts";
import { Client } from "./codeclash-client.mjs";
import { percentile } from "./statistics.mjs";

const VISITS = Number(process.argv[2] ?? 5);
const SLOW_4G = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const server = await new Server().start();
const invite = async () => `${server.url}/r/${await (await Client.arrive(server.port)).submit("create_room", { name: "Ada", game: "duel" })}`;

/** Runs in each page. It acts from within, since finding a button from outside would take longer than what is timed. */
function playPromptly() {
  const [origin, notes, buttons] = [performance.timeOrigin, sessionStorage, document.getElementsByTagName("button")];
  const now = () => origin + performance.now();
  const note = (name, value) => void (notes[name] ??= value);
  const button = (text) => Array.from(buttons).find((found) => found.textContent.trim() === text);
  note("began", origin);
  new PerformanceObserver((list) => {
    for (const { value } of list.getEntries()) sessionStorage.shift = Number(sessionStorage.shift ?? 0) + value;
  }).observe({ type: "layout-shift", buffered: true });
  const step = () => {
    if (!sessionStorage.form && button("Join") && performance.getEntriesByType("paint").length > 0) {
      note("form", now());
      return button("Join").click();
    }
    // The first digit counts once the page has put it in a slot.
    if (Array.from(document.querySelectorAll(".spoken")).some((found) => found.textContent.startsWith("5"))) {
      return note("numpad", now());
    }
    button("5")?.click();
    requestAnimationFrame(step);
  };
  requestAnimationFrame(step);

  const { port1, port2 } = new MessageChannel();
  window.presses = [];
  port1.addEventListener("message", ({ data }) => window.presses.push(performance.now() - data));
  port1.start();
  addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(() => port2.postMessage(timeStamp)));
}

/** @param {import("@playwright/test").Browser} browser */
async function visit(browser) {
  const context = await browser.newContext({ viewport: { width: 360, height: 640 }, serviceWorkers: "block" });
  const [page, link] = [await context.newPage(), await invite()];
  const [devtools, bytes] = [await context.newCDPSession(page), await countBytes(page)];
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", SLOW_4G);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(playPromptly);
  await page.goto(link, { waitUntil: "commit" });
  await sleep(4_000);
  await new Player(page, "", server.url).draft.getByText("5").waitFor({ state: "attached" });
  const { began, form, numpad, shift = 0 } = await page.evaluate(() => ({ ...sessionStorage }));
  const transferred = bytes();
  for (let press = 0; press < 20; press++) await sleep(200).then(() => page.keyboard.press(press % 2 ? "7" : "Backspace"));
  const presses = await page.evaluate(() => window.presses);
  await context.close();
  return { kb: transferred / 1000, join_form_ms: form - began, numpad_ms: numpad - began, key_to_paint_ms: percentile(presses, 0.5), layout_shift_thousandths: shift * 1000 };
}

/** @type {(url: string, port: number) => Promise<Record<string, number>>} */
async function score(url, port) {
  const { categories, audits } = (await lighthouse(url, { port })).lhr;
  for (const { auditRefs } of Object.values(categories)) {
    for (const { id } of auditRefs.filter((audit) => audit.weight > 0 && audits[audit.id].score !== null && audits[audit.id].score < 0.95)) {
      console.error(url, id, audits[id].displayValue ?? audits[id].title);
    }
  }
  return Object.fromEntries(Object.values(categories).map((category) => [category.id, Math.round(category.score * 100)]));
}

const port = await freePort();
const [browser, whole] = [await launch(), await launch({ executablePath: wholeBrowser(), args: [...launchOptions.args, `--remote-debugging-port=${port}`] })];
try {
  const visits = [];
  while (visits.length < VISITS) visits.push(await visit(browser));
  console.table(Object.fromEntries(Object.keys(visits[0]).map((name) => [name, percentile(visits.map((figures) => figures[name]), 0.5)])));
  console.table({ menu: await score(server.url, port), room: await score(await invite(), port) });
} finally {
  await Promise.all([browser.close(), whole.close(), server.dispose()]);
}
