// What a player on the device waits for, in Chromium with the CPU slowed four times and the server stopped:
// a repeat visit, a hint, the computer's move and a review, and the long tasks after each button.
//   node local.mjs [games of each kind, 3 by default]
import { launch } from "../end2end/support/chromium.ts";
import { keepApp } from "../end2end/support/local.ts";
import { Player } from "../end2end/support/player.ts";
import { Server } from "../end2end/support/server.ts";

const GAMES = Number(process.argv[2] ?? 3);
const [server, browser] = [await new Server().start(), await launch()];

/* oxlint-disable unicorn/consistent-function-scoping -- only this function is sent to the page */
/**
 * Runs in the page, so that no polling from outside is slowed and counted with it.
 * @param {{pegs?: number, colours?: number}} size Absent for Clash and Duel.
 */
async function playOneGame({ pegs, colours }) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const button = (name) => all("button").find((each) => each.textContent.trim() === name);
  const count = (list) => all(`[aria-label$="${list}"] > li`).length;
  const pause = () => new Promise((then) => setTimeout(then, 300));
  /** Milliseconds from `act` to the frame in which `isDone` holds. */
  const time = async (act, isDone) => {
    const began = performance.now();
    act();
    do await new Promise(requestAnimationFrame);
    while (!isDone());
    const took = performance.now() - began;
    await pause();
    return took;
  };
  const press = async (target) => (target.click(), pause());
  const isOver = () => button("Review") !== undefined;
  const isMyTurn = () => isOver() || /Your turn|Crack/.test(all("[role=status]")[0]?.textContent);
  const [hints, moves, tasks] = [[], [], []];
  await pause();
  /** Each long task, under the name of the button that was pressed last before it. */
  const presses = [];
  addEventListener("click", ({ target, timeStamp }) => presses.push([timeStamp, target.textContent.trim()]), true);
  const note = ({ startTime, duration }) =>
    tasks.push([presses.findLast(([at]) => at < startTime + duration)?.[1], Math.round(duration)]);
  const watchTasks = () => new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type: "longtask" });

  let par = 0;
  if (pegs) {
    await press(all('[name="Code length"]')[pegs - 4]);
    await press(all('[name="Colours"]')[colours - 4]);
    watchTasks();
    const readPar = () => (par = Number(/\d+/.exec(all(".par")[0]?.textContent)?.[0]));
    // The computer plays its whole game at once, so this is its mean move.
    moves.push((await time(() => button("Start").click(), readPar)) / par);
  } else {
    await press(all(".levels input")[2]);
    await press(button("Random code"));
    watchTasks();
    await time(() => button("Lock in").click(), isMyTurn);
  }
  while (!isOver()) {
    hints.push(await time(() => button("Hint").click(), () => button("Guess").ariaDisabled === "false"));
    const made = count("Your guesses");
    const took = await time(() => button("Guess").click(), () => isOver() || (count("Your guesses") > made && isMyTurn()));
    if (!pegs) moves.push(took);
  }
  const rows = pegs ? hints.length + par : count("Your guesses") + count("Their guesses");
  const review = await time(() => button("Review").click(), () => count("guesses reviewed") === rows);
  return { hint: Math.max(...hints), move: Math.max(...moves), review, tasks };
}

/** @type {(player: Player, path: string, size: object) => Promise<object>} */
async function measure(player, path, size) {
  const games = [];
  for (let game = 0; game < GAMES; game++) {
    await player.open(`${path}&new`);
    const visit = await player.page.evaluate(() => window.playable);
    games.push({ visit, ...(await player.page.evaluate(playOneGame, size)) });
  }
  const worst = (figure) => Math.round(Math.max(...games.map((game) => game[figure])));
  const figures = ["visit", "hint", "move", "review"].map((figure) => [`${figure}_ms`, worst(figure)]);
  return { ...Object.fromEntries(figures), tasks_over_50_ms: games.flatMap((game) => game.tasks).map((task) => task.join(" ")).join(", ") };
}

try {
  const context = await browser.newContext({ viewport: { width: 360, height: 640 } });
  const player = new Player(await context.newPage(), "Ada", server.url);
  await keepApp(player);
  await server.kill();
  await player.page.addInitScript(() => {
    window.playable = (async () => {
      while (!document.querySelector("main button:enabled")) await new Promise(requestAnimationFrame);
      return performance.now();
    })();
  });
  await (await context.newCDPSession(player.page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const worst = {};
  for (const game of ["clash", "duel"]) worst[game] = await measure(player, `/play/computer?game=${game}`, {});
  for (const [pegs, colours] of [[4, 4], [4, 6], [5, 5], [5, 6], [6, 5], [6, 6]]) {
    worst[`${pegs} pegs, ${colours} colours`] = await measure(player, "/play/solo?", { pegs, colours });
  }
  console.table(worst);
} finally {
  await browser.close();
  await server.dispose();
}
