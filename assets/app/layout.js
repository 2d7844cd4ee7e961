// Where things lie on a table of a given size. It is pure, and all its numbers are pixels.

/**
 * @typedef {{x: number, y: number, angle: number, scale: number}} Spot The centre of a card.
 * @typedef {ReturnType<typeof layOut>} Layout
 */

/** These match the heights in table.css. */
const BAR = 48;
const SEAT = 66;
const PROMPT = 40;
const PICKER = 150;
/** A finger needs this much of a card, and so does its index. */
const NARROWEST_STRIP = 34;
const INDEX_SHARE = 0.41;
/** How much of the back row shows above the front one. */
const BACK_ROW_SHARE = 0.54;
const MARGIN = 12;
const WIDEST_HAND = 820;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * @param {number} width
 * @param {number} height
 * @param {number | null} count The cards in the hand, or null for someone who only watches.
 * @param {boolean} [isLesson] Whether it needs a band for the teaching.
 */
export function layOut(width, height, count, isLesson = false) {
  // On a wide table the rivals sit at the sides, and the prompt is beside the player.
  const isWide = width >= 560 && width > height;
  const cardWidth = Math.round(clamp(Math.min(0.235 * width, 0.14 * height), 58, 132));
  const cardHeight = 1.4 * cardWidth;
  const room = Math.min(width - 2 * MARGIN, WIDEST_HAND) - cardWidth;
  const cards = count ?? 0;
  const hasTwoRows = room / Math.max(cards - 1, 1) < Math.max(NARROWEST_STRIP, INDEX_SHARE * cardWidth);
  // On a low screen the cards' feet are cut off, as they say nothing.
  const frontTop = height - cardHeight * (height < 660 ? 0.8 : 1.14);
  const backTop = frontTop - (hasTwoRows ? BACK_ROW_SHARE * cardHeight : 0);
  const handTop = count === null ? height - SEAT : Math.round(backTop - 0.14 * cardHeight);

  const inBack = hasTwoRows ? Math.ceil(cards / 2) : 0;
  const step = Math.min(room / Math.max((inBack || cards) - 1, 1), 0.86 * cardWidth);
  const hand = Array.from({ length: cards }, (_, at) => {
    const [top, place, length] = at < inBack ? [backTop, at, inBack] : [frontTop, at - inBack, cards - inBack];
    const offset = (place - (length - 1) / 2) * step;
    const bend = offset / Math.max(room / 2, 2 * cardWidth);
    const y = top + cardHeight / 2 + 0.07 * cardHeight * bend * bend;
    return { x: width / 2 + offset, y, angle: 5 * bend, scale: 1 };
  });

  const hasBacks = !isLesson && height >= (isWide ? 520 : 700);
  const coachHeight = isLesson ? Math.round(clamp((isWide ? 0.17 : 0.21) * height, 56, 170)) : 0;
  const centreTop = BAR + coachHeight + (isWide ? 0 : SEAT + (hasBacks ? 40 : 0));
  const centreBottom = handTop - SEAT - (isWide ? 0 : PROMPT);
  const [x, y] = [width / 2, (centreTop + centreBottom) / 2];
  const scale = clamp((centreBottom - centreTop) / (1.55 * cardHeight), 0.55, 1.1);
  const [across, down] = [1.02 * cardWidth * scale, 0.22 * cardHeight * scale];
  const side = isWide ? Math.min(width / 2 - 100, 400) : width / 4;
  const rivalsY = isWide ? y - 20 : BAR + SEAT / 2;
  return {
    isWide,
    hasBacks,
    /** Whether the bid picker needs the prompt's place too. */
    isCramped: !isWide && centreBottom - centreTop < PICKER,
    cardWidth,
    cardHeight,
    hand,
    handTop,
    coachHeight,
    centreTop,
    centreBottom,
    deck: { x, y, angle: 0, scale: 0.5 },
    /** These two are for the player, then the left rival, then the right one. */
    trick: [
      { x, y: y + down, angle: 0, scale },
      { x: x - across, y: y - down, angle: -5, scale },
      { x: x + across, y: y - down, angle: 5, scale },
    ],
    seats: [
      { x, y: height, angle: 0, scale: 0.5 },
      { x: x - side, y: rivalsY, angle: -25, scale: 0.3 },
      { x: x + side, y: rivalsY, angle: 25, scale: 0.3 },
    ],
  };
}

/**
 * Where a seat is for this reader: 0 at the bottom, and then clockwise.
 *
 * @param {number} seat
 * @param {number | null} reader
 */
export function placeOf(seat, reader) {
  return (seat - (reader ?? 0) + 3) % 3;
}
