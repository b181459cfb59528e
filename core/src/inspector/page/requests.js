// What the user asks of the game. Requests go in order, are shown while they wait, and can be
// cancelled.

/** @import { Notice } from "./notice.js" */
/** @import { Questions } from "./protocol.d.ts" */

import { Refusal, UNANSWERED, ask } from "./api.js";
import { find, setText } from "./dom.js";
import { refreshAll } from "./feed.js";
import { formatCounted } from "./format.js";
import { clearRefusals, pageNotice } from "./notice.js";

/** The milliseconds after which the user is told of a wait. */
export const NOTICEABLE = 300;
/** The requests that change nothing. */
const READS = ["capacities", "doomed", "source"];

const sign = find("waiting", HTMLElement);
/** @type {{ text: string, control: AbortController, end: Promise<unknown> }[]} oldest first */
let waiting = [];
/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Gives the answer, or `undefined` if the request was refused or cancelled. `notice` shows a refusal.
 * @template {keyof Questions} Question
 * @param {Notice} notice
 * @param {Question} question
 * @param {Questions[Question][0]} details
 * @param {AbortController} control cancels it, and tells whether the user has
 * @returns {Promise<Questions[Question][1] | undefined>}
 */
export async function request(notice, question, details, control = new AbortController()) {
  const text = JSON.stringify([question, details]);
  const latest = waiting.findLast((it) => !it.control.signal.aborted);
  // Pressing a button again because nothing seems to happen must not make its change twice.
  if (latest?.text === text && question !== "step") {
    return /** @type {Questions[Question][1] | undefined} */ (await latest.end);
  }
  clearRefusals();
  notice.clear();
  notice.requests += 1;
  const delivery = last.then(() => deliver(question, details, control.signal));
  last = delivery.catch(() => {});
  /** @type {Promise<undefined>} */
  const cancelled = new Promise((resolve) => (control.signal.onabort = () => resolve(undefined)));
  const end = Promise.race([delivery, cancelled]).catch((error) => void notice.explain(error));
  waiting.push({ text, control, end });
  const timer = setTimeout(() => showSign(true), NOTICEABLE);
  try {
    return await end;
  } finally {
    notice.requests -= 1;
    waiting = waiting.filter((it) => it.end !== end);
    clearTimeout(timer);
    showSign(!sign.hidden);
    refreshAll();
  }
}

/**
 * What is sent to a halted process waits in its socket, where nothing can take it back. So a change
 * stays in the page until the game has shown that it is polling.
 * @template {keyof Questions} Question
 * @param {Question} question
 * @param {Questions[Question][0]} details
 * @param {AbortSignal} signal
 */
async function deliver(question, details, signal) {
  while (!signal.aborted) {
    let isChangeSent = false;
    try {
      if (!READS.includes(question)) {
        await ask("ping", {}, signal);
        isChangeSent = true;
      }
      return await ask(question, details, signal);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === UNANSWERED)) throw error;
      if (isChangeSent && signal.aborted) {
        pageNotice.refuse("The change had already left the page, so the game may still make it.");
      }
    }
  }
  return undefined;
}

/** @param {boolean} isDue */
function showSign(isDue) {
  sign.hidden = !isDue || waiting.length === 0;
  const requests = formatCounted(waiting.length, "request");
  setText(find("waiting-text", HTMLElement), `Waiting for the game to answer ${requests}.`);
}

export function cancelRequests() {
  for (const { control } of waiting) control.abort();
}

find("cancel", HTMLButtonElement).onclick = cancelRequests;
