// The end of a match: who has won, how it went, and what to do next.

import { decline, goHome, playSolo, rematch, showReview, showSheet } from "./actions.js";
import { chart, lineSample } from "./chart.js";
import { avatar, box, button, icon, paragraphs, smallPrint } from "./controls.js";
import { dailyResult } from "./daily.js";
import { classes, html } from "./dom.js";
import { SEATS, totalsOf } from "./frames.js";
import { nameOf } from "./seats.js";
import { showReplay } from "./turning.js";
import { say, withoutEmoji } from "./words.js";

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

/** @param {string[]} paragraph A heading and its lines, or nothing. */
function linesBox([heading = "", ...lines]) {
  return box(withoutEmoji(heading), lines.map((line) => html("p.news", {}, line)));
}

/**
 * @param {View} view
 * @param {Ending} ending
 */
function footer(view, { has_rematch }) {
  const { rematch: asked } = view;
  const again = (/** @type {string} */ label) => button(label, () => rematch(view), "primary", "again");
  if (view.game?.lesson) {
    return html("footer.buttons", {}, button(say("app-home"), goHome), button(say("button-play"), () => playSolo(), "primary"));
  }
  if (asked === null) {
    const home = button(say("app-home"), goHome, has_rematch ? "plain" : "primary");
    return html("footer.buttons", {}, home, has_rematch && again(say("button-rematch")));
  }
  const answers = html("div.buttons", {}, button(say("button-decline"), () => decline(asked)), again(say("button-accept")));
  return html("footer.asked", { role: "alert" }, html("p", {}, say("app-rematch-asked")), answers);
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Ending} ending
 */
export function resultScreen(view, { sheet, lesson }, ending) {
  const { is_played_out, places, winners, counting, series, news, has_review } = ending;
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
        lesson?.summary && html("section.box.padded.prose", {}, paragraphs(withoutEmoji(lesson.summary))),
        view.daily?.result && dailyResult(view.daily.result, view.daily.streak),
        html("section.box", {}, html("ol", {}, ranking.map(line))),
        [series, ...news].map(linesBox),
        sheet.length > 1 && html("section.box", {}, chart(sheet)),
        html(
          "div.buttons",
          {},
          sheet.length > 0 && button(say("button-score"), () => showSheet({ kind: "score" }), "plain", "score"),
          has_review && button(say("button-review"), () => showReview(view), "plain", "review"),
        ),
        has_review && button(say("app-replay"), () => showReplay(view.id), "plain", "trick"),
        !lesson && smallPrint(counting),
      ),
    ),
    footer(view, ending),
  );
}
