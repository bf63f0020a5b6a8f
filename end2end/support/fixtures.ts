import { type BrowserContext, type BrowserContextOptions, test as base, expect } from "@playwright/test";
import { Network } from "./network.ts";
import { type Game, Player, start } from "./player.ts";
import { Server } from "./server.ts";

export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** For `test.use`. */
export const WITH_MOTION = { contextOptions: { reducedMotion: "no-preference" } } as const;

/** A browser that keeps the app. Others do not, so that they meet the server and the network as they are. */
export const KEEPS_APP = { ...PHONE, serviceWorkers: "allow" } as const;

/** What Chromium itself logs when a request fails. */
export const NETWORK_ERRORS = /^WebSocket connection to .* failed|^Failed to load resource/;

/** What a slow machine, or leaving a page at the wrong moment, makes Chromium say. */
const NO_FAULT = /^Service Worker registration blocked by Playwright|preload but not used|closed before the connection is established/;

type Match = { code: string; first: Player; second: Player };

/** Everyone in a test. Whatever their browsers complain of fails it, unless it was expected. */
export type World = {
  server: Server;
  /** Someone with a browser of their own. */
  player(name: string, device?: BrowserContextOptions, origin?: string): Promise<Player>;
  /** The same, behind a network that can be made to fail. */
  playerOnNetwork(name: string): Promise<[Player, Network]>;
  anotherTab(player: Player): Promise<Player>;
  /** A friends' game, up to its first turn. Both secrets are 5281. */
  match(game: Game, host?: Player, guest?: Player): Promise<Match>;
  tolerate(complaint: RegExp): void;
};

export const test = base.extend<{ world: World }>({
  world: async ({ browser }, use) => {
    const server = await new Server().start();
    const contexts: BrowserContext[] = [];
    const networks: Network[] = [];
    const complaints: string[] = [];
    const tolerated: RegExp[] = [NO_FAULT];

    async function player(name: string, device: BrowserContextOptions = DESKTOP, origin = server.url): Promise<Player> {
      const context = await browser.newContext({ serviceWorkers: "block", ...device });
      contexts.push(context);
      context.on("console", (message) => /error|warning/.test(message.type()) && complaints.push(message.text()));
      context.on("weberror", (thrown) => complaints.push(String(thrown.error())));
      context.on("request", (request) => {
        if (new URL(request.url()).hostname !== new URL(origin).hostname) complaints.push(`loaded ${request.url()}`);
      });
      return new Player(await context.newPage(), name, origin);
    }

    await use({
      server,
      player,
      async playerOnNetwork(name) {
        const network = await new Network().start(server.port);
        networks.push(network);
        tolerated.push(NETWORK_ERRORS);
        return [await player(name, DESKTOP, network.url), network];
      },
      anotherTab: async ({ page, name, origin }) => new Player(await page.context().newPage(), name, origin),
      async match(game, host, guest) {
        host ??= await player("Ada");
        guest ??= await player("Bob", PHONE);
        const code = await host.createRoom(game);
        await guest.joinByLink(code);
        const [first, second] = await start(host, guest);
        return { code, first, second };
      },
      tolerate: (complaint) => void tolerated.push(complaint),
    });

    const unexpected = complaints.filter((complaint) => !tolerated.some((pattern) => pattern.test(complaint)));
    await Promise.all(contexts.map((context) => context.close()));
    networks.forEach((network) => network.dispose());
    await server.dispose();
    expect(unexpected, "the browsers' consoles").toEqual([]);
    expect(server.log, "the server's log").toBe("");
  },
});

export { expect };
