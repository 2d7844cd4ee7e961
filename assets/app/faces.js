// The cards' faces. Suits are paths, since phones draw the characters as emoji.

import { classes, html, svg } from "./dom.js";
import { CALLS, TRUMP, callOf, rankLetter, rankOf, spoken, suitOf } from "./notation.js";
import { say } from "./words.js";

/** Each fills a box of 100 by 100. @type {Record<string, string>} */
const SUITS = {
  S: "M50 3C30 26 6 40 6 60c0 12 9 21 21 21 8 0 15-4 19-10-1 11-5 19-13 26h34c-8-7-12-15-13-26 4 6 11 10 19 10 12 0 21-9 21-21C94 40 70 26 50 3Z",
  C: "M50 4a21 21 0 0 0-16 35 21 21 0 1 0 12 31c-1 12-5 20-13 27h34c-8-7-12-15-13-27a21 21 0 1 0 12-31A21 21 0 0 0 50 4Z",
  H: "M50 94C22 69 4 53 4 32 4 18 15 8 28 8c9 0 18 5 22 15C54 13 63 8 72 8c13 0 24 10 24 24 0 21-18 37-46 62Z",
  D: "M50 1Q67 28 90 50 67 72 50 99 33 72 10 50 33 28 50 1Z",
};

const STAR = "M50 2l14 31 34 4-25 23 7 34-30-17-30 17 7-34L2 37l34-4Z";

const SKIN = "#f7d9b9";
const GOLD = "#e9b234";
const INK = "#3a2c24";
const SUIT_COLOUR = "currentColor";
const HEAD = [SKIN, "M45 78a17 18 0 1 0 34 0 17 18 0 1 0-34 0Z"];
const EYES = [INK, "M53 78a2 2 0 1 0 4 0 2 2 0 1 0-4 0Zm14 0a2 2 0 1 0 4 0 2 2 0 1 0-4 0Z"];
const ROBE = [SUIT_COLOUR, "M29 133c0-24 12-35 33-35s32 11 32 31q0 4-4 4Z"];

/** The court cards' portraits, as layers of a colour and a path. @type {Record<string, string[][]>} */
const PORTRAITS = {
  J: [
    ROBE,
    [GOLD, "M46 100l16-5 16 5-7 11-9-7-9 7Z"],
    ["#8a5a32", "M43 68h38v16q0 6-6 6H49q-6 0-6-6Z"],
    HEAD,
    EYES,
    [INK, "M56 87q6 4 12 0-6 7-12 0Z"],
    [GOLD, "M68 58q2-22 24-28 1 22-18 31Z"],
    [SUIT_COLOUR, "M42 70q-5-17 18-18 26-1 24 13-1 5-8 5Z"],
    [GOLD, "M43 66h38v5H43Z"],
  ],
  Q: [
    ["#a5622d", "M41 78q0-22 21-22t21 22q0 14 6 26H35q6-12 6-26Z"],
    ROBE,
    [SKIN, "M51 92h22v7q-11 13-22 0Z"],
    HEAD,
    ["#a5622d", "M44 76q1-18 18-18t18 18q-13-2-18-11-5 9-18 11Z"],
    EYES,
    ["#c8323c", "M57 87q5-2 10 0-5 6-10 0Z"],
    [GOLD, "M44 64q-3-26 18-34 21 8 18 34-18-11-36 0Z"],
    [SUIT_COLOUR, "M62 39l5 7-5 7-5-7Z"],
  ],
  K: [
    ROBE,
    [GOLD, "M36 109q9-11 26-11t26 11q-12 5-26 5t-26-5Z"],
    HEAD,
    ["#b9b4ac", "M44 76q4 10 12 8l6-2 6 2q8 2 12-8 4 24-18 34-22-10-18-34Z"],
    EYES,
    [INK, "M57 89h10q-5 5-10 0Z"],
    [GOLD, "M44 69l-4-29 12 12 10-18 10 18 12-12-4 29Z"],
    [SUIT_COLOUR, "M43.3 63h37.4l-.7 6H44Z"],
  ],
};

/**
 * @param {string} d A suit's path, or the star's.
 * @param {number} x Its centre.
 * @param {number} y
 * @param {number} size
 * @param {string} [fill]
 */
function pip(d, x, y, size, fill = SUIT_COLOUR) {
  return svg("path", { d, fill, transform: `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})` });
}

/**
 * @param {string} card
 * @param {boolean} isWild
 */
function picture(card, isWild) {
  const [rank, suit] = [rankOf(card), SUITS[suitOf(card)]];
  if (isWild) return [pip(STAR, 60, 88, 70, GOLD), pip(suit, 60, 89, 22)];
  if (rank in PORTRAITS) {
    return [...PORTRAITS[rank].map(([fill, d]) => svg("path", { fill, d })), pip(suit, 62, 122, 14, "#fff")];
  }
  if (rank !== "A") return [pip(suit, 61, 100, 56)];
  const ring = svg("circle", { cx: 59, cy: 98, r: 32, fill: "none", stroke: GOLD, "stroke-width": 3 });
  return [ring, pip(suit, 59, 98, 44)];
}

/**
 * A card's face. Its index is in the left two fifths, which is all that shows in a full hand. A wild
 * six has no suit, so its index has a star.
 *
 * @param {string} play
 * @param {boolean} isWild
 */
export function face(play, isWild) {
  const [suit, letter, call] = [suitOf(play), rankLetter(play), callOf(play)];
  const squeezed = letter.length > 1 ? { textLength: 36, lengthAdjust: "spacingAndGlyphs" } : {};
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    picture(play, isWild),
    svg("text", { x: 21, y: 35, ...squeezed }, letter),
    isWild ? pip(STAR, 21, 56, 29, "#c98f0c") : pip(SUITS[suit], 21, 56, 27),
  );
  const label = call && html(`span.call.${call}`, {}, say(CALLS[call]));
  return html(`span.face.suit-${suit}${classes({ trump: suit === TRUMP })}`, { "data-key": play }, drawing, label);
}

/**
 * A card that only illustrates something.
 *
 * @param {string} play
 * @param {string[]} wild
 */
export function smallCard(play, wild) {
  const isWild = wild.some((card) => play.startsWith(card));
  return html("span.small-card", { role: "img", "aria-label": spoken(play) }, face(play, isWild));
}

/** @param {string} suit */
export function suitSign(suit) {
  return svg("svg", { class: `sign suit-${suit}`, viewBox: "0 0 100 100", "aria-hidden": true }, pip(SUITS[suit], 50, 50, 100));
}

/**
 * A text of the chat's, with its suits drawn.
 *
 * @param {string} text
 */
export function withSuits(text) {
  const drawn = (/** @type {string} */ word) =>
    word.split(/([♠♣♥♦])\uFE0F/).map((piece, at) => {
      if (at % 2 === 0) return piece;
      return html("span", { role: "img", "aria-label": piece }, suitSign("SCHD"["♠♣♥♦".indexOf(piece)]));
    });
  // A line may break beside a picture, which would part a suit from its rank or from a comma.
  return text.split(/(\S*[♠♣♥♦]\uFE0F\S*)/).map((piece, at) => (at % 2 === 0 ? piece : html("span.unbroken", {}, drawn(piece))));
}
