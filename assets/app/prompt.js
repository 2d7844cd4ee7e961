// The line that says what the table is waiting for, and the same news for a screen reader.

import { send } from "./actions.js";
import { button } from "./controls.js";
import { classes, html } from "./dom.js";
import { commit, isMyTurn } from "./moves.js";
import { CALLS, spoken } from "./notation.js";
import { clockNow } from "./seats.js";
import { offered, state } from "./state.js";
import { say } from "./words.js";

/**
 * @import { Frame } from "./frames.js"
 * @import { Game, View } from "./types.js"
 */

/**
 * @param {Game} game
 * @param {Frame} frame
 */
function ownTurn({ illegal }, { isBidding, trick }) {
  if (isBidding) return say("your-bid");
  if (state.lifted) return say("app-tap-again");
  if (illegal?.code === "refused-follow") return say("your-follow", illegal.args);
  if (illegal) return say("your-trump");
  return trick.length === 0 ? say("your-lead") : say("your-free-play");
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Frame} frame
 */
function promptText(view, game, frame) {
  const { taker, turn, isBidding } = frame;
  if (taker !== null) return taker === view.seat ? say("app-trick-yours") : say("app-trick-taker", { name: view.players[taker].name });
  if (turn === null || game.pause !== null || state.pending) return null;
  if (state.queued) return say("app-queued");
  if (isMyTurn()) return ownTurn(game, frame);
  if (state.lifted) return say("app-tap-to-queue");
  if (turn === view.seat && !view.players[turn].is_stand_in) return null;
  const { name } = view.players[turn];
  return isBidding ? say("turn-bid", { name }) : say("turn-play", { name });
}

/** @param {number} milliseconds */
function minutesAndSeconds(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Frame} frame
 */
export function prompt(view, game, frame) {
  const { lifted } = state;
  if (lifted && game.wild.includes(lifted)) {
    const call = (/** @type {string} */ word) => button(say(CALLS[word]), () => commit(`${lifted}:${word}`), "primary");
    return html("div.prompt.calls", { role: "group", "aria-label": say("refused-call-missing") }, Object.keys(CALLS).map(call));
  }
  const text = promptText(view, game, frame);
  const clock = frame.isLatest ? clockNow() : null;
  const time = clock && html(`span.time${classes({ urgent: clock.isUrgent })}`, { role: "timer" }, minutesAndSeconds(clock.left));
  const pill = text && html(`p.pill${classes({ mine: isMyTurn() })}`, {}, html("span", { role: "status" }, text), time);
  return html("div.prompt", {}, pill);
}

/** The buttons that a slow turn brings. */
export function clockButtons() {
  const [more, handOver] = [offered("more_time"), offered("hand_over")];
  return [
    more && button(say("button-more-time"), () => send(more), "plain", "clock"),
    handOver && button(say("button-hand-over"), () => send(handOver), "plain", "robot"),
  ];
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Frame} frame
 */
export function announcement(view, game, { step, actor, round, bids, trick }) {
  const name = actor === null ? "" : view.players[actor].name;
  let text = "";
  if (step === "deal") text = say("round-number", { number: round.number, rounds: game.rounds });
  if (step === "bid" && actor !== null) text = `${name}: ${say("player-bid", { bid: bids[actor] ?? 0 })}`;
  if (step === "card") text = say("app-played", { name, card: spoken(trick[trick.length - 1].play) });
  return html("p.for-screen-readers", { "aria-live": "polite" }, text);
}
