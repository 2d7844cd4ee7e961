// A match that is over, trick by trick, with all three hands open.

import { button, iconButton } from "./controls.js";
import { classes, html } from "./dom.js";
import { smallCard } from "./faces.js";
import { SEATS, playsOf, totalsOf } from "./frames.js";
import { cardOf, sorted } from "./notation.js";
import { trickRow } from "./review.js";
import { scoreSheet } from "./score.js";
import { nameOf } from "./seats.js";
import { update } from "./state.js";
import { showPage } from "./turning.js";
import { say } from "./words.js";

/**
 * @import { Content } from "./pages.js"
 * @import { Page } from "./state.js"
 * @import { Replay, Trick } from "./types.js"
 */

/** @type {(replay: Replay) => {at: number, tricks: Trick[]}[]} Each round as it was dealt, and after each trick. */
const stepsOf = ({ rounds }) =>
  rounds.flatMap(({ round }, at) => {
    const tricks = round.tricks.filter(({ plays }) => plays.length > 0);
    return Array.from({ length: tricks.length + 1 }, (_, count) => ({ at, tricks: tricks.slice(0, count) }));
  });

/**
 * A hand as it was dealt. Played cards stay in their places, dimmed, and that of the last trick is raised.
 *
 * @param {Replay} replay
 * @param {number} at
 * @param {Trick[]} tricks
 * @param {number} seat
 */
function hand(replay, at, tricks, seat) {
  const { round, hands } = replay.rounds[at];
  const played = tricks.map((trick) => playsOf(trick).find((one) => one.seat === seat)).map((one) => one && cardOf(one.play));
  const card = (/** @type {string} */ one) => {
    const element = smallCard(one, replay.wild);
    if (played.includes(one)) element.classList.add(played[played.length - 1] === one ? "raised" : "gone");
    return element;
  };
  const [bid, taken] = [round.bids[seat], tricks.filter(({ taker }) => taker === seat).length];
  const score = tricks.length === round.size ? replay.sheet[at] : undefined;
  const total = totalsOf(replay.sheet.slice(0, score ? at + 1 : at))[seat];
  const about = [bid === null ? say("player-no-bid") : say("player-tricks", { bid, taken }), seat === round.dealer && say("player-deals")];
  return html(
    `div.open-hand${classes({ exact: score && bid === taken })}`,
    {},
    html(
      "div.line",
      {},
      html("span.grow", {}, html("b.name", {}, nameOf(replay, seat)), html("small", {}, about.filter(Boolean).join(" · "))),
      score && html("b.gain", {}, `+${score.points[seat]}`),
      html("b", { "aria-label": say("app-total", { total }) }, total),
    ),
    html("div.fan", {}, sorted(hands[seat], replay.wild).map(card)),
  );
}

/** @type {(replay: Replay, tricks: Trick[]) => string} */
function caption(replay, tricks) {
  if (tricks.length === 0) return say("app-as-dealt");
  const { taker } = tricks[tricks.length - 1];
  if (taker === null) return say("match-stopped");
  const number = tricks.length;
  return taker === replay.seat ? say("trick-yours", { number }) : say("trick-taker", { number, name: replay.players[taker].name });
}

/** @type {(page: Page, replay: Replay) => Content} */
export function replayPage(page, replay) {
  const steps = stepsOf(replay);
  const { at, tricks } = steps[page.step];
  const goTo = (/** @type {number} */ step) => {
    if (!steps[step]) return null;
    return () => {
      page.step = step;
      update();
    };
  };
  const toRound = (/** @type {number} */ other) => goTo(steps.findIndex((step) => step.at === other));
  const { number, multiplier } = replay.rounds[at].round;
  const heading = [say("round-number", { number, rounds: replay.length }), multiplier > 1 && `×${multiplier}`];
  const [trick, day] = [tricks[tricks.length - 1], replay.day];
  const body = [
    html("section.box", {}, SEATS.map((step) => hand(replay, at, tricks, ((replay.seat ?? 2) + 1 + step) % 3))),
    html("section.box.padded.shown-trick", {}, html("p", { role: "status" }, caption(replay, tricks)), trick && trickRow(replay, replay, trick)),
    html("section.box.padded", {}, scoreSheet(replay, replay)),
    day !== null && button(say("button-daily-result"), () => showPage("daily", `daily?day=${day}`), "plain", "day"),
  ];
  const footer = html(
    "footer.stepper",
    {},
    iconButton("first", say("app-previous-round"), toRound(tricks.length > 0 ? at : at - 1)),
    iconButton("back", say("app-previous-trick"), goTo(page.step - 1)),
    html("b.grow", {}, heading.filter(Boolean).join(" · ")),
    iconButton("next", say("app-next-trick"), goTo(page.step + 1)),
    iconButton("last", say("app-next-round"), toRound(at + 1)),
  );
  return { title: replay.title, body, footer };
}
