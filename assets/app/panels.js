// What stands in the middle of the table when it is not a trick: bids, a round's outcome, a pause, a vote.

import { askToStop, send } from "./actions.js";
import { avatar, button, graveButton, icon, smallPrint } from "./controls.js";
import { classes, html } from "./dom.js";
import { SEATS } from "./frames.js";
import { placeOf } from "./layout.js";
import { chooseBid, commit, isMyTurn } from "./moves.js";
import { nameOf } from "./seats.js";
import { offered, state } from "./state.js";
import { say, withoutEmoji } from "./words.js";

/**
 * @import { Frame } from "./frames.js"
 * @import { Layout } from "./layout.js"
 * @import { Game, Score, View, Vote } from "./types.js"
 */

/** @param {View} view */
function bidPicker({ commands }) {
  const bids = commands.flatMap((command) => (command.kind === "move" ? [command.choice] : []));
  const chosen = state.bid !== null && bids.includes(state.bid) ? state.bid : null;
  const key = (/** @type {string} */ bid) =>
    html("button.bid", { onTap: () => chooseBid(bid), "aria-pressed": bid === chosen, "data-key": bid }, bid);
  const across = bids.length > 6 ? Math.ceil(bids.length / 2) : bids.length;
  const label = chosen === null ? say("app-choose-bid") : say("app-confirm-bid", { bid: Number(chosen) });
  return html(
    "div.picker",
    { role: "group", "aria-label": say("your-bid") },
    html("div.bids", { style: `--across: ${across}` }, bids.map(key)),
    html("button.button.primary", { onTap: () => chosen !== null && commit(chosen), disabled: chosen === null }, label),
  );
}

/**
 * The bids so far, each lying towards its player.
 *
 * @param {View} view
 * @param {Frame} frame
 * @param {Layout} layout
 */
function bidChips(view, frame, layout) {
  return SEATS.map((seat) => {
    const bid = frame.bids[seat] ?? (seat === view.seat ? state.pending?.choice : undefined);
    const { x, y } = layout.trick[placeOf(seat, view.seat)];
    const style = `left: ${x}px; top: ${y - layout.centreTop}px`;
    return bid !== undefined && html(`span.chip.colour-${seat}`, { style, "aria-hidden": true, "data-key": seat }, bid);
  });
}

/**
 * @param {View} view
 * @param {Frame} frame
 * @param {Score} score
 */
function outcome(view, { round, totals }, { bids, taken, points }) {
  const row = (/** @type {number} */ seat) => {
    const isExact = taken[seat] === bids[seat];
    const verdict = isExact ? "app-exact" : taken[seat] > bids[seat] ? "app-over" : "app-under";
    const tricks = say("app-tricks", { taken: taken[seat], bid: bids[seat] });
    return html(
      `div.line${classes({ exact: isExact })}`,
      {},
      avatar(view.players[seat], seat),
      html("span.grow", {}, html("b.name", {}, nameOf(view, seat)), html("small", {}, `${say(verdict)} · ${tricks}`)),
      html("b.points", {}, `+${points[seat]}`),
      html("span.sum", {}, totals[seat]),
    );
  };
  const order = SEATS.map((step) => ((view.seat ?? 0) + step) % 3);
  return html("section.panel.outcome", { role: "status" }, html("h2", {}, say("round-ended", { number: round.number })), order.map(row));
}

/**
 * @param {View} view
 * @param {Vote} vote
 */
export function voteLines(view, { is_to_stop, is_slow, by, ballots }) {
  const side = (/** @type {string} */ key, /** @type {boolean} */ agrees) => {
    const names = SEATS.filter((seat) => ballots[seat] === agrees).map((seat) => view.players[seat].name);
    return names.length > 0 ? [say(key, { names: names.join(", ") })] : [];
  };
  const rule = !is_to_stop ? say("vote-most") : is_slow ? say("vote-a-day") : say("vote-two-minutes");
  const question = is_to_stop ? say("vote-stop", { name: by }) : say("vote-live", { name: by });
  return [question, rule, ...side("vote-ayes", true), ...side("vote-noes", false)];
}

/**
 * @param {Vote} vote
 * @param {boolean} agrees
 */
export function ballotLabel({ is_to_stop }, agrees) {
  if (is_to_stop) return agrees ? say("button-stop") : say("button-play-on");
  return agrees ? say("button-live") : say("button-stay-relaxed");
}

/**
 * @param {View} view
 * @param {Vote} vote
 */
function ballot(view, vote) {
  const [question, ...lines] = voteLines(view, vote);
  const [aye, no] = [true, false].map((agrees) => offered("ballot", (one) => one.agrees === agrees));
  return html(
    "section.panel.vote",
    { role: "alert" },
    html("h2", {}, question),
    html("div.scroll", {}, smallPrint(lines), smallPrint(vote.consequences)),
    html(
      "div.buttons",
      {},
      no && button(ballotLabel(vote, false), () => send(no)),
      aye && graveButton(ballotLabel(vote, true), () => send(aye), `${view.id} ${aye.since_version}`),
    ),
  );
}

/**
 * What holds the player's game up, if anything does.
 *
 * @param {View} view
 * @param {Game} game
 */
export function holdUp(view, { vote, pause }) {
  const [back, resume, stop] = [offered("back"), offered("resume"), offered("stop")];
  if (vote && view.seat !== null && vote.ballots[view.seat] === null) return ballot(view, vote);
  if (pause === null && !back) return null;
  const goOn = resume && pause !== null ? button(say("button-go-on"), () => send(resume), "primary", "play") : null;
  return html(
    "section.panel.pause",
    { role: "alert" },
    icon(pause === null ? "robot" : "pause"),
    html("h2", {}, pause === null ? say("you-are-idle") : withoutEmoji(pause)),
    goOn ?? (back && button(say("button-back"), () => send(back), "primary")),
    pause !== null && stop && button(say("button-ask-stop"), () => askToStop(view, stop), "quiet"),
  );
}

/**
 * @param {View} view
 * @param {Frame} frame
 * @param {Layout} layout
 */
export function middle(view, frame, layout) {
  if (frame.outcome) return [outcome(view, frame, frame.outcome)];
  if (frame.isBidding && isMyTurn()) return [bidPicker(view)];
  return frame.isBidding || (frame.step === "bid" && !frame.isLatest) ? bidChips(view, frame, layout) : [];
}
