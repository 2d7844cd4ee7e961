// The graphic table's pure parts, which need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { beatsBehind, frameAt, latest, next } from "../../assets/app/frames.js";
import { layOut } from "../../assets/app/layout.js";
import { say, useWords } from "../../assets/app/words.js";

const ENDED = {
  number: 2,
  size: 2,
  dealer: 2,
  bids: [1, 0, 2],
  tricks: [
    { leader: 0, plays: ["AS", "7S", "8S"], taker: 0 },
    { leader: 0, plays: ["6C:blank", "9H", "KH"], taker: 2 },
  ],
};
const GAME = {
  previous: ENDED,
  round: { number: 3, size: 2, dealer: 0, bids: [null, 1, null], tricks: [{ leader: 1, plays: [], taker: null }] },
  sheet: [{ points: [5, 5, 10] }, { points: [10, 5, 1] }],
  wild: ["6C", "6S"],
  ending: null,
};
const VIEW = { seat: 0, hand: ["7D", "QH"] };

function playBack(game, from) {
  const frames = [frameAt(VIEW, game, from)];
  for (let cursor = from; beatsBehind(game, cursor) > 0; frames.push(frameAt(VIEW, game, cursor))) cursor = next(game, cursor);
  return frames;
}

test("a view is played back one move at a time, with the hand as it then was", () => {
  const line = ({ step, actor, turn, hand, taken, totals }) => `${step} ${actor} ${turn} | ${hand} | ${taken} | ${totals}`;
  assert.deepEqual(playBack(GAME, { round: 2, beat: 2 }).map(line), [
    "bid 1 2 | 6C,AS | 0,0,0 | 5,5,10",
    "bid 2 0 | 6C,AS | 0,0,0 | 5,5,10",
    "card 0 1 | 6C | 0,0,0 | 5,5,10",
    "card 1 2 | 6C | 0,0,0 | 5,5,10",
    "card 2 null | 6C | 0,0,0 | 5,5,10",
    "sweep 0 0 | 6C | 1,0,0 | 5,5,10",
    "card 0 1 |  | 1,0,0 | 5,5,10",
    "card 1 2 |  | 1,0,0 | 5,5,10",
    "card 2 null |  | 1,0,0 | 5,5,10",
    "sweep 2 null |  | 1,0,1 | 5,5,10",
    "outcome null null |  | 1,0,1 | 15,10,11",
    "deal null 1 | QH,7D | 0,0,0 | 15,10,11",
    "bid 1 2 | QH,7D | 0,0,0 | 15,10,11",
  ]);
});

test("a match's result follows its last outcome, or the move at which it was stopped", () => {
  const steps = (game, from) => playBack({ ...game, ending: {} }, from).map(({ step }) => step);
  assert.deepEqual(steps({ ...GAME, previous: null, round: ENDED }, { round: 2, beat: 11 }), ["sweep", "outcome", "result"]);
  assert.deepEqual(steps(GAME, latest(GAME)), ["bid", "result"]);
});

test("a view that does not lead on from the screen is not played back", () => {
  for (const cursor of [{ round: 1, beat: 3 }, { round: 3, beat: 2 }, { round: 4, beat: 0 }]) {
    assert.equal(beatsBehind(GAME, cursor), Infinity);
  }
});

test("every hand fits every screen, with a finger's width of each card", () => {
  for (const [width, height] of [[320, 450], [320, 568], [390, 844], [568, 300], [768, 1024], [960, 800], [2560, 1440]]) {
    for (let count = 1; count <= 11; count += 1) {
      const { hand, cardWidth, cardHeight, centreTop, centreBottom } = layOut(width, height, count);
      const where = `${count} cards at ${width} by ${height}`;
      assert.ok(centreBottom - centreTop >= 90, where);
      hand.forEach(({ x, y }, at) => {
        assert.ok(x - cardWidth / 2 >= 0 && x + cardWidth / 2 <= width && y + 0.2 * cardHeight <= height, where);
        const strip = (hand[at + 1]?.x ?? Infinity) - x;
        assert.ok(strip >= 34 || strip < 0, where);
      });
    }
  }
});

test("a message takes its plural, and loses its own tags and emoji but not a name's", () => {
  const tricks = { select: "count", variants: { 0: ["пас"], one: ["взятка"], few: ["взятки"] }, other: ["взяток"] };
  useWords("ru", { tricks: [tricks], vote: ["🗳 <b>", { argument: "name" }, "</b>"] });
  assert.deepEqual([0, 1, 3, 11, 21].map((count) => say("tricks", { count })), ["пас", "взятка", "взятки", "взяток", "взятка"]);
  assert.equal(say("vote", { name: "🙂 <b>" }), "🙂 <b>");
});
