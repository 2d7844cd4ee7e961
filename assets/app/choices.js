// Settings: a switch for each that is on or off, and a row of values for each other.

import { html } from "./dom.js";
import { say } from "./words.js";

/**
 * @import { Choice } from "./types.js"
 * @typedef {(setting: string) => (() => void) | undefined} Action What choosing a value does, if it may be chosen.
 */

/** Each setting's heading, and a line that explains it. @type {Record<string, string[]>} */
const WORDS = {
  top: ["app-set-length"],
  sixes: ["rule-wild-sixes", "app-about-sixes"],
  must_trump: ["rule-must-trump", "app-about-trump"],
  fixed_dealer: ["rule-fixed-dealer", "app-about-dealer"],
  level: ["app-set-level"],
  pace: ["app-set-pace", "legend-pace"],
  language: ["app-set-language"],
  four_colours: ["app-set-colours", "app-about-colours"],
  reduced_motion: ["app-set-motion"],
  forced_cards: ["app-set-forced", "app-about-forced"],
  alerts: ["app-set-alerts"],
  alert_timing: ["app-set-alert-timing", "app-about-alerts"],
  reminder: ["button-remind", "app-about-reminder"],
  talk: ["app-set-talk"],
};

/** @type {(choice: Choice) => string} */
const nameOf = ({ setting }) => setting.split(":")[0];

/** @type {(choice: Choice) => boolean} */
const turnsOn = ({ setting }) => /:(on|wild)$/.test(setting);

/**
 * @param {Choice[]} values
 * @param {Action} action
 */
function switchRow(values, action) {
  const [heading, about] = WORDS[nameOf(values[0])].map((key) => say(key));
  const isOn = values.some((value) => value.is_chosen && turnsOn(value));
  const onTap = action(values.find((value) => !value.is_chosen)?.setting ?? "");
  return html(
    "button.setting.toggle",
    { onTap, role: "switch", "aria-checked": isOn, disabled: !onTap },
    html("span.grow", {}, html("b", {}, heading), about && html("span.note", {}, about)),
    html("span.switch"),
  );
}

/**
 * @param {Choice[]} values
 * @param {Action} action
 */
function valuesRow(values, action) {
  const [heading, about] = WORDS[nameOf(values[0])].map((key) => say(key));
  const value = (/** @type {Choice} */ { setting, label, is_chosen }) => {
    const onTap = is_chosen ? undefined : action(setting);
    // A length comes as its rounds and its minutes, which go on two lines.
    const [first, second] = nameOf(values[0]) === "top" ? label.split(", ") : [label];
    const attributes = { onTap, "aria-pressed": is_chosen, disabled: !is_chosen && !onTap, "data-key": setting };
    return html("button", attributes, first, second && html("small", {}, second));
  };
  return html(
    "div.setting",
    { role: "group", "aria-label": heading },
    html("h3", {}, heading),
    html("div.values", {}, values.map(value)),
    about && html("p.note", {}, about),
  );
}

/**
 * @param {Choice[]} choices
 * @param {Action} action
 */
export function choiceRows(choices, action) {
  const settings = [...new Set(choices.map(nameOf))].map((name) => choices.filter((choice) => nameOf(choice) === name));
  const isSwitch = (/** @type {Choice[]} */ values) => values.some(turnsOn);
  return [
    ...settings.filter((values) => !isSwitch(values)).map((values) => valuesRow(values, action)),
    ...settings.filter(isSwitch).map((values) => switchRow(values, action)),
  ];
}

/**
 * The length, what differs from the usual game, and the level of the computers if `withLevel`.
 *
 * @param {Choice[]} choices
 * @param {boolean} withLevel
 */
export function summary(choices, withLevel) {
  const words = (/** @type {Choice} */ choice) => {
    if (turnsOn(choice)) return [say(WORDS[nameOf(choice)][0])];
    const isOfNote = /^top:|:relaxed$/.test(choice.setting) || (withLevel && nameOf(choice) === "level");
    return isOfNote ? [choice.label] : [];
  };
  return choices.filter((choice) => choice.is_chosen).flatMap(words).join(" · ");
}
