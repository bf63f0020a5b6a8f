// The server as it is deployed: behind a proxy, on several instances, and through stops and faults.
import { mkdirSync } from "node:fs";
import { withCaddy } from "../support/caddy.ts";
import { runFaults } from "../support/faults.ts";
import { DESKTOP, NETWORK_ERRORS, PHONE, expect, test } from "../support/fixtures.ts";
import { start } from "../support/player.ts";
import { Postgres } from "../support/postgres.ts";
import { Server } from "../support/server.ts";
import { expectCall, flows, joinVoice, tap } from "../support/voice.ts";

async function gauge(server: Server, name: string): Promise<number> {
  const report = await (await fetch(/http:\S+\/metrics/.exec(server.printed)?.[0] ?? "")).text();
  return Number(new RegExp(`^codeclash_${name} (\\d+)`, "m").exec(report)?.[1]);
}

test("two strangers on two instances behind Caddy talk, react and play on through a deployment", async ({ world }, { outputDir }) => {
  test.setTimeout(240_000);
  world.tolerate(NETWORK_ERRORS);
  const postgres = await new Postgres().create();
  const options = ["--database-url", postgres.url, "--behind-https", "--client-ip-header=X-Forwarded-For", "--log-json"];
  options.push("--metrics=127.0.0.1:0", "--relay-listen=127.0.0.1");
  const instances = [await new Server().start(...options), await new Server().start(...options)];
  mkdirSync(outputDir, { recursive: true });
  try {
    await withCaddy(outputDir, instances, async (url) => {
      const ada = await world.player("Ada", { ...DESKTOP, ignoreHTTPSErrors: true }, url);
      const bob = await world.player("Bob", { ...PHONE, ignoreHTTPSErrors: true }, url);
      for (const player of [ada, bob]) await tap(player);
      for (const player of [ada, bob]) await player.quickMatch("Duel");
      const [first, second] = await start(ada, bob);
      let tries = 0;
      await expect(async () => {
        // Caddy takes turns, so the same number of requests would always lead to the same instance.
        if (tries++ % 2) await bob.page.request.get(`${url}/healthz`);
        await bob.page.reload();
        await bob.page.waitForTimeout(3_000);
        expect(await Promise.all(instances.map((instance) => gauge(instance, "players")))).toEqual([1, 1]);
      }).toPass({ timeout: 45_000 });
      expect(await ada.page.context().cookies()).toContainEqual(expect.objectContaining({ name: "codeclash", secure: true }));

      await first.guess("0123");
      await second.expectRows("Their guesses", ["0 1 2 3: 2 digits, 0 positions"]);
      await ada.tap(["React", "Fire"]);
      await expect(bob.page.getByRole("log", { name: "Reactions" })).toContainText("Ada");
      await joinVoice(ada, bob);
      await expectCall(ada, bob);
      expect((await flows(ada))[0]?.route).toBe("relay to relay");

      for (const instance of instances) {
        expect(await instance.stop("SIGTERM")).toBe(0);
        await instance.start(...options);
      }
      await second.guess("4567");
      await first.guess("5281");
      await expect(second.status).toHaveText("You lost");
      await expect(() => expectCall(ada, bob)).toPass({ timeout: 60_000 });
    });
    const logged = instances.flatMap(({ log }) => log.trim().split("\n")).map((line) => JSON.parse(line));
    expect(logged).toContainEqual(expect.objectContaining({ level: "INFO", message: "stopping" }));
    expect(JSON.stringify(logged)).not.toMatch(/secret-password|ERROR|WARN/);
  } finally {
    await Promise.all(instances.map((instance) => instance.dispose()));
    await postgres.do("remove");
  }
});

test("on SIGINT the server exits cleanly, and the game goes on once it is back", async ({ world }) => {
  world.tolerate(NETWORK_ERRORS);
  const { first, second } = await world.match("Clash");
  await first.guess("0123");

  expect(await world.server.stop("SIGINT")).toBe(0);

  expect(world.server.log).toMatch(/^\S+ +INFO \S+ stopping connections=\d+\n$/);
  world.server.log = "";
  await expect(second.alert("Reconnecting")).toBeVisible();
  await world.server.start();
  await second.guess("5281");
  await expect(first.status).toHaveText("You lost");
});

for (const engine of ["postgres", "sqlite"] as const) {
  test(`200 games on ${engine} come through a run of faults whole`, async () => {
    test.setTimeout(240_000);

    const report = await runFaults({ engine, games: 200, faults: 12, longOutage: false });

    expect(Object.values(report.faults)).toEqual(engine === "sqlite" ? [12] : [4, 4, 4]);
  });
}

test("a guess made while a new build starts is played", async ({ world }) => {
  world.tolerate(NETWORK_ERRORS);
  const { first, second } = await world.match("Clash");
  const build = () => first.page.locator("body").getAttribute("data-build");
  const older = await build();
  // Only the socket gets through at first, so the page hears of the new build before its guess has arrived.
  await first.page.route("**/api/{play,poll}", (route) => route.abort());
  await world.server.kill();
  await first.tap([..."0123", "Guess"]);

  world.server.isUpdated = true;
  const { promise: isTold, resolve } = Promise.withResolvers();
  first.page.on("websocket", (socket) => socket.on("framereceived", resolve));
  await world.server.start();
  await isTold;
  await first.page.unroute("**/api/{play,poll}");

  await expect.poll(() => build().catch(() => older), { timeout: 60_000 }).not.toBe(older);
  await expect(second.rows("Their guesses")).toHaveCount(1, { timeout: 30_000 });
});
