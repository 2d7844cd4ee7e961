// The frame of the pages that are only read, and which of them is drawn in it.

import { iconButton } from "./controls.js";
import { dailyPage } from "./daily.js";
import { html } from "./dom.js";
import { historyPage } from "./history.js";
import { leaguePage } from "./league.js";
import { replayPage } from "./replay.js";
import { state } from "./state.js";
import { statsPage } from "./stats.js";
import { closePage } from "./turning.js";
import { say } from "./words.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Page } from "./state.js"
 * @typedef {{title: string, body: (Child | Child[])[], footer?: Child}} Content
 */

/** @type {(page: Page) => Content} */
function contentOf(page) {
  if (page.data === undefined) return { title: "", body: [html("div.spinner")] };
  switch (page.kind) {
    case "history":
      return historyPage(page, page.data);
    case "replay":
      return replayPage(page, page.data);
    case "stats":
      return statsPage(page, page.data);
    case "league":
      return leaguePage(page, page.data);
    case "daily":
      return dailyPage(page.data);
  }
}

/** @param {Page} page */
export function pageScreen(page) {
  const { title, body, footer } = contentOf(page);
  return html(
    `div.screen.page.${page.kind}-page`,
    { "data-key": state.pages.length },
    html("header", {}, iconButton("back", say("app-back"), closePage), html("h1.name", {}, title)),
    html("div.scroll", {}, html("div.column", {}, ...body)),
    footer,
  );
}
