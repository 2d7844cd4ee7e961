// The home screen: the player's tables, and the ways to start one.

import { invite, learn, playSolo, showSheet } from "./actions.js";
import { summary } from "./choices.js";
import { button, icon, menuItem } from "./controls.js";
import { classes, html } from "./dom.js";
import { smallCard } from "./faces.js";
import { open } from "./sync.js";
import { showPage } from "./turning.js";
import { say } from "./words.js";

/** @import { Home, Listing } from "./types.js" */

const EMBLEM = ["6S", "JH", "QC", "KH", "AD"];

/** @param {Listing} table */
function listing({ id, title, status, awaits_me, players, round, rounds }) {
  const progress = round !== null && ` · ${say("games-round", { number: round, rounds })}`;
  return html(
    `button.item.listing${classes({ awaits: awaits_me })}`,
    { onTap: () => open(id), "data-key": id },
    html(
      "span.grow",
      {},
      html("b.name", {}, title),
      html("small.name", {}, players.join(", ")),
      html("small", {}, html("span.status", {}, status), progress),
    ),
    icon("next"),
  );
}

export function emblem() {
  return html("div.emblem", { "aria-hidden": true }, EMBLEM.map((card) => smallCard(card, [])));
}

/** @param {Home} home */
export function homeScreen({ tables, solo }) {
  const inPlay = tables.find((table) => table.is_solo_game);
  const play = () => playSolo(inPlay?.id);
  return html(
    "div.screen.home",
    {},
    html(
      "div.scroll",
      {},
      html("header.hero", {}, emblem(), html("h1", {}, say("picture-title")), html("p", {}, say("app-tagline"))),
      html(
        "div.column",
        {},
        tables.length > 0 && html("section.box", { "aria-label": say("games-title"), "data-key": "tables" }, tables.map(listing)),
        inPlay ? button(say("app-new-solo"), play, "plain", "plus") : button(say("button-play"), play, "primary", "play"),
        button(say("button-invite"), invite, "plain", "friends"),
        html(
          "section.box",
          { "data-key": "pages" },
          menuItem("day", say("button-daily"), () => showPage("daily"), { detail: say("app-about-daily") }),
          menuItem("cup", say("button-top"), () => showPage("league")),
          menuItem("stats", say("button-stats"), () => showPage("stats")),
          menuItem("clock", say("button-history"), () => showPage("history")),
        ),
        html(
          "section.box",
          {},
          menuItem("robot", say("button-solo-setup"), () => showSheet({ kind: "solo" }), { detail: summary(solo, true) }),
          menuItem("lesson", say("button-learn"), learn),
          menuItem("rules", say("app-how-to-play"), () => showSheet({ kind: "rules" })),
          menuItem("settings", say("button-settings"), () => showSheet({ kind: "settings" })),
        ),
        html("p.note", {}, say("app-with-friends")),
      ),
    ),
  );
}
