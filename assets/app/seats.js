// A player's place at the table: who they are, their bid and tricks, their score, and their clock.

import { avatar } from "./controls.js";
import { classes, html, svg } from "./dom.js";
import { placeOf } from "./layout.js";
import { state } from "./state.js";
import { bubble } from "./talk.js";
import { say } from "./words.js";

/**
 * @import { Frame } from "./frames.js"
 * @import { Layout } from "./layout.js"
 * @import { View } from "./types.js"
 */

const URGENT_MS = 30_000;

/** The turn's clock as it stands now, if it has one. */
export function clockNow() {
  const clock = state.view?.game?.clock;
  if (!clock) return null;
  const left = Math.max(0, clock.left - (performance.now() - state.receivedAt));
  return { left, share: left / clock.length, isUrgent: left <= URGENT_MS };
}

/**
 * @param {Pick<View, "seat" | "players">} view
 * @param {number} seat
 */
export function nameOf(view, seat) {
  return seat === view.seat ? say("you") : view.players[seat].name;
}

/** @param {Frame} frame */
function ring({ isLatest }) {
  const clock = isLatest ? clockNow() : null;
  const gone = (100 * (1 - (clock?.share ?? 1))).toFixed(1);
  const arc = svg("circle", { cx: 25, cy: 25, r: 23, pathLength: 100, "stroke-dashoffset": `-${gone}` });
  return svg("svg", { class: clock?.isUrgent ? "ring urgent" : "ring", viewBox: "0 0 50 50", "aria-hidden": true }, arc);
}

/**
 * A pip for each trick bid, filled as it is taken, and red past the bid.
 *
 * @param {number} bid
 * @param {number} taken
 */
function pips(bid, taken) {
  const count = Math.max(bid, taken);
  const pip = (/** @type {number} */ at) => html(`i${classes({ pip: true, taken: at < taken, over: at >= bid })}`);
  const all = Array.from({ length: count }, (_, at) => pip(at));
  return html(`span.pips${classes({ many: count > 7 })}`, { "aria-hidden": true }, all);
}

/**
 * @param {Frame} frame
 * @param {number} seat
 */
function progress({ bids, taken, isBidding }, seat) {
  const bid = bids[seat];
  if (bid === null) return html("span.progress.none", {}, say("player-no-bid"));
  const text = isBidding ? say("player-bid", { bid }) : say("app-tricks", { taken: taken[seat], bid });
  const marks = isBidding ? "" : classes({ exact: taken[seat] === bid, over: taken[seat] > bid });
  return html(`span.progress${marks}`, { "data-key": taken[seat] }, text);
}

/** @param {number} count */
function backs(count) {
  const back = (/** @type {number} */ at) => html("i.back", { style: `--at: ${at - (count - 1) / 2}` });
  return html("span.backs", { "aria-hidden": true }, Array.from({ length: count }, (_, at) => back(at)));
}

/**
 * @param {View} view
 * @param {Frame} frame
 * @param {Layout} layout
 * @param {number} seat
 */
export function seatPlate(view, frame, layout, seat) {
  const place = placeOf(seat, view.seat);
  const isOnTurn = frame.turn === seat && !view.game?.pause;
  const { x, y } = layout.seats[place];
  const tags = [seat === frame.round.dealer && say("player-deals"), view.players[seat].is_stand_in && say("shares-stand-in")];
  const total = frame.totals[seat];
  return html(
    `div.seat${classes({ rival: place > 0, active: isOnTurn, taking: frame.taker === seat })}`,
    { role: "group", "aria-label": nameOf(view, seat), style: place > 0 ? `left: ${x}px; top: ${y}px` : "" },
    html(
      "span.portrait",
      {},
      avatar(view.players[seat], seat),
      isOnTurn && ring(frame),
      html("span.total", { role: "img", "aria-label": say("app-total", { total }), "data-key": total }, total),
    ),
    html(
      "span.about",
      {},
      html("b.name", {}, nameOf(view, seat)),
      progress(frame, seat),
      pips(frame.bids[seat] ?? 0, frame.taken[seat]),
    ),
    html("span.tags", {}, tags.map((tag) => tag && html("span.tag", {}, tag))),
    place > 0 && layout.hasBacks && backs(frame.held[seat]),
    bubble(seat),
  );
}
