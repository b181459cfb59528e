// Destroying can't be undone, so it takes two presses, and says in between what else would go.

/** @import { Notice } from "./notice.js" */
/** @import { Handle } from "./protocol.d.ts" */

import { ask } from "./api.js";
import { change } from "./changes.js";
import { find, setText } from "./dom.js";
import { formatCounted } from "./format.js";
import { onSinglePress } from "./pointer.js";

export const destroy = find("destroy", HTMLButtonElement);
const warning = find("destroy-warning", HTMLElement);

/** @type {AbortController | null} there from the first press on */
let question = null;

/**
 * @param {Handle} handle
 * @param {Notice} notice
 */
export function aimDestroy(handle, notice) {
  disarm();
  onSinglePress(destroy, async () => {
    if (!destroy.classList.contains("armed")) return arm(handle, notice);
    disarm();
    const outcome = await change(notice, "destroy", { handle });
    if (outcome === "made") find("tree", HTMLElement).focus();
  });
}

/**
 * @param {Handle} handle
 * @param {Notice} notice
 */
async function arm(handle, notice) {
  disarm();
  // Not every browser focuses a button that is clicked, and Esc must reach it.
  destroy.focus();
  const { signal } = (question = new AbortController());
  show(false, "Asking the game what would go with it.");
  try {
    const { descendants, dependents } = await ask("doomed", { handle }, signal);
    const others = [];
    if (descendants > 0) others.push(`Its ${formatCounted(descendants, "descendant")}`);
    if (dependents > 0) others.push(`${formatCounted(dependents, "object")} tied to it by links`);
    const text = `${others.join(" and ")} would go too.`;
    show(true, others.length > 0 ? text : "No other object would go with it.");
  } catch (error) {
    if (signal.aborted) return;
    disarm();
    notice.explain(error);
  }
}

function disarm() {
  question?.abort();
  question = null;
  show(false, "");
}

/**
 * @param {boolean} isArmed
 * @param {string} text
 */
function show(isArmed, text) {
  destroy.classList.toggle("armed", isArmed);
  setText(destroy, isArmed ? "Really destroy?" : "Destroy");
  setText(warning, `${text} Esc cancels.`);
  warning.hidden = text === "";
}

destroy.onblur = disarm;
destroy.addEventListener("keydown", (event) => event.key === "Escape" && disarm());
