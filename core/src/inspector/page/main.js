// Starts each part of the page, and takes the keys that work everywhere.

import { pause, step } from "./bar.js";
import "./capacities.js";
import { clearRefusals } from "./notice.js";
import "./pools.js";
import { cancelRequests } from "./requests.js";
import "./resources.js";
import "./schedule.js";
import { focusSearch } from "./tree.js";

/** @type {Record<string, () => void>} */
const shortcuts = { "/": focusSearch, p: () => pause.click(), ".": () => step.click() };

addEventListener("keydown", (event) => {
  if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") {
    clearRefusals();
    cancelRequests();
  }
  const typing =
    event.target instanceof Element &&
    event.target.matches("input:not([type=checkbox]), textarea, select");
  const action = shortcuts[event.key.toLowerCase()];
  if (!action || typing) return;
  event.preventDefault();
  if (!event.repeat || event.key === ".") action();
});
