// Invitations, rematches, table talk and the lesson at the graphic table.

import assert from "node:assert/strict";

import { playUntil, sitDown, until } from "./cast.js";
import { play } from "./scene.js";

const isOver = (view) => view.phase === "over";

play("a host invites, removes a guest, plays a series and hears table talk", {}, async ({ visitor, page, player, cast }) => {
  const [anya, boris, vera] = cast;
  await visitor.open(anya.appAddress());
  await player.button("Invite friends").tap();
  await player.button("Send the link").waitFor();
  const lobby = await anya.view(1);
  await vera.accepts(lobby);
  await player.button("Remove").tap();
  await until(async () => (await anya.view(1)).players.length === 1);
  await assert.rejects(vera.accepts(lobby), /404/);
  await boris.accepts(lobby);
  await page.getByText("Boris").waitFor();
  await player.button("Start with bots").tap();

  await player.button("Say something").tap();
  await player.button("Nicely played!").tap();
  await until(async () => (await boris.view(1)).game.remarks.length === 1);
  await boris.does(1, "say", ({ remark }) => remark === "oops");
  await page.locator(".bubble", { hasText: "Oops" }).waitFor();

  await playUntil([anya, boris], 1, isOver);
  await player.hurryUntil(player.result);
  await boris.api("tables/1/rematch", {});
  await page.getByText("You are asked to a rematch").waitFor();
  await player.button("I’m in").tap();
  await page.getByText("Round 1 of 8").first().waitFor();
  await playUntil([anya, boris], 2, isOver);
  await player.hurryUntil(player.result);
  await page.getByText("The series after 2 matches").waitFor();
});

play("a guest who opens an invitation sees who is there, and joins with one tap", {}, async ({ visitor, page, player, cast }) => {
  const { id, invite_link } = await cast[0].api("tables", { kind: "invitation" });
  await visitor.open(cast[1].appAddress(`${id}&invitation=${invite_link.split("_").at(-1)}`));
  await page.getByText("Anya").waitFor();
  await player.button("Join").tap();
  await player.button("Leave").waitFor();
  assert.equal(await player.button("Start with bots").count(), 0);
  assert.equal((await cast[0].view(id)).players.length, 2);
});

play("a rematch that is declined at the table frees the seat", {}, async ({ visitor, player, cast }) => {
  const table = await sitDown(cast, "/new 1");
  await playUntil(cast, table, isOver);
  await visitor.open(cast[0].appAddress(table));
  await player.result.waitFor();
  const { id } = await cast[1].api(`tables/${table}/rematch`, {});
  await player.button("Not now").tap();
  await until(async () => (await cast[1].view(id)).players.length === 2);
});

play("the lesson has a note at every move", { language: "ru" }, async ({ visitor, page, player, cast }) => {
  await visitor.open(cast[0].appAddress());
  await player.button("Научиться").tap();
  const notes = new Set();
  for (;;) {
    await player.hurryUntil(player.turn.or(player.result));
    if ((await player.result.count()) > 0) break;
    notes.add(await page.locator(".coach").innerText());
    await player.move();
  }
  assert.equal(notes.size, 12);
  await player.button("Играть с ботами").tap();
  await page.getByText("Кон 1 из 8").first().waitFor();
});
