// The bar at the top: whether the game runs, pausing and stepping.

/** @import { Status } from "./protocol.d.ts" */

import { Refusal, ask } from "./api.js";
import { find, setText } from "./dom.js";
import { Feed, refreshAll } from "./feed.js";
import { formatCount } from "./format.js";
import { pageNotice } from "./notice.js";
import { request } from "./requests.js";

/** As in `queue.rs`. The page keeps the time too, as a halted process has a halted server. */
const PATIENCE = 2000;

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

/** Whether the game was paused when it last answered. */
let wasPaused = false;
/** @type {{ paused: boolean, madeAt: number } | null} the latest press, until a status shows it */
let wish = null;

function willBePaused() {
  return wish?.paused ?? wasPaused;
}

function labelPause() {
  setText(find("pause-label", HTMLElement), willBePaused() ? "Resume" : "Pause");
}

/** @param {keyof typeof STATES} state */
function showState(state) {
  const isThere = STATES[state].banner === "";
  if (isThere && !banner.hidden) refreshAll();
  document.body.dataset.state = state;
  setText(find("state", HTMLElement), STATES[state].label);
  labelPause();
  setText(banner, STATES[state].banner);
  banner.hidden = isThere;
  pause.disabled = step.disabled = state === "gone";
}

new Feed(200, async () => {
  const askedAt = performance.now();
  const timer = setTimeout(() => showState("stalled"), PATIENCE);
  try {
    const status = await ask("status", {});
    wasPaused = status.paused;
    if (wish && wish.madeAt < askedAt) wish = null;
    showState(status.paused ? "paused" : "running");
    document.title = `${status.objects.name} · partwise inspector`;
    setText(find("game", HTMLElement), status.objects.name);
    setText(find("frame", HTMLElement), `frame ${formatCount(status.frame)}`);
    for (const listener of listeners) listener(status);
  } catch (error) {
    if (error instanceof Refusal) showState(error.status >= 500 ? "stalled" : "gone");
    throw error;
  } finally {
    clearTimeout(timer);
  }
});

/**
 * @param {boolean} paused what the game is once it has done this
 * @param {Promise<unknown>} answer
 */
async function follow(paused, answer) {
  const mine = (wish = { paused, madeAt: Infinity });
  labelPause();
  if ((await answer) !== undefined) mine.madeAt = performance.now();
  else if (wish === mine) wish = null;
  labelPause();
}

pause.onclick = () => {
  const paused = !willBePaused();
  follow(paused, request(pageNotice, "pause", { paused }));
};
step.onclick = () => follow(true, request(pageNotice, "step", {}));
