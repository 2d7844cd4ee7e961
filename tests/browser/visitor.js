// Someone at the page, who can only read, click and type.

/** A bid, or a card that may be played. */
const MOVE = /^(\d+|▸.+)$/;

/** The bot takes a quicker second tap for a double one. It runs in another process, on the real clock. */
const BETWEEN_TAPS_MS = 600;

export class Visitor {
  /** Console errors, uncaught exceptions and requests to other origins. */
  faults = [];
  #tappedAt = 0;

  /** `options` are those of a Playwright page. */
  static async arrive(browser, options) {
    return new Visitor(await browser.newPage(options));
  }

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(15_000);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (entry) => entry.type() === "error" && this.faults.push(entry.text()));
  }

  async open(address) {
    const { origin } = new URL(address);
    this.page.on("request", (request) => {
      if (!request.url().startsWith(`${origin}/`)) this.faults.push(`A request for ${request.url()}`);
    });
    await this.page.goto(address);
  }

  /** Opens the try-out, and closes the card table that it starts on. */
  async openChats(address) {
    await this.open(address);
    await this.page.locator(".dock-close").click();
  }

  /** Finds nothing while the chat is hidden behind another. */
  chat(title) {
    return this.page.getByRole("region", { name: title });
  }

  tab(title) {
    return this.page.getByRole("navigation").getByRole("button", { name: title });
  }

  /** Taps the latest button with this label. */
  async tap(title, name) {
    await this.#click(this.chat(title).getByRole("log").getByRole("button", { name }).last());
  }

  async #click(key) {
    await this.page.waitForTimeout(Math.max(0, this.#tappedAt + BETWEEN_TAPS_MS - Date.now()));
    await key.click();
    this.#tappedAt = Date.now();
  }

  async type(title, text) {
    const box = this.chat(title).getByRole("textbox");
    await box.fill(text);
    await box.press("Enter");
  }

  async actAs(name) {
    await this.page.getByRole("radio", { name }).check();
  }

  /** The keys that make a move, in the chats of this title. */
  movesOffered(title) {
    return this.chat(title).locator(".message.on-turn .key").filter({ hasText: MOVE });
  }

  /** Makes the move of whoever is on turn, again and again, until `goal` is on the page. */
  async playUntil(goal) {
    const moves = this.movesOffered(/./);
    for (;;) {
      await goal.or(moves).first().waitFor();
      // Handles, unlike locators, still name this hand once the turn has passed to another.
      const offered = await moves.elementHandles();
      if ((await goal.count()) > 0) return;
      if (offered.length > 0) await this.move(offered[0]);
    }
  }

  async move(key) {
    const hand = await key.evaluateHandle((own) => own.closest(".message"));
    const before = await hand.evaluate((own) => own.textContent);
    await this.#click(key);
    await this.page.waitForFunction(([own, text]) => !own.isConnected || own.textContent !== text, [hand, before]);
  }
}
