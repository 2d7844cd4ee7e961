// The window in which a person's Mini App runs. It launches the app and talks to it as Telegram's web
// client does: signed data in the address, and events as messages.

import * as api from "./api.js";
import { button, find } from "./markup.js";
import { words } from "./words.js";

/** @import { Person } from "./api.js" */

const THEMES = {
  light: {
    bg_color: "#ffffff",
    secondary_bg_color: "#efeff4",
    text_color: "#000000",
    hint_color: "#707579",
    button_color: "#2481cc",
    button_text_color: "#ffffff",
  },
  dark: {
    bg_color: "#212121",
    secondary_bg_color: "#0f0f0f",
    text_color: "#ffffff",
    hint_color: "#aaaaaa",
    button_color: "#2f86d6",
    button_text_color: "#ffffff",
  },
};
const NO_INSETS = { top: 0, right: 0, bottom: 0, left: 0 };

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const theme = () => (darkScheme.matches ? THEMES.dark : THEMES.light);

/** One person's running app. */
class MiniApp {
  frame = document.createElement("iframe");
  hasBackButton = false;

  /**
   * @param {string} eventType
   * @param {object} [eventData]
   */
  tell(eventType, eventData) {
    this.frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), location.origin);
  }

  tellTheme() {
    this.tell("theme_changed", { theme_params: theme() });
  }

  tellViewport() {
    this.tell("viewport_changed", { height: this.frame.clientHeight, is_expanded: true, is_state_stable: true });
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    if (this.frame.inert !== isVisible) return;
    this.frame.inert = !isVisible;
    this.tell("visibility_changed", { is_visible: isVisible });
  }
}

export class Dock {
  #root = find(document, ".dock", HTMLElement);
  #frames = find(this.#root, ".frames", HTMLElement);
  #back = find(this.#root, ".dock-back", HTMLButtonElement);
  #switch = find(document, ".dock-switch", HTMLElement);
  /** @type {Map<number, MiniApp>} */
  #apps = new Map();
  /** @type {Person[]} */
  #people = [];
  /** @type {Person | undefined} */
  #person;
  #address = "";
  #openLink;

  /** @param {(address: string, person: Person) => void} openLink What a Telegram link from an app does. */
  constructor(openLink) {
    this.#openLink = openLink;
    this.#back.addEventListener("click", () => this.#shown()?.tell("back_button_pressed"));
    this.#switch.addEventListener("click", () => this.show(this.#person ?? this.#people[0]));
    find(this.#root, ".dock-close", HTMLElement).addEventListener("click", () => this.close());
    addEventListener("message", (event) => this.#hear(event));
    darkScheme.addEventListener("change", () => this.#apps.forEach((app) => app.tellTheme()));
    new ResizeObserver(() => this.#apps.forEach((app) => app.tellViewport())).observe(this.#frames);
  }

  /**
   * Starts afresh with these people, and opens the app for the first of them unless it was closed.
   *
   * @param {Person[]} people
   */
  seat(people) {
    const isClosed = this.#people.length > 0 && this.#root.hidden;
    this.close();
    [this.#people, this.#person] = [people, undefined];
    const choices = people.map((person, at) => {
      const choice = button("dock-person", () => this.show(person), person.name);
      choice.dataset.colour = String(at);
      return choice;
    });
    find(this.#root, ".dock-people", HTMLElement).replaceChildren(...choices);
    if (!isClosed) this.show(people[0]);
  }

  /** @param {string} address The Mini App's, as the bot's menu button has it. */
  set address(address) {
    this.#address = address;
  }

  /**
   * Brings a person's app to the front, and launches it if it is not running.
   *
   * @param {Person} person
   */
  show(person) {
    if (!this.#apps.has(person.id)) return this.launch(person);
    this.#person = person;
    this.#draw();
  }

  /**
   * @param {Person} person
   * @param {{address?: string, startParam?: string}} [how] A button's address, or a link's parameter.
   */
  async launch(person, { address = this.#address, startParam } = {}) {
    const app = new MiniApp();
    this.#apps.get(person.id)?.frame.remove();
    this.#apps.set(person.id, app);
    this.show(person);
    const initData = await api.launch(person.id, startParam).catch(() => null);
    if (this.#apps.get(person.id) !== app) return;
    if (initData === null) return this.close();
    const hash = new URLSearchParams({
      tgWebAppData: initData,
      tgWebAppVersion: "8.0",
      tgWebAppPlatform: "weba",
      tgWebAppThemeParams: JSON.stringify(theme()),
    });
    // The page may have been opened as localhost, and the app must then be too.
    const { pathname, search } = new URL(address);
    Object.assign(app.frame, { src: `${pathname}${search}#${hash}`, title: words.tableOf(person.name) });
    this.#frames.append(app.frame);
  }

  close() {
    this.#apps.clear();
    this.#frames.replaceChildren();
    this.#draw();
  }

  #shown() {
    return this.#person && this.#apps.get(this.#person.id);
  }

  #draw() {
    const shown = this.#shown();
    this.#root.hidden = !shown;
    this.#switch.hidden = Boolean(shown);
    this.#back.disabled = !shown?.hasBackButton;
    this.#apps.forEach((app) => app.setVisible(app === shown));
    this.#root.querySelectorAll(".dock-person").forEach((choice, at) => {
      choice.setAttribute("aria-pressed", String(this.#people[at] === this.#person));
    });
  }

  /** @param {MessageEvent} event */
  #hear({ source, data }) {
    const app = [...this.#apps.values()].find(({ frame }) => frame.contentWindow === source);
    if (!app) return;
    const { eventType, eventData } = JSON.parse(data);
    if (eventType === "web_app_request_theme") app.tellTheme();
    if (eventType === "web_app_request_viewport") app.tellViewport();
    if (eventType === "web_app_request_safe_area") app.tell("safe_area_changed", NO_INSETS);
    if (eventType === "web_app_request_content_safe_area") app.tell("content_safe_area_changed", NO_INSETS);
    if (eventType === "web_app_ready" && app.frame.inert) app.tell("visibility_changed", { is_visible: false });
    if (eventType === "web_app_setup_back_button") app.hasBackButton = eventData.is_visible;
    if (eventType === "web_app_open_tg_link" && this.#person) this.#openLink(`https://t.me${eventData.path_full}`, this.#person);
    this.#draw();
  }
}
