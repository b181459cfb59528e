// The bar at the top: whether the game runs, pausing and stepping.

import { Feed, Refusal, ask, change } from "./api.js";
import { find, formatCount, setText } from "./dom.js";
import { setComponentTypes } from "./object.js";
import { showPools } from "./pools.js";
import { focusSearch } from "./tree.js";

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

const pause = find("pause", HTMLButtonElement);
const step = find("step", HTMLButtonElement);
const banner = find("banner", HTMLElement);

/** @param {keyof typeof STATES} state */
function showState(state) {
  document.body.dataset.state = state;
  setText(find("state", HTMLElement), STATES[state].label);
  setText(find("pause-label", HTMLElement), state === "paused" ? "Resume" : "Pause");
  setText(banner, STATES[state].banner);
  banner.hidden = STATES[state].banner === "";
  pause.disabled = step.disabled = !banner.hidden;
}

new Feed(200, async () => {
  try {
    const status = await ask("status", {}, AbortSignal.timeout(PATIENCE));
    showState(status.paused ? "paused" : "running");
    document.title = `${status.objects.name} · partwise inspector`;
    setText(find("game", HTMLElement), status.objects.name);
    setText(find("frame", HTMLElement), `frame ${formatCount(status.frame)}`);
    setComponentTypes(status.pools);
    showPools(status);
  } catch (error) {
    if (error instanceof Refusal) showState(error.status >= 500 ? "stalled" : "gone");
    throw error;
  }
});

pause.onclick = () => change(banner, "pause", { paused: document.body.dataset.state !== "paused" });
step.onclick = () => change(banner, "step", {});

/** @type {Record<string, () => void>} */
const shortcuts = { "/": focusSearch, p: () => pause.click(), ".": () => step.click() };

addEventListener("keydown", (event) => {
  const typing =
    event.target instanceof Element &&
    event.target.matches("input:not([type=checkbox]), textarea, select");
  const action = shortcuts[event.key.toLowerCase()];
  if (!action || typing || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
