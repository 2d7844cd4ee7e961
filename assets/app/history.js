// The player's past matches. Each leads to its replay.

import { button, icon } from "./controls.js";
import { classes, html } from "./dom.js";
import { SEATS } from "./frames.js";
import { load, showReplay } from "./turning.js";
import { language, say } from "./words.js";

/**
 * @import { Content } from "./pages.js"
 * @import { Page } from "./state.js"
 * @import { History, PastMatch } from "./types.js"
 */

/** @param {PastMatch} match */
function listing({ id, title, ended_at, played, rounds, names, totals, winners }) {
  const when = new Date(ended_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const length = played === rounds ? say("rounds", { count: rounds }) : say("history-stopped");
  const player = (/** @type {number} */ seat) =>
    html(`span.total-of${classes({ won: winners[seat] })}`, {}, html("small.name", {}, names[seat]), html("b", {}, totals[seat], winners[seat] && icon("cup")));
  return html(
    "button.item.past",
    { onTap: () => showReplay(id), "data-key": id },
    html("span.grow", {}, html("b.name", {}, title), html("small", {}, `${when} · ${length}`), html("span.totals", {}, SEATS.map(player))),
    icon("next"),
  );
}

/** @type {(page: Page, history: History) => Content} */
export function historyPage(page, { matches, older }) {
  const more = () => load(page, `history?before=${older}`, (next) => ({ ...next, matches: [...matches, ...next.matches] }));
  const list = matches.length > 0 ? html("section.box", {}, matches.map(listing)) : html("p.note", {}, say("history-empty"));
  return { title: say("button-history"), body: [list, older !== null && button(say("button-csv-earlier"), more)] };
}
