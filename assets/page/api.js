// The sandbox's server: what it holds, and the calls to it.

/**
 * @typedef {"ru" | "en"} Language
 * @typedef {{id: number, name: string}} Person
 * @typedef {{label: string, data: string | null, url: string | null, web_app: string | null}} Button
 * @typedef {{text?: string, web_app?: {url: string}}} MenuButton
 * @typedef {{url: string, width: number, height: number}} Photo
 * @typedef {{url: string, name: string, size: number}} Attachment
 * @typedef {{command: string, description: string}} Command
 * @typedef {{text: string | null, url: string | null, alert: boolean}} Answer
 *
 * @typedef {object} Message
 * @property {number} id
 * @property {number | null} from A person, or null for the bot.
 * @property {number} date In Unix seconds.
 * @property {string} text
 * @property {string | null} html Only the bot's messages have it.
 * @property {Button[][]} buttons
 * @property {Photo | null} photo
 * @property {Attachment | null} file
 * @property {boolean} silent
 * @property {boolean} pinned
 *
 * @typedef {object} Chat
 * @property {number} id
 * @property {string} title
 * @property {number | null} person Whose private chat it is, or null for the group.
 * @property {Command[]} commands
 * @property {Message[]} messages
 *
 * @typedef {object} State
 * @property {string} version
 * @property {Language | null} language Null until a page opens the sandbox.
 * @property {string} bot
 * @property {MenuButton} menu_button
 * @property {Person[]} people
 * @property {Chat[]} chats The group is first.
 */

const RETRY_MS = 1000;
/** The server holds a poll for 20 seconds at most, so a longer silence means that it hangs. */
const PATIENCE_MS = 30_000;

/** The server was reached, and said no. */
export class Refusal extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} [request]
 */
async function call(path, request) {
  const response = await fetch(path, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS), ...request });
  const body = await response.text();
  if (!response.ok) throw new Refusal(body || response.statusText);
  return body ? JSON.parse(body) : null;
}

/**
 * @param {string} path
 * @param {object} body
 */
function post(path, body) {
  return call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

/** @type {(person: number, chat: number, text: string) => Promise<void>} */
export const say = (person, chat, text) => post("/api/say", { person, chat, text });

/** @type {(person: number, chat: number, message: number, data: string) => Promise<Answer>} */
export const tap = (person, chat, message, data) => post("/api/tap", { person, chat, message, data });

/** @type {(person: number, startParam?: string) => Promise<string>} */
export const launch = (person, start_param) => post("/api/launch", { person, start_param });

/**
 * Yields each new state for ever, and null whenever the server fails to answer. A server that is
 * not open yet, as after a restart, is opened in the given language.
 *
 * @param {Language} language
 * @param {boolean} insists Whether to change the language of a server that is open already.
 * @returns {AsyncGenerator<State | null>}
 */
export async function* states(language, insists) {
  let query = "";
  for (;;) {
    try {
      /** @type {State} */
      const state = await call(`/api/state${query}`);
      query = `?after=${encodeURIComponent(state.version)}`;
      if (state.language === null || (insists && state.language !== language)) await post("/api/open", { language });
      else yield state;
      // Only once, or two pages would take the language from each other for ever.
      insists = false;
    } catch {
      query = "";
      yield null;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
