import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { Builder, Key, type WebDriver } from "selenium-webdriver";
import { freePort } from "./ports.ts";
import type { Launch, Size } from "./visitor.ts";

/** Otherwise the toolbar keeps the window wider than a phone. */
const NARROW_TOOLBAR = "button, entry { min-width: 0; padding: 0; margin: 0; }";
const SETTINGS = {
  NO_AT_BRIDGE: "1",
  DBUS_SESSION_BUS_ADDRESS: "disabled:",
  // With no graphics card, compiling shaders would hold up the first frame for seconds.
  WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
};

/**
 * Runs in the page. This driver shows no console and has no script that runs first, so each page is
 * watched from the first look at it. What is noted outlives the page.
 */
function watch(key = "complaints"): void {
  if (Reflect.has(window, "isWatched")) return;
  Object.assign(window, { isWatched: true });
  const note = (...words: unknown[]) => sessionStorage.setItem(key, `${sessionStorage.getItem(key) ?? ""}${words.join(" ")}\0`);
  addEventListener("error", ({ message, target }) => note(message ?? `${(target as Element).outerHTML} did not load`), true);
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => note(violatedDirective, "blocked", blockedURI));
  Object.assign(console, { error: note, warn: note });
}

async function resize(driver: WebDriver, viewport: Size): Promise<void> {
  const read = () => driver.executeScript<Size>("return { width: innerWidth, height: innerHeight }");
  // A window that has just opened may not have its frame yet.
  await expect(async () => {
    const [outer, inner] = [await driver.manage().window().getRect(), await read()];
    await driver.manage().window().setRect({ width: viewport.width + outer.width - inner.width, height: viewport.height + outer.height - inner.height });
    await expect.poll(read, { timeout: 5_000 }).toEqual(viewport);
  }).toPass({ timeout: 40_000 });
}

/** The driver gives the last frame drawn, which lags the page by a few. */
async function screenshot(driver: WebDriver): Promise<string> {
  await driver.executeScript("return (async () => { for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame) })()");
  return driver.takeScreenshot();
}

async function end(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, "exit");
}

/** The system's WebKitGTK. It has no headless mode, so it gets a screen of its own. */
export const launchWebKit: Launch = async (home, cleanUp) => {
  mkdirSync(`${home}/.config/gtk-3.0`, { recursive: true });
  writeFileSync(`${home}/.config/gtk-3.0/gtk.css`, NARROW_TOOLBAR);

  // With no screen left, the browser ends too.
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  await once(screen, "spawn");
  cleanUp.defer(() => end(screen));
  const [display] = await once(screen.stdout, "data", { signal: AbortSignal.timeout(30_000) });

  const port = await freePort();
  const env = { ...SETTINGS, PATH: process.env.PATH, HOME: home, DISPLAY: `:${parseInt(display)}` };
  const service = spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
  await once(service, "spawn");
  cleanUp.defer(() => end(service));
  const url = `http://127.0.0.1:${port}`;
  await expect(() => fetch(`${url}/status`)).toPass({ timeout: 30_000 });

  const driver = await new Builder().disableEnvironmentOverrides().usingServer(url).withCapabilities({ browserName: "MiniBrowser" }).build();
  // A browser that hangs is left to the end of its screen.
  cleanUp.defer(async () => void (await Promise.race([driver.quit(), sleep(10_000, null, { ref: false })])));
  return {
    complaints: () => driver.executeScript(() => sessionStorage.getItem("complaints")?.split("\0").slice(0, -1) ?? []),
    goto: (address) => driver.get(address),
    reload: () => driver.navigate().refresh(),
    evaluate: (script, argument) => driver.executeScript(`(${watch})(); return (${script})(arguments[0])`, argument ?? null),
    click: (point) => driver.actions().move({ ...point, duration: 0 }).click().perform(),
    type: (keys) => driver.actions().sendKeys(keys.replaceAll("\n", Key.ENTER)).perform(),
    resize: (viewport) => resize(driver, viewport),
    screenshot: () => screenshot(driver),
  };
};
