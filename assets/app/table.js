// The table during a match. Its cards are drawn by cards.js.

import { askForHint, send, showSheet } from "./actions.js";
import { coach } from "./coach.js";
import { button, iconButton } from "./controls.js";
import { classes, html } from "./dom.js";
import { suitSign } from "./faces.js";
import { isMyTurn } from "./moves.js";
import { TRUMP } from "./notation.js";
import { holdUp, middle } from "./panels.js";
import { announcement, clockButtons, prompt } from "./prompt.js";
import { scoreSheet } from "./score.js";
import { seatPlate } from "./seats.js";
import { offered } from "./state.js";
import { mayTalk } from "./talk.js";
import { say } from "./words.js";

/**
 * @import { Frame } from "./frames.js"
 * @import { Layout } from "./layout.js"
 * @import { Game, View } from "./types.js"
 */

/**
 * @param {Game} game
 * @param {Frame} frame
 */
function bar(game, { round, bids }) {
  const made = bids.filter((bid) => bid !== null);
  const sum = made.reduce((all, bid) => all + bid, 0);
  const detail = made.length > 0 ? say("app-bids", { bids: sum, tricks: round.size }) : say("round-cards", { count: round.size });
  const triple = say("app-triple", { times: round.multiplier });
  return html(
    "header.bar",
    {},
    html("div.grow", {}, html("h1", {}, say("round-number", { number: round.number, rounds: game.rounds })), html("small", {}, detail)),
    round.multiplier > 1 && html("span.badge.triple", { role: "img", "aria-label": triple, title: triple }, `×${round.multiplier}`),
    html("span.badge", { role: "img", "aria-label": say("app-trump-spoken") }, suitSign(TRUMP), say("app-trump")),
    iconButton("menu", say("app-menu"), () => showSheet({ kind: "menu" })),
  );
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Frame} frame
 */
function tools(view, { hint_turn, previous }, frame) {
  const before = previous && previous !== frame.round ? previous.tricks[previous.size - 1] : null;
  const lastTrick = frame.lastTrick ?? before;
  const hint = hint_turn !== null && isMyTurn() ? () => askForHint(view, hint_turn) : null;
  return html(
    "div.tools",
    {},
    view.is_solo_game && iconButton("hint", say("button-hint"), hint),
    mayTalk() && iconButton("talk", say("app-talk"), () => showSheet({ kind: "talk" })),
    iconButton("trick", say("app-last-trick"), lastTrick && (() => showSheet({ kind: "trick", trick: lastTrick }))),
    iconButton("score", say("button-score"), () => showSheet({ kind: "score" })),
  );
}

/** What stands in the place of a hand for someone who has no seat. */
function watcherBar() {
  const [sit, wait, leave] = [offered("sit"), offered("wait"), offered("leave")];
  let action = wait && button(say("app-wait"), () => send(wait));
  if (leave) action = button(say("app-stop-waiting"), () => send(leave));
  if (sit) action = button(say("button-take-over"), () => send(sit), "primary");
  return html("footer.watching", {}, html("span.grow", {}, say("app-watching")), action);
}

/** @param {{view: View, game: Game, frame: Frame, layout: Layout}} table */
export function tableScreen({ view, game, frame, layout }) {
  const plate = (/** @type {number} */ place) => seatPlate(view, frame, layout, ((view.seat ?? 0) + place) % 3);
  const { handTop, centreTop, centreBottom } = layout;
  const style = `--hand-top: ${handTop}px; --centre-top: ${centreTop}px; --centre-bottom: ${centreBottom}px`;
  const shown = { ...game, sheet: game.sheet.slice(0, frame.round.number - Number(!frame.outcome)) };
  const held = holdUp(view, game);
  return [
    html(
      `div.table${classes({ wide: layout.isWide, cramped: layout.isCramped && frame.isBidding && isMyTurn() })}`,
      { style },
      html("div.cloth"),
      bar(game, frame),
      plate(1),
      plate(2),
      game.lesson && coach(game.lesson, frame, layout),
      html("div.middle", {}, middle(view, frame, layout)),
      html("div.slow", {}, clockButtons()),
      prompt(view, game, frame),
      html("div.own", {}, plate(0), tools(view, game, frame)),
      view.seat === null && watcherBar(),
      held && html("div.hold-up", {}, held),
      announcement(view, game, frame),
    ),
    html("aside.side", {}, html("h2", {}, view.title), scoreSheet(view, shown)),
  ];
}
