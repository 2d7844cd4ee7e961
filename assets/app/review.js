// The review of a match: the player's costliest decisions, each as they saw it at the time, and the verdict.

import { retry } from "./actions.js";
import { button, smallPrint } from "./controls.js";
import { classes, html } from "./dom.js";
import { smallCard, suitSign, withSuits } from "./faces.js";
import { SEATS, playsOf } from "./frames.js";
import { CALLS, callOf, isBid, rankLetter, sorted, spoken, suitOf } from "./notation.js";
import { nameOf } from "./seats.js";
import { say } from "./words.js";

/** @import { Game, Mistake, Review, Round, Trick, View } from "./types.js" */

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
 * Which round it is, and how each bid stands.
 *
 * @param {View} view
 * @param {Game} game
 * @param {Round} round
 */
export function standing(view, game, round) {
  const isBidding = round.bids.includes(null);
  const lines = SEATS.flatMap((seat) => {
    const [bid, taken] = [round.bids[seat], round.tricks.filter(({ taker }) => taker === seat).length];
    if (bid === null) return [];
    return [`${nameOf(view, seat)}: ${isBidding ? say("player-bid", { bid }) : say("player-tricks", { taken, bid })}`];
  });
  const leader = (round.dealer + 1) % SEATS.length;
  if (isBidding) lines.push(say("first-lead", { name: leader === view.seat ? say("you-inline") : nameOf(view, leader) }));
  return [say("round-number", { number: round.number, rounds: game.rounds }), ...lines];
}

/**
 * A line for each trick, with its taker in bold. They show which cards have gone, and who lacks a suit.
 *
 * @param {View} view
 * @param {Trick[]} tricks
 */
export function earlierTricks(view, tricks) {
  const line = (/** @type {Trick} */ trick) =>
    playsOf(trick).map(({ seat, play }) => {
      const [name, call] = [nameOf(view, seat), callOf(play)];
      const card = [rankLetter(play), suitSign(suitOf(play)), call && html("small", {}, say(CALLS[call]).toLowerCase())];
      return html(seat === trick.taker ? "b" : "span", { role: "img", "aria-label": `${name}: ${spoken(play)}` }, html("span.name", {}, name), ...card);
    });
  return tricks.length > 0 && [html("h4", {}, say("app-earlier-tricks")), html("div.earlier", {}, tricks.flatMap(line))];
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Mistake} mistake
 * @param {number} at
 */
function position(view, game, mistake, at) {
  const { round, hand, made, better, cost, reason, chances } = mistake;
  const trick = round.tricks[round.tricks.length - 1];
  const choice = (/** @type {string} */ kind, /** @type {string} */ move, /** @type {string} */ label) =>
    html(`figure.${kind}`, {}, isBid(move) ? html("b.chip", {}, move) : smallCard(move, game.wild), html("figcaption", {}, label));
  return html(
    "section.position.mistake",
    {},
    html("h3", {}, say("review-cost", { number: at + 1, cost })),
    smallPrint(standing(view, game, round)),
    earlierTricks(view, round.tricks.slice(0, -1)),
    trick.plays.length > 0 && [html("h4", {}, say("app-on-table")), trickRow(view, game, trick)],
    html("h4", {}, say("app-hand")),
    html("div.fan", {}, sorted(hand, game.wild).map((card) => smallCard(card, game.wild))),
    html("div.choices", {}, choice("made", made, say("app-your-choice")), choice("better", better, say("app-experts-choice"))),
    html("p", {}, withSuits(reason)),
    chances && smallPrint([chances]),
    html("div.buttons", {}, button(say("app-retry"), () => retry(view, mistake, []), "plain", "again")),
  );
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Review | null} review Null while it is being made.
 */
export function reviewContent(view, game, review) {
  if (!review) return [html("div.spinner"), html("p.note", { role: "status" }, say("notice-reviewing"))];
  const { decisions, mistakes, verdict } = review;
  if (decisions === 0) return [html("p", {}, say("review-empty"))];
  const paragraph = (/** @type {string[]} */ lines) => html("div", {}, lines.map((line) => html("p", {}, line)));
  return [
    html("p", {}, mistakes.length > 0 ? say("review-found", { decisions, shown: mistakes.length }) : say("review-clean", { decisions })),
    ...mistakes.map((mistake, at) => position(view, game, mistake, at)),
    html("section.verdict", {}, html("h3", {}, say("verdict-title")), verdict.map(paragraph)),
    html("p.note", {}, say("review-key")),
  ];
}
