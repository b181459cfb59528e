// Talking to the game.

/** @import { Questions } from "./protocol.d.ts" */

/** Why the game didn't do what was asked. */
export class Refusal extends Error {
  /**
   * @param {number} status HTTP's, or 0 if nothing listens
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/**
 * @template {keyof Questions} Question
 * @param {Question} question
 * @param {Questions[Question][0]} details
 * @param {AbortSignal} [signal]
 * @returns {Promise<Questions[Question][1]>}
 */
export async function ask(question, details, signal) {
  const body = JSON.stringify({ ask: question, ...details });
  let response, answer;
  try {
    response = await fetch("api", { method: "POST", body, signal });
    answer = await response.json();
  } catch {
    if (signal?.aborted) throw new Refusal(503, "the game doesn't answer");
    throw new Refusal(0, "the game has gone away");
  }
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}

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

function refreshAll() {
  for (const feed of feeds) feed.refresh();
}

document.addEventListener("visibilitychange", refreshAll);

/**
 * Asks for a change. If it is refused, `problem` shows why.
 * @template {keyof Questions} Question
 * @param {HTMLElement} problem
 * @param {Question} question
 * @param {Questions[Question][0]} details
 * @returns {Promise<boolean>} whether it was made
 */
export async function change(problem, question, details) {
  problem.hidden = true;
  try {
    await ask(question, details);
    return true;
  } catch (error) {
    explain(problem, error);
    return false;
  } finally {
    refreshAll();
  }
}

/**
 * @param {HTMLElement} problem
 * @param {unknown} error
 */
export function explain(problem, error) {
  if (!(error instanceof Refusal)) throw error;
  problem.textContent = error.message;
  problem.hidden = false;
}
