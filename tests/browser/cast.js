// The try-out's three people, acted through HTTP. It sets a scene quickly, and plays the other seats.

import { setTimeout as sleep } from "node:timers/promises";

async function call(url, body, headers) {
  const request = { headers: { "Content-Type": "application/json", ...headers } };
  const response = await fetch(url, body ? { ...request, method: "POST", body: JSON.stringify(body) } : request);
  const text = await response.text();
  if (!response.ok) throw new Error(`${url}: ${response.status} ${text}`);
  return text ? JSON.parse(text) : null;
}

/** Asks again and again, since the bot is another process. */
export async function until(ask) {
  for (const end = Date.now() + 15_000; Date.now() < end; await sleep(20)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Never came true: ${ask}`);
}

export class Person {
  constructor(address, id, group, initData) {
    Object.assign(this, { address, id, group, initData });
  }

  api(path, body) {
    return call(`${this.address}app/api/${path}`, body, { Authorization: `tma ${this.initData}` });
  }

  /** Sits down with the code in an invitation's link. */
  accepts({ id, invite_link }) {
    const headers = { Authorization: `tma ${this.initData}`, "X-Invitation": invite_link.split("_").at(-1) };
    return call(`${this.address}app/api/tables/${id}/commands`, { kind: "sit", any_computer: false }, headers);
  }

  view(table) {
    return this.api(`tables/${table}`);
  }

  /** Sends the first command of this kind that fits. */
  async does(table, kind, fits = () => true) {
    const offered = async () => (await this.view(table)).commands.find((one) => one.kind === kind && fits(one));
    return this.api(`tables/${table}/commands`, await until(offered));
  }

  saysInGroup(text) {
    return call(`${this.address}api/say`, { person: this.id, chat: this.group, text });
  }

  /** The address at which a Telegram client would open the app for them. */
  appAddress(table, theme = {}) {
    const launch = { tgWebAppData: this.initData, tgWebAppVersion: "8.0", tgWebAppThemeParams: JSON.stringify(theme) };
    return `${this.address}app/${table ? `?table=${table}` : ""}#${new URLSearchParams(launch)}`;
  }
}

export async function meetCast(address, language) {
  await call(`${address}api/open`, { language });
  const { people, chats } = await until(async () => {
    const state = await call(`${address}api/state`);
    return state.chats.every((chat) => chat.messages.some(({ from }) => from === null)) && state;
  });
  const meet = async ({ id }) => new Person(address, id, chats[0].id, await call(`${address}api/launch`, { person: id }));
  return Promise.all(people.map(meet));
}

/** The first person opens a table in the group with these settings, and the others sit down. Returns its id. */
export async function sitDown([host, ...guests], command, settings = []) {
  await host.saysInGroup(command);
  const { id } = await until(async () => (await host.api("tables")).tables.find((table) => !table.is_solo_game));
  for (const wanted of settings) await host.does(id, "set", ({ setting }) => setting === wanted);
  for (const guest of guests) await guest.does(id, "sit");
  return id;
}

/** As a bid, this is about a third of the tricks, so the scores look like a real table's. */
const modestMove = (moves) => moves[Math.floor(moves.length / 3)];

/** These people play until the first one's view fits, and that view is returned. */
export async function playUntil(people, table, fits) {
  for (;;) {
    const view = await people[0].view(table);
    if (fits(view)) return view;
    if (view.phase === "over") throw new Error(`The match has ended before ${fits}`);
    for (const person of people) {
      const moves = (person === people[0] ? view : await person.view(table)).commands.filter(({ kind }) => kind === "move");
      if (moves.length === 0) continue;
      await person.api(`tables/${table}/commands`, modestMove(moves));
      break;
    }
  }
}

export const isOnTurn = (view) => view.commands.some(({ kind }) => kind === "move");
export const isBidding = (view) => view.game.round.bids.includes(null);
