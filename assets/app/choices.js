// Settings, as a row of values for each.

import { html } from "./dom.js";
import { say } from "./words.js";

/** @import { Choice } from "./types.js" */

/** Each setting's heading, and a line that explains it. @type {Record<string, string[]>} */
const WORDS = {
  top: ["app-set-length"],
  sixes: ["app-set-sixes", "legend-wild-sixes"],
  must_trump: ["app-set-trump", "legend-must-trump"],
  fixed_dealer: ["app-set-dealer"],
  level: ["app-set-level"],
  pace: ["app-set-pace", "legend-pace"],
  language: ["app-set-language"],
  four_colours: ["app-set-colours", "app-about-colours"],
  reduced_motion: ["app-set-motion"],
  forced_cards: ["app-set-forced", "app-about-forced"],
  alerts: ["app-set-alerts", "app-about-alerts"],
};

/** @type {(choice: Choice) => string} */
const nameOf = ({ setting }) => setting.split(":")[0];

/**
 * @param {Choice[]} choices
 * @param {(setting: string) => (() => void) | undefined} action What choosing a value does, if it may be chosen.
 */
export function choiceRows(choices, action) {
  const value = (/** @type {Choice} */ { setting, label, is_chosen }) => {
    const onTap = is_chosen ? undefined : action(setting);
    // A length comes as its rounds and its minutes, which go on two lines.
    const [first, second] = label.split(", ");
    const attributes = { onTap, "aria-pressed": is_chosen, disabled: !is_chosen && !onTap, "data-key": setting };
    return html("button", attributes, first, second && html("small", {}, second));
  };
  return [...new Set(choices.map(nameOf))].map((name) => {
    const [heading, about] = WORDS[name].map((key) => say(key));
    const values = choices.filter((choice) => nameOf(choice) === name).map(value);
    return html(
      "div.setting",
      { role: "group", "aria-label": heading },
      html("h3", {}, heading),
      html("div.values", {}, values),
      about && html("p.note", {}, about),
    );
  });
}

/**
 * The length, the house rules that differ from the usual ones, and the level of the computers if `withLevel`.
 *
 * @param {Choice[]} choices
 * @param {boolean} withLevel
 */
export function summary(choices, withLevel) {
  const isOfNote = (/** @type {Choice} */ { setting }) =>
    /^top:|:(wild|on|relaxed)$/.test(setting) || (withLevel && setting.startsWith("level:"));
  return choices.filter((choice) => choice.is_chosen && isOfNote(choice)).map(({ label }) => label).join(" · ");
}
