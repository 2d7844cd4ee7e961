// A chat's messages. They are updated in place, so that an edit disturbs neither the scroll
// position, nor the focus, nor an expanded quote.

import { button, element, find, fromHtml, fromLabel, fromTemplate, fromText } from "./markup.js";
import { words } from "./words.js";

/**
 * @import { Attachment, Button, Message, Photo } from "./api.js"
 * @import { Reader } from "./markup.js"
 *
 * @typedef {object} Surroundings What the messages need from their chat.
 * @property {Reader} reader
 * @property {(from: number | null) => {name: string, colour: string}} author
 * @property {(message: number, button: Button) => Promise<void>} press
 * @property {(photo: Photo) => void} enlarge
 * @property {() => void} scrolled
 */

/** A reader within this many pixels of the end counts as being there. */
const NEAR_END = 24;

/** @param {Message} message */
const isHandOnTurn = (message) => message.buttons.length > 0 && message.text.includes("👉");

export class MessageList {
  /** @type {Map<number, MessageView>} */
  #views = new Map();
  #log;
  #list;
  #surroundings;
  #lastTop = 0;
  followsEnd = true;
  /** @type {number | undefined} */
  handOnTurn;

  /**
   * @param {HTMLElement} log
   * @param {Surroundings} surroundings
   */
  constructor(log, surroundings) {
    this.#log = log;
    this.#list = find(log, ".messages", HTMLElement);
    this.#surroundings = surroundings;
    log.addEventListener("scroll", () => {
      // Only a move upwards lets go of the end: the end itself moves away as messages grow.
      this.#setFollowing(this.#isAtEnd() || (this.followsEnd && log.scrollTop >= this.#lastTop));
    });
    log.addEventListener("click", ({ target }) => {
      // A quote that has just opened is read from its start.
      if (target instanceof Element && target.closest(".expandable")) this.#setFollowing(this.#isAtEnd());
    });
    new ResizeObserver(() => this.#keepToEnd()).observe(log);
  }

  /**
   * @param {Message[]} messages
   * @returns {Message[]} Those that were not here before.
   */
  update(messages) {
    const hadFocus = this.#log.contains(document.activeElement);
    const arrived = messages.filter(({ id }) => !this.#views.has(id));
    const kept = new Set(messages.map(({ id }) => id));
    for (const [id, view] of this.#views) if (!kept.has(id)) view.root.remove();
    this.#views = new Map(messages.map((message, at) => [message.id, this.#place(message, at)]));
    this.handOnTurn = messages.findLast(isHandOnTurn)?.id;
    if (hadFocus && !this.#log.contains(document.activeElement)) this.#viewOrLast()?.focus();
    this.#keepToEnd();
    return arrived;
  }

  toEnd() {
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#setFollowing(true);
  }

  /**
   * Moves the focus to a message, and shows it: by default the hand on turn, or else the last.
   *
   * @param {number} [id]
   */
  reveal(id) {
    const view = this.#viewOrLast(id);
    this.toEnd();
    view?.root.scrollIntoView({ block: "nearest" });
    view?.focus();
    this.#setFollowing(this.#isAtEnd());
  }

  /**
   * @param {Message} message
   * @param {number} at
   */
  #place(message, at) {
    const view = this.#views.get(message.id) ?? new MessageView(message, this.#surroundings);
    const occupant = this.#list.children.item(at);
    if (occupant !== view.root) this.#list.insertBefore(view.root, occupant);
    view.update(message);
    return view;
  }

  #viewOrLast(id = this.handOnTurn) {
    return (id === undefined ? undefined : this.#views.get(id)) ?? [...this.#views.values()].at(-1);
  }

  #isAtEnd() {
    return this.#log.scrollHeight - this.#log.scrollTop - this.#log.clientHeight < NEAR_END;
  }

  #keepToEnd() {
    if (this.followsEnd || this.#isAtEnd()) this.toEnd();
  }

  /** @param {boolean} followsEnd */
  #setFollowing(followsEnd) {
    this.followsEnd = followsEnd;
    this.#lastTop = this.#log.scrollTop;
    this.#surroundings.scrolled();
  }
}

class MessageView {
  root = fromTemplate("message");
  #message;
  #surroundings;
  /** @type {Map<string, string>} */
  #drawnFrom = new Map();

  /**
   * @param {Message} message
   * @param {Surroundings} surroundings
   */
  constructor(message, surroundings) {
    this.#message = message;
    this.#surroundings = surroundings;
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  /** @param {Message} message */
  update(message) {
    const hadFocus = this.root.contains(document.activeElement);
    const { from, date, pinned, silent, photo, file, text, html, buttons } = message;
    this.#message = message;
    this.root.classList.toggle("on-turn", isHandOnTurn(message));
    this.#redraw(".author", from, (part) => this.#drawAuthor(part));
    this.#redraw(".attachment", [photo, file], (part) => this.#drawAttachment(part));
    this.#redraw(".text", [text, html], (part) => this.#drawText(part));
    this.#redraw(".stamp", [date, pinned, silent], (part) => this.#drawStamp(part));
    this.#redraw(".keyboard", buttons, (part) => this.#drawKeyboard(part));
    if (hadFocus && !this.root.contains(document.activeElement)) this.focus();
  }

  /**
   * Draws a part only if what it shows has changed.
   *
   * @param {string} selector
   * @param {unknown} source
   * @param {(part: HTMLElement) => void} draw
   */
  #redraw(selector, source, draw) {
    const fingerprint = JSON.stringify(source);
    if (this.#drawnFrom.get(selector) === fingerprint) return;
    this.#drawnFrom.set(selector, fingerprint);
    draw(find(this.root, selector, HTMLElement));
  }

  /** @param {HTMLElement} part */
  #drawAuthor(part) {
    const { name, colour } = this.#surroundings.author(this.#message.from);
    part.textContent = name;
    this.root.dataset.colour = colour;
    this.root.classList.toggle("from-person", this.#message.from !== null);
  }

  /** @param {HTMLElement} part */
  #drawAttachment(part) {
    const { photo, file } = this.#message;
    part.replaceChildren();
    if (photo) part.append(thumbnail(photo, () => this.#surroundings.enlarge(photo)));
    if (file) part.append(download(file));
  }

  /** @param {HTMLElement} part */
  #drawText(part) {
    const { text, html } = this.#message;
    const { reader } = this.#surroundings;
    const expanded = [...part.querySelectorAll(".fold")].map((fold) => fold.getAttribute("aria-expanded"));
    const focused = [...part.querySelectorAll("button")].findIndex((control) => control === document.activeElement);
    part.replaceChildren(...(html === null ? fromText(text, reader) : fromHtml(html, reader)));
    part.querySelectorAll(".fold").forEach((fold, at) => fold.setAttribute("aria-expanded", expanded[at] ?? "false"));
    part.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} part */
  #drawStamp(part) {
    const sent = new Date(this.#message.date * 1000);
    const time = find(part, "time", HTMLTimeElement);
    time.dateTime = sent.toISOString();
    time.textContent = sent.toLocaleTimeString(document.documentElement.lang, { timeStyle: "short", hourCycle: "h23" });
    find(part, ".pinned", HTMLElement).hidden = !this.#message.pinned;
    find(part, ".silent", HTMLElement).hidden = !this.#message.silent;
  }

  /**
   * A key's element stays in its place through edits, so that it keeps the focus, and a click that
   * straddles an edit is not lost.
   *
   * @param {HTMLElement} part
   */
  #drawKeyboard(part) {
    const rows = this.#message.buttons;
    resize(part, rows.length, () => element("div", "keys"));
    rows.forEach((buttons, row) => {
      const keys = part.children[row];
      resize(keys, buttons.length, (column) => this.#key(row, column));
      buttons.forEach(({ label, url, web_app }, column) => {
        keys.children[column].replaceChildren(...fromLabel(label));
        keys.children[column].classList.toggle("leads-away", Boolean(url ?? web_app));
      });
    });
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #key(row, column) {
    const key = button("key", async () => {
      key.setAttribute("aria-busy", "true");
      await this.#surroundings.press(this.#message.id, this.#message.buttons[row][column]);
      key.removeAttribute("aria-busy");
    });
    return key;
  }
}

/**
 * @param {Element} parent
 * @param {number} count
 * @param {(index: number) => Element} make
 */
function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
}

/**
 * @param {Photo} photo
 * @param {() => void} enlarge
 */
function thumbnail({ url, width, height }, enlarge) {
  // With its size given, the picture moves nothing as it loads.
  const image = Object.assign(new Image(width, height), { src: url, alt: words.picture });
  return Object.assign(button("photo", enlarge, image), { title: words.enlarge });
}

/** @param {Attachment} file */
function download({ url, name, size }) {
  const link = element("a", "file", element("b", "", name), element("small", "", words.download(size)));
  return Object.assign(link, { href: url, download: name });
}
