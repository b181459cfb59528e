// Asking the game.

/** @import { Questions } from "./protocol.d.ts" */

/** The status of a game that didn't get to a request, and has done nothing about it. */
export const UNANSWERED = 503;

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
    // The query only tells the requests apart, in a browser's tools and in tests.
    response = await fetch(`api?${question}`, { method: "POST", body, signal });
    answer = await response.json();
  } catch {
    if (signal?.aborted) throw new Refusal(UNANSWERED, "the game doesn't answer");
    throw new Refusal(0, "the game has gone away");
  }
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}
