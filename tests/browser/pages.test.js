// The deal of the day, and the pages that are only read: history, a replay, stats and the league.

import assert from "node:assert/strict";

import { playUntil, sitDown, until } from "./cast.js";
import { play } from "./scene.js";

const isOver = (view) => view.phase === "over";

play("the deal of the day is played once, and then compared round by round", {}, async ({ visitor, page, player, cast }) => {
  const [anya] = cast;
  await visitor.open(anya.appAddress());
  await page.getByText("Deal of the day").tap();
  await page.getByRole("switch").tap();
  await until(async () => (await anya.api("tables")).personal.some(({ setting, is_chosen }) => setting === "reminder:on" && is_chosen));
  await player.button("Play today’s deal").tap();
  await player.hurryUntil(player.turn);
  await player.move();
  const { game } = await playUntil([anya], 1, isOver);
  await player.hurryUntil(player.result);
  const total = game.sheet.reduce((sum, { points }) => sum + points[0], 0);
  assert.match(await page.locator(".daily-summary .mine").innerText(), new RegExp(`^You\\s+${total}$`));
  await player.button("My games").tap();
  await page.getByText("Deal of the day").tap();
  await page.getByText("The expert in your seat").waitFor();
  assert.equal(await page.locator(".daily-round .small-card").count(), 20);
});

play("history leads to a replay, and the league to a player's chart", {}, async ({ visitor, page, player, cast }) => {
  await playUntil(cast, await sitDown(cast, "/new 2"), isOver);
  await visitor.open(cast[0].appAddress());
  await player.button("History").tap();
  await page.locator(".past").tap();
  await player.button("Next round").tap();
  await page.getByText("Round 2 of 4").waitFor();
  const cards = (kind = "") => page.locator(`.open-hand .small-card${kind}`).count();
  assert.deepEqual([await cards(), await cards(".raised")], [6, 0]);
  await player.button("Next trick").tap();
  await player.button("Next trick").tap();
  assert.deepEqual([await cards(".gone"), await cards(".raised"), await page.locator(".gain").count()], [3, 3, 3]);

  const back = page.locator(".page > header button");
  await back.tap();
  await back.tap();
  await player.button("League").tap();
  await player.button("Rating").tap();
  await page.locator(".leader .points", { hasText: /^1[45]\d\d$/ }).first().waitFor();
  await page.locator(".leader", { hasText: "Boris" }).tap();
  await page.getByRole("heading", { name: "Boris" }).waitFor();
  await page.getByRole("img", { name: "The rating over one match" }).waitFor();
});
