// The page of `alenkin sandbox`, in Chromium, against the real binary.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { after, before, test } from "node:test";

import { replay, startBrowser, startSandbox } from "./programs.js";
import { Visitor } from "./visitor.js";

const WIDE = { viewport: { width: 1280, height: 800 }, locale: "en-GB" };
const PHONE = { viewport: { width: 320, height: 568 }, locale: "ru-RU", hasTouch: true };

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser?.close());

/**
 * A test with a sandbox and a page of its own. It fails on any fault that the visitor notices.
 * One that needs a certain deal names its `seed`.
 */
function visit(name, { seed, ...screen }, steps) {
  test(name, { timeout: 90_000 }, async (context) => {
    const sandbox = await startSandbox({ seed });
    context.after(sandbox.stop);
    const visitor = await Visitor.arrive(browser, screen);
    try {
      await steps(visitor, sandbox, context);
      assert.deepEqual(visitor.faults, []);
    } finally {
      await visitor.page.close();
    }
  });
}

/** Whatever is wider than its place, so that it would scroll sideways or be cut. */
function overflowing(page) {
  return page
    .locator("html, .tab-title, .chat, .log, .keys, .key, pre")
    .evaluateAll((all) => all.filter((own) => own.scrollWidth > own.clientWidth).map((own) => own.textContent));
}

/** Puts messages that the bot would never send in the group, in place of the server's own. */
async function stageGroup(page) {
  const stage = new EventEmitter();
  const blank = { from: null, date: 0, text: "", buttons: [], photo: null, file: null, silent: false, pinned: false };
  let version = 0;
  let messages = [];
  await page.route("**/api/state*", async (route) => {
    const address = new URL(route.request().url());
    if (address.searchParams.get("after") === String(version)) await once(stage, "change");
    const state = await (await fetch(new URL("/api/state", address))).json();
    state.chats[0].messages = messages.map((message) => ({ ...blank, ...message }));
    await route.fulfill({ json: { ...state, language: "en", version: String(version) } });
  });
  return (staged) => {
    messages = staged;
    version += 1;
    stage.emit("change");
  };
}

visit("three seats play a match in the group, and export it", WIDE, async (visitor, { address }) => {
  const group = visitor.chat("Friday");
  await visitor.openChats(address);
  await visitor.type("Friday", "/new 2");
  for (const name of ["Boris", "Vera"]) {
    await visitor.actAs(name);
    await visitor.tap("Friday", "Join");
  }
  await visitor.tab("your turn").waitFor();

  await visitor.tap("Friday", "My cards");
  const alert = visitor.page.getByRole("alertdialog");
  assert.match(await alert.innerText(), /Only Vera sees this\s+Your cards: /);
  await alert.getByRole("button", { name: "OK" }).click();
  await alert.waitFor({ state: "detached" });

  const picture = group.getByRole("img", { name: "A picture from the bot" });
  await visitor.playUntil(picture);
  assert.ok(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth > 100)));
  assert.equal(await visitor.tab("your turn").count(), 0);
  await picture.click();
  await visitor.page.getByRole("dialog").click();
  await visitor.page.locator("dialog").waitFor({ state: "detached" });

  await visitor.type("Friday", "/export");
  const [download] = await Promise.all([visitor.page.waitForEvent("download"), group.getByRole("link").click()]);
  assert.match(download.suggestedFilename(), /\.json$/);
  const { rounds, winners } = replay(await download.path());
  assert.equal(rounds.length, 4);
  assert.notEqual(winners.length, 0);
});

visit("a solo match in Russian fits the narrowest phone", PHONE, async (visitor, { address }) => {
  const anya = visitor.chat("Аня");
  await visitor.openChats(address);
  await anya.getByRole("button", { name: "Играть с ботами" }).waitFor();
  assert.equal(await visitor.page.getByRole("region").count(), 1);
  assert.deepEqual(await overflowing(visitor.page), []);

  await visitor.type("Аня", "/new 2");
  await visitor.tab(/Аня.*ваш ход/).waitFor();
  assert.deepEqual(await overflowing(visitor.page), []);
  await visitor.playUntil(anya.getByRole("img", { name: "Картинка от бота" }));
  await visitor.tap("Аня", "Счёт");
  await anya.locator("pre").waitFor();
  assert.deepEqual(await overflowing(visitor.page), []);

  await visitor.tab("Пятница").click();
  await visitor.chat("Пятница").getByRole("radio", { name: "Вера" }).waitFor();
  assert.equal(await anya.count(), 0);
});

/** Boris starts a match in the group, and follows the links to his hand and back, to the message with `landing`. */
const thereAndBack = (landing) => async (visitor, { address }) => {
  await visitor.openChats(`${address}?lang=en`);
  await visitor.tab("Boris").click();
  await visitor.tap("Boris", "Add to a group");
  await visitor.chat("Friday").getByText("/start@alenkin_sandbox_bot add").waitFor();
  assert.ok(await visitor.page.getByRole("radio", { name: "Boris" }).isChecked());

  await visitor.tap("Friday", "Open a table");
  await visitor.tab(/Boris.*New messages/).waitFor();
  await visitor.tap("Friday", "Start with bots");
  await visitor.tab(/Boris.*your turn/).waitFor();
  await visitor.tap("Friday", "✉️ Play");
  await visitor.chat("Boris").getByText(/^\/start table_\d+$/).waitFor();
  // The link has the hand sent anew, below that command.
  await visitor.chat("Boris").locator(".message.on-turn:last-child").waitFor();
  assert.equal(await visitor.tab(/Boris.*New messages/).count(), 0);

  await visitor.tap("Boris", "↩ Group");
  await visitor.chat("Friday").locator(".message:focus", { hasText: landing }).waitFor();
  assert.equal(visitor.page.url(), `${address}?lang=en`);
};

// With seed 1 the computers bid before Boris, and with seed 11 he is first.
visit("links lead from chat to chat, and news is marked", { ...PHONE, seed: 1 }, thereAndBack("Round 1 of 22"));
visit("a link leads to its own message, not the last", { ...PHONE, seed: 11 }, thereAndBack("the match has begun"));

visit("commands come from the menu and from messages, and a tap gets its toast", WIDE, async (visitor, { address }) => {
  const vera = visitor.chat("Vera");
  await visitor.openChats(address);
  await vera.getByRole("button", { name: "Play against bots" }).waitFor();
  await vera.getByRole("button", { name: "Commands" }).click();
  await vera.getByRole("group", { name: "Commands" }).getByRole("button", { name: "/help" }).click();
  await visitor.tap("Vera", /^\/new$/);
  await visitor.tap("Vera", /^0$/);
  await vera.getByRole("status").getByText("You bid 0").waitFor();
});

visit("a tap on an example copies it with its argument", WIDE, async (visitor, { address }) => {
  await visitor.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.openChats(address);
  await visitor.type("Vera", "/help");
  await visitor.tap("Vera", "/new 4");
  await visitor.chat("Vera").getByRole("status").getByText("Copied.").waitFor();
  assert.equal(await visitor.page.evaluate(() => navigator.clipboard.readText()), "/new 4");
});

visit("what people type stays text", WIDE, async (visitor, { address }) => {
  const markup = `<img src=x onerror="document.title='run'"><b>bold</b> &amp;`;
  await visitor.openChats(address);
  await visitor.type("Friday", markup);
  const text = visitor.chat("Friday").locator(".from-person .text");
  assert.equal(await text.textContent(), markup);
  assert.equal(await text.locator("*").count(), 0);
});

visit("the bot's HTML keeps only what Telegram allows", WIDE, async (visitor, { address }) => {
  const show = await stageGroup(visitor.page);
  const html = [
    `<strong id="one">&lt;1&gt;</strong><img src="x"><iframe src="/"></iframe>`,
    `<a href="https://example.com/">2</a><a href="javascript:a()">3</a><a href="tg://user?id=1">4</a>`,
    `<code>/new</code><tg-time unix="0">5</tg-time> 1/2 <tg-spoiler>6</tg-spoiler>`,
  ].join("\n");
  show([{ id: 1, html, buttons: [[{ label: "<i>7</i>", data: "x", url: null }]] }]);
  await visitor.openChats(address);
  await visitor.tap("Friday", "Show the hidden text");
  assert.equal(
    await visitor.chat("Friday").locator(".text").innerHTML(),
    `<b>&lt;1&gt;</b>\n23<span class="mention">4</span>\n<button class="copy" type="button"><code>/new</code></button>5 1/2 6`,
  );
  assert.equal(await visitor.chat("Friday").locator(".key").textContent(), "<i>7</i>");
});

visit("an edit keeps the reader's place, focus and open quote", WIDE, async (visitor, { address }) => {
  const group = visitor.chat("Friday");
  const log = group.getByRole("log");
  const fold = group.getByRole("button", { name: "Show the whole quote" });
  const show = await stageGroup(visitor.page);
  const edit = async (edition) => {
    const quote = `<blockquote expandable>${"trick\n".repeat(6)}</blockquote>`;
    show([
      { id: 1, html: `Edition ${edition}\n${quote}`, buttons: [[{ label: `Key ${edition}`, data: "x", url: null }]] },
      { id: 1 + edition, html: "line\n".repeat(50 * edition) },
    ]);
    await group.getByText(`Edition ${edition}`).waitFor();
  };
  await visitor.openChats(address);
  await edit(1);
  await edit(2);
  assert.equal(await group.getByRole("article").count(), 2);
  assert.ok(await log.evaluate((own) => own.scrollHeight - own.scrollTop - own.clientHeight < 1));

  await fold.press("Enter");
  await visitor.page.keyboard.press("Tab");
  const top = await log.evaluate((own) => own.scrollTop);
  await edit(3);
  assert.equal(await log.evaluate((own) => own.scrollTop), top);
  assert.equal(await fold.getAttribute("aria-expanded"), "true");
  assert.equal(await visitor.page.locator(":focus").textContent(), "Key 3");
  await visitor.tab(/Friday.*New messages: 1/).waitFor();
});

visit("the page outlasts a restart of the sandbox", WIDE, async (visitor, { address, port, stop }, context) => {
  const notice = visitor.page.getByRole("alert").getByText("not answering");
  const greeting = visitor.chat("Friday").getByText("Good evening");
  await visitor.openChats(address);
  await visitor.type("Friday", "Good evening");
  await greeting.waitFor();

  await stop();
  await notice.waitFor();
  await visitor.type("Anya", "/rules");
  await visitor.chat("Anya").getByText("Not sent").waitFor();

  context.after((await startSandbox({ port })).stop);
  await notice.waitFor({ state: "detached" });
  await greeting.waitFor({ state: "detached" });
  await visitor.chat("Anya").getByRole("button", { name: "Send" }).click();
  await visitor.chat("Anya").getByText("The rules of Alenkin").waitFor();
  // The browser itself logs each request that fails.
  visitor.faults = visitor.faults.filter((fault) => !fault.includes("net::ERR_"));
});

visit("the card table opens for each person, from the switch, a hand and the group", WIDE, async (visitor, { address }) => {
  const tableOf = (name) => visitor.page.frameLocator(`iframe[title$="${name}"]`);
  await visitor.open(address);
  await tableOf("Anya").getByRole("button", { name: "Play against bots" }).waitFor();
  await visitor.page.locator(".dock").getByRole("button", { name: "Boris" }).click();
  await tableOf("Boris").getByRole("button", { name: "Play against bots" }).click();
  await tableOf("Boris").locator(".held").waitFor();

  // Closing it sends the hand to his chat, whose button leads back.
  await visitor.page.getByRole("button", { name: "Close the card table" }).click();
  await visitor.chat("Boris").getByRole("button", { name: "⋯" }).waitFor();
  await visitor.tap("Boris", "Card table");
  await tableOf("Boris").locator(".held").waitFor();

  await visitor.tab("Friday").click();
  await visitor.actAs("Vera");
  await visitor.tap("Friday", "Open a table");
  await visitor.tap("Friday", "Card table");
  await tableOf("Vera").getByRole("button", { name: "Start with bots" }).waitFor();
});

visit("a later visit can name another language, and stores no erased person again", WIDE, async (visitor, { address }) => {
  await visitor.openChats(address);
  await visitor.type("Vera", "/forget");
  await visitor.tap("Vera", "Yes, erase it");
  await visitor.chat("Vera").locator(".message").getByText("Your data is erased").waitFor();

  await visitor.openChats(`${address}?lang=ru`);
  await visitor.chat("Аня").getByRole("button", { name: "Играть с ботами" }).waitFor();
  await visitor.chat("Пятница").getByRole("button", { name: "Открыть стол" }).waitFor();
  await visitor.type("Вера", "/forget");
  await visitor.chat("Вера").getByText("Бот ничего о вас не хранит").waitFor();
});

visit("controls are big enough for a finger, and a toast is clear of the hand", PHONE, async (visitor, { address }) => {
  const { page } = visitor;
  await visitor.openChats(address);
  await visitor.tap("Аня", "Играть с ботами");
  await visitor.tap("Аня", /^0$/);
  const [toast, log] = await Promise.all([page.locator(".toast"), visitor.chat("Аня").getByRole("log")].map((own) => own.boundingBox()));
  assert.ok(toast.y >= 0 && toast.y + toast.height <= log.y);
  const controls = page.locator("button:not(.link, .copy):visible, input:visible");
  assert.deepEqual(await controls.evaluateAll((all) => all.filter((own) => own.offsetHeight < 44).map((own) => own.className)), []);
});
