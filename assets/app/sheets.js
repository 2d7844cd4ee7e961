// What slides over a screen: the menu, the score, the rules, settings, the review and questions.

import { askToLeave, askToStop, choose, goHome, playSolo, send, sendLink, showSheet } from "./actions.js";
import { choiceRows, summary } from "./choices.js";
import { button, graveButton, iconButton, menuItem, rich, smallPrint } from "./controls.js";
import { byId, html, patch } from "./dom.js";
import { ballotLabel, voteLines } from "./panels.js";
import { retryContent } from "./retry.js";
import { reviewContent, trickRow } from "./review.js";
import { scoreSheet } from "./score.js";
import { offered, state } from "./state.js";
import { phraseButtons } from "./talk.js";
import { say, withoutEmoji } from "./words.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Sheet } from "./state.js"
 * @import { Game, View } from "./types.js"
 */

const close = () => showSheet(null);

/**
 * @param {View} view
 * @param {Game} game
 */
function menu(view, { notes, vote, fair_code, lesson }) {
  const link = view.invite_link;
  const [pause, stop] = [offered("pause"), offered("stop")];
  const leave = view.seat !== null && !view.is_solo && offered("leave");
  const pace = offered("set", ({ setting }) => setting.startsWith("pace:"));
  const paceLabel = pace?.setting === "pace:live" ? say("button-go-live") : say("button-go-relaxed");
  const cast = view.seat === null ? null : (vote?.ballots[view.seat] ?? null);
  const otherBallot = offered("ballot", ({ agrees }) => cast === !agrees);
  const hasComputers = view.players.some(({ initial }) => initial === null);
  return [
    smallPrint([summary(view.choices, hasComputers), ...notes.map(withoutEmoji), ...(vote ? voteLines(view, vote) : [])]),
    vote && otherBallot && menuItem("again", say("app-change-vote"), () => send(otherBallot), { detail: ballotLabel(vote, !cast) }),
    menuItem("home", say("app-home"), goHome),
    menuItem("rules", say("app-how-to-play"), () => showSheet({ kind: "rules" })),
    menuItem("settings", say("button-settings"), () => showSheet({ kind: "settings" })),
    fair_code && menuItem("lock", say("button-fair-deal"), () => showSheet({ kind: "fair" })),
    link && menuItem("share", say("button-share"), () => sendLink(link)),
    view.is_solo_game && menuItem("robot", say("button-solo-setup"), () => showSheet({ kind: "solo" })),
    view.is_solo_game && menuItem("again", say("button-restart"), () => playSolo(view.id)),
    pause && menuItem("pause", say("button-pause"), () => send(pause)),
    pace && menuItem("clock", paceLabel, () => send(pace)),
    leave && menuItem("leave", say("button-leave-match"), () => askToLeave(view, leave), { isGrave: true }),
    stop && lesson && menuItem("leave", say("button-leave-lesson"), () => send(stop)),
    stop && !lesson && menuItem("stop", say("button-ask-stop"), () => askToStop(view, stop), { isGrave: true }),
  ];
}

/**
 * A sheet's title and its content, or null if the table that it was about has gone.
 *
 * @param {Sheet} sheet
 * @returns {[string, Child[]] | null}
 */
function contentOf(sheet) {
  const { home, view } = state;
  const own = (/** @type {string} */ setting) => () => choose(setting);
  switch (sheet.kind) {
    case "rules":
      return [say("app-how-to-play"), [html("div.prose", {}, rich("primer"), rich("app-controls"), html("hr"), rich("rules"))]];
    case "settings":
      return [say("button-settings"), choiceRows(home?.personal ?? [], own)];
    case "solo":
      return [say("button-solo-setup"), [...choiceRows(home?.solo ?? [], own), html("p.note", {}, say("app-solo-note"))]];
    case "question": {
      const { text, lines, yes, no, isGrave, agree } = sheet;
      const consent = isGrave ? graveButton(yes, agree, sheet) : button(yes, agree, "primary");
      return [text, [smallPrint(lines), html("div.buttons", {}, button(no, close), consent)]];
    }
  }
  if (!view?.game) return null;
  switch (sheet.kind) {
    case "menu":
      return [view.title, menu(view, view.game)];
    case "score":
      return [say("button-score"), [scoreSheet(view, view.game)]];
    case "talk":
      return [say("app-talk"), [html("div.phrases", {}, phraseButtons())]];
    case "fair":
      return [say("button-fair-deal"), [html("div.prose", {}, html("p.code", {}, view.game.fair_code), rich("fair-deal"))]];
    case "review":
      return [say("review-title"), reviewContent(view, view.game, sheet.review)];
    case "retry":
      return [say("app-retry-title"), retryContent(view, view.game, sheet.mistake, sheet.position)];
    case "trick": {
      const { taker } = sheet.trick;
      const verdict = taker === view.seat ? say("app-trick-yours") : say("app-trick-taker", { name: view.players[taker ?? 0].name });
      return [say("app-last-trick"), [trickRow(view, view.game, sheet.trick), html("p.note", {}, verdict)]];
    }
  }
}

/** @type {Element | null} */
let focusBefore = null;

export function drawSheet() {
  const { sheet } = state;
  const [root, content] = [byId("sheet"), sheet && contentOf(sheet)];
  const before = root.querySelector(".sheet");
  if (!before) focusBefore = document.activeElement;
  byId("content").setAttribute("aria-hidden", String(Boolean(content)));
  if (!sheet || !content) {
    patch(root, []);
    if (before && focusBefore instanceof HTMLElement) focusBefore.focus({ preventScroll: true });
    return;
  }
  const [title, body] = content;
  const dialog = html(
    `section.sheet.${sheet.kind}-sheet`,
    { role: "dialog", "aria-modal": true, "aria-label": title, "data-key": sheet.kind },
    html("header", {}, html("h2.grow", {}, title), iconButton("close", say("app-close"), close)),
    html("div.body", { tabindex: 0 }, body),
  );
  patch(root, [html("div.scrim", { close }), dialog]);
  const scroller = root.querySelector(".body");
  if (scroller instanceof HTMLElement && !root.contains(document.activeElement)) scroller.focus({ preventScroll: true });
}
