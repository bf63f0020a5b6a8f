import { execFileSync } from "node:child_process";
import { type Page, launch } from "puppeteer-core";
import type { Launch, Tab } from "./visitor.ts";

const PREFERENCES = {
  // Telemetry, updates, blocklists and captive portal checks all start with a name.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "toolkit.telemetry.enabled": false,
  "media.navigator.streams.fake": true,
  "media.navigator.permission.disabled": true,
  // A fake microphone does not count as granted, and without a grant calls use the default interface alone.
  "permissions.default.microphone": 1,
  "media.peerconnection.ice.loopback": true,
  "media.peerconnection.ice.obfuscate_host_addresses": false,
};

/** What a slow machine, or leaving a page at the wrong moment, makes Firefox say. */
const NO_FAULT = /preload was not used|interrupted while the page was loading|establish a connection to the server at ws:/;

const find = (): string => process.env.FIREFOX ?? execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" }).trim();

/** The system's Firefox, or the one that FIREFOX names. Playwright's own way to a stock Firefox needs a newer one than the ESR. */
export const launchFirefox: Launch<Tab & { page: Page }> = async (home, cleanUp) => {
  const env = { PATH: process.env.PATH, HOME: home };
  const browser = await launch({ browser: "firefox", executablePath: find(), extraPrefsFirefox: PREFERENCES, env, timeout: 60_000 });
  cleanUp.defer(() => browser.close());
  const [page = await browser.newPage()] = await browser.pages();
  const complaints: string[] = [];
  page.on("console", (message) => /error|warn/.test(message.type()) && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(String(error)));
  return {
    page,
    complaints: async () => complaints.filter((complaint) => !NO_FAULT.test(complaint)),
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: page.evaluate.bind(page) as Tab["evaluate"],
    click: ({ x, y }) => page.mouse.click(x, y),
    type: (keys) => page.keyboard.type(keys),
    resize: (viewport) => page.setViewport(viewport),
    screenshot: () => page.screenshot({ encoding: "base64" }),
  };
};
