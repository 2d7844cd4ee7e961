// The graphic table: it starts the parts, and draws the state whenever that changes.

import { goBack, goHome } from "./actions.js";
import { drawCards, handShown } from "./cards.js";
import { button } from "./controls.js";
import { byId, html, patch } from "./dom.js";
import { withSuits } from "./faces.js";
import { emblem, homeScreen } from "./home.js";
import { listenForInput } from "./input.js";
import { layOut } from "./layout.js";
import { lobbyScreen } from "./lobby.js";
import { resumeMoves } from "./moves.js";
import { pageScreen } from "./pages.js";
import { afterBeat, currentFrame } from "./playback.js";
import { resultScreen } from "./result.js";
import { drawSheet } from "./sheets.js";
import { onChange, state, update } from "./state.js";
import { open, sleep, watchVisibility } from "./sync.js";
import { tableScreen } from "./table.js";
import * as telegram from "./telegram.js";
import { drawTheme, followClient } from "./theme.js";
import { topPage } from "./turning.js";
import { language, loadWords, say } from "./words.js";

const CLOCK_TICK_MS = 500;

/** All that the table in play is drawn from, or null on any other screen. */
function tableInPlay() {
  const { view, failure } = state;
  const frame = currentFrame();
  if (!view?.game || !frame || frame.step === "result" || failure) return null;
  const { clientWidth, clientHeight } = byId("cards");
  const layout = layOut(clientWidth, clientHeight, view.seat === null ? null : handShown(frame).length, view.game.lesson !== null);
  return { view, game: view.game, frame, layout };
}

/**
 * @param {string} text
 * @param {HTMLElement} [action]
 */
function messageScreen(text, action) {
  return html("div.screen.message", {}, emblem(), html("p", { role: "alert" }, text), action);
}

function otherScreen() {
  const { failure, home, tableId, view } = state;
  if (failure) return messageScreen(failure);
  if (topPage()) return pageScreen(topPage());
  if (home && tableId === null) return homeScreen(home);
  if (!view) return html("div.screen.message", { "data-key": "loading" }, html("div.spinner"));
  if (view.game?.ending) return resultScreen(view, view.game, view.game.ending);
  if (view.phase === "lobby") return lobbyScreen(view);
  return messageScreen(say("stopped-lobby"), button(say("app-home"), goHome, "primary"));
}

function notices() {
  const { isOffline, toast, failure } = state;
  const banner = isOffline && !failure && html("p.banner", {}, html("span.spinner"), say("app-offline"));
  const dismiss = () => update({ toast: null });
  return html("div", { role: "status" }, banner, toast && html("p.toast", { dismiss, "data-key": toast }, withSuits(toast)));
}

function draw() {
  if (!language) return;
  const table = tableInPlay();
  drawTheme(table !== null);
  patch(byId("screen"), table ? tableScreen(table) : [otherScreen()]);
  drawCards(table);
  drawSheet();
  patch(byId("notices"), [notices()]);
  telegram.showBackButton(!state.failure && (state.sheet !== null || state.tableId !== null || state.pages.length > 0));
}

/** A button names its table in the address, and a link in the signed data. */
function launchedAt() {
  const named = new URLSearchParams(location.search).get("table") ?? telegram.startParam.replace("table_", "");
  return /^\d{1,15}$/.test(named) ? Number(named) : null;
}

async function start() {
  onChange(draw);
  afterBeat(resumeMoves);
  followClient();
  listenForInput();
  telegram.on("back_button_pressed", goBack);
  telegram.start();
  // A guess, so that even a refusal can be worded. The server then names the player's own language.
  const guess = /^(ru|be|kk)\b/i.test(telegram.languageCode) ? "ru" : "en";
  while (!language) await loadWords(guess).catch(() => sleep(1000));
  watchVisibility();
  open(launchedAt());
  update();
  setInterval(() => state.view?.game?.clock && !document.hidden && update(), CLOCK_TICK_MS);
}

start();
