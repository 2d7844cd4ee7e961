// A position of the review, played again to the end of its round against the expert. Nothing of it is saved.

import { retry, showReview } from "./actions.js";
import { button, smallPrint } from "./controls.js";
import { html } from "./dom.js";
import { smallCard } from "./faces.js";
import { cardOf, isBid, sorted } from "./notation.js";
import { earlierTricks, standing, trickRow } from "./review.js";
import { say } from "./words.js";

/** @import { Game, Mistake, Retry, View } from "./types.js" */

/**
 * The hand, and the bids if it is time for one. A wild six has a button for each call.
 *
 * @param {Game} game
 * @param {Retry} position
 * @param {(move: string) => void} choose
 */
function moveButtons({ wild }, { hand, legal }, choose) {
  const bids = legal.filter(isBid);
  const cards = sorted(hand, wild);
  const cardButtons = (/** @type {string} */ card) => {
    const plays = legal.filter((play) => cardOf(play) === card);
    return (plays.length > 0 ? plays : [card]).map((play) =>
      html("button", { onTap: () => choose(play), disabled: plays.length === 0, "data-key": play }, smallCard(play, wild)),
    );
  };
  if (bids.length === 0) return [html("h4", {}, say("app-retry-card")), html("div.options", {}, cards.flatMap(cardButtons))];
  return [
    html("h4", {}, say("app-hand")),
    html("div.fan", {}, cards.map((card) => smallCard(card, wild))),
    html("h4", {}, say("app-retry-bid")),
    html("div.options", {}, bids.map((bid) => html("button.chip", { onTap: () => choose(bid), "data-key": bid }, bid))),
  ];
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Mistake} mistake
 * @param {Retry} position
 */
export function retryContent(view, game, mistake, position) {
  const { round, moves, outcome, original } = position;
  const earlier = round.tricks.filter(({ taker }) => taker !== null);
  const last = earlier.pop();
  const open = round.tricks.find(({ taker, plays }) => taker === null && plays.length > 0);
  return [
    html(
      "section.position",
      {},
      smallPrint(standing(view, game, round)),
      earlierTricks(view, earlier),
      last && [html("h4", {}, say("app-last-trick")), trickRow(view, game, last)],
      open && [html("h4", {}, say("app-on-table")), trickRow(view, game, open)],
      !outcome && moveButtons(game, position, (move) => retry(view, mistake, [...moves, move])),
      outcome && html("p.now", { role: "status" }, say("app-retry-now", outcome)),
      outcome && original && html("p", {}, say("app-retry-then", original)),
    ),
    html("p.note", {}, say("app-retry-note")),
    html(
      "div.buttons",
      {},
      button(say("app-to-review"), () => showReview(view)),
      moves.length > 0 && button(say("app-retry-anew"), () => retry(view, mistake, []), outcome ? "primary" : "plain"),
    ),
  ];
}
