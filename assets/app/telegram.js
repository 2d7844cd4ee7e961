// The bridge to the Telegram client. It stands in for Telegram's own script, which many players cannot load.

/**
 * @typedef {object} Host What a native client adds to the window, and what it expects to find there.
 * @property {{postEvent(name: string, json: string): void}} [TelegramWebviewProxy]
 * @property {{notify?(json: string): void}} [external]
 * @property {object} [Telegram]
 * @property {object} [TelegramGameProxy]
 */

const host = /** @type {Host} */ (/** @type {unknown} */ (window));
const launch = new URLSearchParams(location.hash.slice(1));
const version = (launch.get("tgWebAppVersion") ?? "6.0").split(".").map(Number);

/** @type {Map<string, (data: any) => void>} */
const listeners = new Map();

/** @param {unknown} json */
function parse(json) {
  try {
    return JSON.parse(String(json));
  } catch {
    return null;
  }
}

/** The signed launch data. The page reads it only for convenience: the server checks it. */
export const initData = launch.get("tgWebAppData") ?? "";
const signed = new URLSearchParams(initData);
export const startParam = signed.get("start_param") ?? "";
const user = parse(signed.get("user"));
/** @type {string} */
export const languageCode = user?.language_code ?? navigator.language;
/** @type {Record<string, string>} */
export const launchTheme = parse(launch.get("tgWebAppThemeParams")) ?? {};

/**
 * @param {string} name
 * @param {unknown} data
 */
function receiveEvent(name, data) {
  listeners.get(name)?.(data ?? {});
}

// Android calls the first of these, and the other native clients the second.
host.Telegram = { WebView: { receiveEvent } };
host.TelegramGameProxy = { receiveEvent };
addEventListener("message", ({ source, data }) => {
  const envelope = source === window.parent && parse(data);
  if (envelope) receiveEvent(envelope.eventType, envelope.eventData);
});

/**
 * @param {string} name
 * @param {(data: any) => void} listener
 */
export function on(name, listener) {
  listeners.set(name, listener);
}

/**
 * @param {string} eventType
 * @param {object | ""} [eventData]
 * @param {[number, number]} [since] The first version of the client that knows it.
 * @returns {boolean} Whether this client does.
 */
export function post(eventType, eventData = "", [major, minor] = [6, 0]) {
  if (version[0] < major || (version[0] === major && version[1] < minor)) return false;
  const envelope = JSON.stringify({ eventType, eventData });
  if (host.TelegramWebviewProxy) host.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (host.external?.notify) host.external.notify(envelope);
  else if (window.parent !== window) window.parent.postMessage(envelope, "*");
  return true;
}

export function start() {
  post("web_app_request_theme");
  post("web_app_request_viewport");
  post("web_app_request_safe_area", "", [8, 0]);
  post("web_app_request_content_safe_area", "", [8, 0]);
  post("web_app_expand");
  // Otherwise dragging a card down would minimise the app.
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false }, [7, 7]);
  post("web_app_ready");
}

/**
 * Lets the player pick a chat, and leaves a link and some words there as a draft.
 *
 * @param {string} link
 * @param {string} words
 * @returns {boolean} Whether this client can.
 */
export function share(link, words) {
  const path_full = `/share/url?url=${encodeURIComponent(link)}&text=${encodeURIComponent(words)}`;
  return post("web_app_open_tg_link", { path_full }, [6, 1]);
}

let hasAskedToWrite = false;

/**
 * A link opens the app without a /start, and then the bot needs the player's permission to write to them.
 *
 * @param {() => void} onRefusal
 */
export function askToWrite(onRefusal) {
  if (user?.allows_write_to_pm || hasAskedToWrite) return;
  hasAskedToWrite = true;
  on("write_access_requested", ({ status }) => status === "allowed" || onRefusal());
  if (!post("web_app_request_write_access", "", [6, 9])) onRefusal();
}

/** @type {boolean | undefined} */
let isBackShown;

/** @param {boolean} isVisible */
export function showBackButton(isVisible) {
  if (isVisible !== isBackShown) post("web_app_setup_back_button", { is_visible: isVisible }, [6, 1]);
  isBackShown = isVisible;
}

/** @param {"selection" | "light" | "medium" | "success" | "warning" | "error"} kind */
export function vibrate(kind) {
  /** @type {object} */
  let feedback = { type: "notification", notification_type: kind };
  if (kind === "selection") feedback = { type: "selection_change" };
  if (kind === "light" || kind === "medium") feedback = { type: "impact", impact_style: kind };
  post("web_app_trigger_haptic_feedback", feedback, [6, 1]);
}
