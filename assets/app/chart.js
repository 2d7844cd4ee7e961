// The charts: the totals after each round, as a line for each player, and a rating after each match.

import { svg } from "./dom.js";
import { SEATS, totalsOf } from "./frames.js";
import { say } from "./words.js";

/** @import { Score } from "./types.js" */

const [WIDTH, HEIGHT] = [320, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 310, 16, 130];
const GRID_STEPS = [5, 10, 20, 50, 100, 200, 500, 1000];
/** The lines differ in more than colour. */
const DASHES = ["none", "7 4", "1 5"];

/** @type {(value: number, y: number) => SVGElement[]} */
const gridLine = (value, y) => [
  svg("path", { class: "grid", d: `M${LEFT} ${y}H${RIGHT}` }),
  svg("text", { x: LEFT - 5, y: y + 3.5, "text-anchor": "end" }, value),
];

/** @param {number[]} ratings At least two. */
export function ratingChart(ratings) {
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const step = GRID_STEPS.find((one) => highest - lowest <= 3 * one) ?? highest;
  const bottom = step * Math.floor(lowest / step);
  const lines = Math.max(1, Math.ceil((highest - bottom) / step));
  const y = (/** @type {number} */ rating) => BOTTOM - ((BOTTOM - TOP) * (rating - bottom)) / (lines * step);
  const count = ratings.length - 1;
  const points = ratings.map((rating, at) => `${LEFT + ((RIGHT - LEFT) * at) / count},${y(rating)}`).join(" ");
  const label = say("app-rating-chart", { count });
  return svg(
    "svg",
    { class: "chart colour-1", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    Array.from({ length: lines + 1 }, (_, at) => gridLine(bottom + at * step, y(bottom + at * step))).flat(),
    svg("polyline", { points }),
    svg("circle", { cx: RIGHT, cy: y(ratings[count]), r: 4 }),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 5, "text-anchor": "middle" }, label),
  );
}

/** @param {Score[]} sheet */
export function chart(sheet) {
  const totals = Array.from({ length: sheet.length + 1 }, (_, played) => totalsOf(sheet.slice(0, played)));
  const highest = Math.max(1, ...totals[sheet.length]);
  const step = GRID_STEPS.find((one) => highest <= 4 * one) ?? highest;
  const lines = Math.ceil(highest / step);
  const x = (/** @type {number} */ round) => LEFT + ((RIGHT - LEFT) * round) / sheet.length;
  const y = (/** @type {number} */ total) => BOTTOM - ((BOTTOM - TOP) * total) / (lines * step);

  const tripled = sheet.findIndex(({ multiplier }) => multiplier > 1);
  const half = tripled >= 0 && [
    svg("rect", { class: "half", x: x(tripled), y: TOP, width: RIGHT - x(tripled), height: BOTTOM - TOP }),
    svg("text", { x: (x(tripled) + RIGHT) / 2, y: TOP - 5, "text-anchor": "middle" }, say("app-triple", { times: sheet[tripled].multiplier })),
  ];
  const grid = Array.from({ length: lines + 1 }, (_, at) => gridLine(at * step, y(at * step)));
  const rounds = sheet.map((_, at) => {
    const isNamed = sheet.length <= 11 || at % 2 === 1;
    return isNamed && svg("text", { x: x(at + 1), y: HEIGHT - 5, "text-anchor": "middle" }, at + 1);
  });
  const curves = SEATS.map((seat) => {
    const points = totals.map((all, round) => `${x(round)},${y(all[seat])}`).join(" ");
    return svg(
      "g",
      { class: `colour-${seat}` },
      svg("polyline", { points, "stroke-dasharray": DASHES[seat] }),
      svg("circle", { cx: RIGHT, cy: y(totals[sheet.length][seat]), r: 4 }),
    );
  });
  const attributes = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("app-chart") };
  return svg("svg", attributes, half, grid.flat(), rounds, curves);
}

/**
 * A sample of a seat's line.
 *
 * @param {number} seat
 */
export function lineSample(seat) {
  const line = svg("polyline", { points: "2,4 24,4", "stroke-dasharray": DASHES[seat] });
  return svg("svg", { class: `sample colour-${seat}`, viewBox: "0 0 26 8", "aria-hidden": true }, line);
}
