// The graphic table, in Chromium, against the real binary.

import assert from "node:assert/strict";

import { isBidding, isOnTurn, Person, playUntil, sitDown, until } from "./cast.js";
import { Player } from "./player.js";
import { browser, play } from "./scene.js";
import { Visitor } from "./visitor.js";

/** Three people play until the first one's view fits, and that person then opens the app. */
async function openAt({ visitor, cast }, command, fits) {
  const table = await sitDown(cast, command);
  const view = await playUntil(cast, table, fits);
  await visitor.open(cast[0].appAddress(table));
  await visitor.page.locator(".held").first().waitFor();
  return { table, view };
}

const movesOf = (view) => view.commands.filter(({ kind }) => kind === "move").map(({ choice }) => choice);
const isToPlay = (view) => isOnTurn(view) && !isBidding(view);
const playsOf = ({ game }) => game.round.tricks.flatMap(({ plays }) => plays);

/** Drags a card upwards with a finger, by this many pixels. */
async function drag(page, card, distance) {
  await card.tap({ trial: true, position: { x: 14, y: 28 } });
  const box = await card.boundingBox();
  const touch = await page.context().newCDPSession(page);
  const at = (share) => [{ x: box.x + 18, y: box.y + 30 - share * distance }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.5, 1]) await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

play("a solo match with wild sixes is played by touch, from the try-out's first screen", { language: "ru" }, async (scene) => {
  const { visitor, page, address } = scene;
  const player = new Player(page.frameLocator("iframe"));
  await visitor.open(address);
  await player.button("Правила игры с ботами").tap();
  await player.button("8 конов").tap();
  await player.root.getByRole("button", { name: "8 конов", pressed: true }).waitFor();
  await player.root.getByRole("switch", { name: "Чёрные шестёрки — джокеры" }).tap();
  await player.root.getByRole("switch", { name: "Чёрные шестёрки — джокеры", checked: true }).waitFor();
  await page.getByRole("button", { name: "Назад" }).tap();
  await player.button("Играть с ботами").tap();

  const kinds = [];
  for (;;) {
    await player.hurryUntil(player.turn.or(player.result));
    if ((await player.result.count()) > 0) break;
    kinds.push(await player.move());
  }
  assert.equal(kinds.filter((kind) => kind === "bid").length, 8);
  assert.ok(kinds.includes("call") && kinds.includes("card"), String(kinds));
  assert.equal(await player.root.getByRole("img", { name: "Счёт после каждого кона" }).locator("polyline").count(), 3);

  await player.button("Счёт").tap();
  assert.equal(await player.root.getByRole("dialog").locator("tbody tr").count(), 8);
  await player.button("Закрыть").tap();
  await player.button("Разбор").tap();
  await player.root.getByText("Ваших решений").waitFor({ timeout: 120_000 });
  await player.button("Закрыть").tap();
  await player.button("Реванш").tap();
  await player.root.getByText("Кон 1 из 8").first().waitFor();
});

play("one plays in the app and two in the chat, through a crash", {}, async ({ visitor, page, player, cast, address, restart }) => {
  const chats = await Visitor.arrive(browser, { viewport: { width: 1280, height: 800 } });
  await chats.openChats(address);
  await chats.type("Friday", "/new 2");
  await chats.chat("Friday").getByRole("button", { name: "Join" }).waitFor();
  await visitor.open(cast[0].appAddress(1));
  await page.getByText("Bots can take the free seats").waitFor();
  for (const name of ["Boris", "Vera"]) {
    await chats.actAs(name);
    await chats.tap("Friday", "Join");
  }

  const inChat = chats.movesOffered(/Boris|Vera/);
  const inAnyasChat = chats.chat("Anya").locator(".message.on-turn");
  let moves = 0;
  while ((await player.result.count()) === 0) {
    if ((await player.turn.count()) > 0) {
      moves += 1;
      if (moves === 1) assert.equal(await inAnyasChat.count(), 0);
      if (moves !== 3) await player.move();
      else {
        // This move is made while the bot is down, and must arrive by itself.
        await restart(async () => {
          await page.getByText("Reconnecting").waitFor();
          await player.move();
        });
        await page.getByText("Reconnecting").waitFor({ state: "detached" });
        await chats.chat("Vera").getByText("/games").waitFor();
      }
    } else if ((await inChat.count()) > 0) await chats.move(await inChat.first().elementHandle());
    else await page.locator(".bar h1").tap({ timeout: 500 }).catch(() => {});
  }
  assert.equal(moves, 6);
  const { game } = await cast[0].view(1);
  assert.deepEqual(game.sheet.map(({ bids }) => bids[0]), [1, 1, 1, 1]);
  await chats.chat("Friday").getByRole("img", { name: "A picture from the bot" }).waitFor();
  await chats.page.close();
});

play("eleven cards can be read and hit on the narrowest phone, and no slip plays one", {}, async (scene) => {
  const { page, player, cast } = scene;
  const { table, view } = await openAt(scene, "/new", (own) => own.hand.length === 11 && isToPlay(own) && own.game.illegal);
  for (const card of view.hand) await player.card(card).tap({ trial: true, position: { x: 14, y: 28 } });
  const sizes = await page.locator(".held text").evaluateAll((all) => all.map((rank) => rank.getScreenCTM().a * 35));
  assert.ok(sizes.length === 11 && sizes.every((size) => size >= 20), String(sizes));
  const small = await page.locator("#screen button:visible").evaluateAll((all) => all.filter((own) => own.offsetHeight < 44));
  assert.deepEqual(small, []);

  const [legal] = movesOf(view);
  const illegal = player.card(view.hand.find((card) => !movesOf(view).includes(card)));
  assert.match(await illegal.getAttribute("aria-label"), /of \w+, cannot be played now/);
  await player.tapCard(illegal);
  await player.toast.getByText("You must follow suit").waitFor();
  await drag(page, illegal, 200);
  await drag(page, player.card(legal), 40);
  await player.tapCard(player.card(legal));
  await page.locator(".lifted").waitFor();
  await page.locator(".cloth").tap({ force: true });
  await page.locator(".lifted").waitFor({ state: "detached" });
  assert.equal((await cast[0].view(table)).hand.length, 11);

  await drag(page, player.card(legal), 200);
  await until(async () => playsOf(await cast[0].view(table)).includes(legal));
});

play("a queued card waits a human moment, and an illegal one is dropped", {}, async (scene) => {
  const { page, player, cast } = scene;
  const isNext = ({ game, seat, hand }) => hand.length > 7 && (game.turn + 1) % 3 === seat && game.round.tricks.at(-1).plays.length === 1;
  const canFollow = (view) => view.hand.filter((card) => card.endsWith(playsOf(view).at(-1).at(-1)));
  const fits = (view) => isNext(view) && canFollow(view).length > 0;
  const { table, view } = await openAt(scene, "/new", fits);
  await page.clock.install();
  const queue = async (card) => {
    for (const step of [".lifted", ".queued"]) {
      await player.tapCard(player.card(card));
      await page.locator(step).waitFor();
    }
  };
  const passTurn = async (own) => (own.game.turn === 1 ? cast[1] : cast[2]).does(table, "move");

  const [legal] = canFollow(view);
  await queue(legal);
  await page.clock.pauseAt(Date.now() + 5000);
  await passTurn(view);
  await page.locator(".playable").first().waitFor();
  await page.clock.runFor(999);
  assert.equal(await page.locator(".queued").count(), 1);
  await page.clock.runFor(2001);
  await until(async () => playsOf(await cast[0].view(table)).includes(legal));
  await page.clock.resume();

  const later = await playUntil(cast, table, fits);
  await page.reload();
  const illegal = later.hand.find((card) => !canFollow(later).includes(card) && !card.startsWith("6"));
  await queue(illegal);
  await passTurn(later);
  await player.toast.getByText("You must follow suit").waitFor();
  assert.equal(await page.locator(".queued").count(), 0);
});

play("a move whose answer is lost is made once", {}, async (scene) => {
  const { page, player, cast } = scene;
  const { table } = await openAt(scene, "/new 2", isOnTurn);
  const statuses = [];
  await page.route("**/commands", async (route) => {
    // The first try never arrives, and the second arrives but is not answered.
    statuses.push(statuses.length === 0 ? "lost" : (await route.fetch()).status());
    await route.abort();
  });
  await player.hurryUntil(player.turn);
  await player.move();
  await page.locator(".own").getByText(/bid 1|of 1/).waitFor();
  await page.waitForResponse("**/tables/1");
  assert.deepEqual(statuses, ["lost", 200]);
  const { game } = await cast[0].view(table);
  assert.equal((game.previous ?? game.round).bids[0], 1);
});

play("the keyboard bids and plays", { viewport: { width: 1280, height: 800 }, hasTouch: false, isMobile: false }, async (scene) => {
  const { page, player, cast } = scene;
  const { table, view } = await openAt(scene, "/new", (own) => own.hand.length === 11 && isOnTurn(own));
  for (const key of ["1", "0", "Enter"]) await page.keyboard.press(key);
  await until(async () => (await cast[0].view(table)).game.round.bids[view.seat] === 10);
  await playUntil(cast, table, isToPlay);
  await player.playable.first().waitFor();
  await page.keyboard.press("ArrowRight");
  const card = await page.locator(":focus").getAttribute("data-card");
  for (const key of ["Enter", "Escape", "Enter"]) await page.keyboard.press(key);
  assert.equal((await cast[0].view(table)).hand.length, 11);
  await page.keyboard.press("Enter");
  await until(async () => playsOf(await cast[0].view(table)).includes(card));
});

play("the lobby, a pause, a vote and leaving are all at the table, and a member only watches", {}, async (scene) => {
  const { visitor, page, player, cast } = scene;
  const table = await sitDown([cast[1]], "/new 2");
  await visitor.open(cast[0].appAddress(table));
  await player.button("Join").tap();
  await page.getByRole("switch", { name: "Trumping is required", disabled: false }).tap();
  await page.getByRole("switch", { name: "Trumping is required", checked: true }).waitFor();
  await player.button("Start with bots").tap();
  await player.button("Menu").tap();
  await page.getByRole("dialog").getByText("Trumping is required").waitFor();
  await player.button("Pause").tap();
  await player.button("Go on").tap();
  await player.button("Go on").waitFor({ state: "detached" });

  await cast[1].does(table, "stop");
  await page.getByText("Boris asks to stop the match").waitFor();
  // The waiting request brings the outcome before the ballot's own answer does.
  const outcome = player.toast.getByText("The vote is to play on");
  const answerLate = async (route) => {
    const response = await route.fetch();
    await outcome.waitFor();
    await route.fulfill({ response });
  };
  await page.route("**/commands", answerLate, { times: 1 });
  const answered = page.waitForResponse("**/commands");
  await player.button("No, play on").tap();
  await (await answered).finished();
  await outcome.waitFor();
  await player.toast.tap();
  await player.button("Menu").tap();
  await player.button("Leave the match").tap();
  await page.getByText("A bot will play on for you").waitFor();
  await player.button("Leave the match").tap();
  await player.button("Play against bots").waitFor();

  await page.goto(cast[2].appAddress(table));
  await page.getByText("You are watching").waitFor();
  assert.equal(await page.locator(".held").count(), 0);
  await player.button("Take a bot's seat").tap();
  await page.locator(".held").waitFor();
});

play("it talks to a native client: its theme, safe areas, back button, haptics and visibility", {}, async (scene) => {
  const { page, player, cast } = scene;
  await page.addInitScript(() => {
    window.posted = [];
    window.TelegramWebviewProxy = { postEvent: (name, json) => window.posted.push(`${name} ${json}`) };
  });
  const tell = (name, data) => page.evaluate((event) => window.TelegramGameProxy.receiveEvent(...event), [name, data]);
  const posts = (text) => page.waitForFunction((wanted) => window.posted.some((one) => one.includes(wanted)), text);
  await cast[0].api("settings", { setting: "four_colours:on" });
  await cast[0].api("settings", { setting: "reduced_motion:on" });
  await openAt(scene, "/new 2", isOnTurn);
  for (const text of ["web_app_ready", `"allow_vertical_swipe":false`, `back_button {"is_visible":true}`]) await posts(text);
  const trump = await page.locator(".badge .sign").evaluate((sign) => getComputedStyle(sign).color);
  assert.equal(trump, "rgb(23, 99, 209)");
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);

  await tell("theme_changed", { theme_params: { bg_color: "#101010", text_color: "#ffffff" } });
  await tell("safe_area_changed", { top: 20, bottom: 30 });
  await tell("content_safe_area_changed", { top: 40 });
  await tell("viewport_changed", { height: 560, is_state_stable: true });
  await page.locator("html.dark").waitFor();
  assert.deepEqual(await page.locator(".table").boundingBox(), { x: 0, y: 60, width: 320, height: 470 });
  await player.hurryUntil(player.turn);
  await player.bids.first().tap();
  await posts("selection_change");

  await Promise.all([page.waitForRequest("**/away"), tell("visibility_changed", { is_visible: false })]);
  await Promise.all([page.waitForRequest("**/tables/1"), tell("visibility_changed", { is_visible: true })]);
  await tell("back_button_pressed");
  await player.button(/Friday.*Your turn/).waitFor();
  await posts(`back_button {"is_visible":false}`);
});

play("names stay text, a newer build reloads the page, and bad launch data says what to do", {}, async (scene) => {
  const { page, cast, address } = scene;
  const markup = `<img src=x onerror="document.title='run'">`;
  let build;
  await page.route(/api\/tables\/1$/, async (route) => {
    const response = await route.fetch();
    const view = await response.json();
    view.players[1].name = view.title = markup;
    await route.fulfill({ json: view, headers: { "x-build": build ?? response.headers()["x-build"] } });
  });
  await openAt(scene, "/new 2", isOnTurn);
  assert.equal(await page.locator(".rival .name").first().textContent(), markup);
  assert.equal(await page.locator("img").count(), 0);

  build = "newer";
  await Promise.all([page.waitForEvent("load"), page.evaluate(() => dispatchEvent(new Event("online")))]);
  await page.locator(".held").waitFor();

  await page.goto(cast[0].appAddress(7));
  await page.getByText("That table is not open to you").waitFor();
  await page.goto(`${address}app/`);
  await page.getByText("open the table again").waitFor();
});

play("taps that hurry the others make no bid", {}, async (scene) => {
  const { page, player, cast } = scene;
  const { table, view } = await openAt(scene, "/new 2", isOnTurn);
  await player.hurryUntil(player.turn);
  await player.bids.first().tap();
  await player.bids.first().tap();
  assert.equal(await player.bids.first().getAttribute("aria-pressed"), "true");

  // A bid that was marked, and then made elsewhere, is not marked in the next round.
  await playUntil(cast, table, (later) => later.game.round.number > view.game.round.number && isOnTurn(later));
  await player.hurryUntil(player.bids.nth(2));
  assert.equal(await page.locator(".bid[aria-pressed=true]").count(), 0);
});

play("a guest gets up and sits down again, and withdraws a vote", {}, async ({ visitor, page, player, cast }) => {
  const table = await sitDown([cast[1], cast[0]], "/new 2");
  await visitor.open(cast[0].appAddress(table));
  await player.button("Leave").tap();
  await player.button("Join").tap();
  await player.button("Start with bots").tap();
  await cast[0].does(table, "stop");
  await player.button("Menu").tap();
  await player.button(/Change my vote.*No, play on/).tap();
  await until(async () => (await cast[0].view(table)).game.vote === null);
  assert.equal(await page.getByText("not open to you").count(), 0);
});

play("a page that was hidden while the bot went back to a backup shows the restored table", {}, async (scene) => {
  const { page, cast } = scene;
  const table = await sitDown(cast, "/new 2");
  const backup = await playUntil(cast, table, isOnTurn);
  await playUntil(cast, table, ({ game }) => game.round.number === 3);
  await scene.visitor.open(cast[0].appAddress(table));
  await page.getByRole("heading", { name: "Round 3 of 4" }).waitFor();
  await page.route(/api\/tables\/1$/, async (route) => route.fulfill({ response: await route.fetch(), json: backup }));
  await page.route(/after=/, () => {});
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.getByRole("heading", { name: "Round 1 of 4" }).waitFor();
});

play("someone whom the bot may not write to is asked for permission on sitting down", {}, async ({ visitor, page, player, cast, address }) => {
  await page.addInitScript(() => {
    window.posted = [];
    window.TelegramWebviewProxy = { postEvent: (name) => window.posted.push(name) };
  });
  const timesAsked = () => page.evaluate(() => window.posted.filter((name) => name === "web_app_request_write_access").length);
  const table = await sitDown([cast[1]], "/new 2");
  await visitor.open(cast[1].appAddress(table));
  await player.button("Leave").waitFor();
  assert.equal(await timesAsked(), 0);

  // All three have started the bot, so the page gets other launch data than the server.
  const { id, group, initData } = cast[0];
  await page.route("**/api/**", (route) => route.continue({ headers: { ...route.request().headers(), authorization: `tma ${initData}` } }));
  await page.goto("about:blank");
  await visitor.open(new Person(address, id, group, initData.replace("allows_write_to_pm", "other")).appAddress(table));
  await player.button("Join").waitFor();
  assert.equal(await timesAsked(), 0);
  await player.button("Join").tap();
  await player.button("Leave").waitFor();
  assert.equal(await timesAsked(), 1);
  await page.evaluate(() => window.TelegramGameProxy.receiveEvent("write_access_requested", { status: "cancelled" }));
  await player.toast.getByText("The bot cannot write to you").waitFor();
});

play("a mistake of the review is tried again, to the end of its round", {}, async ({ visitor, page, player, cast }) => {
  const table = await sitDown(cast, "/new 2");
  // A bid of every trick is wrong on most hands.
  for (let view = await cast[0].view(table); !view.game.ending; view = await cast[0].view(table)) {
    for (const person of cast) {
      const move = (await person.view(table)).commands.findLast(({ kind }) => kind === "move");
      if (move) await person.api(`tables/${table}/commands`, move);
    }
  }
  await visitor.open(cast[0].appAddress(table));
  await player.hurryUntil(player.result);
  await player.button("Review").tap();
  await page.getByRole("heading", { name: "Verdict" }).waitFor({ timeout: 120_000 });
  await player.button("Try it again").first().tap();
  const [options, outcome] = [page.locator(".options button:enabled"), page.getByText("This time: bid 0")];
  await page.getByText("Choose a bid").waitFor();
  while ((await outcome.count()) === 0) {
    const before = await page.locator(".position").innerHTML();
    await options.first().tap();
    await until(async () => (await page.locator(".position").innerHTML()) !== before);
  }
  await page.getByText("In the match: bid").waitFor();
  await player.button("Once more").tap();
  await page.getByText("Choose a bid").waitFor();
  await player.button("To the review").tap();
  await page.getByRole("heading", { name: "Verdict" }).waitFor();
});
