import { execFileSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import { LAN_HOST } from "../support/chromium.ts";
import { DESKTOP, NETWORK_ERRORS, PHONE, expect, test } from "../support/fixtures.ts";
import { playComputer } from "../support/local.ts";
import { guess, host, join, startRound } from "../support/party.ts";
import type { Player } from "../support/player.ts";

const isSecure = ({ page }: Player) => page.evaluate(() => isSecureContext);

async function playRound(master: Player, breaker: Player) {
  await join(await host(master), breaker);
  await startRound(master, "rbgy");
  await guess(breaker, "rrbb", "rbgy");
  await expect(breaker.status).toHaveText("You won");
}

test("a party plays over plain HTTP, at an address that is not localhost", async ({ world }) => {
  const origin = `http://${LAN_HOST}:${world.server.port}`;
  const [max, ada] = [await world.player("Max", DESKTOP, origin), await world.player("Ada", PHONE, origin)];
  await playRound(max, ada);
  expect(await isSecure(ada)).toBe(false);

  await max.tap(["Reset", "Copy link"]);
  await expect(max.alert("The text is selected")).toBeVisible();
  await expect(max.page.getByLabel("Invite link")).toHaveValue(max.page.url());
});

test("a certificate and its key serve the same over HTTPS", async ({ world }, info) => {
  const [cert, key] = [info.outputPath("cert.pem"), info.outputPath("key.pem")];
  const request = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=${LAN_HOST}`.split(" ");
  execFileSync("openssl", [...request, "-out", cert, "-keyout", key], { stdio: "ignore" });
  await world.server.restart("--tls-cert", cert, "--tls-key", key);
  const origin = `https://${LAN_HOST}:${world.server.port}`;
  const arrive = (name: string) => world.player(name, { ...DESKTOP, ignoreHTTPSErrors: true }, origin);
  const [max, ada] = [await arrive("Max"), await arrive("Ada")];

  await playRound(max, ada);

  expect(await isSecure(ada)).toBe(true);
  expect(await ada.page.context().cookies()).toMatchObject([{ secure: true }]);
});

test("with --lan, the terminal and the invite carry the network's address", async ({ world }) => {
  const addresses = Object.values(networkInterfaces()).flatMap((all) => all ?? []);
  const own = addresses.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address);
  test.skip(own.length === 0, "this machine is on no network");
  await world.server.restart("--lan");
  const max = await world.player("Max");
  const code = await host(max);

  const origin = /On the same Wi-Fi, open (\S+)/.exec(world.server.printed)?.[1];
  expect(own.map((address) => `http://${address}:${world.server.port}`)).toContain(origin);
  expect(world.server.printed).toContain("▀");
  await expect(max.page.getByLabel("Invite link")).toHaveValue(`${origin}/r/${code}`);
  await expect(max.text("this computer only")).toHaveCount(0);
});

test("without it the room says so, and after 45 s names what keeps people out", async ({ world }) => {
  const [max, ada] = [await world.player("Max"), await world.player("Ada")];
  const code = await host(max);
  await expect(max.text(/this computer only.*--lan/)).toBeVisible();
  const causes = max.alert(/firewall.*keeps devices apart/);
  await expect(causes).toHaveCount(0);

  world.tolerate(NETWORK_ERRORS);
  await world.server.restartAt(new Date(Date.now() + 45_000).toISOString());

  await expect(causes).toBeVisible({ timeout: 20_000 });

  await join(code, ada);
  await expect(causes).toHaveCount(0);
});

test("plain HTTP plays on the device, and says that it can neither install nor copy", async ({ world }) => {
  const ada = await world.player("Ada", PHONE, `http://${LAN_HOST}:${world.server.port}`);
  await ada.open("/");
  await playComputer(ada, "Duel", "Easy");
  await ada.button("Settings").click();
  await expect(ada.text("Installing and playing offline need an HTTPS address.")).toBeVisible();

  await ada.open("/challenge");
  await ada.tap(["Random code", "Make the link", /^Copy/]);
  await expect(ada.alert("This page has no clipboard.")).toBeVisible();
});
