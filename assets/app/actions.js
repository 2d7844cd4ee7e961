// What the buttons do, other than bids and cards.

import * as api from "./api.js";
import { cardOf, isBid } from "./notation.js";
import { showToast, state, update } from "./state.js";
import { askToWrite, complain, follow, open, receive, receiveHome } from "./sync.js";
import { share } from "./telegram.js";
import { closePage } from "./turning.js";
import { language, say, withoutEmoji } from "./words.js";

/**
 * @import { Sheet } from "./state.js"
 * @import { Command, Consequences, Mistake, View } from "./types.js"
 */

/**
 * One request at a time, so that a double tap counts once.
 *
 * @param {() => Promise<void>} request
 */
async function attempt(request) {
  if (state.isBusy) return;
  update({ isBusy: true });
  await request().catch(complain);
  update({ isBusy: false });
}

/** @type {(view: View) => void} */
const goTo = (view) => (view.id === state.tableId ? receive(view) : open(view.id, view));

/** @type {(sheet: Sheet | null) => void} */
export const showSheet = (sheet) => update({ sheet, toast: null });

export const goHome = () => open(null);

export function goBack() {
  if (state.sheet) showSheet(null);
  else if (state.pages.length > 0) closePage();
  else goHome();
}

/** @param {Command} command */
export function send(command) {
  const { tableId } = state;
  if (tableId === null) return;
  // Only a group's lobby stays open to someone who gets up.
  const isLeaving = command.kind === "leave" && state.view?.seat !== null && (state.view?.game || state.view?.is_by_invitation);
  // The old toast goes now. By the time of the answer, the waiting request may have raised a new one.
  update({ toast: null });
  attempt(async () => {
    const view = await api.command(tableId, command);
    update({ sheet: null });
    if (isLeaving) return goHome();
    if (command.kind === "wait" && view.id === tableId) {
      showToast(say("app-waiting"));
      askToWrite();
    }
    goTo(view);
    // The request that is waiting was made as a watcher or a player, and they are now the other.
    if (command.kind === "sit" || command.kind === "leave") follow();
  });
}

/**
 * Asks before something that cannot be undone, and says how the match would then count.
 *
 * @param {number} id
 * @param {keyof Consequences} what
 * @param {{text: string, yes: string, agree: () => void}} question
 */
function askFirst(id, what, question) {
  attempt(async () => {
    const lines = (await api.consequences(id))[what];
    showSheet({ kind: "question", lines, no: say("button-play-on"), isGrave: true, ...question });
  });
}

/** @type {(view: View, command: Command) => void} */
export const askToStop = ({ id }, command) =>
  askFirst(id, "stop", { text: say("ask-stop"), yes: say("button-stop"), agree: () => send(command) });

/** @type {(view: View, command: Command) => void} */
export const askToLeave = ({ id }, command) =>
  askFirst(id, "leave", { text: say("app-ask-leave"), yes: say("button-leave-match"), agree: () => send(command) });

/** @param {Command} command */
export function askToClose(command) {
  const [text, yes, no] = [say("ask-close"), say("button-close"), say("button-keep-open")];
  showSheet({ kind: "question", text, lines: [], yes, no, isGrave: true, agree: () => send(command) });
}

/** @param {number} [replaces] The solo game that is in play, if there is one. */
export function playSolo(replaces) {
  const agree = () => attempt(async () => goTo(await api.openTable("solo", replaces)));
  if (replaces === undefined) agree();
  else askFirst(replaces, "restart", { text: say("app-ask-restart"), yes: say("button-restart"), agree });
}

/** @type {(view: View) => void} */
export const rematch = ({ id }) => void attempt(async () => goTo(await api.rematch(id)));

export const invite = () => void attempt(async () => goTo(await api.openTable("invitation")));

export const playDaily = () => void attempt(async () => goTo(await api.openTable("daily")));

export const learn = () => void attempt(async () => goTo(await api.openTable("lesson")));

/** @param {number} id The rematch that the player is asked to. */
export function decline(id) {
  attempt(async () => {
    await api.command(id, { kind: "leave" });
    follow();
  });
}

/**
 * @param {string} text
 * @param {string} done What to say once it is copied.
 */
function copy(text, done) {
  const copying = navigator.clipboard?.writeText(text) ?? Promise.reject();
  copying.then(() => showToast(done), () => showToast(text));
}

/** @type {(link: string) => void} */
export const copyLink = (link) => copy(link, say("app-copied"));

/** @param {string} link */
export function sendLink(link) {
  if (!share(link, say("invitation-words"))) copyLink(link);
}

/** @type {(link: string, words: string) => void} */
export function shareResult(link, words) {
  if (!share(link, words)) copy(`${words}\n${link}`, say("app-result-copied"));
}

/** @param {string} setting One of the person's own. */
export function choose(setting) {
  attempt(async () => {
    const before = language;
    await receiveHome(await api.choose(setting));
    // The server words a part of each view.
    if (language !== before) follow();
  });
}

/**
 * Shows the expert's advice, and lifts the card or marks the bid that it names.
 *
 * @param {View} view
 * @param {number} turn
 * @param {boolean} [agreed]
 */
export function askForHint(view, turn, agreed = false) {
  attempt(async () => {
    const hint = await api.hint(view.id, turn, agreed);
    if (!hint) {
      const [text, yes, no] = [say("button-hint"), say("button-take-hint"), say("button-no-hint")];
      const agree = () => askForHint(view, turn, true);
      return showSheet({ kind: "question", text, lines: [say("ask-hint")], yes, no, isGrave: false, agree });
    }
    showSheet(null);
    if (state.view?.game?.hint_turn !== turn) return;
    const { choice, text } = hint;
    if (choice) update(isBid(choice) ? { bid: choice } : { lifted: cardOf(choice), queued: null });
    showToast(withoutEmoji(text));
  });
}

/** @type {Map<number, ReturnType<typeof api.review>>} */
const reviews = new Map();

/** @param {View} view */
export async function showReview({ id }) {
  showSheet({ kind: "review", review: null });
  // A review takes seconds to make, and never changes.
  const making = reviews.get(id) ?? api.review(id);
  reviews.set(id, making);
  const review = await making.catch((error) => {
    reviews.delete(id);
    complain(error);
  });
  if (state.sheet?.kind === "review" && state.tableId === id) showSheet(review ? { kind: "review", review } : null);
}

/**
 * Shows a mistake's round after these moves, and the rivals' answers to them.
 *
 * @type {(view: View, mistake: Mistake, moves: string[]) => Promise<void>}
 */
export const retry = ({ id }, mistake, moves) =>
  attempt(async () => {
    const before = state.sheet;
    const position = await api.retry(id, mistake.from, moves);
    if (state.sheet === before) showSheet({ kind: "retry", mistake, position });
  });
