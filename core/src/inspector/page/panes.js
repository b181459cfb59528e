// Which panes are in sight. A narrow window has room for one beside the tree.

import { find } from "./dom.js";

const PANES = /** @type {const} */ (["selection", "pools", "resources"]);
/** @typedef {(typeof PANES)[number]} Pane */

/** As in `layout.css`. */
const narrow = matchMedia("(max-width: 899px)");
/** @type {Pane} */
let front = "selection";

/** @param {Pane} pane */
export function bringForward(pane) {
  front = pane;
  arrange();
}

function arrange() {
  for (const pane of PANES) {
    const isShown = !narrow.matches || pane === front;
    find(pane, HTMLElement).hidden = !isShown;
    find(`show-${pane}`, HTMLElement).ariaPressed = String(isShown);
  }
}

for (const pane of PANES) find(`show-${pane}`, HTMLElement).onclick = () => bringForward(pane);
narrow.onchange = arrange;
arrange();
