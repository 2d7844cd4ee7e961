// The player's bids and cards: choosing one, queueing one, and getting it to the server exactly once.

import * as api from "./api.js";
import { cardOf } from "./notation.js";
import { currentFrame, hurry } from "./playback.js";
import { offered, showToast, state, update } from "./state.js";
import { complain, follow, receive, sleep } from "./sync.js";
import { vibrate } from "./telegram.js";
import { say } from "./words.js";

const RETRY_MS = 1000;

let isSending = false;
let queueTimer = 0;

/** Whether the screen has caught up with the player's turn. */
export function isMyTurn() {
  return !state.pending && Boolean(currentFrame()?.isLatest && offered("move"));
}

/** @type {(card: string) => boolean} */
export const isLegal = (card) => Boolean(offered("move", ({ choice }) => cardOf(choice) === card));

/** Whether a card can be chosen now, to play it or to queue it. A round's last card plays itself, unless it is wild. */
export function mayChooseCard() {
  const frame = currentFrame();
  if (!frame || frame.isBidding || state.pending || state.view?.game?.pause) return false;
  return frame.hand.length > 1 || isMyTurn();
}

function whyIllegal() {
  const refusal = state.view?.game?.illegal;
  return refusal ? say(refusal.code, refusal.args) : say("refused-turn");
}

/** A failed move stays pending. It is sent again once a fresh view shows that the server lacks it. */
async function sendPending() {
  const { pending, tableId } = state;
  if (!pending || tableId === null || isSending) return;
  isSending = true;
  try {
    receive(await api.command(tableId, pending));
  } catch (error) {
    const isRefused = error instanceof api.Refused && !error.isPassing;
    if (isRefused && state.pending === pending) update({ pending: null });
    // A stale move is one that has been made already.
    if (!(error instanceof api.Refused)) update({ isOffline: true });
    else if (error.code !== "refused-stale-button") complain(error);
    if (!isRefused) await sleep(RETRY_MS);
    follow();
  }
  isSending = false;
  if (state.pending !== pending) sendPending();
}

/**
 * Makes a move, or queues it if the turn has not come.
 *
 * @param {string} choice
 */
export function commit(choice) {
  const move = offered("move", (one) => one.choice === choice);
  update({ lifted: null, bid: null, queued: null, toast: null });
  if (!isMyTurn()) {
    update({ queued: choice });
    hurry();
  } else if (move) {
    vibrate("light");
    update({ pending: move });
    sendPending();
  }
}

/**
 * The first tap lifts a card, and the second plays it. A drag does both. A wild six waits for its call.
 *
 * @param {string} card
 * @param {boolean} [isDragged]
 */
export function chooseCard(card, isDragged = false) {
  const { lifted, queued, view } = state;
  if (!mayChooseCard()) {
    if (isMyTurn()) showToast(say("refused-bid-first"));
    hurry();
  } else if (isMyTurn() && !isLegal(card)) {
    vibrate("error");
    update({ lifted: null });
    showToast(whyIllegal());
  } else if (queued && cardOf(queued) === card && !isDragged) {
    update({ queued: null });
  } else if ((lifted === card || isDragged) && !view?.game?.wild.includes(card)) {
    commit(card);
  } else {
    vibrate("selection");
    update({ lifted: card, queued: null });
  }
}

/**
 * A second tap does not make the bid, since the picker appears where a player taps to hurry the others.
 *
 * @param {string} bid
 */
export function chooseBid(bid) {
  vibrate("selection");
  update({ bid });
}

function playQueued() {
  queueTimer = 0;
  if (state.queued && isMyTurn()) commit(state.queued);
}

/** Does whatever has been waiting for a new beat or view. */
export function resumeMoves() {
  sendPending();
  const { lifted, queued, view } = state;
  const hand = currentFrame()?.hand ?? [];
  const canStay = (/** @type {string} */ card) => hand.includes(card) && (!isMyTurn() || isLegal(card));
  if (lifted && !canStay(lifted)) update({ lifted: null });
  if (queued && !canStay(cardOf(queued))) {
    update({ queued: null });
    if (hand.includes(cardOf(queued))) showToast(whyIllegal());
  }
  if (!state.queued || !isMyTurn()) {
    clearTimeout(queueTimer);
    queueTimer = 0;
  } else {
    // Among people an instant card would show that it was queued, and so likely the only legal one.
    queueTimer ||= setTimeout(playQueued, view?.is_solo ? 250 : 1000 + 2000 * Math.random());
  }
}
