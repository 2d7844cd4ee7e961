// Starts the programs under test: the `alenkin` binary, and Chromium.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY = process.env.ALENKIN || fileURLToPath(new URL("../../target/debug/alenkin", import.meta.url));
const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const OFFLINE_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

export async function startSandbox({ port: wantedPort = 0, seed = process.env.SEED || 1, database } = {}) {
  const kept = database ? ["--database", database] : [];
  const child = spawn(BINARY, ["sandbox", "--port", String(wantedPort), "--seed", String(seed), ...kept], {
    env: { RUST_LOG: "warn", ...process.env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(child, "spawn").catch((cause) => {
    throw new Error(`Cannot run ${BINARY}: run "cargo build", or name the binary in ALENKIN`, { cause });
  });
  const exited = once(child, "exit");
  const end = (signal) => async () => {
    child.kill(signal);
    await exited;
  };
  for await (const line of createInterface(child.stdout)) {
    const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(line) ?? [];
    if (address) return { address, port, stop: end("SIGTERM"), crash: end("SIGKILL") };
  }
  throw new Error("The sandbox ended without printing its address");
}

/** The result of a match record, according to `alenkin replay`. */
export function replay(file) {
  const { status, stdout, stderr } = spawnSync(BINARY, ["replay", file, "--json"], { encoding: "utf8" });
  if (status !== 0) throw new Error(`The record is refused: ${stderr}`);
  return JSON.parse(stdout);
}

export function startBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM || candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("Chromium is not on PATH: install it, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: OFFLINE_FLAGS });
}
