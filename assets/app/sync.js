// Keeps the state up with the server: it waits for each new view, and recovers a lost connection.

import * as api from "./api.js";
import { playBack } from "./playback.js";
import { showToast, state, update } from "./state.js";
import { hear } from "./talk.js";
import * as telegram from "./telegram.js";
import { loadWords, say, withoutEmoji } from "./words.js";

/** @import { Home, View } from "./types.js" */

const HOME_EVERY_MS = 5000;
const LONGEST_RETRY_MS = 4000;

let following = new AbortController();
let isMinimised = false;

/** @type {(milliseconds: number) => Promise<void>} */
export const sleep = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Away from this page, a player's cards and alerts must reach their chat. */
export const askToWrite = () => telegram.askToWrite(() => showToast(say("app-cannot-write")));

/** @param {Home} home */
export async function receiveHome(home) {
  await loadWords(home.language);
  update({ home });
}

/**
 * @param {View} view
 * @param {boolean} [isLatest] Whether it holds even with a lower version, as after the bot was restored from a backup.
 */
export function receive(view, isLatest = false) {
  const old = state.view;
  if (view.id !== state.tableId || (old && view.version < old.version && !isLatest)) return;
  // A move is for the cards and the turn that its player saw.
  const { pending } = state;
  const isSameTurn = view.commands.some((one) => one.kind === "move" && one.turn === pending?.turn);
  const isSameHand = String(view.hand) === String(old?.hand);
  update({ view, receivedAt: performance.now(), pending: isSameTurn && isSameHand ? pending : null });
  const news = view.game?.notes.filter((note) => !old?.game?.notes.includes(note)) ?? [];
  // The deal of the day's only note is what its own page has just said.
  if (news.length > 0 && view.phase === "playing" && !view.is_daily) showToast(news.map(withoutEmoji).join("\n"));
  if (view.seat !== null && !view.is_solo && view.phase !== "over") askToWrite();
  hear(view, old);
  playBack(view.game);
}

/**
 * Tells the player why a request has failed.
 *
 * @param {unknown} error
 */
export function complain(error) {
  if (!(error instanceof api.Refused)) return showToast(say("app-not-sent"));
  const text = say(error.code, error.args);
  if (error.status === 401) update({ failure: text });
  else showToast(text);
}

/**
 * Makes one request, and returns whether to go on.
 *
 * @param {boolean} isFresh
 * @param {AbortSignal} signal
 */
async function catchUp(isFresh, signal) {
  if (!state.home || state.tableId === null) await receiveHome(await api.home(signal));
  const { tableId, view } = state;
  if (tableId === null || signal.aborted) return true;
  const newer = await (isFresh || !view ? api.view(tableId, signal) : api.nextView(view, signal));
  // If no other view arrived during the request, its answer is the newest, whatever its version.
  if (!signal.aborted) receive(newer, state.view === view);
  // A result goes on listening, as someone may ask for a rematch.
  return newer.phase === "lobby" || newer.phase === "playing" || (!newer.is_solo && Boolean(newer.game?.ending?.has_rematch));
}

/** Starts again with a fresh view, and drops any request that is waiting. */
export async function follow() {
  following.abort();
  const { signal } = (following = new AbortController());
  let isFresh = true;
  for (let failures = 0; !signal.aborted && !state.failure; ) {
    try {
      const goesOn = await catchUp(isFresh, signal);
      [isFresh, failures] = [false, 0];
      update({ isOffline: false });
      if (!goesOn) return;
      if (state.tableId === null) await sleep(HOME_EVERY_MS);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof api.Refused && !error.isPassing) {
        complain(error);
        if (state.tableId !== null) return open(null);
      }
      isFresh = true;
      update({ isOffline: true });
      // The spread keeps a crowd from coming back all at once after a restart.
      await sleep(Math.min(400 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2));
    }
  }
}

/** Lets the server know that nobody is looking, so that alerts go to the chat again. */
function stepAway() {
  following.abort();
  const { view } = state;
  if (view && view.seat !== null) api.away(view.id).catch(() => {});
}

/**
 * Goes to a table, or with null to the home screen.
 *
 * @param {number | null} tableId
 * @param {View} [view] Its view, if that is at hand.
 */
export function open(tableId, view) {
  if (tableId !== state.tableId) {
    stepAway();
    const choices = { lifted: null, bid: null, queued: null, pending: null, drag: null };
    update({ tableId, view: null, cursor: null, sheet: null, pages: [], bubbles: [], ...choices });
    // A reload then comes back here. The hash holds the launch data.
    const invitation = api.invitation ? `&invitation=${api.invitation}` : "";
    history.replaceState(null, "", `?table=${tableId ?? ""}${invitation}${location.hash}`);
  }
  if (view) receive(view);
  follow();
}

export function watchVisibility() {
  const onChange = () => (document.hidden || isMinimised ? stepAway() : follow());
  telegram.on("visibility_changed", ({ is_visible }) => {
    isMinimised = is_visible === false;
    onChange();
  });
  document.addEventListener("visibilitychange", onChange);
  addEventListener("online", onChange);
  addEventListener("pageshow", ({ persisted }) => persisted && onChange());
  addEventListener("pagehide", stepAway);
}
