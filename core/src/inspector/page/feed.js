// Keeping the page up to date.

import { Refusal, UNANSWERED } from "./api.js";

/** @type {Feed[]} */
const feeds = [];

/** Repeats a task that keeps part of the page up to date, one run at a time. */
export class Feed {
  #wanted = false;
  #wake = () => {};

  /**
   * @param {number} interval the least milliseconds between runs
   * @param {() => Promise<void>} task
   */
  constructor(interval, task) {
    feeds.push(this);
    queueMicrotask(() => this.#repeat(interval, task));
  }

  /** Runs the task as soon as it can. */
  refresh() {
    this.#wanted = true;
    this.#wake();
  }

  /**
   * @param {number} interval
   * @param {() => Promise<void>} task
   */
  async #repeat(interval, task) {
    for (;;) {
      this.#wanted = false;
      const started = performance.now();
      let rest = interval;
      try {
        if (!document.hidden) await task();
      } catch (error) {
        // The bar at the top tells of a game that is away.
        if (!(error instanceof Refusal)) reportError(error);
        else if (error.status === UNANSWERED) continue;
        rest = 1000;
      }
      if (this.#wanted) continue;
      // What takes the game many frames is asked for less often.
      rest = Math.max(rest, Math.min(2 * (performance.now() - started), 2000));
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
        setTimeout(resolve, rest);
      });
    }
  }
}

export function refreshAll() {
  for (const feed of feeds) feed.refresh();
}

document.addEventListener("visibilitychange", refreshAll);
