// Makes the page's elements: from its templates, from plain text and from Telegram's HTML.
// Foreign text only ever becomes text nodes, and foreign HTML is rebuilt tag by tag, never adopted.

import { fillWords, words } from "./words.js";

/**
 * @typedef {{to: "private" | "group", say: string} | {to: "group", message: number} | {to: "app", startParam: string}} Link
 *
 * @typedef {object} Reader Whoever acts on the commands and links in a text.
 * @property {string} bot
 * @property {(command: string) => void} say
 * @property {(text: string) => void} copy
 * @property {(link: Link) => void} follow
 */

/** @type {Map<string, keyof HTMLElementTagNameMap>} */
const STYLES = new Map([
  ["b", "b"],
  ["strong", "b"],
  ["i", "i"],
  ["em", "i"],
  ["u", "u"],
  ["ins", "u"],
  ["s", "s"],
  ["strike", "s"],
  ["del", "s"],
]);

const TELEGRAM_LINK = /(https:\/\/t\.me\/[\w?=]+)/;
const COMMAND = /((?<![\p{L}\p{N}_/<])\/[a-z]\w*(?:@\w+)?(?![\p{L}\p{N}_/]))/iu;
const BLACK_SUIT = /([♠♣]\uFE0F)/u;
/** A folded quote shows three lines, so one this short has nothing to unfold. */
const SHORT_QUOTE = /^.{0,40}(\n.{0,40}){0,2}$/u;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 */
export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

/**
 * @template {Element} Kind
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Kind} kind
 */
export function find(root, selector, kind) {
  const found = root.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** @param {string} id */
export function fromTemplate(id) {
  const copy = document.importNode(find(document, `template#${id}`, HTMLTemplateElement).content, true);
  fillWords(copy);
  return find(copy, "*", HTMLElement);
}

/**
 * What a link does within the page, or null if it leads elsewhere.
 *
 * @param {string} address
 * @param {string} bot
 * @returns {Link | null}
 */
export function readLink(address, bot) {
  if (!address.startsWith("https://t.me/")) return null;
  const { pathname, searchParams } = new URL(address);
  const message = /^\/c(?:\/\d+)+\/(\d+)$/.exec(pathname);
  if (message) return { to: "group", message: Number(message[1]) };
  // Telegram would ask for a chat. Here the group is the only one that friends share.
  if (pathname === "/share/url") return { to: "group", say: `${searchParams.get("url")}\n${searchParams.get("text") ?? ""}` };
  if (pathname !== `/${bot}`) return null;
  const startParam = searchParams.get("startapp");
  if (startParam !== null) return { to: "app", startParam };
  const groupPayload = searchParams.get("startgroup");
  if (groupPayload !== null) return { to: "group", say: `/start@${bot} ${groupPayload}`.trim() };
  return { to: "private", say: `/start ${searchParams.get("start") ?? ""}`.trim() };
}

/**
 * Text whose black suits are marked, for the dark theme to lighten them.
 *
 * @param {string} text
 */
export function fromLabel(text) {
  return text.split(BLACK_SUIT).map((piece, index) => (index % 2 ? element("span", "black-suit", piece) : piece));
}

/**
 * @param {string} text
 * @param {Reader} reader
 * @returns {(Node | string)[]}
 */
export function fromText(text, reader) {
  const withCommands = (/** @type {string} */ part) =>
    part.split(COMMAND).flatMap((piece, index) => (index % 2 ? [button("link", () => reader.say(piece), piece)] : fromLabel(piece)));
  return text.split(TELEGRAM_LINK).flatMap((piece, index) => {
    const link = index % 2 === 1 && readLink(piece, reader.bot);
    return link ? [button("link", () => reader.follow(link), piece)] : withCommands(piece);
  });
}

/**
 * @param {string} html
 * @param {Reader} reader
 */
export function fromHtml(html, reader) {
  // The parsed document is inert: it runs nothing and loads nothing.
  return rebuildChildren(new DOMParser().parseFromString(`<body>${html}`, "text/html").body, reader);
}

/**
 * @param {Element} parent
 * @param {Reader} reader
 * @returns {(Node | string)[]}
 */
function rebuildChildren(parent, reader) {
  return [...parent.childNodes].flatMap((node) => {
    if (node instanceof Element) return rebuild(node, reader);
    if (!(node instanceof Text)) return [];
    // A block ends its own line, so the newline after it would add an empty one.
    const followsBlock = ["BLOCKQUOTE", "PRE"].includes(node.previousSibling?.nodeName ?? "");
    const text = followsBlock ? node.data.replace(/^\n/, "") : node.data;
    return parent.closest("a, code, pre") ? [text] : fromText(text, reader);
  });
}

/**
 * @param {Element} source
 * @param {Reader} reader
 * @returns {(Node | string)[]}
 */
function rebuild(source, reader) {
  const children = rebuildChildren(source, reader);
  const style = STYLES.get(source.localName);
  if (style) return [element(style, "", ...children)];
  if (source.matches("code")) return [button("copy", () => reader.copy(source.textContent), element("code", "", ...children))];
  if (source.matches("pre")) return [element("pre", "", ...children)];
  if (source.matches("blockquote[expandable]") && !SHORT_QUOTE.test(source.textContent)) return [expandableQuote(children)];
  if (source.matches("blockquote")) return [element("blockquote", "", ...children)];
  if (source.matches("tg-spoiler, span.tg-spoiler")) return [spoiler(children)];
  if (source.matches("a[href^='tg://user?']")) return [element("span", "mention", ...children)];
  const link = source.matches("a") && readLink(source.getAttribute("href") ?? "", reader.bot);
  return link ? [button("link", () => reader.follow(link), ...children)] : children;
}

/** @param {(Node | string)[]} children */
function expandableQuote(children) {
  const fold = element("button", "fold");
  fold.type = "button";
  fold.setAttribute("aria-label", words.wholeQuote);
  fold.setAttribute("aria-expanded", "false");
  const quote = element("blockquote", "expandable", fold, element("div", "quoted", ...children));
  quote.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".link, .spoiler")) return;
    fold.setAttribute("aria-expanded", String(fold.getAttribute("aria-expanded") === "false"));
  });
  return quote;
}

/** @param {(Node | string)[]} children */
function spoiler(children) {
  const cover = button("spoiler", () => cover.replaceWith(...children), element("span", "", ...children));
  cover.setAttribute("aria-label", words.spoiler);
  return cover;
}
