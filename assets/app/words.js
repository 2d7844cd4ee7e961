// The words of the bot's Fluent files, which the server sends as JSON.

/**
 * @typedef {string | {argument: string} | {select: string, variants: Record<string, Part[]>, other: Part[]}} Part
 * @typedef {Record<string, string | number>} Arguments
 */

/** @type {Record<string, Part[]>} */
let catalog = {};
let plurals = new Intl.PluralRules("en");
export let language = "";

/** @param {string} wanted */
export async function loadWords(wanted) {
  if (wanted === language) return;
  const response = await fetch(new URL(`${wanted}.json`, import.meta.url));
  useWords(wanted, await response.json());
  document.documentElement.lang = wanted;
  document.title = say("picture-title");
}

/**
 * @param {string} code
 * @param {Record<string, Part[]>} messages
 */
export function useWords(code, messages) {
  [language, catalog, plurals] = [code, messages, new Intl.PluralRules(code)];
}

/**
 * The chat starts many messages with an emoji, where the table has icons of its own.
 *
 * @param {string} text
 */
export function withoutEmoji(text) {
  return text.replace(/^\p{Extended_Pictographic}\uFE0F? /u, "");
}

/**
 * @param {Part[]} parts
 * @param {Arguments} args
 * @param {(text: string) => string} clean It sees the message's own text, and never an argument.
 * @returns {string}
 */
function format(parts, args, clean) {
  const fill = (/** @type {Part} */ part) => {
    if (typeof part === "string") return clean(part);
    if ("argument" in part) return String(args[part.argument]);
    const value = args[part.select];
    const category = typeof value === "number" ? plurals.select(value) : "";
    return format(part.variants[value] ?? part.variants[category] ?? part.other, args, clean);
  };
  return parts.map(fill).join("");
}

/**
 * A message as plain text.
 *
 * @param {string} key
 * @param {Arguments} [args]
 */
export function say(key, args = {}) {
  return format(catalog[key] ?? [key], args, (text) => withoutEmoji(text).replace(/<\/?\w+>/g, ""));
}

/**
 * A message that has no arguments, with its tags.
 *
 * @param {string} key
 */
export function markup(key) {
  return format(catalog[key], {}, (text) => text);
}
