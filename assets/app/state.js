// All that the page knows. Everything on the screen is drawn from it, and only `update` changes it.

/**
 * @import { Command, Daily, History, Home, League, Mistake, Remark, Replay, Retry, Review, Stats, Trick, View } from "./types.js"
 * @import { Cursor } from "./frames.js"
 *
 * @typedef {Extract<Command, {kind: "move"}>} Move
 *
 * @typedef {{kind: "menu" | "score" | "rules" | "settings" | "solo" | "talk" | "fair"}
 *   | {kind: "trick", trick: Trick}
 *   | {kind: "review", review: Review | null}
 *   | {kind: "retry", mistake: Mistake, position: Retry}
 *   | {kind: "question", text: string, lines: string[], yes: string, no: string, isGrave: boolean, agree: () => void}
 * } Sheet
 *
 * A page's `data` is undefined until it has come. Only a replay has steps.
 * @typedef {{step: number} & ({kind: "history", data?: History}
 *   | {kind: "replay", data?: Replay}
 *   | {kind: "stats", data?: Stats | null}
 *   | {kind: "league", data?: League | null}
 *   | {kind: "daily", data?: Daily})
 * } Page
 */

export const state = {
  /** @type {Home | null} */
  home: null,
  /** The table that is open, or null at the home screen. @type {number | null} */
  tableId: null,
  /** The server's latest word on that table. @type {View | null} */
  view: null,
  /** When the view came, by `performance.now()`. */
  receivedAt: 0,
  /** How much of the view has been played back. @type {Cursor | null} */
  cursor: null,

  /** The card that one tap has raised. @type {string | null} */
  lifted: null,
  /** The bid that one tap has chosen. @type {string | null} */
  bid: null,
  /** The play to make when the turn comes. @type {string | null} */
  queued: null,
  /** The move that the server has yet to confirm. @type {Move | null} */
  pending: null,
  /** A card under a finger, and how far it has been pulled. @type {{card: string, x: number, y: number} | null} */
  drag: null,

  /** The remarks that are being shown. @type {Remark[]} */
  bubbles: [],
  /** The pages that are open, of which the last is shown. @type {Page[]} */
  pages: [],
  /** @type {Sheet | null} */
  sheet: null,
  /** @type {string | null} */
  toast: null,
  /** Whether a button's request is on its way. */
  isBusy: false,
  isOffline: false,
  /** Why the page cannot go on. @type {string | null} */
  failure: null,
};

let draw = () => {};
let isDrawDue = false;

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    draw();
  });
}

/**
 * The first command of this kind that the view offers.
 *
 * @template {Command["kind"]} Kind
 * @param {Kind} kind
 * @param {(command: Extract<Command, {kind: Kind}>) => boolean} [fits]
 */
export function offered(kind, fits = () => true) {
  const commands = state.view?.commands.filter((command) => command.kind === kind) ?? [];
  return /** @type {Extract<Command, {kind: Kind}>[]} */ (commands).find(fits);
}

/** @param {string} setting One of the person's own, such as `four_colours:on`. */
export function hasChosen(setting) {
  return state.home?.personal.some((choice) => choice.setting === setting && choice.is_chosen) ?? false;
}

let toastTimer = 0;

/**
 * Shows a text for long enough to read it.
 *
 * @param {string} text
 */
export function showToast(text) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => update({ toast: null }), 1800 + 60 * text.length);
  update({ toast: text });
}
