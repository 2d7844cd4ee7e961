// A player's stats, with a chart of their rating in each league.

import { ratingChart } from "./chart.js";
import { box, figureLine, tabRow } from "./controls.js";
import { html } from "./dom.js";
import { load } from "./turning.js";
import { say } from "./words.js";

/**
 * @import { Content } from "./pages.js"
 * @import { Page } from "./state.js"
 * @import { BidShares, Stats } from "./types.js"
 */

/** @type {(value: string | number, label: string, detail?: string) => HTMLElement} */
const tile = (value, label, detail) => html("div.tile", {}, html("b", {}, value), html("small", {}, label), detail && html("small", {}, detail));

/** @type {(label: string | number, shares: BidShares) => HTMLElement} */
function bidBar(label, { exact, over, under }) {
  const part = (/** @type {string} */ kind, /** @type {number} */ share) => html(`i.${kind}`, { style: `flex: ${share}` });
  const spoken = `${say("app-exact")} ${exact}%, ${say("app-over")} ${over}%, ${say("app-under")} ${under}%`;
  const bar = html("span.shares", { role: "img", "aria-label": spoken }, part("is-exact", exact), part("is-over", over), part("is-under", under));
  return html("div.line.bid-shares", {}, html("small", {}, label), bar, html("b", {}, `${exact}%`));
}

/** @param {Stats} stats */
function bidsBox({ all_bids, bids }) {
  const key = (/** @type {string} */ kind, /** @type {string} */ label) => html("small", {}, html(`i.${kind}`), label);
  const legend = html("div.legend", {}, key("is-exact", say("app-exact")), key("is-over", say("app-over")), key("is-under", say("app-under")));
  const bars = [bidBar(say("stats-all"), all_bids), ...bids.map(([size, shares]) => bidBar(size, shares))];
  return box(say("app-bids-by-size"), all_bids.rounds > 0 ? [...bars, legend] : []);
}

/** @type {(page: Page, stats: Stats | null) => Content} */
export function statsPage(page, stats) {
  if (!stats) return { title: say("button-stats"), body: [html("p.note", {}, say("stats-empty"))] };
  const { tabs, matches, wins, win_share, win_streak, exact_streak, unfinished, scores, rivals, ratings } = stats;
  const tiles = html(
    "section.tiles",
    {},
    tile(matches, say("app-matches"), unfinished > 0 ? say("stats-unfinished", { count: unfinished }) : undefined),
    tile(wins, say("app-wins"), `${win_share}%`),
    tile(win_streak[0], say("app-win-streak"), say("app-best", { best: win_streak[1] })),
    tile(exact_streak[0], say("app-exact-streak"), say("app-best", { best: exact_streak[1] })),
  );
  const body = [
    tabs.length > 1 && tabRow(tabs, (key) => load(page, `stats?against=${key}`)),
    tiles,
    ratings.map(({ league, rating, history }) => box(league, [html("p", {}, rating), ratingChart(history)])),
    bidsBox(stats),
    box(say("app-mean-scores"), scores.map(([kind, mean, best]) => figureLine(kind, mean, say("app-best", { best })))),
    box(say("stats-rivals"), rivals.map(([name, [won, drawn, lost]]) => figureLine(name, `${won} : ${lost}`, drawn > 0 && say("app-drawn", { drawn })))),
  ];
  return { title: stats.name, body };
}
