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
import { chromium, firefox } from "playwright-core";

/** Generous, as it only decides how long a failure takes. */
const PATIENCE = 30_000;

/**
 * Builds `game.rs` and the `inspect` example together, so that the library is compiled once.
 * @returns {(name: "browser_game" | "inspect") => string} gives a program's path
 */
export function buildGames() {
  const features = "inspector,rayon,templates";
  const targets = "-p partwise-tests --example browser_game -p partwise-examples --example inspect";
  const command = `build --quiet ${targets} --features ${features}`.split(" ");
  command.push("--message-format=json-render-diagnostics");
  const output = execFileSync("cargo", command, { stdio: ["ignore", "pipe", "inherit"] });
  /** @type {{ executable?: string | null, target?: { name: string } }[]} */
  const messages = String(output).trim().split("\n").map((line) => JSON.parse(line));
  return (name) => {
    const program = messages.find((message) => message.target?.name === name)?.executable;
    assert.ok(program, `cargo built no ${name}`);
    return program;
  };
}

/** Starts Chromium, or Firefox if `TEST_BROWSER` says so. */
export function launchBrowser() {
  const name = process.env.TEST_BROWSER ?? "chromium";
  if (name === "firefox") {
    // This channel drives an unpatched Firefox, over WebDriver BiDi. Playwright is pinned for it:
    // from 1.65 on it sends a command that Firefox ESR 153 doesn't know.
    const executablePath = locate("FIREFOX", ["firefox-esr", "firefox"]);
    return firefox.launch({ executablePath, channel: "moz-firefox" });
  }
  assert.equal(name, "chromium", "TEST_BROWSER is `chromium` or `firefox`");
  const executablePath = locate("CHROMIUM", ["chromium", "chromium-browser"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * @param {string} setting the environment variable that may hold the program's path
 * @param {string[]} names
 */
function locate(setting, names) {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  const path = process.env[setting] ?? onPath;
  assert.ok(path, `put ${names[0]} on PATH, or set ${setting} to its path`);
  return path;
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
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  test.after(async () => {
    // No gentler signal ends a process that a test has halted.
    game.kill("SIGKILL");
    await context.close();
    assert.deepEqual(faults, []);
  });
  const signal = AbortSignal.timeout(PATIENCE);
  const line = String(await once(createInterface(game.stdout), "line", { signal }));
  const url = line.match(/http\S+/)?.[0];
  assert.ok(url, `there is no address in: ${line}`);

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
  return { page, game };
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
