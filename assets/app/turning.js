// Goes to the pages that are only read: history, a replay, stats, the league and the deal of the day.
// They lie in a stack over the home screen or a result.

import * as api from "./api.js";
import { state, update } from "./state.js";
import { complain } from "./sync.js";

/** @import { Page } from "./state.js" */

export const topPage = () => state.pages[state.pages.length - 1];

export const closePage = () => update({ pages: state.pages.slice(0, -1) });

/** The latest request of each page. An earlier one's answer is dropped. @type {WeakMap<Page, Promise<unknown>>} */
const asked = new WeakMap();

/**
 * Fills a page from the server. It shows what it had until the answer comes.
 *
 * @param {Page} page
 * @param {string} path
 * @param {(answer: any) => Page["data"]} [toData]
 */
export async function load(page, path, toData = (answer) => answer) {
  const request = api.page(path);
  asked.set(page, request);
  try {
    const answer = await request;
    if (asked.get(page) !== request) return;
    page.data = toData(answer);
    update();
  } catch (error) {
    complain(error);
    if (page.data === undefined) update({ pages: state.pages.filter((other) => other !== page) });
  }
}

/**
 * @param {Page["kind"]} kind
 * @param {string} [path]
 */
export function showPage(kind, path = kind) {
  // A double tap opens one page.
  if (topPage() && topPage().data === undefined) return;
  /** @type {Page} */
  const page = { kind, data: undefined, step: 0 };
  update({ pages: [...state.pages, page], toast: null });
  load(page, path);
}

/** @type {(id: number) => void} */
export const showReplay = (id) => showPage("replay", `history/${id}`);
