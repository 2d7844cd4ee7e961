// The page's own words. The bot's words come from the server.

const en = {
  title: "Alenkin",
  imitation: "The real bot in a local imitation of a chat. This is not Telegram.",
  howToStart: "How to start",
  alone: "Alone:",
  aloneHint: "tap “Play against bots”, at the card table or in Anya’s chat.",
  allSeats: "All three seats:",
  allSeatsHint: "tap “Open a table” in the group, then “Join” as Boris and as Vera. Each can play in their chat or at the card table.",
  byLink: "By a link:",
  byLinkHint: "tap “Invite friends” and “Send the link”, which lands in the group. Tap it there as Boris and as Vera.",
  shortMatch: "A short match:",
  shortMatchHint: "send /new 2.",
  offline: "The sandbox is not answering. Trying again… If it has stopped, start it again and open the address that it prints.",
  copied: "Copied.",
  notCopied: "The browser does not allow copying.",
  notSent: "Not sent: the sandbox is not answering.",
  chats: "Chats",
  cardTable: "Card table",
  playingAs: "Whose card table",
  back: "Back",
  closeTable: "Close the card table",
  group: "group",
  privateChat: "private chat",
  onTurn: "👉 your turn",
  actingAs: "Acting as",
  commands: "Commands",
  send: "Send",
  toEnd: "Go to the latest message",
  pinned: "Pinned",
  silent: "Sent without a sound",
  picture: "A picture from the bot",
  enlarge: "Enlarge the picture",
  wholeQuote: "Show the whole quote",
  spoiler: "Show the hidden text",
  ok: "OK",
  close: "Close",
  /** @param {string} name */
  writeAs: (name) => `Write as ${name}`,
  /** @param {string} name */
  seenOnlyBy: (name) => `Only ${name} sees this`,
  /** @param {string} name */
  tableOf: (name) => `Card table: ${name}`,
  /** @param {string} names */
  whoseTurn: (names) => `To move: ${names}`,
  /** @param {number} count */
  news: (count) => `New messages: ${count}`,
  /** @param {number} bytes */
  download: (bytes) => `Download · ${Math.ceil(bytes / 1000)} kB`,
};

/** @type {typeof en} */
const ru = {
  title: "Аленкин",
  imitation: "Настоящий бот в локальной имитации чата. Это не Telegram.",
  howToStart: "С чего начать",
  alone: "В одиночку:",
  aloneHint: "нажмите «Играть с ботами» за игровым столом или в чате Ани.",
  allSeats: "За троих:",
  allSeatsHint: "в группе нажмите «Открыть стол», потом «Сесть» за Борю и за Веру. Каждый может ходить в своём чате или за столом.",
  byLink: "По ссылке:",
  byLinkHint: "нажмите «Позвать друзей» и «Отправить ссылку» — она попадёт в группу. Нажмите на неё там за Борю и за Веру.",
  shortMatch: "Короткая партия:",
  shortMatchHint: "отправьте /new 2.",
  offline: "Песочница не отвечает. Пробуем снова… Если она остановлена, запустите её и откройте адрес, который она покажет.",
  copied: "Скопировано.",
  notCopied: "Браузер не разрешает копировать.",
  notSent: "Не отправлено: песочница не отвечает.",
  chats: "Чаты",
  cardTable: "Игровой стол",
  playingAs: "Чей стол показан",
  back: "Назад",
  closeTable: "Закрыть игровой стол",
  group: "группа",
  privateChat: "чат с ботом",
  onTurn: "👉 ваш ход",
  actingAs: "Сейчас вы",
  commands: "Команды",
  send: "Отправить",
  toEnd: "К последнему сообщению",
  pinned: "Закреплено",
  silent: "Отправлено без звука",
  picture: "Картинка от бота",
  enlarge: "Увеличить картинку",
  wholeQuote: "Показать цитату целиком",
  spoiler: "Показать скрытый текст",
  ok: "ОК",
  close: "Закрыть",
  writeAs: (name) => `${name}: сообщение`,
  seenOnlyBy: (name) => `Это видит только ${name}`,
  tableOf: (name) => `Игровой стол: ${name}`,
  whoseTurn: (names) => `Ход: ${names}`,
  news: (count) => `Новых сообщений: ${count}`,
  download: (bytes) => `Скачать · ${Math.ceil(bytes / 1000)} КБ`,
};

export let words = en;

/** The language that the page's address asks for. */
export function namedLanguage() {
  return new URLSearchParams(location.search).get("lang")?.trim() || null;
}

/** @returns {import("./api.js").Language} */
export function preferredLanguage() {
  return /^ru\b/i.test(namedLanguage() ?? navigator.language) ? "ru" : "en";
}

/** @param {import("./api.js").Language} language */
export function speak(language) {
  words = { en, ru }[language];
  document.documentElement.lang = language;
  document.title = words.title;
  fillWords(document.body);
}

/**
 * Fills in the elements that name a word in `data-text` or `data-label`.
 *
 * @param {ParentNode} root
 */
export function fillWords(root) {
  /** @param {string | null} name */
  const word = (name) => String(words[/** @type {keyof typeof en} */ (name)]);
  for (const element of root.querySelectorAll("[data-text]")) {
    element.textContent = word(element.getAttribute("data-text"));
  }
  for (const element of root.querySelectorAll("[data-label]")) {
    const label = word(element.getAttribute("data-label"));
    element.setAttribute("aria-label", label);
    // A container's tooltip would hover over everything inside it.
    if (element.matches("button, [role=img]")) element.setAttribute("title", label);
  }
}
