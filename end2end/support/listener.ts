import { type CDPSession, type Page, expect } from "@playwright/test";
import type { Player } from "./player.ts";

declare global {
  interface Window {
    speak(words: string): void;
  }
}

const MAX_TABS = 150;

/** In the page: passes on what a screen reader would say unasked. */
function eavesdrop(): void {
  const LIVE = "[aria-live], [role=alert], [role=status], [role=log]";
  const known = new WeakMap<Element, string>();
  const wordsOf = (node: Node): string => {
    if (node instanceof Text) return node.data;
    return node instanceof Element && node.ariaHidden !== "true" ? [...node.childNodes].map(wordsOf).join("") : "";
  };
  new MutationObserver(() => {
    for (const region of document.querySelectorAll(LIVE)) {
      const [before, words] = [known.get(region), wordsOf(region)];
      known.set(region, words);
      // Only an alert is read when it arrives with its words already in it.
      const isNews = before === undefined ? region.role === "alert" : before !== words;
      const isInert = document.querySelector(":modal")?.contains(region) === false;
      if (words && isNews && !isInert && document.readyState !== "loading" && region.checkVisibility()) window.speak(words);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true });
  addEventListener("focusin", ({ target }) => target instanceof HTMLHeadingElement && window.speak(target.textContent));
}

type AxNode = { role?: { value?: string }; name?: { value?: string }; properties?: { name: string; value: { value?: unknown } }[] };

/** As "button: Guess", or "button: Guess (disabled)". */
function describe({ role, name, properties = [] }: AxNode): string {
  const isDisabled = properties.some((property) => property.name === "disabled" && property.value.value);
  return `${role?.value}: ${name?.value?.trim() ?? ""}${isDisabled ? " (disabled)" : ""}`;
}

const matches = (line: string, wanted: string | RegExp) => (typeof wanted === "string" ? line === wanted : wanted.test(line));

/** Someone with a keyboard and a screen reader: they have Chromium's accessibility tree and the live regions, and nothing else. */
export class Listener {
  readonly #page: Page;
  readonly #devtools: CDPSession;
  readonly #unheard: string[] = [];

  private constructor(page: Page, devtools: CDPSession) {
    this.#page = page;
    this.#devtools = devtools;
  }

  static async at(player: Player, path: string): Promise<Listener> {
    const { page } = player;
    const listener = new Listener(page, await page.context().newCDPSession(page));
    await page.exposeFunction("speak", (words: string) => listener.#unheard.push(words));
    await page.addInitScript(eavesdrop);
    await player.open(path);
    return listener;
  }

  /** Resolves to the first line of the tree that matches, once there is one. */
  async read(wanted: string | RegExp): Promise<string> {
    let found: string | undefined;
    await expect(async () => {
      const lines = (await this.#devtools.send("Accessibility.getFullAXTree")).nodes.filter(({ ignored }) => !ignored).map(describe);
      found = lines.find((line) => matches(line, wanted));
      expect(found, `${wanted} in\n${lines.join("\n")}`).toBeDefined();
    }).toPass({ timeout: 15_000, intervals: [50, 100, 250] });
    return found ?? "";
  }

  /** Resolves to the next announcement that matches, and forgets those before it. */
  async hear(wanted: string | RegExp): Promise<string> {
    const isWanted = (words: string) => matches(words, wanted);
    await expect(() => expect(this.#unheard.some(isWanted), `${wanted} in\n${this.#unheard.join("\n")}`).toBe(true)).toPass({ timeout: 15_000, intervals: [20, 100] });
    return this.#unheard.splice(0, this.#unheard.findIndex(isWanted) + 1).at(-1) ?? "";
  }

  async focus(): Promise<string> {
    const { result } = await this.#devtools.send("Runtime.evaluate", { expression: "document.activeElement" });
    if (result.className === "HTMLBodyElement") return "nowhere";
    const { nodes } = await this.#devtools.send("Accessibility.getPartialAXTree", { objectId: result.objectId, fetchRelatives: false });
    return describe(nodes[0] ?? {});
  }

  async expectFocus(wanted: string | RegExp): Promise<void> {
    await expect(async () => {
      const focus = await this.focus();
      expect(matches(focus, wanted), `the focus is on ${focus}, not ${wanted}`).toBe(true);
    }).toPass({ timeout: 15_000, intervals: [20, 100] });
  }

  /** Every stop on the way must have a name. */
  async tabTo(wanted: string | RegExp, key: "Tab" | "Shift+Tab" = "Tab"): Promise<void> {
    await this.read(wanted);
    for (let tabs = 0, focus = await this.focus(); !matches(focus, wanted); tabs++) {
      if (tabs === MAX_TABS) throw new Error(`Tab does not reach ${wanted}`);
      await this.press(key);
      focus = await this.focus();
      if (focus.endsWith(": ")) throw new Error(`Tab reaches a nameless ${focus}`);
    }
  }

  async use(button: string, key?: "Shift+Tab"): Promise<void> {
    await this.tabTo(`button: ${button}`, key);
    await this.press("Enter");
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.#page.keyboard.press(key);
  }

  async type(text: string): Promise<void> {
    await this.#page.keyboard.type(text);
  }
}
