// Which panes are in sight. A narrow window has room for one beside the tree, and a wide one for
// all but one of the pools and the schedule.

import { find } from "./dom.js";
import { Notice } from "./notice.js";

const PANES = /** @type {const} */ (["selection", "pools", "schedule", "resources"]);
/** @typedef {(typeof PANES)[number]} Pane */

/** As in `layout.css`. */
const narrow = matchMedia("(max-width: 899px)");
/** @type {Pane} */
let front = "selection";
/** @type {Pane} the one that a wide window leaves out */
let covered = "schedule";

/** @param {Pane} pane */
export function bringForward(pane) {
  front = pane;
  if (pane === covered) covered = pane === "pools" ? "schedule" : "pools";
  arrange();
}

function arrange() {
  for (const pane of PANES) {
    const isShown = narrow.matches ? pane === front : pane !== covered;
    const element = find(pane, HTMLElement);
    if (!isShown && !element.hidden) Notice.reportCovered(element);
    element.hidden = !isShown;
    find(`show-${pane}`, HTMLElement).ariaPressed = String(isShown);
  }
}

for (const pane of PANES) find(`show-${pane}`, HTMLElement).onclick = () => bringForward(pane);
narrow.onchange = arrange;
arrange();
