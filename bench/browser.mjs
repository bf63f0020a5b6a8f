// What a player waits for, in Chromium on loopback: the bytes of a first visit, and the time from
// pressing Enter on a guess to the frame that shows it on the opponent's screen.
//   node browser.mjs
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../end2end/support/chromium.ts";
import { Player, start } from "../end2end/support/player.ts";
import { Server } from "../end2end/support/server.ts";
import { countBytes } from "../end2end/support/transfer.ts";
import { spread } from "./statistics.mjs";

const GUESSES = 96;
const PHONE = { viewport: { width: 360, height: 640 } };
const [server, browser] = [await new Server().start(), await launch()];

/** @param {string} name */
const arrive = async (name) => new Player(await (await browser.newContext(PHONE)).newPage(), name, server.url);

/**
 * Both pages read one system clock. A message posted from an animation frame arrives after it is drawn.
 * @param {Player} player
 */
const watchScreen = (player) =>
  player.page.evaluate(() => {
    addEventListener("keydown", (event) => (window.pressedAt = performance.timeOrigin + event.timeStamp), true);
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener("message", () => window.onDrawn?.(performance.timeOrigin + performance.now()));
    port1.start();
    const list = document.querySelector('ol[aria-label="Their guesses"]');
    new MutationObserver(() => requestAnimationFrame(() => port2.postMessage(0))).observe(list, { childList: true });
  });

/**
 * @param {import("../end2end/support/player.ts").Game} game
 */
async function measure(game) {
  const [ada, bob] = [await arrive("Ada"), await arrive("Bob")];
  const code = await ada.createRoom(game);
  const bytes = await countBytes(bob.page);
  await bob.page.goto(`${server.url}/r/${code}`, { waitUntil: "networkidle" });
  await bob.tap(["Join", "1", "Delete"]);
  const firstVisitKB = Math.round(bytes() / 1000);

  const players = await start(ada, bob);
  await Promise.all(players.map(watchScreen));
  const delays = [];
  for (let turn = 0; turn < GUESSES; turn++) {
    const [mover, opponent] = turn % 2 === 0 ? players : players.toReversed();
    await mover.page.keyboard.type(["0123", "4567", "8901"][turn % 3]);
    // As between people, the last row has stopped flipping by the next guess.
    await sleep(700);
    const drawn = await opponent.page.evaluateHandle(() => ({ at: new Promise((then) => (window.onDrawn = then)) }));
    await mover.page.keyboard.press("Enter");
    delays.push((await drawn.evaluate(({ at }) => at)) - (await mover.page.evaluate(() => window.pressedAt)));
  }
  await Promise.all(players.map(({ page }) => page.close()));
  return { first_visit_kb: firstVisitKB, ...spread(delays) };
}

try {
  console.table({ Clash: await measure("Clash"), Duel: await measure("Duel") });
} finally {
  await browser.close();
  await server.dispose();
}
