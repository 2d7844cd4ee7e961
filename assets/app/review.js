// The review of a match: the player's costliest decisions, each as they saw it at the time.

import { smallPrint } from "./controls.js";
import { classes, html } from "./dom.js";
import { smallCard } from "./faces.js";
import { SEATS, playsOf } from "./frames.js";
import { isBid, sorted } from "./notation.js";
import { nameOf } from "./seats.js";
import { say } from "./words.js";

/** @import { Game, Mistake, Review, Trick, View } from "./types.js" */

/**
 * A trick's cards, each over its player's name.
 *
 * @param {Pick<View, "seat" | "players">} view
 * @param {Pick<Game, "wild">} game
 * @param {Trick} trick
 */
export function trickRow(view, { wild }, trick) {
  const cards = playsOf(trick).map(({ seat, play }) =>
    html(`figure${classes({ winning: seat === trick.taker })}`, {}, smallCard(play, wild), html("figcaption.name", {}, nameOf(view, seat))),
  );
  return html("div.trick", {}, cards);
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Mistake} mistake
 * @param {number} at
 */
function position(view, game, { round, hand, made, better, cost, chances }, at) {
  const trick = round.tricks[round.tricks.length - 1];
  const standing = SEATS.flatMap((seat) => {
    const [bid, taken] = [round.bids[seat], round.tricks.filter(({ taker }) => taker === seat).length];
    if (bid === null) return [];
    const progress = isBid(made) ? say("player-bid", { bid }) : say("player-tricks", { taken, bid });
    return [`${nameOf(view, seat)}: ${progress}`];
  });
  const choice = (/** @type {string} */ kind, /** @type {string} */ move, /** @type {string} */ label) =>
    html(`figure.${kind}`, {}, isBid(move) ? html("b.chip", {}, move) : smallCard(move, game.wild), html("figcaption", {}, label));
  const [chance, betterChance] = chances;
  return html(
    "section.mistake",
    {},
    html("h3", {}, say("review-cost", { number: at + 1, cost })),
    smallPrint([say("round-number", { number: round.number, rounds: game.rounds }), ...standing]),
    trick.plays.length > 0 && [html("h4", {}, say("app-on-table")), trickRow(view, game, trick)],
    html("h4", {}, say("app-hand")),
    html("div.fan", {}, sorted(hand, game.wild).map((card) => smallCard(card, game.wild))),
    html("div.choices", {}, choice("made", made, say("app-your-choice")), choice("better", better, say("app-experts-choice"))),
    html("p", {}, betterChance > chance ? say("review-chances", { chance, better: betterChance }) : say("review-other-gain")),
  );
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Review | null} review Null while it is being made.
 */
export function reviewContent(view, game, review) {
  if (!review) return [html("div.spinner"), html("p.note", { role: "status" }, say("notice-reviewing"))];
  const { decisions, mistakes } = review;
  if (decisions === 0) return [html("p", {}, say("review-empty"))];
  if (mistakes.length === 0) return [html("p", {}, say("review-clean", { decisions }))];
  return [
    html("p", {}, say("review-found", { decisions, shown: mistakes.length })),
    ...mistakes.map((mistake, at) => position(view, game, mistake, at)),
    html("p.note", {}, say("review-key")),
  ];
}
