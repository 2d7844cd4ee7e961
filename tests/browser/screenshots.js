// Makes the README's pictures: the graphic table in one real match, as its player bids, plays and wins or loses.

import { fileURLToPath } from "node:url";

import { isBidding, isOnTurn, meetCast, playUntil, sitDown } from "./cast.js";
import { startBrowser, startSandbox } from "./programs.js";

const PHONE = { width: 360, height: 720 };
const GAP = 20;
const SCALE = 1.25;

const trickOf = ({ game }) => game.round.tricks.at(-1).plays;
const SCENES = [
  { colorScheme: "light", fits: (view) => view.hand.length === 11 && isOnTurn(view), tap: ".bid >> nth=3" },
  {
    colorScheme: "light",
    fits: (view) => view.game.round.number > 12 && view.hand.length < 8 && isOnTurn(view) && !isBidding(view) && view.game.illegal && trickOf(view).length === 2,
  },
  { colorScheme: "dark", fits: (view) => view.phase === "over" },
];

async function shoot(browser, address, language) {
  const cast = await meetCast(address, language);
  const table = await sitDown(cast, "/new");
  const pictures = [];
  for (const { colorScheme, fits, tap } of SCENES) {
    await playUntil(cast, table, fits);
    const page = await browser.newPage({ viewport: PHONE, deviceScaleFactor: SCALE, colorScheme, reducedMotion: "reduce" });
    await page.goto(cast[0].appAddress(table));
    await page.locator(".held, .result").first().waitFor();
    if (tap) await page.locator(tap).click();
    pictures.push((await page.screenshot()).toString("base64"));
    await page.close();
  }
  const viewport = { width: SCENES.length * (PHONE.width + GAP) - GAP, height: PHONE.height };
  const page = await browser.newPage({ viewport, deviceScaleFactor: SCALE });
  const phones = pictures.map((png) => `<img src="data:image/png;base64,${png}" width="${PHONE.width}" style="border-radius: 24px">`);
  await page.setContent(`<body style="display: flex; gap: ${GAP}px; margin: 0">${phones.join("")}`);
  await page.screenshot({ omitBackground: true, path: fileURLToPath(new URL(`../../docs/screenshot-${language}.png`, import.meta.url)) });
  await page.close();
}

const browser = await startBrowser();
try {
  for (const language of ["en", "ru"]) {
    const sandbox = await startSandbox();
    await shoot(browser, sandbox.address, language).finally(sandbox.stop);
  }
} finally {
  await browser.close();
}
