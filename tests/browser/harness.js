// Starts the game and the browser for a test.

/** @import { TestContext } from "node:test" */
/** @import { Browser } from "playwright-core" */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** Generous, as it only decides how long a failure takes. */
const PATIENCE = 30_000;

/** Builds `game.rs`, and gives the program's path. */
export function buildGame() {
  const target = "-p partwise-tests --features inspector --example browser_game".split(" ");
  const command = ["build", "--quiet", ...target, "--message-format=json-render-diagnostics"];
  const output = execFileSync("cargo", command, { stdio: ["ignore", "pipe", "inherit"] });
  /** @type {{ executable?: string | null }[]} */
  const messages = String(output).trim().split("\n").map((line) => JSON.parse(line));
  const program = messages.findLast((message) => message.executable)?.executable;
  assert.ok(program, "cargo built no program");
  return program;
}

export function launchBrowser() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  const executablePath = process.env.CHROMIUM ?? onPath;
  assert.ok(executablePath, "put chromium on PATH, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens the page of a new game. The test fails if the page throws, breaks its content policy or
 * asks for anything outside its own address.
 * @param {TestContext} test
 * @param {Browser} browser
 * @param {string} program
 * @param {number} pebbles
 */
export async function openGame(test, browser, program, pebbles) {
  const game = spawn(program, [String(pebbles)], { stdio: ["pipe", "pipe", "inherit"] });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  /** @type {string[]} */
  const faults = [];
  test.after(async () => {
    game.kill();
    await page.close();
    assert.deepEqual(faults, []);
  });
  const signal = AbortSignal.timeout(PATIENCE);
  const url = String(await once(createInterface(game.stdout), "line", { signal }));

  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  page.on("console", (message) => {
    // A refusal is logged too, and is no fault.
    const isRefusal = message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isRefusal) faults.push(message.text());
  });
  await page.goto(url);
  await page.getByRole("treeitem").first().waitFor();
  return { page, input: game.stdin };
}

/**
 * Waits until `read` gives the expected value, or one that passes the check.
 * @template Value
 * @param {() => Promise<Value>} read
 * @param {Value | ((value: Value) => boolean)} expected
 */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const value = await read();
    try {
      if (expected instanceof Function) return assert.ok(expected(value), `got ${value}`);
      return assert.deepEqual(value, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(25);
  }
}
