// A view can be several moves ahead of the screen. This cuts a match into beats, and says what the table
// looks like at each. It is pure.
//
// A round's beats are its deal, three bids, four for each trick (three cards, and the trick going to its
// taker), and its outcome. One more beat after the end of a match shows the result.

import { cardOf, sorted } from "./notation.js";

/**
 * @import { Game, Round, Score, Trick, View } from "./types.js"
 *
 * @typedef {{round: number, beat: number}} Cursor
 * @typedef {{seat: number, play: string}} Played
 * @typedef {"deal" | "bid" | "card" | "sweep" | "outcome" | "result"} Step
 *
 * @typedef {object} Frame
 * @property {Round} round
 * @property {Step} step What has just happened.
 * @property {number | null} actor Who has just bid, played or taken the trick.
 * @property {(number | null)[]} bids
 * @property {boolean} isBidding
 * @property {number[]} taken
 * @property {number[]} totals
 * @property {number[]} held How many cards each seat holds.
 * @property {string[]} hand
 * @property {Played[]} trick
 * @property {number | null} taker Who takes the trick, once it is whole.
 * @property {Trick | null} lastTrick
 * @property {number | null} turn
 * @property {Score | null} outcome
 * @property {boolean} isLatest
 */

export const SEATS = [0, 1, 2];
const BIDS = 3;
const TRICK_BEATS = 4;

/** @type {(trick: Trick) => Played[]} */
export const playsOf = ({ leader, plays }) => plays.map((play, at) => ({ seat: (leader + at) % 3, play }));

/** @type {(sheet: Score[]) => number[]} */
export const totalsOf = (sheet) => SEATS.map((seat) => sheet.reduce((sum, { points }) => sum + points[seat], 0));

/** @param {Round} round */
function lastBeat({ bids, tricks, size }) {
  const beats = tricks.reduce((sum, { plays, taker }) => sum + (taker === null ? plays.length : TRICK_BEATS), 0);
  return bids.filter((bid) => bid !== null).length + beats + Number(beats === size * TRICK_BEATS);
}

/** @type {(game: Game) => Cursor} */
export const latest = ({ round, ending }) => ({ round: round.number, beat: lastBeat(round) + Number(ending !== null) });

/**
 * How many beats are still to be shown. It is infinite if the game does not lead on from the cursor.
 *
 * @param {Game} game
 * @param {Cursor} cursor
 */
export function beatsBehind(game, { round, beat }) {
  const end = latest(game);
  if (round === end.round) return beat <= end.beat ? end.beat - beat : Infinity;
  return game.previous?.number === round ? lastBeat(game.previous) - beat + 1 + end.beat : Infinity;
}

/**
 * The beat after this one. There must be one.
 *
 * @param {Game} game
 * @param {Cursor} cursor
 * @returns {Cursor}
 */
export function next({ previous }, { round, beat }) {
  const isRoundOver = previous?.number === round && beat === lastBeat(previous);
  return isRoundOver ? { round: round + 1, beat: 0 } : { round, beat: beat + 1 };
}

/**
 * @param {View} view
 * @param {Game} game
 * @param {Cursor} cursor
 * @returns {Frame}
 */
export function frameAt(view, game, cursor) {
  const round = game.previous?.number === cursor.round ? game.previous : game.round;
  const beat = Math.min(cursor.beat, lastBeat(round));
  const bidder = (/** @type {number} */ at) => (round.dealer + 1 + at) % 3;
  const played = Math.max(0, beat - BIDS);
  const swept = round.tricks.slice(0, Math.floor(played / TRICK_BEATS));
  /** @type {Trick | undefined} */
  const current = round.tricks[swept.length];
  const trick = current ? playsOf(current).slice(0, played % TRICK_BEATS) : [];
  const lastTrick = swept[swept.length - 1] ?? null;
  const outcome = played > round.size * TRICK_BEATS ? game.sheet[round.number - 1] : null;
  const toCome = round.tricks.flatMap(playsOf).slice(3 * swept.length + trick.length);
  const own = toCome.filter(({ seat }) => seat === view.seat).map(({ play }) => cardOf(play));
  const isLatest = beatsBehind(game, cursor) === 0;

  /** @type {[Step, number | null]} */
  let [step, actor] = ["deal", null];
  if (cursor.beat > beat) step = "result";
  else if (outcome) step = "outcome";
  else if (trick.length > 0) [step, actor] = ["card", trick[trick.length - 1].seat];
  else if (lastTrick) [step, actor] = ["sweep", lastTrick.taker];
  else if (beat > 0) [step, actor] = ["bid", bidder(beat - 1)];

  let turn = current && trick.length < 3 ? (current.leader + trick.length) % 3 : null;
  if (beat < BIDS) turn = bidder(beat);
  return {
    round,
    step,
    actor,
    bids: SEATS.map((seat) => ((seat - bidder(0) + 3) % 3 < beat ? round.bids[seat] : null)),
    isBidding: beat < BIDS,
    taken: SEATS.map((seat) => swept.filter(({ taker }) => taker === seat).length),
    totals: totalsOf(game.sheet.slice(0, round.number - Number(!outcome))),
    held: SEATS.map((seat) => round.size - swept.length - Number(trick.some((one) => one.seat === seat))),
    hand: sorted(round === game.round ? [...view.hand, ...own] : own, game.wild),
    trick,
    taker: trick.length === 3 ? (current?.taker ?? null) : null,
    lastTrick,
    turn,
    outcome,
    isLatest,
  };
}
