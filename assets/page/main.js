// The page: four chats, who acts in each, and what their taps and typing do.

import * as api from "./api.js";
import { Dock } from "./dock.js";
import { button, element, find, fromLabel, fromTemplate, readLink } from "./markup.js";
import { MessageList } from "./messages.js";
import { namedLanguage, preferredLanguage, speak, words } from "./words.js";

/**
 * @import { Button, Chat, Command, MenuButton, Person, Photo, State } from "./api.js"
 * @import { Link } from "./markup.js"
 */

const TOAST_MS = 3500;

/** All the chats, and the ways from one to another. */
class Desk {
  /** @param {State} state */
  constructor({ bot, people, chats }) {
    this.bot = bot;
    this.people = people;
    this.panes = chats.map((chat) => new Pane(chat, this));
    find(document, ".tabs", HTMLElement).replaceChildren(...this.panes.map((pane) => pane.tab));
    find(document, ".chats", HTMLElement).replaceChildren(...this.panes.map((pane) => pane.root));
    // A private chat is the shortest way to a first game.
    this.select(this.panes[1]);
    dock.seat(people);
  }

  /** @param {State} state */
  update({ chats, menu_button }) {
    this.panes.forEach((pane, at) => pane.update(chats[at], menu_button));
    const names = this.panes.filter((pane) => pane.isOnTurn).map((pane) => pane.actor.name);
    setText(find(document, ".turns", HTMLElement), names.length > 0 ? words.whoseTurn(names.join(", ")) : "");
  }

  /** @param {Pane} selected */
  select(selected) {
    for (const pane of this.panes) {
      pane.root.classList.toggle("selected", pane === selected);
      pane.tab.setAttribute("aria-current", String(pane === selected));
    }
  }

  /**
   * @param {Link} link
   * @param {Person} person
   */
  follow(link, person) {
    if (link.to === "app") return void dock.launch(person, link);
    const pane = this.panes.find(({ owner }) => owner === (link.to === "group" ? undefined : person));
    if (!pane) return;
    pane.actAs(person);
    pane.show("message" in link ? link.message : undefined);
    if ("say" in link) pane.say(link.say);
  }

  /** @param {number | null} id */
  author(id) {
    const at = this.people.findIndex((person) => person.id === id);
    return at < 0 ? { name: words.title, colour: "bot" } : { name: this.people[at].name, colour: String(at) };
  }
}

/** One chat, with its tab. */
class Pane {
  root = fromTemplate("chat");
  tab = fromTemplate("tab");
  #id;
  #desk;
  #messages;
  #composer;
  #toEnd = find(this.root, ".to-end", HTMLElement);
  #appSwitch = find(this.root, ".app-switch", HTMLElement);
  #unseen = 0;

  /**
   * @param {Chat} chat
   * @param {Desk} desk
   */
  constructor(chat, desk) {
    this.#id = chat.id;
    this.#desk = desk;
    /** Whose private chat it is. The group has no owner. */
    this.owner = desk.people.find(({ id }) => id === chat.person);
    this.actor = this.owner ?? desk.people[0];
    this.#composer = new Composer(find(this.root, ".composer", HTMLFormElement), (text) => this.say(text));
    this.#messages = new MessageList(find(this.root, ".log", HTMLElement), {
      reader: {
        bot: desk.bot,
        say: (command) => this.say(command),
        copy: (text) => this.#copy(text),
        follow: (link) => desk.follow(link, this.actor),
      },
      author: (id) => desk.author(id),
      press: (message, pressed) => this.#press(message, pressed),
      enlarge: showPicture,
      scrolled: () => this.#markNews(),
    });
    this.#name(this.owner?.name ?? chat.title);
    if (!this.owner) this.#offerActors();
    this.actAs(this.actor);
    this.tab.addEventListener("click", () => this.show());
    this.#appSwitch.addEventListener("click", () => dock.launch(this.actor));
    this.#toEnd.addEventListener("click", () => {
      this.#messages.reveal();
      this.#messages.toEnd();
    });
    this.#messages.update(chat.messages);
  }

  get isOnTurn() {
    return this.owner !== undefined && this.#messages.handOnTurn !== undefined;
  }

  /** The style sheet decides whether chats stand side by side or behind one another. */
  get isShown() {
    return getComputedStyle(this.root).visibility === "visible";
  }

  /**
   * @param {Chat} chat
   * @param {MenuButton} menuButton
   */
  update({ messages, commands }, { text }) {
    this.#appSwitch.hidden = !this.owner || !text;
    setText(this.#appSwitch, text ?? "");
    const arrived = this.#messages.update(messages);
    this.#unseen += arrived.filter(({ from }) => from === null).length;
    this.#markNews();
    this.#composer.commands = commands;
    this.tab.classList.toggle("on-turn", this.isOnTurn);
    const kind = this.owner ? words.privateChat : words.group;
    setText(find(this.tab, ".tab-note", HTMLElement), this.isOnTurn ? words.onTurn : kind);
  }

  /** @param {number} [message] */
  show(message) {
    this.#desk.select(this);
    this.#messages.reveal(message);
    // Side by side, nothing else would tell where a link has led.
    this.root.animate({ filter: ["brightness(0.85)", "none"] }, 400);
  }

  /** @param {Person} person */
  actAs(person) {
    this.actor = person;
    this.root.dataset.colour = this.#desk.author(person.id).colour;
    this.#composer.prompt(words.writeAs(person.name));
    for (const choice of this.root.querySelectorAll("input")) choice.checked = choice.value === String(person.id);
  }

  /**
   * @param {string} text
   * @returns {Promise<boolean>} Whether it was sent.
   */
  async say(text) {
    this.#messages.toEnd();
    try {
      await api.say(this.actor.id, this.#id, text);
      return true;
    } catch (error) {
      this.#complain(error);
      return false;
    }
  }

  /** @param {string} title */
  #name(title) {
    const label = `${title}, ${this.owner ? words.privateChat : words.group}`;
    this.root.setAttribute("aria-label", label);
    find(this.root, ".log", HTMLElement).setAttribute("aria-label", label);
    this.root.classList.toggle("group", !this.owner);
    this.tab.dataset.colour = this.#desk.author(this.owner?.id ?? null).colour;
    find(this.tab, ".tab-title", HTMLElement).textContent = title;
    find(this.tab, ".avatar", HTMLElement).textContent = [...title][0];
  }

  #offerActors() {
    const actors = find(this.root, ".actors", HTMLElement);
    actors.hidden = false;
    for (const person of this.#desk.people) {
      const choice = actors.appendChild(fromTemplate("actor"));
      choice.dataset.colour = this.#desk.author(person.id).colour;
      find(choice, "span", HTMLElement).textContent = person.name;
      find(choice, "input", HTMLInputElement).value = String(person.id);
      choice.addEventListener("change", () => this.actAs(person));
    }
  }

  #markNews() {
    if (this.#messages.followsEnd && this.isShown) this.#unseen = 0;
    this.#toEnd.hidden = this.#messages.followsEnd;
    const news = find(this.tab, ".news", HTMLElement);
    news.hidden = this.#unseen === 0;
    news.setAttribute("aria-label", words.news(this.#unseen));
    setText(news, String(this.#unseen));
  }

  /**
   * @param {number} message
   * @param {Button} pressed
   */
  async #press(message, { data, url, web_app }) {
    // The switch may move before the answer comes.
    const person = this.actor;
    if (url !== null) this.#open(url, person);
    if (web_app) dock.launch(person, { address: web_app });
    if (data === null) return;
    try {
      const answer = await api.tap(person.id, this.#id, message, data);
      if (answer.text && answer.alert) showAlert(answer.text, person);
      else if (answer.text) this.#toast(answer.text);
      if (answer.url) this.#open(answer.url, person);
    } catch (error) {
      this.#complain(error);
    }
  }

  /**
   * @param {string} address
   * @param {Person} person
   */
  #open(address, person) {
    const link = readLink(address, this.#desk.bot);
    if (link) this.#desk.follow(link, person);
    else this.#toast(address);
  }

  /** @param {string} text */
  #copy(text) {
    navigator.clipboard.writeText(text).then(
      () => this.#toast(words.copied),
      () => this.#toast(words.notCopied),
    );
  }

  /** @param {unknown} error */
  #complain(error) {
    this.#toast(error instanceof api.Refusal ? error.message : words.notSent);
  }

  /** @param {string} text */
  #toast(text) {
    const toast = element("p", "toast", ...fromLabel(text));
    find(this.root, ".toasts", HTMLElement).replaceChildren(toast);
    setTimeout(() => toast.remove(), TOAST_MS);
  }
}

/** A chat's text box and its menu of commands. */
class Composer {
  /** @type {Command[]} */
  commands = [];
  #input;
  #menu;
  #menuSwitch;
  #say;

  /**
   * @param {HTMLFormElement} form
   * @param {(text: string) => Promise<boolean>} say
   */
  constructor(form, say) {
    this.#input = find(form, "input", HTMLInputElement);
    this.#menu = find(form, ".menu", HTMLElement);
    this.#menuSwitch = find(form, ".menu-switch", HTMLElement);
    this.#say = say;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#sendTyped();
    });
    this.#input.addEventListener("input", () => {
      const typed = this.#input.value;
      this.#offer(this.commands.filter(({ command }) => typed !== "" && `/${command}`.startsWith(typed)));
    });
    this.#menuSwitch.addEventListener("click", () => this.#offer(this.#menu.hidden ? this.commands : []));
    form.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#offer([]);
    });
    // Not on losing the focus: Safari gives none to a clicked button, so the menu would close under the click.
    for (const leaving of ["pointerdown", "focusin"]) {
      document.addEventListener(leaving, (event) => {
        if (!event.composedPath().includes(form)) this.#offer([]);
      });
    }
  }

  /** @param {string} text */
  prompt(text) {
    this.#input.placeholder = text;
    this.#input.setAttribute("aria-label", text);
  }

  async #sendTyped() {
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = "";
    this.#offer([]);
    if (!(await this.#say(text))) this.#input.value ||= text;
  }

  /** @param {string} command */
  #sendChosen(command) {
    if (command.startsWith(this.#input.value)) this.#input.value = "";
    this.#offer([]);
    this.#say(command);
  }

  /** @param {Command[]} commands None closes the menu. */
  #offer(commands) {
    if (this.#menu.contains(document.activeElement)) this.#menuSwitch.focus();
    this.#menu.replaceChildren(
      ...commands.map(({ command, description }) =>
        button("", () => this.#sendChosen(`/${command}`), element("b", "", `/${command}`), " ", description),
      ),
    );
    this.#menu.hidden = commands.length === 0;
    this.#menuSwitch.setAttribute("aria-expanded", String(commands.length > 0));
  }
}

/** The lines on how to start. A phone has no room for them until they are asked for. */
function offerHint() {
  const [lines, toggle] = [find(document, "#hint", HTMLElement), find(document, ".hint-switch", HTMLElement)];
  const show = (/** @type {boolean} */ shown) => {
    lines.hidden = !shown;
    toggle.setAttribute("aria-expanded", String(shown));
  };
  show(matchMedia("(min-width: 48rem)").matches);
  toggle.addEventListener("click", () => show(Boolean(lines.hidden)));
}

/**
 * @param {string} text
 * @param {Person} person
 */
function showAlert(text, person) {
  const dialog = fromTemplate("alert");
  dialog.setAttribute("aria-label", text);
  find(dialog, "h2", HTMLElement).textContent = words.seenOnlyBy(person.name);
  find(dialog, "p", HTMLElement).append(...fromLabel(text));
  showDialog(dialog);
}

/** @param {Photo} photo */
function showPicture({ url }) {
  const dialog = fromTemplate("viewer");
  Object.assign(find(dialog, "img", HTMLImageElement), { src: url, alt: words.picture });
  dialog.addEventListener("click", () => find(dialog, "form", HTMLFormElement).submit());
  showDialog(dialog);
}

/** @param {HTMLElement} dialog */
function showDialog(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(/** @type {HTMLDialogElement} */ (dialog)).showModal();
}

/**
 * Leaves an unchanged text alone, so that a screen reader does not repeat it.
 *
 * @param {HTMLElement} target
 * @param {string} text
 */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

async function run() {
  const connection = find(document, ".connection", HTMLElement);
  let cast = "";
  speak(preferredLanguage());
  for await (const state of api.states(preferredLanguage(), namedLanguage() !== null)) {
    setText(connection, state ? "" : words.offline);
    // The bot sets its menu button, which names the app, just after it has started.
    if (!state?.language || !state.menu_button.web_app) continue;
    dock.address = state.menu_button.web_app.url;
    // Another visit may have changed the language.
    const newCast = JSON.stringify([state.language, state.people, state.chats.map(({ id, title }) => [id, title])]);
    if (!desk || newCast !== cast) {
      speak(state.language);
      desk = new Desk(state);
      cast = newCast;
    }
    desk.update(state);
  }
}

/** @type {Desk | undefined} */
let desk;
const dock = new Dock((address, person) => {
  const link = desk && readLink(address, desk.bot);
  if (link) desk?.follow(link, person);
});
offerHint();
run();
