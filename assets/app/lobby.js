// A table before the deal: its seats and its settings.

import { askToClose, goHome, send, showSheet } from "./actions.js";
import { choiceRows } from "./choices.js";
import { avatar, button, icon, menuItem } from "./controls.js";
import { html } from "./dom.js";
import { SEATS } from "./frames.js";
import { nameOf } from "./seats.js";
import { offered } from "./state.js";
import { say } from "./words.js";

/** @import { View } from "./types.js" */

/**
 * @param {View} view
 * @param {number} seat
 */
function chair(view, seat) {
  const player = view.players[seat];
  if (!player) return html("li.chair.free", {}, html("span.avatar", {}, icon("plus")), html("span.name", {}, say("lobby-free")));
  const note = player.is_awaited && html("small", {}, say("app-awaited"));
  return html("li.chair", {}, avatar(player, seat), html("b.name", {}, nameOf(view, seat)), note);
}

/** @param {View} view */
export function lobbyScreen(view) {
  const [sit, begin, leave, wait, stop] = [offered("sit"), offered("begin"), offered("leave"), offered("wait"), offered("stop")];
  const change = (/** @type {string} */ setting) => {
    const command = offered("set", (one) => one.setting === setting);
    return command && (() => send(command));
  };
  const isSeated = view.seat !== null;
  const isFull = view.players.length === 3 || view.players.some((player) => player.is_awaited);
  const buttons = [
    leave && button(isSeated ? say("button-leave") : say("app-stop-waiting"), () => send(leave)),
    sit && button(isSeated ? say("button-here") : say("button-sit"), () => send(sit), "primary"),
    !sit && begin && button(say("button-begin"), () => send(begin), "primary"),
    !sit && !leave && wait && button(say("app-wait"), () => send(wait), "primary"),
  ];
  return html(
    "div.screen.lobby",
    {},
    html(
      "div.scroll",
      {},
      html(
        "header.hero",
        {},
        html("h1", {}, view.title),
        html("ul.chairs", { "aria-live": "polite" }, SEATS.map((seat) => chair(view, seat))),
        html("p", {}, isFull ? say("app-lobby-full") : say("app-lobby-open")),
      ),
      html(
        "div.column",
        {},
        html("section.box.padded", {}, choiceRows(view.choices, change)),
        html(
          "section.box",
          {},
          menuItem("rules", say("button-rules"), () => showSheet({ kind: "rules" })),
          menuItem("home", say("app-home"), goHome),
          stop && menuItem("stop", say("button-ask-close"), () => askToClose(stop), { isGrave: true }),
        ),
      ),
    ),
    buttons.some(Boolean) && html("footer.buttons", {}, buttons),
  );
}
