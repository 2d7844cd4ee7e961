// Shows a view's new moves one at a time, at the pace of people round a table.

import { beatsBehind, frameAt, latest, next } from "./frames.js";
import { state, update } from "./state.js";
import { vibrate } from "./telegram.js";

/**
 * @import { Frame } from "./frames.js"
 * @import { Game, View } from "./types.js"
 */

/** Someone who is further behind than this has been away, and wants the table as it is now. */
const MOST_BEATS_BEHIND = 18;
/** Past this, people are playing faster than it is shown. */
const HASTE_FROM_BEATS = 6;
const HURRIED_MS = 110;

let timer = 0;
let shownAt = 0;
let isHurried = false;
let onBeat = () => {};

/** @param {() => void} listener It hears of each new beat and each new view. */
export function afterBeat(listener) {
  onBeat = listener;
}

export function currentFrame() {
  const { view, cursor } = state;
  return view?.game && cursor ? frameAt(view, view.game, cursor) : null;
}

/**
 * How many milliseconds a frame stays before the coming one.
 *
 * @param {View} view
 * @param {Frame} frame
 * @param {Frame} coming
 */
function stay(view, frame, coming) {
  if (frame.step === "outcome") return view.game?.lesson ? 7000 : 3500;
  if (coming.step === "result") return 0;
  if (coming.step === "sweep") return 1000;
  if (coming.step === "outcome" || coming.actor === null) return 450;
  // A round's last trick plays itself.
  if (coming.step === "card" && coming.held[coming.actor] === 0) return 450;
  const { initial, is_stand_in } = view.players[coming.actor];
  if (initial === null || is_stand_in) return frame.step === "deal" ? 1100 : 700;
  return coming.actor === view.seat ? 0 : 250;
}

/**
 * @param {View} view
 * @param {Frame} frame
 */
function feel({ seat, is_solo }, { outcome, turn, isLatest }) {
  if (seat === null) return;
  if (outcome) vibrate(outcome.bids[seat] === outcome.taken[seat] ? "success" : "warning");
  else if (isLatest && turn === seat && !is_solo) vibrate("medium");
}

function advance() {
  clearTimeout(timer);
  for (;;) {
    const { view, cursor } = state;
    if (!view?.game || !cursor) return;
    const behind = beatsBehind(view.game, cursor);
    const frame = frameAt(view, view.game, cursor);
    if (behind === 0) {
      isHurried = false;
      break;
    }
    const following = next(view.game, cursor);
    const coming = frameAt(view, view.game, following);
    const haste = !view.is_solo && behind > HASTE_FROM_BEATS && frame.step !== "outcome" ? 0.6 : 1;
    const span = Math.min(haste * stay(view, frame, coming), isHurried ? HURRIED_MS : Infinity);
    const wait = shownAt + span - performance.now();
    if (wait > 0) {
      timer = setTimeout(advance, wait);
      break;
    }
    // An outcome takes a tap of its own, so that hurrying does not skip it.
    if (coming.step === "outcome") isHurried = false;
    shownAt = performance.now();
    update({ cursor: following, ...(coming.step === "outcome" && { lifted: null, queued: null, bid: null }) });
    feel(view, coming);
  }
  onBeat();
}

/**
 * Plays on towards a new view.
 *
 * @param {Game | null} game
 */
export function playBack(game) {
  const { cursor } = state;
  if (game && (!cursor || beatsBehind(game, cursor) > MOST_BEATS_BEHIND)) {
    const end = latest(game);
    const isFresh = end.round === 1 && end.beat < 3 && !game.ending;
    shownAt = performance.now();
    update({ cursor: isFresh ? { round: 1, beat: 0 } : end, lifted: null, queued: null, bid: null });
  }
  advance();
}

export function hurry() {
  isHurried = true;
  advance();
}
