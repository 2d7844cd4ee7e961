// What the graphic table's tests share: a browser, and a sandbox for each test.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { meetCast } from "./cast.js";
import { Player } from "./player.js";
import { startBrowser, startSandbox } from "./programs.js";
import { Visitor } from "./visitor.js";

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

export let browser;
before(async () => (browser = await startBrowser()));
after(() => browser?.close());

/** A test with a sandbox, its three people and a page of its own. It fails on any fault that the page logs. */
export function play(name, { language = "en", ...screen }, steps) {
  test(name, { timeout: 180_000 }, async (context) => {
    const folder = await mkdtemp(join(tmpdir(), "alenkin-"));
    const settings = { seed: 1, database: join(folder, "games.db") };
    let sandbox = await startSandbox(settings);
    const visitor = await Visitor.arrive(browser, { ...PHONE, ...screen });
    context.after(async () => {
      await visitor.page.close();
      await sandbox.stop();
      await rm(folder, { recursive: true });
    });
    const { address, port } = sandbox;
    const restart = async (meanwhile) => {
      await sandbox.crash();
      await meanwhile();
      sandbox = await startSandbox({ ...settings, port });
    };
    const cast = await meetCast(address, language);
    await steps({ visitor, page: visitor.page, player: new Player(visitor.page), cast, address, restart });
    // The browser itself logs each request that fails or is refused.
    assert.deepEqual(visitor.faults.filter((fault) => !fault.startsWith("Failed to load resource")), []);
  });
}
