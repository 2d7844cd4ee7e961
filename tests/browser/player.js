// Someone at the graphic table, who can only look and touch.

/** The part of a card that shows however full the hand is. */
const INDEX = { position: { x: 14, y: 28 } };

export class Player {
  /** `root` is the page that the app fills, or the locator of its frame. */
  constructor(root) {
    this.root = root;
    this.playable = root.locator(".card.playable");
    this.bids = root.locator(".bid");
    this.result = root.locator(".result");
    this.prompt = root.locator(".prompt");
    this.toast = root.locator(".toast");
  }

  button(name) {
    return this.root.getByRole("button", { name });
  }

  card(card) {
    return this.root.locator(`.card[data-card="${card}"]`);
  }

  tapCard(card) {
    return card.tap(INDEX);
  }

  /** Taps the felt, as an impatient player does, until `goal` is there. */
  async hurryUntil(goal) {
    for (const end = Date.now() + 30_000; (await goal.count()) === 0; ) {
      if (Date.now() > end) throw new Error(`Never came: ${goal}`);
      // The match may end, and the felt go, under the finger.
      await this.root.locator(".bar h1").tap({ timeout: 500 }).catch(() => {});
    }
  }

  get turn() {
    return this.playable.or(this.bids);
  }

  /** Makes one move, and says what kind it was. */
  async move() {
    if ((await this.bids.count()) > 0) {
      await this.bids.nth(1).tap();
      await this.root.locator(".picker .primary").tap();
      return "bid";
    }
    const card = this.card(await this.playable.first().getAttribute("data-card"));
    await this.tapCard(card);
    const calls = this.root.locator(".calls .button");
    if ((await calls.count()) > 0) {
      await calls.first().tap();
      return "call";
    }
    await this.tapCard(card);
    return "card";
  }
}
