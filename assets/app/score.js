// The score sheet: a line for each round, with the totals at its foot.

import { classes, html } from "./dom.js";
import { SEATS, totalsOf } from "./frames.js";
import { nameOf } from "./seats.js";
import { say } from "./words.js";

/** @import { Game, Score, View } from "./types.js" */

/**
 * @param {Score} score
 * @param {number} at
 */
function roundLine({ bids, taken, points, multiplier }, at) {
  const cell = (/** @type {number} */ seat) => {
    const content = html("span.cell", {}, html("small", {}, `${taken[seat]}/${bids[seat]}`), html("b", {}, points[seat]));
    return html(`td${classes({ exact: bids[seat] === taken[seat] })}`, {}, content);
  };
  return html("tr", {}, html("th", { scope: "row" }, at + 1, multiplier > 1 && html("small", {}, ` ×${multiplier}`)), SEATS.map(cell));
}

/**
 * @param {Pick<View, "seat" | "players">} view
 * @param {Pick<Game, "sheet">} game
 */
export function scoreSheet(view, { sheet }) {
  const names = SEATS.map((seat) => html(`th.colour-${seat}`, { scope: "col" }, nameOf(view, seat)));
  const totals = totalsOf(sheet).map((total) => html("td", {}, total));
  return html(
    "div.score",
    {},
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("th", { scope: "col" }, say("sheet-round")), names)),
      html("tbody", {}, sheet.map(roundLine)),
      html("tfoot", {}, html("tr", {}, html("th", { scope: "row" }, say("sheet-total")), totals)),
    ),
    html("p.note", {}, sheet.length > 0 ? say("app-sheet-key") : say("app-sheet-empty")),
  );
}
