// The bar at the top: whether the game runs, pausing and stepping.

/** @import { Status } from "./protocol.d.ts" */

import { Refusal, ask } from "./api.js";
import { changesEnded } from "./changes.js";
import { find, setText } from "./dom.js";
import { Feed, refreshAll } from "./feed.js";
import { formatCount } from "./format.js";
import { clearRefusals, pageNotice } from "./notice.js";

/** Longer than the server waits for a poll. After this the whole process is taken to be halted. */
const PATIENCE = 4000;

const STATES = {
  running: { label: "Running", banner: "" },
  paused: { label: "Paused", banner: "" },
  stalled: {
    label: "Not answering",
    banner:
      "The game isn't calling poll. It may be loading, or halted in a debugger. " +
      "The page goes on when the game does.",
  },
  gone: {
    label: "Gone",
    banner:
      "The game has gone away. This is the last that was seen of it. " +
      "When you start it again, open the new address that it prints.",
  },
};

export const pause = find("pause", HTMLButtonElement);
export const step = find("step", HTMLButtonElement);
const banner = find("banner", HTMLElement);

/** @type {((status: Status) => void)[]} */
const listeners = [];

/** @param {(status: Status) => void} listener */
export function onStatus(listener) {
  listeners.push(listener);
}

/** Whether the game has ended, or doesn't answer. */
export function isAway() {
  return !banner.hidden;
}

/** @param {keyof typeof STATES} state */
function showState(state) {
  const isThere = STATES[state].banner === "";
  if (isThere && isAway()) clearRefusals();
  document.body.dataset.state = state;
  setText(find("state", HTMLElement), STATES[state].label);
  setText(find("pause-label", HTMLElement), state === "paused" ? "Resume" : "Pause");
  setText(banner, STATES[state].banner);
  banner.hidden = isThere;
  pause.disabled = step.disabled = !isThere;
}

new Feed(200, async () => {
  try {
    const status = await ask("status", {}, AbortSignal.timeout(PATIENCE));
    showState(status.paused ? "paused" : "running");
    document.title = `${status.objects.name} · partwise inspector`;
    setText(find("game", HTMLElement), status.objects.name);
    setText(find("frame", HTMLElement), `frame ${formatCount(status.frame)}`);
    for (const listener of listeners) listener(status);
  } catch (error) {
    if (error instanceof Refusal) showState(error.status >= 500 ? "stalled" : "gone");
    throw error;
  }
});

/**
 * Comes after the changes that are on the way, so that a step sees the edit before it.
 * @param {() => Promise<unknown>} send
 */
function setClock(send) {
  const explain = (/** @type {unknown} */ error) => pageNotice.explain(error);
  changesEnded().then(send).then(refreshAll, explain);
}

pause.onclick = () => {
  const paused = document.body.dataset.state !== "paused";
  setClock(() => ask("pause", { paused }));
};
step.onclick = () => setClock(() => ask("step", {}));
