import type { Listener } from "./listener.ts";
import { keys } from "./party.ts";

/** The codes that a game allows, and the words in which a guess and its answer are announced. */
export type Rules = { codes: string[]; say(guess: string): string; answer(guess: string, secret: string): string };

const codesOf = (symbols: string, length = 4): string[] =>
  length === 0 ? [""] : codesOf(symbols, length - 1).flatMap((start) => [...symbols].map((symbol) => start + symbol));
const inPlace = (guess: string, secret: string) => [...guess].filter((symbol, place) => symbol === secret[place]).length;
const times = (symbol: string, code: string) => code.split(symbol).length - 1;
const shared = (guess: string, secret: string) =>
  [...new Set(guess)].reduce((sum, symbol) => sum + Math.min(times(symbol, guess), times(symbol, secret)), 0);
const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const spell = (guess: string) => [...guess].join(" ");

export const CLASH: Rules = {
  codes: codesOf("0123456789"),
  say: spell,
  answer: (guess, secret) => [...guess].map((digit, place) => (digit === secret[place] ? digit : "hidden")).join(", "),
};

export const DUEL: Rules = {
  codes: CLASH.codes.filter((code) => new Set(code).size === 4),
  say: spell,
  answer: (guess, secret) => `${count(shared(guess, secret), "digit")}, ${count(inPlace(guess, secret), "position")}`,
};

export const COLOURS: Rules = {
  codes: codesOf("rbgypo"),
  say: (guess) => keys(guess).join(" "),
  answer: (guess, secret) => `${inPlace(guess, secret)} R, ${shared(guess, secret) - inPlace(guess, secret)} W`,
};

/**
 * Guesses a code that fits every answer heard so far, until `ending` is heard, and resolves to that.
 * `beforeGuess` gets the turn back, or resolves to the ending if that comes instead.
 */
export async function crack(listener: Listener, rules: Rules, ending: RegExp, beforeGuess?: () => Promise<string | void>): Promise<string> {
  for (let { codes } = rules; ; ) {
    const [guess] = codes;
    if (!guess) throw new Error("no code fits what was announced");
    const early = await beforeGuess?.();
    if (early && ending.test(early)) return early;
    await listener.expectFocus("group: Your next guess");
    await listener.type(`${guess}\n`);
    const answered = new RegExp(`guessed ${rules.say(guess)}: ([^.]+)`);
    const heard = await listener.hear(new RegExp(`${answered.source}|${ending.source}`));
    if (ending.test(heard)) return heard;
    const answer = answered.exec(heard)?.[1];
    if (answer === rules.answer(guess, guess)) return listener.hear(ending);
    codes = codes.filter((secret) => rules.answer(guess, secret) === answer);
  }
}
