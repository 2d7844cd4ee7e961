// Cards as the server writes them, such as `10H` or `6S:take`, and what to call them.

import { say } from "./words.js";

/** Colours alternate, and trumps come last. */
const SUIT_ORDER = "SHCD";
const RANK_ORDER = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"];
/** @type {Record<string, string>} */
const RANK_LETTERS = { J: "rank-jack", Q: "rank-queen", K: "rank-king", A: "rank-ace" };
/** @type {Record<string, string>} */
export const CALLS = { take: "app-take", blank: "app-blank" };
export const TRUMP = "D";

/** @type {(play: string) => string} */
export const cardOf = (play) => play.split(":")[0];

/** @type {(play: string) => string | undefined} */
export const callOf = (play) => play.split(":")[1];

/** @type {(play: string) => string} */
export const suitOf = (play) => cardOf(play).slice(-1);

/** @type {(play: string) => string} */
export const rankOf = (play) => cardOf(play).slice(0, -1);

/** @type {(choice: string) => boolean} */
export const isBid = (choice) => /^\d+$/.test(choice);

/** @param {string} card */
export function rankLetter(card) {
  const rank = rankOf(card);
  return rank in RANK_LETTERS ? say(RANK_LETTERS[rank]) : rank;
}

/**
 * For a screen reader.
 *
 * @param {string} play
 */
export function spoken(play) {
  const name = say("app-card", { rank: rankOf(play), suit: suitOf(play) });
  const call = callOf(play);
  return call ? `${name}, ${say(CALLS[call])}` : name;
}

/**
 * By suit and then by rank. Wild cards have no suit, and stand first.
 *
 * @param {string[]} cards
 * @param {string[]} wild
 */
export function sorted(cards, wild) {
  const place = (/** @type {string} */ card) =>
    (wild.includes(card) ? 0 : 100) + 10 * SUIT_ORDER.indexOf(suitOf(card)) + RANK_ORDER.indexOf(rankOf(card));
  return [...cards].sort((a, b) => place(a) - place(b));
}
