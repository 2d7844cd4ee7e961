// The icons, buttons and avatars that every screen uses.

import { classes, html, svg } from "./dom.js";
import { withSuits } from "./faces.js";
import { update } from "./state.js";
import { markup } from "./words.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Player, Tab } from "./types.js"
 */

const ARMED_AFTER_MS = 600;

/** Strokes in a box of 24 by 24. */
const ICONS = {
  menu: "M5 7h14M5 12h14M5 17h14",
  close: "M6 6l12 12M18 6 6 18",
  score: "M5 4h14v16H5ZM5 9h14M5 14.5h14M12 9v11",
  trick: "M10 5h9v14h-9ZM7 6.5 3.5 8l3.5 10",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  robot: "M5 9h14v10H5ZM12 9V5M9.5 13v1M14.5 13v1M2.5 13v2M21.5 13v2",
  home: "M4 11l8-7 8 7M6 10v10h12V10",
  rules: "M12 6c-2-2-5-2-8-2v14c3 0 6 0 8 2 2-2 5-2 8-2V4c-3 0-6 0-8 2v14",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  pause: "M9 5v14M15 5v14",
  play: "M8 5v14l11-7Z",
  clock: "M12 3a9 9 0 1 0 .01 0ZM12 7v5l3 2",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  stop: "M6 6h12v12H6Z",
  again: "M19 12a7 7 0 1 1-2.5-5.4M17 3v4h-4",
  review: "M10.5 4a6.5 6.5 0 1 0 .01 0ZM15.5 15.5 20 20",
  next: "M9 6l6 6-6 6",
  back: "M15 6l-6 6 6 6",
  first: "M17 6l-6 6 6 6M7 6v12",
  last: "M7 6l6 6-6 6M17 6v12",
  day: "M4 6h16v14H4ZM4 11h16M8 3.5V8M16 3.5V8",
  stats: "M6 20v-8M12 20V4M18 20V9",
  tick: "M5 12.5 10 17l9-10",
  plus: "M12 6v12M6 12h12",
  talk: "M4 5h16v11h-9l-4 4v-4H4Z",
  friends: "M9 5a3 3 0 1 0 .01 0ZM3 19q0-5 6-5t6 5M16 5.5a3 3 0 0 1 0 5.5M18 14.5q3 1 3 4.5",
  share: "M21 4 3 11l6 3 3 6ZM9 14 21 4",
  link: "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
  lesson: "M2 9l10-5 10 5-10 5ZM6 11.5V17q6 4 12 0v-5.5",
  lock: "M6 11h12v9H6ZM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  cup: "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H4q0 5 3 5M17 6h3q0 5-3 5M12 15v5M8 20h8",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}

/**
 * @param {string} label
 * @param {() => void} onTap
 * @param {"primary" | "plain" | "quiet"} [look]
 * @param {Icon} [name]
 */
export function button(label, onTap, look = "plain", name) {
  return html(`button.button.${look}`, { onTap, "data-key": label }, name && icon(name), label);
}

/** When each question was first shown. @type {Map<unknown, number>} */
const askedAt = new Map();

/**
 * A button that cannot be undone. It waits a moment, since it may appear under a finger that is tapping.
 *
 * @param {string} label
 * @param {() => void} onTap
 * @param {unknown} question Whatever tells this question from the next.
 */
export function graveButton(label, onTap, question) {
  if (!askedAt.has(question)) {
    askedAt.set(question, performance.now());
    setTimeout(() => update(), ARMED_AFTER_MS + 20);
  }
  const isArmed = performance.now() - Number(askedAt.get(question)) >= ARMED_AFTER_MS;
  return html("button.button.grave", { onTap, disabled: !isArmed }, label);
}

/**
 * A paragraph in small print for each line.
 *
 * @param {string[]} lines
 */
export function smallPrint(lines) {
  return lines.length > 0 && html("div.small-print", {}, lines.map((line) => html("p", {}, line)));
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {(() => void) | null} onTap Null disables it.
 */
export function iconButton(name, label, onTap) {
  return html("button.icon-button", { onTap, disabled: !onTap, "aria-label": label, title: label, "data-key": name }, icon(name));
}

/**
 * A line of a menu.
 *
 * @param {Icon} name
 * @param {string} label
 * @param {() => void} onTap
 * @param {{detail?: string, isGrave?: boolean}} [options]
 */
export function menuItem(name, label, onTap, { detail, isGrave } = {}) {
  const text = html("span.grow", {}, label, detail && html("small", {}, detail));
  return html(`button.item${classes({ grave: isGrave })}`, { onTap, "data-key": label }, icon(name), text);
}

/** @type {(tabs: Tab[], choose: (key: string) => void) => HTMLElement} */
export function tabRow(tabs, choose) {
  const tab = (/** @type {Tab} */ { key, label, is_chosen }) =>
    html("button.name", { onTap: () => choose(key), "aria-pressed": is_chosen, "data-key": key }, label);
  return html("div.tabs", { role: "group" }, tabs.map(tab));
}

/** A box with a heading, unless it would be empty. @type {(heading: string, content: Child[]) => Child} */
export const box = (heading, content) => content.length > 0 && html("section.box.padded", {}, html("h2", {}, heading), content);

/** @type {(label: string, figure: Child, detail?: string | false) => HTMLElement} */
export function figureLine(label, figure, detail) {
  return html("div.line.figure", {}, html("span.grow", {}, label, detail && html("small", {}, detail)), html("b", {}, figure));
}

/**
 * @param {Player} player
 * @param {number} seat It gives the colour, which is also that of their line in the chart.
 */
export function avatar({ initial, is_stand_in }, seat) {
  return html(`span.avatar.colour-${seat}`, { "aria-hidden": true }, initial === null || is_stand_in ? icon("robot") : initial);
}

/** @param {string} key A message that has no arguments. */
export const rich = (key) => paragraphs(markup(key));

/**
 * A text's paragraphs, with their bold and italic parts.
 *
 * @param {string} text
 */
export function paragraphs(text) {
  const styled = (/** @type {string} */ piece) => {
    const [, tag, inner] = /^<([bi])>(.*)<\/[bi]>$/.exec(piece) ?? [];
    return tag ? [html(tag, {}, withSuits(inner))] : withSuits(piece);
  };
  const lines = text.split("\n").filter(Boolean);
  return lines.map((line) => html("p", {}, line.split(/(<[bi]>.*?<\/[bi]>)/).flatMap(styled)));
}
