// Makes the README's screenshots: the page in the middle of a real match of three seats.

import { fileURLToPath } from "node:url";

import { startBrowser, startSandbox } from "./programs.js";
import { Visitor } from "./visitor.js";

const SCREEN = { viewport: { width: 1200, height: 550 }, deviceScaleFactor: 1.25, colorScheme: "light" };
const SCENES = [
  {
    language: "en",
    group: "Friday",
    guests: ["Boris", "Vera"],
    open: "Open a table",
    join: "Join",
    moment: /Round 5 of.*\n2\. .*On the table/s,
  },
  {
    language: "ru",
    group: "Пятница",
    guests: ["Боря", "Вера"],
    open: "Открыть стол",
    join: "Сесть",
    moment: /Кон 5 из.*\n2\. .*На столе/s,
  },
];

/** As a bid, this is about a third of the tricks, so the scores look like a real table's. */
const modestMove = (moves) => moves[Math.floor(moves.length / 3)];

async function shoot(browser, address, { language, group, guests, open, join, moment }) {
  const visitor = await Visitor.arrive(browser, SCREEN);
  const { page } = visitor;
  await visitor.open(`${address}?lang=${language}`);
  await visitor.tap(group, open);
  for (const name of guests) {
    await visitor.actAs(name);
    await visitor.tap(group, join);
  }
  await visitor.playUntil(visitor.chat(group).getByRole("article").filter({ hasText: moment }), modestMove);
  await page.locator(".hint-switch").click();
  await page.mouse.move(0, 0);
  await page.waitForFunction(() => !document.querySelector(".toast"));
  await page.screenshot({ path: fileURLToPath(new URL(`../../docs/screenshot-${language}.png`, import.meta.url)) });
  await page.close();
}

const browser = await startBrowser();
try {
  for (const scene of SCENES) {
    const sandbox = await startSandbox();
    await shoot(browser, sandbox.address, scene).finally(sandbox.stop);
  }
} finally {
  await browser.close();
}
