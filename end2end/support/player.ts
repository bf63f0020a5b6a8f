import { type Locator, type Page, expect } from "@playwright/test";

export type Game = "Clash" | "Duel";

/** One tab, driven only through what a player sees and a screen reader names. */
export class Player {
  readonly page: Page;
  readonly name: string;
  /** The server's address, as this player reaches it. */
  readonly origin: string;

  constructor(page: Page, name: string, origin: string) {
    this.page = page;
    this.name = name;
    this.origin = origin;
  }

  get status(): Locator {
    return this.page.getByRole("status");
  }

  get timer(): Locator {
    return this.page.getByRole("timer");
  }

  /** The digits in the slots, as they are read aloud. */
  get draft(): Locator {
    return this.page.getByRole("group", { name: /^Your (code|next guess)$/ }).locator(".spoken");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** By the start of its name, which goes on to say what it does. */
  checkbox(name: string): Locator {
    return this.page.getByRole("checkbox", { name: new RegExp(`^${name}`) });
  }

  radio(group: string, name: string): Locator {
    return this.page.getByRole("group", { name: group, exact: true }).getByRole("radio", { name, exact: true });
  }

  link(name: string | RegExp): Locator {
    return this.page.getByRole("link", { name });
  }

  heading(name: string | RegExp): Locator {
    return this.page.getByRole("heading", { name });
  }

  alert(text: string | RegExp): Locator {
    return this.page.getByRole("alert").filter({ hasText: text });
  }

  text(text: string | RegExp): Locator {
    return this.page.getByText(text);
  }

  rows(list: string): Locator {
    return this.page.getByRole("list", { name: list, exact: true }).getByRole("listitem");
  }

  async expectRows(list: string, labels: string[]): Promise<void> {
    const read = () => this.rows(list).evaluateAll((rows) => rows.map((row) => row.getAttribute("aria-label")));
    await expect.poll(read).toEqual(labels);
  }

  async open(path: string): Promise<void> {
    await this.page.goto(this.origin + path);
  }

  async fillMenu(game: Game): Promise<void> {
    await this.open("/");
    await this.page.getByLabel("Your name").fill(this.name);
    await this.page.getByRole("radio", { name: game }).check();
  }

  /** Resolves to the room's code. */
  async createRoom(game: Game): Promise<string> {
    await this.fillMenu(game);
    await this.button("Play a friend").click();
    await this.page.waitForURL(/\/r\/\w{6}$/);
    return this.page.url().slice(-6);
  }

  async joinByCode(code: string): Promise<void> {
    await this.fillMenu("Clash");
    await this.page.getByLabel("Room code").fill(code);
    await this.button("Join").click();
  }

  async joinByLink(code: string): Promise<void> {
    await this.open(`/r/${code}`);
    await this.page.getByLabel("Your name").fill(this.name);
    await this.button("Join").click();
  }

  async quickMatch(game: Game): Promise<void> {
    await this.fillMenu(game);
    await this.button("Quick match").click();
    await this.page.waitForURL(/\/lobby|\/r\//);
  }

  async tap(keys: Iterable<string | RegExp>): Promise<void> {
    for (const key of keys) await this.button(key).click();
  }

  async lockIn(code: string): Promise<void> {
    await expect(this.status).toHaveText("Choose your secret code");
    await this.tap([...code, "Lock in"]);
  }

  /** Resolves once the guess is on the board. */
  async guess(code: string): Promise<void> {
    await expect(this.status).toHaveText("Your turn");
    const before = await this.rows("Your guesses").count();
    await this.tap([...code, "Guess"]);
    await expect(this.rows("Your guesses")).toHaveCount(before + 1);
  }

  async resign(): Promise<void> {
    await this.tap(["Resign", "Yes, resign"]);
  }
}

/** Locks in both secrets, and resolves to the players in the order that the coin gave. */
export async function start(one: Player, other: Player, secrets = ["5281", "5281"]): Promise<[Player, Player]> {
  await Promise.all([one, other].map((player, index) => player.lockIn(secrets[index] ?? "")));
  await Promise.all([one, other].map((player) => expect(player.status).toHaveText(/turn$/)));
  return (await one.status.textContent()) === "Your turn" ? [one, other] : [other, one];
}
