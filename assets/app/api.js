// The calls to the server.

import { initData } from "./telegram.js";

/** @import { Command, Consequences, Hint, Home, Refusal, Retry, Review, View } from "./types.js" */

/** The server holds a request for 25 seconds at most, so a longer silence is a dead connection. */
const POLL_PATIENCE_MS = 35_000;
const PATIENCE_MS = 10_000;
const RELOAD_EVERY_MS = 30_000;

/** The code of the invitation that has led here, if any. */
export const invitation = /[?&]invitation=([0-9a-f]+)/.exec(location.search)?.[1];

/** The server was reached, and said no. Any other error is a lost connection. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {Refusal} refusal
   */
  constructor(status, { code, args }) {
    super(code);
    this.status = status;
    this.code = code;
    this.args = args;
  }

  /** Whether the same request may work a little later. */
  get isPassing() {
    return this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/** Loads the page of a newer binary. If a cache keeps serving this one, it tries only now and then. */
function reload() {
  try {
    if (Date.now() - Number(sessionStorage.getItem("reloaded")) < RELOAD_EVERY_MS) return;
    sessionStorage.setItem("reloaded", String(Date.now()));
  } catch {
    // Storage can be barred in a frame.
    if (performance.now() < RELOAD_EVERY_MS / 10) return;
  }
  location.reload();
}

/**
 * @param {string} path
 * @param {{body?: object, signal?: AbortSignal, patience?: number, keepalive?: boolean}} [options]
 */
async function call(path, { body, signal, patience = PATIENCE_MS, keepalive } = {}) {
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, patience);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      headers: {
        Authorization: `tma ${initData}`,
        ...(invitation && { "X-Invitation": invitation }),
        ...(body && { "Content-Type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      signal: request.signal,
      keepalive,
    });
    const build = response.headers.get("X-Build");
    if (build === null) throw new Error("A proxy has answered in the server's place");
    if (build !== document.documentElement.dataset.build) reload();
    const answer = response.status === 204 ? null : await response.json();
    if (!response.ok) throw new Refused(response.status, answer);
    return answer;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** @type {(signal?: AbortSignal) => Promise<Home>} */
export const home = (signal) => call("tables", { signal });

/** What one of the pages that are only read shows. @type {(path: string) => Promise<any>} */
export const page = (path) => call(path);

/** @type {(setting: string) => Promise<Home>} */
export const choose = (setting) => call("settings", { body: { setting } });

/** @type {(id: number, signal: AbortSignal) => Promise<View>} */
export const view = (id, signal) => call(`tables/${id}`, { signal });

/** @type {(view: View, signal: AbortSignal) => Promise<View>} */
export const nextView = ({ id, version }, signal) =>
  call(`tables/${id}?after=${version}`, { signal, patience: POLL_PATIENCE_MS });

/** @type {(id: number, command: Command) => Promise<View>} */
export const command = (id, body) => call(`tables/${id}/commands`, { body });

/** @type {(kind: "solo" | "invitation" | "lesson" | "daily", replaces?: number) => Promise<View>} */
export const openTable = (kind, replaces) => call("tables", { body: { kind, replaces } });

/** @type {(id: number) => Promise<View>} */
export const rematch = (id) => call(`tables/${id}/rematch`, { body: {} });

/** @type {(id: number) => Promise<void>} */
export const away = (id) => call(`tables/${id}/away`, { body: {}, keepalive: true });

/** @type {(id: number) => Promise<Consequences>} */
export const consequences = (id) => call(`tables/${id}/consequences`);

/** @type {(id: number, turn: number, agreed: boolean) => Promise<Hint | null>} */
export const hint = (id, turn, agreed) => call(`tables/${id}/hint`, { body: { turn, agreed } });

/** @type {(id: number) => Promise<Review>} */
export const review = (id) => call(`tables/${id}/review`, { body: {}, patience: 4 * POLL_PATIENCE_MS });

/** @type {(id: number, from: number, moves: string[]) => Promise<Retry>} */
export const retry = (id, from, moves) => call(`tables/${id}/retry`, { body: { from, moves } });
