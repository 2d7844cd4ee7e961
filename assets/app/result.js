// The end of a match: who has won, how it went, and what to do next.

import { goHome, rematch, showReview, showSheet } from "./actions.js";
import { chart, lineSample } from "./chart.js";
import { avatar, button, icon, smallPrint } from "./controls.js";
import { classes, html } from "./dom.js";
import { SEATS, totalsOf } from "./frames.js";
import { nameOf } from "./seats.js";
import { say } from "./words.js";

/** @import { Ending, Game, View } from "./types.js" */

/**
 * @param {View} view
 * @param {Ending} ending
 */
function headline(view, { is_played_out, winners }) {
  if (!is_played_out) return say("match-stopped");
  const seats = SEATS.filter((seat) => winners[seat]);
  const names = seats.map((seat) => view.players[seat].name);
  if (seats.length > 1) return say("match-tie", { names: names.join(", ") });
  if (seats.length === 0) return say("match-over");
  return seats[0] === view.seat ? say("app-you-win") : say("match-winner", { name: names[0] });
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Ending} ending
 */
export function resultScreen(view, { sheet }, ending) {
  const { is_played_out, places, winners, counting, has_rematch, has_review } = ending;
  const totals = totalsOf(sheet);
  const line = (/** @type {number} */ seat) => {
    const exact = sheet.filter(({ bids, taken }) => bids[seat] === taken[seat]).length;
    const detail = html("small", {}, lineSample(seat), say("picture-exact", { exact, rounds: sheet.length }));
    return html(
      `li.line${classes({ winner: is_played_out && winners[seat] })}`,
      {},
      is_played_out && html("b.place", {}, places[seat]),
      avatar(view.players[seat], seat),
      html("span.grow", {}, html("b.name", {}, nameOf(view, seat)), sheet.length > 0 && detail),
      html("b.points", {}, totals[seat]),
    );
  };
  const ranking = [...SEATS].sort((a, b) => places[a] - places[b]);
  return html(
    "div.screen.result",
    {},
    html(
      "div.scroll",
      {},
      html("header.hero", {}, icon(is_played_out ? "cup" : "stop"), html("h1", { role: "status" }, headline(view, ending)), html("p", {}, view.title)),
      html(
        "div.column",
        {},
        html("section.box", {}, html("ol", {}, ranking.map(line)), sheet.length > 1 && chart(sheet)),
        html(
          "div.buttons",
          {},
          sheet.length > 0 && button(say("button-score"), () => showSheet({ kind: "score" }), "plain", "score"),
          has_review && button(say("button-review"), () => showReview(view), "plain", "review"),
        ),
        smallPrint(counting),
      ),
    ),
    html(
      "footer.buttons",
      {},
      button(say("app-home"), goHome, has_rematch ? "plain" : "primary"),
      has_rematch && button(say("button-rematch"), () => rematch(view), "primary", "again"),
    ),
  );
}
