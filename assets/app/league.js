// A league: its boards, its champions and its records.

import { box, figureLine, icon, tabRow } from "./controls.js";
import { classes, html } from "./dom.js";
import { load, showPage } from "./turning.js";
import { say } from "./words.js";

/**
 * @import { Content } from "./pages.js"
 * @import { Page } from "./state.js"
 * @import { Leader, League } from "./types.js"
 */

/** @type {(league: number, leader: Leader) => HTMLElement} */
function line(league, { person, name, place, value, matches, is_qualified, is_me }) {
  return html(
    `button.item.leader${classes({ mine: is_me, medal: is_qualified && place <= 3 })}`,
    { onTap: () => showPage("stats", `player?league=${league}&person=${person}`), "data-key": person },
    html(`b.rank.rank-${place}`, {}, place),
    html("span.grow", {}, html("b.name", {}, name), html("small", {}, say("matches", { count: matches }))),
    html("b.points", {}, value),
    icon("next"),
  );
}

/** @type {(page: Page, league: League | null) => Content} */
export function leaguePage(page, league) {
  if (!league) return { title: say("button-top"), body: [html("p.note", {}, say("top-no-groups"))] };
  const { id, leagues, boards, leaders, key, champions, records } = league;
  const [qualified, others] = [true, false].map((is) => leaders.filter((one) => one.is_qualified === is).map((one) => line(id, one)));
  const body = [
    leagues.length > 1 && tabRow(leagues, (other) => load(page, `league?league=${other}`)),
    tabRow(boards, (board) => load(page, `league?league=${id}&board=${board}`)),
    leaders.length === 0 && html("p.note", {}, say("top-empty")),
    qualified.length > 0 && html("section.box", {}, qualified),
    others.length > 0 && html("section.box", {}, html("h2.note", {}, say("top-unqualified")), others),
    html("p.note", {}, key),
    box(say("top-champions"), champions.map(({ name, what, value }) => figureLine(name, value, what))),
    box(say("top-records"), records.map(({ name, what, value }) => figureLine(what, value, name))),
  ];
  return { title: league.title, body };
}
