// A table before the deal: its seats and its settings.

import { askToClose, copyLink, goHome, send, sendLink, showSheet } from "./actions.js";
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
  const remove = offered("remove", ({ person }) => person === player.person);
  const removal = remove && html("button.remove", { onTap: () => send(remove) }, say("app-remove"));
  return html("li.chair", {}, avatar(player, seat), html("b.name", {}, nameOf(view, seat)), note, removal);
}

/** @param {View} view */
function whatNext({ players, seat, invite_link, is_rematch }) {
  if (seat !== null && players[seat].is_awaited) return is_rematch ? say("rematch-ask") : say("invitation-still-there");
  if (players.length === 3 || players.some((player) => player.is_awaited)) return say("app-lobby-full");
  if (seat === null) return say("app-lobby-join");
  return invite_link ? say("app-lobby-invite") : say("app-lobby-open");
}

/** @param {string} link */
function invitation(link) {
  return [button(say("button-share"), () => sendLink(link), "primary", "share"), button(say("app-copy-link"), () => copyLink(link), "plain", "link")];
}

/** @param {View} view */
export function lobbyScreen(view) {
  const [sit, begin, leave, wait, stop] = [offered("sit"), offered("begin"), offered("leave"), offered("wait"), offered("stop")];
  const change = (/** @type {string} */ setting) => {
    const command = offered("set", (one) => one.setting === setting);
    return command && (() => send(command));
  };
  const isSeated = view.seat !== null;
  const isAsked = isSeated && sit && view.is_rematch;
  const [yes, no] = isAsked ? ["button-accept", "button-decline"] : ["button-here", "button-leave"];
  const link = sit ? null : view.invite_link;
  const buttons = [
    leave && button(isSeated ? say(no) : say("app-stop-waiting"), () => send(leave)),
    sit && button(isSeated ? say(yes) : say("button-sit"), () => send(sit), "primary"),
    !sit && begin && button(say("button-begin"), () => send(begin), link ? "plain" : "primary"),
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
        html("h1", {}, view.is_rematch ? say("app-rematch") : view.title),
        html("ul.chairs", { "aria-live": "polite" }, SEATS.map((seat) => chair(view, seat))),
        html("p", {}, whatNext(view)),
      ),
      html(
        "div.column",
        {},
        link && invitation(link),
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
