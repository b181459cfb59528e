// Changing the game, one change after another, with a way out while it doesn't answer.

/** @import { Notice } from "./notice.js" */
/** @import { Input, Questions, Target } from "./protocol.d.ts" */

import { Refusal, UNANSWERED, ask } from "./api.js";
import { find, setText } from "./dom.js";
import { refreshAll } from "./feed.js";
import { formatCounted } from "./format.js";
import { clearRefusals, pageNotice } from "./notice.js";

/** The milliseconds after which a change is shown to be waiting. */
const NOTICEABLE = 300;

const sign = find("waiting", HTMLElement);
/** @type {Set<AbortController>} */
const waiting = new Set();
/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Asks for a change. If it is refused, `notice` shows why.
 * @template {keyof Questions} Question
 * @param {Notice} notice
 * @param {Question} question
 * @param {Questions[Question][0]} details
 * @returns {Promise<"made" | "refused" | "cancelled">}
 */
export async function change(notice, question, details) {
  clearRefusals();
  notice.clear();
  notice.isWaiting = true;
  const control = new AbortController();
  waiting.add(control);
  const timer = setTimeout(() => showSign(true), NOTICEABLE);
  const delivery = last.then(() => deliver(question, details, control.signal));
  last = delivery.catch(() => {});
  try {
    return (await delivery) ? "made" : "cancelled";
  } catch (error) {
    notice.explain(error);
    return "refused";
  } finally {
    notice.isWaiting = false;
    clearTimeout(timer);
    waiting.delete(control);
    showSign(!sign.hidden);
    refreshAll();
  }
}

/**
 * Changes a part of a value in place.
 * @param {Notice} notice
 * @param {Target} target
 * @param {Input} input
 * @param {string} [since] the JSON that the user started from
 */
export function edit(notice, target, input, since) {
  return change(notice, "edit", { target, input, since, in_place: true });
}

/** Resolves when every change asked for so far is over. */
export function changesEnded() {
  return last;
}

/**
 * What is sent to a halted process waits in its socket, where nothing can take it back. So a change
 * stays in the page until the game has shown that it is polling.
 * @template {keyof Questions} Question
 * @param {Question} question
 * @param {Questions[Question][0]} details
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} false if it was cancelled
 */
async function deliver(question, details, signal) {
  while (!signal.aborted) {
    let isSent = false;
    try {
      await ask("ping", {}, signal);
      isSent = true;
      await ask(question, details, signal);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal && error.status === UNANSWERED)) throw error;
      if (isSent && signal.aborted) {
        pageNotice.refuse("The change had already left the page, so the game may still make it.");
      }
    }
  }
  return false;
}

/** @param {boolean} isDue */
function showSign(isDue) {
  sign.hidden = !isDue || waiting.size === 0;
  const changes = formatCounted(waiting.size, "change");
  setText(find("waiting-text", HTMLElement), `Waiting for the game to take ${changes}.`);
}

export function cancelChanges() {
  for (const control of waiting) control.abort();
}

find("cancel", HTMLButtonElement).onclick = cancelChanges;
