// The lesson's teaching, in a band above the middle of the table.

import { paragraphs } from "./controls.js";
import { html } from "./dom.js";
import { isMyTurn } from "./moves.js";

/**
 * @import { Frame } from "./frames.js"
 * @import { Layout } from "./layout.js"
 * @import { Lesson } from "./types.js"
 */

/**
 * @param {Lesson} lesson
 * @param {Frame} frame
 * @param {Layout} layout
 */
export function coach({ note, verdict }, frame, { centreTop, coachHeight }) {
  // The advice goes first, so that a low screen does not cut it off.
  const text = frame.outcome ? verdict : isMyTurn() && [...note].reverse().join("\n");
  const style = `top: ${centreTop - coachHeight}px; height: ${coachHeight}px`;
  return html("div.coach", { style, role: "status" }, text && html("div.words", { "data-key": text, tabindex: 0 }, paragraphs(text)));
}
