// The totals after each round, as a line for each player.

import { svg } from "./dom.js";
import { SEATS, totalsOf } from "./frames.js";
import { say } from "./words.js";

/** @import { Score } from "./types.js" */

const [WIDTH, HEIGHT] = [320, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 310, 16, 130];
const GRID_STEPS = [5, 10, 20, 50, 100, 200, 500, 1000];
/** The lines differ in more than colour. */
const DASHES = ["none", "7 4", "1 5"];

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
  const grid = Array.from({ length: lines + 1 }, (_, at) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(at * step)}H${RIGHT}` }),
    svg("text", { x: LEFT - 5, y: y(at * step) + 3.5, "text-anchor": "end" }, at * step),
  ]);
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
