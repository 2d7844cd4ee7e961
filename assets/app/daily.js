// The deal of the day: the way in, and how the player's try compares with others.

import { choose, playDaily, shareResult } from "./actions.js";
import { choiceRows } from "./choices.js";
import { button, figureLine } from "./controls.js";
import { classes, html } from "./dom.js";
import { smallCard } from "./faces.js";
import { sorted } from "./notation.js";
import { state } from "./state.js";
import { say } from "./words.js";

/**
 * @import { Content } from "./pages.js"
 * @import { Daily, DailyResult, Try } from "./types.js"
 */

/** @type {(one: Try) => number} */
const totalOf = ({ rounds }) => rounds.reduce((sum, [, , points]) => sum + points, 0);

/** What the player has gained or lost against someone. @type {(own: number, other: number) => HTMLElement} */
function gain(own, other) {
  const points = Math.abs(own - other);
  const words = points === 0 ? say("daily-level") : own > other ? say("daily-gain", { points }) : say("daily-loss", { points });
  return html(`span.against${classes({ ahead: own > other, behind: own < other })}`, {}, words);
}

/** @type {(result: DailyResult, at: number) => HTMLElement} */
function roundBox({ tries, rounds }, at) {
  const { cards, multiplier, field } = rounds[at];
  const own = tries[0].rounds[at][2];
  const line = (/** @type {Try} */ { name, rounds: played }, /** @type {number} */ index) => {
    const [bid, taken, points] = played[at];
    const tricks = `${say("player-tricks", { bid, taken })} · +${points}`;
    return figureLine(name, index === 0 ? say(bid === taken ? "app-exact" : taken > bid ? "app-over" : "app-under") : gain(own, points), tricks);
  };
  const heading = [say("daily-round", { number: at + 1 }), multiplier > 1 && ` ×${multiplier}`];
  return html(
    "section.box.padded.daily-round",
    {},
    html("div.line", {}, html("h2.grow", {}, heading), html("div.fan", {}, sorted(cards, []).map((card) => smallCard(card, [])))),
    tries.map(line),
    field && figureLine(say("daily-mean", { points: field[0] }), gain(own, field[0]), field[1]),
  );
}

function reminder() {
  const choices = state.home?.personal.filter(({ setting }) => setting.startsWith("reminder:")) ?? [];
  return html("section.box.padded", {}, choiceRows(choices, (setting) => () => choose(setting)));
}

/** @type {(result: DailyResult, streak: number) => HTMLElement[]} */
export function dailyResult(result, streak) {
  const { tries, rank, link, words_to_share } = result;
  const marks = tries[0].rounds.map(([bid, taken]) => html(`i.${bid === taken ? "is-exact" : "is-missed"}`, {}, bid === taken ? "✓" : "✕"));
  const line = (/** @type {Try} */ one) => {
    const element = figureLine(one === tries[1] ? say("daily-expert-seated") : one.name, totalOf(one));
    element.classList.toggle("mine", one === tries[0]);
    return element;
  };
  return [
    html(
      "section.box.padded.daily-summary",
      {},
      html("div.marks", { "aria-hidden": true }, marks),
      [...tries].sort((a, b) => totalOf(b) - totalOf(a)).map(line),
      [...rank, say("daily-streak", { days: streak })].map((text) => html("p", {}, text)),
    ),
    button(say("button-daily-share"), () => shareResult(link, words_to_share), "plain", "share"),
    reminder(),
    ...result.rounds.map((_, at) => roundBox(result, at)),
  ];
}

/** @type {(daily: Daily) => Content} */
export function dailyPage({ title, status, streak, result }) {
  if (result) return { title, body: dailyResult(result, streak) };
  const about = status === "spent" ? say("refused-daily-tried") : status === "earlier" ? say("app-daily-earlier") : say("daily-about");
  const play = button(status === "untried" ? say("button-daily-play") : say("button-go-on"), playDaily, "primary", "play");
  const intro = html("section.box.padded.prose", {}, html("p", {}, about), streak > 0 && html("p", {}, say("daily-streak", { days: streak })));
  return { title, body: [intro, status !== "spent" && play, reminder()] };
}
