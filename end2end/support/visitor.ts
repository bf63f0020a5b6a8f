/// <reference lib="esnext.disposable" />
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test as base, expect } from "./fixtures.ts";

export type Size = { width: number; height: number };
type Point = { x: number; y: number };

/** The one tab of a browser that Playwright cannot drive. */
export type Tab = {
  /** The errors and warnings of its pages so far. */
  complaints(): Promise<string[]>;
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate<Result, Argument = undefined>(script: (argument: Argument) => Result, argument?: Argument): Promise<Awaited<Result>>;
  click(point: Point): Promise<void>;
  /** "\n" is Enter. */
  type(keys: string): Promise<void>;
  resize(viewport: Size): Promise<void>;
  /** A PNG in base64. */
  screenshot(): Promise<string>;
};

/** Starts a browser that keeps its files in `home`, and leaves in `cleanUp` how to end it. */
export type Launch<Opened extends Tab = Tab> = (home: string, cleanUp: AsyncDisposableStack) => Promise<Opened>;

/** Tries until `attempt` does not throw. Unlike `expect.poll`, it outlasts a read that a navigation cuts short. */
export async function eventually<Result>(attempt: () => Promise<Result>): Promise<Result> {
  let result!: Result;
  await expect(async () => (result = await attempt())).toPass({ timeout: 40_000, intervals: [50, 100, 250] });
  return result;
}

/** Runs in the page. The middle of the control with that name, once it is enabled, at rest and uncovered. */
async function aimAt(name: string): Promise<Point> {
  const named = [...document.querySelectorAll<HTMLButtonElement | HTMLInputElement>("button, input")].filter((control) => {
    const label = control.labels?.[0] ?? control.querySelector("[role=img][aria-label], .spoken") ?? control;
    return (control.ariaLabel ?? label.ariaLabel ?? label.textContent).trim() === name && control.checkVisibility();
  });
  const [control] = named;
  if (!control || named.length > 1) throw new Error(`${named.length} controls are named "${name}"`);
  if (control.disabled || control.ariaDisabled === "true") throw new Error(`"${name}" is disabled`);
  control.scrollIntoView({ block: "nearest" });
  const middle = async () => {
    await new Promise(requestAnimationFrame);
    const { left, top, width, height } = control.getBoundingClientRect();
    return { x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
  };
  const [before, { x, y }] = [await middle(), await middle()];
  if (before.x !== x || before.y !== y) throw new Error(`"${name}" is moving`);
  if (!(control.closest("label") ?? control).contains(document.elementFromPoint(x, y))) throw new Error(`"${name}" is covered`);
  return { x, y };
}

/** What `Player` is to Chromium, for any `Tab`. Clicks and keys are the browser's own, not scripted events. */
export class Visitor<Opened extends Tab = Tab> {
  readonly tab: Opened;
  readonly name: string;
  readonly #origin: string;

  constructor(tab: Opened, name: string, origin: string) {
    this.tab = tab;
    this.name = name;
    this.#origin = origin;
  }

  /** Of each element that `selector` finds, its label or else its text. */
  read(selector: string): Promise<string[]> {
    return this.tab.evaluate((all) => [...document.querySelectorAll(all)].map((one) => one.ariaLabel ?? one.textContent), selector);
  }

  async expectAll(selector: string, texts: unknown[]): Promise<void> {
    await eventually(async () => expect(await this.read(selector), selector).toEqual(texts));
  }

  expectStatus(status: string): Promise<void> {
    return this.expectAll("[role=status]", [status]);
  }

  expectRows(list: string, labels: unknown[]): Promise<void> {
    return this.expectAll(`[aria-label="${list}"] > li[aria-label]`, labels);
  }

  async tap(names: Iterable<string>): Promise<void> {
    for (const name of names) {
      await this.tab.click(await eventually(() => this.tab.evaluate(aimAt, name)));
    }
  }

  async fill(field: string, text: string): Promise<void> {
    await this.tap([field]);
    await this.tab.type(text);
  }

  /** Only once, since the menu then remembers the name. */
  async fillMenu(): Promise<void> {
    await this.open("/");
    // Leaving a page whose WASM is still loading makes these browsers complain.
    await this.expectAll("button:disabled", []);
    await this.fill("Your name", this.name);
  }

  async open(path: string): Promise<void> {
    await this.tab.goto(this.#origin + path);
  }

  /** Resolves to the room's code, once the page is one's. */
  room(): Promise<string> {
    return eventually(async () => {
      const path = await this.tab.evaluate(() => location.pathname);
      expect(path).toMatch(/^\/r\/\w{6}$/);
      return path.slice(-6);
    });
  }

  /** Keeps a picture in test-results/screens, and checks that the screen fits. */
  async inspect(picture: string, mayScroll: boolean): Promise<void> {
    const spill = await this.tab.evaluate(async () => {
      await document.fonts.ready;
      for (const animation of document.getAnimations()) {
        if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
      }
      const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
      return { across: scrollWidth - clientWidth, down: scrollHeight - clientHeight };
    });
    const path = `test-results/screens/${picture}.png`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, await this.tab.screenshot(), "base64");
    expect.soft(spill.across, `${picture} scrolls sideways`).toBe(0);
    if (!mayScroll) expect.soft(spill.down, `${picture} scrolls`).toBe(0);
  }
}

type Visit = <Opened extends Tab>(launch: Launch<Opened>, name: string, viewport: Size) => Promise<Visitor<Opened>>;

/** `visit` brings someone to the world's server in another browser. Whatever it complains of fails the test. */
export const test = base.extend<{ visit: Visit }>({
  visit: async ({ world }, use) => {
    const cleanUp = new AsyncDisposableStack();
    try {
      await use(async (launch, name, viewport) => {
        const home = mkdtempSync(join(tmpdir(), "codeclash-browser-"));
        cleanUp.defer(() => rmSync(home, { recursive: true, force: true, maxRetries: 10, retryDelay: 200 }));
        const tab = await launch(home, cleanUp);
        await tab.resize(viewport);
        cleanUp.defer(async () => expect(await eventually(tab.complaints), `${name}'s console`).toEqual([]));
        return new Visitor(tab, name, world.server.url);
      });
    } finally {
      await cleanUp.disposeAsync();
    }
  },
});
