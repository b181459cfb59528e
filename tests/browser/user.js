// The steps that scenarios are made of. Each scenario has a game and a page of its own.

/** @import { Page } from "playwright-core" */

import { after, test } from "node:test";
import { buildGame, eventually, launchBrowser, openGame } from "./harness.js";

export const MARKUP = `<img src=x onerror="document.title='hacked'"><b>bold</b>`;

const program = buildGame();
const browser = await launchBrowser();
after(() => browser.close());

/** What a user does and sees on the page. */
export class User {
  /** @param {Awaited<ReturnType<typeof openGame>>} game */
  constructor({ page, game }) {
    this.page = page;
    this.game = game;
    this.gameInput = game.stdin;
  }

  /** @param {string[]} orders see `game.rs` */
  order(...orders) {
    for (const order of orders) this.gameInput.write(`${order}\n`);
  }

  /** @param {string} name */
  row(name) {
    const has = this.page.getByText(name, { exact: true });
    return this.page.getByRole("treeitem").filter({ has });
  }

  /** @param {string} label */
  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} name */
  press(name) {
    return this.button(name).click();
  }

  /**
   * The second half of a double-click, which Firefox's driver would send as another first.
   * @param {string} name
   */
  clickAgain(name) {
    return this.button(name).dispatchEvent("click", { detail: 2 });
  }

  /** @param {string[]} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  names = () => this.page.locator("[role=treeitem] > .name").allTextContents();
  selected = () => this.page.locator("#object-name").textContent();
  state = () => this.page.getByRole("status").textContent();
  alerts = async () => (await this.page.getByRole("alert").allTextContents()).join();
  cards = () => this.page.locator("#components h3").allTextContents();
  /** The label of what has the focus, or else its id or its class. */
  focus = () => this.page.locator(":focus").evaluate((it) => it.ariaLabel || it.id || it.className);
  ticks = async () => Number(await this.field("Timer.ticks").inputValue());

  /** @param {string} name */
  async select(name) {
    await this.row(name).click();
    await eventually(this.selected, name);
  }

  /**
   * Waits until the selected object, or something else, has been fetched a few more times.
   * @param {string} question
   */
  async watch(question = "object") {
    for (let count = 0; count < 3; count += 1) await this.reply(question);
  }

  /** @param {string} question */
  reply(question) {
    return this.page.waitForResponse((reply) => reply.url().endsWith(`?${question}`));
  }

  /**
   * Types a value and applies it.
   * @param {string} label
   * @param {string} text
   */
  async enter(label, text) {
    await this.field(label).fill(text);
    const reply = this.reply("edit");
    await this.keys("Enter");
    await reply;
  }

  /**
   * Changes the text in an open JSON editor and applies it.
   * @param {string} label
   * @param {(json: string) => string} change
   */
  async applyJson(label, change) {
    const area = this.field(`JSON of ${label}`);
    await area.fill(change(await area.inputValue()));
    const reply = this.reply("edit");
    await this.keys("Control+Enter");
    await reply;
  }

  /**
   * What a freshly loaded page shows, which can only have come from the game.
   * @param {string} label
   */
  async reloaded(label) {
    await this.page.reload();
    return this.field(label).inputValue();
  }
}

/**
 * @param {string} name
 * @param {(user: User, page: Page) => Promise<void>} steps
 * @param {number} pebbles
 */
export function scenario(name, steps, pebbles = 0) {
  test(name, async (context) => {
    const user = new User(await openGame(context, browser, program, pebbles));
    await steps(user, user.page);
  });
}
