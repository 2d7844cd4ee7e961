// The cards on the table. Each keeps its element from the deal to its trick, so every change is a movement.

import { byId, html, patch } from "./dom.js";
import { face } from "./faces.js";
import { placeOf } from "./layout.js";
import { chooseCard, isLegal, isMyTurn } from "./moves.js";
import { cardOf, isBid, spoken } from "./notation.js";
import { state } from "./state.js";
import { isMotionReduced } from "./theme.js";
import { say } from "./words.js";

/**
 * @import { Frame } from "./frames.js"
 * @import { Layout, Spot } from "./layout.js"
 * @import { Game, View } from "./types.js"
 *
 * @typedef {object} Placed
 * @property {string} play
 * @property {Spot} spot
 * @property {Spot} from Where it flies in from, if it is new.
 * @property {number} delay
 * @property {number} layer
 * @property {string} label
 * @property {Record<string, boolean>} marks Its classes.
 */

const FLIGHT_MS = 320;
const DEAL_GAP_MS = 35;
/** As shares of a card's height. */
const RAISED = 0.07;
const LIFTED = 0.26;

const layer = byId("cards");
/** @type {Map<string, HTMLElement>} */
const elements = new Map();

/** @type {(spot: Spot) => string} */
const transform = ({ x, y, angle, scale }) =>
  `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) rotate(${angle.toFixed(1)}deg) scale(${scale.toFixed(3)})`;

/**
 * The player's card goes to the table at once, without waiting for the server.
 *
 * @param {Frame} frame
 */
export function handShown(frame) {
  return frame.hand.filter((card) => card !== cardOf(state.pending?.choice ?? ""));
}

/**
 * @param {Frame} frame
 * @param {Layout} layout
 * @returns {Placed[]}
 */
function placeHand(frame, layout) {
  const { lifted, queued, drag } = state;
  const isToPlay = isMyTurn() && !frame.isBidding;
  return handShown(frame).map((card, at) => {
    const marks = {
      held: true,
      playable: isToPlay && isLegal(card),
      illegal: isToPlay && !isLegal(card),
      lifted: card === lifted,
      queued: card === cardOf(queued ?? ""),
      dragged: card === drag?.card,
    };
    const rest = layout.hand[at];
    const rise = marks.lifted || marks.queued ? LIFTED : RAISED * Number(marks.playable);
    let spot = { ...rest, y: rest.y - rise * layout.cardHeight };
    if (drag && marks.dragged) spot = { x: spot.x + drag.x, y: spot.y + drag.y, angle: 0, scale: 1.06 };
    const notes = [marks.illegal && say("app-card-illegal"), marks.queued && say("app-card-queued")];
    const label = [spoken(card), ...notes.filter(Boolean)].join(", ");
    const play = marks.queued && queued ? queued : card;
    return { play, spot, from: layout.deck, delay: at * DEAL_GAP_MS, layer: marks.dragged ? 30 : 10 + at, label, marks };
  });
}

/**
 * @param {View} view
 * @param {Frame} frame
 * @param {Layout} layout
 * @returns {Placed[]}
 */
function placeTrick(view, frame, layout) {
  const choice = state.pending?.choice;
  const own = choice && !isBid(choice) && view.seat !== null ? [{ seat: view.seat, play: choice }] : [];
  return [...frame.trick, ...own].map(({ seat, play }, at) => {
    const place = placeOf(seat, view.seat);
    const marks = { winning: seat === frame.taker };
    const label = say("app-played", { name: view.players[seat].name, card: spoken(play) });
    return { play, spot: layout.trick[place], from: layout.seats[place], delay: 0, layer: 1 + at, label, marks };
  });
}

/**
 * @param {string} card
 * @param {Placed} placed
 */
function bringIn(card, { from, spot, delay }) {
  const element = layer.appendChild(html("button", { "data-card": card }));
  element.onclick = () => element.classList.contains("held") && chooseCard(card);
  elements.set(card, element);
  if (!isMotionReduced()) {
    const flight = { transform: [transform(from), transform(spot)], opacity: [0, 1, 1, 1] };
    element.animate(flight, { duration: FLIGHT_MS, delay, easing: "ease-out", fill: "backwards" });
  }
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Spot | null} to Where it flies, or null to vanish.
 */
function takeAway(element, to) {
  if (!to || isMotionReduced()) return element.remove();
  element.classList.add("leaving");
  element.style.transform = transform(to);
  setTimeout(() => element.remove(), 2 * FLIGHT_MS);
}

/** @param {{view: View, game: Game, frame: Frame, layout: Layout} | null} table Null clears the cards away. */
export function drawCards(table) {
  const placed = table ? [...placeHand(table.frame, table.layout), ...placeTrick(table.view, table.frame, table.layout)] : [];
  const taker = table?.frame.lastTrick?.taker ?? null;
  for (const [card, element] of elements) {
    if (placed.some(({ play }) => cardOf(play) === card)) continue;
    elements.delete(card);
    takeAway(element, table && taker !== null ? table.layout.seats[placeOf(taker, table.view.seat)] : null);
  }
  if (!table) return;
  layer.setAttribute("aria-label", say("app-cards"));
  layer.style.setProperty("--card-width", `${table.layout.cardWidth}px`);
  for (const one of placed) {
    const { play, spot, label, marks } = one;
    const card = cardOf(play);
    const element = elements.get(card) ?? bringIn(card, one);
    element.className = ["card", ...Object.keys(marks).filter((name) => marks[name])].join(" ");
    element.style.transform = transform(spot);
    element.style.zIndex = String(one.layer);
    element.tabIndex = marks.held ? 0 : -1;
    element.setAttribute("aria-label", label);
    element.setAttribute("role", marks.held ? "button" : "img");
    if (marks.held) element.setAttribute("aria-pressed", String(marks.lifted || marks.queued));
    else element.removeAttribute("aria-pressed");
    patch(element, [face(play, table.game.wild.includes(card))]);
  }
}
