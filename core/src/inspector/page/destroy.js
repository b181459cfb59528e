// Destroying can't be undone, so it takes two presses, and says in between what else would go.

/** @import { Notice } from "./notice.js" */
/** @import { Handle } from "./protocol.d.ts" */

import { find, passFocus, setText } from "./dom.js";
import { formatCounted } from "./format.js";
import { request } from "./requests.js";

export const destroy = find("destroy", HTMLButtonElement);
const warning = find("destroy-warning", HTMLElement);

/** @type {Handle | null} */
let aim = null;
/** Cancels the question of the first press. */
let question = new AbortController();

/**
 * @param {Handle} handle
 * @param {Notice} notice
 */
export function aimDestroy(handle, notice) {
  disarm();
  aim = handle;
  destroy.onclick = async () => {
    if (!destroy.classList.contains("armed")) return arm(handle, notice);
    disarm();
    const isGone = (await request(notice, "destroy", { handle })) !== undefined;
    if (isGone && aim === handle) passFocus(find("object", HTMLElement), find("tree", HTMLElement));
  };
}

/**
 * @param {Handle} handle
 * @param {Notice} notice
 */
async function arm(handle, notice) {
  disarm();
  // Not every browser focuses a button that is clicked, and Esc must reach it.
  destroy.focus();
  question = new AbortController();
  const doomed = await request(notice, "doomed", { handle }, question);
  if (!doomed) return;
  const { descendants, dependents } = doomed;
  const others = [];
  if (descendants > 0) others.push(`Its ${formatCounted(descendants, "descendant")}`);
  if (dependents > 0) others.push(`${formatCounted(dependents, "object")} tied to it by links`);
  const text = `${others.join(" and ")} would go too.`;
  show(others.length > 0 ? text : "No other object would go with it.");
}

function disarm() {
  question.abort();
  show("");
}

/** @param {string} text the warning, or nothing to disarm the button */
function show(text) {
  const isArmed = text !== "";
  destroy.classList.toggle("armed", isArmed);
  setText(destroy, isArmed ? "Really destroy?" : "Destroy");
  setText(warning, `${text} Esc cancels.`);
  warning.hidden = !isArmed;
}

destroy.onblur = disarm;
destroy.addEventListener("keydown", (event) => event.key === "Escape" && disarm());
