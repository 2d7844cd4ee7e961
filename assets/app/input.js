// Dragging a card, tapping the felt, and the keyboard.

import { goBack } from "./actions.js";
import { byId } from "./dom.js";
import { chooseBid, chooseCard, commit, isMyTurn, mayChooseCard } from "./moves.js";
import { currentFrame, hurry } from "./playback.js";
import { offered, state, update } from "./state.js";

/** A finger that moves less than this is tapping. */
const DRAG_FROM = 12;
/** A drag plays its card only once it has gone up by this share of the card's height. */
const PLAYS_FROM = 0.75;

const cards = byId("cards");

/** @param {PointerEvent} down */
function startDrag(down) {
  const element = down.target instanceof Element && down.target.closest(".held");
  if (!(element instanceof HTMLElement) || !down.isPrimary || down.button !== 0 || !mayChooseCard()) return;
  const card = element.dataset.card ?? "";
  element.setPointerCapture(down.pointerId);
  element.onpointermove = ({ clientX, clientY }) => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    if (state.drag || Math.hypot(x, y) > DRAG_FROM) update({ drag: { card, x, y } });
  };
  element.onpointerup = element.onpointercancel = ({ type }) => {
    const { drag } = state;
    element.onpointermove = element.onpointerup = element.onpointercancel = null;
    if (!drag) return;
    update({ drag: null });
    // A mouse ends a drag with a click, which must not count as a tap.
    const swallow = (/** @type {Event} */ click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    const isPlayed = type === "pointerup" && -drag.y > PLAYS_FROM * element.offsetHeight;
    if (isPlayed && element.classList.contains("held")) chooseCard(card, true);
  };
}

/** @param {MouseEvent} click */
function tapFelt({ target }) {
  if (target instanceof Element && target.closest("button:not([role=img])")) return;
  update({ lifted: null, toast: null });
  hurry();
}

/**
 * @param {HTMLElement[]} all
 * @param {number} step
 */
function moveFocus(all, step) {
  const at = all.findIndex((element) => element === document.activeElement);
  all[at < 0 ? (step > 0 ? 0 : all.length - 1) : (at + step + all.length) % all.length]?.focus();
}

/** @type {(selector: string) => HTMLElement[]} */
const findAll = (selector) => [...document.querySelectorAll(selector)].filter((one) => one instanceof HTMLElement);

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key has been used.
 */
function pressAtTable({ key, target }) {
  const frame = currentFrame();
  if (!frame || frame.step === "result") return false;
  const isToBid = isMyTurn() && frame.isBidding;
  const isOnButton = target instanceof Element && target.matches("button:not([role=img], .bid[aria-pressed=true])");
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const held = frame.hand.flatMap((card) => findAll(`.held:not(.illegal)[data-card="${card}"]`));
    moveFocus(isToBid ? findAll(".bid") : held, key === "ArrowLeft" ? -1 : 1);
  } else if (/^\d$/.test(key) && isToBid) {
    // After a 1, another digit may make 10 or 11.
    const bid = [`${state.bid}${key}`, key].find((typed) => offered("move", ({ choice }) => choice === typed));
    if (bid) chooseBid(bid);
    findAll(`.bid[data-key="${bid}"]`)[0]?.focus();
  } else if ((key === "Enter" || key === " ") && !isOnButton) {
    if (isToBid && state.bid) commit(state.bid);
    else if (state.lifted) chooseCard(state.lifted);
    else hurry();
  } else if (key === "Escape") {
    update({ lifted: null, queued: null, bid: null, toast: null });
  } else return false;
  return true;
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key has been used.
 */
function pressInSheet({ key, shiftKey }) {
  if (key === "Escape") goBack();
  else if (key === "Tab") moveFocus(findAll("#sheet button:enabled, #sheet [tabindex='0']"), shiftKey ? -1 : 1);
  else return false;
  return true;
}

export function listenForInput() {
  cards.addEventListener("pointerdown", startDrag);
  byId("content").addEventListener("click", tapFelt);
  addEventListener("pointerdown", () => document.documentElement.classList.remove("keyboard"), true);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    document.documentElement.classList.add("keyboard");
    // A key that is held down must not lift a card and then play it.
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld || (state.sheet ? pressInSheet(event) : pressAtTable(event))) event.preventDefault();
  });
}
