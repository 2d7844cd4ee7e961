// Table talk: the phrases to choose from, and the bubbles in which they appear.

import { send } from "./actions.js";
import { button } from "./controls.js";
import { html } from "./dom.js";
import { hasChosen, offered, state, update } from "./state.js";

/** @import { View } from "./types.js" */

const SHOWN_MS = 5000;

export const mayTalk = () => offered("say") !== undefined && hasChosen("talk:on");

/**
 * Shows, for a while, the remarks that were made since the view before.
 *
 * @param {View} view
 * @param {View | null} old
 */
export function hear(view, old) {
  const fresh = view.game?.remarks.filter(({ version }) => old && version > old.version) ?? [];
  if (fresh.length === 0 || !hasChosen("talk:on")) return;
  const others = state.bubbles.filter((bubble) => fresh.every(({ seat }) => seat !== bubble.seat));
  update({ bubbles: [...others, ...fresh] });
  setTimeout(() => update({ bubbles: state.bubbles.filter((bubble) => !fresh.includes(bubble)) }), SHOWN_MS);
}

/** @param {number} seat */
export function bubble(seat) {
  const said = state.bubbles.find((one) => one.seat === seat);
  return said && html("span.bubble", { role: "status", "data-key": said.version }, said.words);
}

export function phraseButtons() {
  return (state.home?.phrases ?? []).map(([remark, words]) => {
    const command = offered("say", (one) => one.remark === remark);
    return command && button(words, () => send(command));
  });
}
