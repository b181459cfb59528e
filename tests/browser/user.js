// The steps that scenarios are made of. Each scenario has a game and a page of its own.

/** @import { Locator, Page } from "playwright-core" */

import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { buildGames, eventually, launchBrowser, openGame } from "./harness.js";

export const MARKUP = `<img src=x onerror="document.title='hacked'"><b>bold</b>`;

const pathOf = buildGames();
const browser = await launchBrowser();
after(() => browser.close());

/** @param {Locator} locator */
async function middleOf(locator) {
  const box = await locator.boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * Whether the middle of an element is on screen, with nothing over it.
 * @param {Locator} locator
 */
export function isInSight(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/** What a user does and sees on the page. */
export class User {
  #points = 0;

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

  /** Returns once the game has stopped polling. */
  async hang() {
    const told = once(this.game.stdout, "data");
    this.order("hang");
    await told;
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
   * Clicks, and gives the second half of that double-click, which lands on whatever is there by then.
   * @param {Locator} locator
   */
  async clickOnce(locator) {
    await locator.hover();
    const { x, y } = await middleOf(locator);
    await this.page.mouse.click(x, y);
    return async () => {
      if (browser.browserType().name() === "chromium") {
        await this.page.mouse.down({ clickCount: 2 });
        return this.page.mouse.up({ clickCount: 2 });
      }
      // Firefox's driver would send it as another first click.
      await this.page.evaluate(({ x, y }) => {
        const options = { detail: 2, bubbles: true, cancelable: true };
        for (const type of ["mousedown", "mouseup", "click"]) {
          document.elementFromPoint(x, y)?.dispatchEvent(new MouseEvent(type, options));
        }
      }, { x, y });
    };
  }

  /** Waits until every request that the page has made so far is over, and the page shows it. */
  async settle() {
    await this.enter("Score.points", String((this.#points += 1)));
    await this.watch("rows");
  }

  /** @param {string[]} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  names = () => this.page.locator("[role=treeitem] > .name").allTextContents();
  selected = () => this.page.locator("#object-name").textContent();
  state = () => this.page.getByRole("status").textContent();
  /** Without the sign of a wait, which a slow machine may show at any time. */
  alerts = async () =>
    (await this.page.locator("[role=alert]:not(#waiting):visible").allTextContents()).join();
  /** How many requests are shown to be waiting. */
  waiting = async () =>
    Number((await this.page.locator("#waiting:visible").allTextContents())[0]?.match(/\d+/) ?? 0);
  cards = () => this.page.locator("#components h3").allTextContents();
  /** The label of what has the focus, or else its id or its class. */
  focus = () => this.page.locator(":focus").evaluate((it) => it.ariaLabel || it.id || it.className);
  ticks = async () => Number(await this.field("Timer.ticks").inputValue());

  /** @param {string} name */
  async select(name) {
    await this.row(name).click();
    await eventually(this.selected, name);
    await this.page.locator("#object:not([aria-busy])").waitFor();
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
 * @param {Parameters<typeof pathOf>[0]} game
 */
export function scenario(name, steps, pebbles = 0, game = "browser_game") {
  test(name, async (context) => {
    const user = new User(await openGame(context, browser, pathOf(game), pebbles));
    await steps(user, user.page);
  });
}
