// The tree of objects. Only the rows on screen, and a few around them, are fetched and drawn.

/** @import { Folding, Handle, Row } from "./protocol.d.ts" */
/** @import { DrawnRow } from "./tree-hold.js" */

import { ask } from "./api.js";
import { find, setText } from "./dom.js";
import { Feed } from "./feed.js";
import { formatCount, isHandle } from "./format.js";
import { List } from "./list.js";
import { focusObject, showObject } from "./object.js";
import { isPointingAt } from "./pointer.js";
import { hold, shiftOf } from "./tree-hold.js";
import { TreeRow, titleOfRow } from "./tree-row.js";
import { resize, rowsOnScreen, scrollSpeed, scrollToRow } from "./tree-scroll.js";
import { sheet, topRow, total, tree } from "./tree-scroll.js";

const SPARE_ROWS = 40;
/** The server's limit. */
const MAX_ROWS = 500;
/** An object with more children starts collapsed, so that it doesn't bury the rest. */
const MOST_CHILDREN_OPEN = 20;
const MAX_OBJECTS = 2 ** 24 - 1;

const search = find("search", HTMLInputElement);
const empty = find("tree-empty", HTMLElement);

/** @type {Folding} */
let folding = { open_up_to: MOST_CHILDREN_OPEN, chosen: {} };
/** @type {DrawnRow[]} */
let rows = [];
/** What `rows` were fetched for. They are held still only while the user asks for the same. */
let drawnFor = { search: "", folding, scrolled: -1, height: 0 };
/** @type {Handle | null} */
let selected = null;
/** Where the selected row was last seen. The arrow keys go on from there. */
let cursor = -1;
/** Whether the row at `cursor` is to be selected when it arrives. */
let seeking = false;
/** @type {Handle | null} */
let reveal = null;

/** @type {List<DrawnRow, TreeRow>} */
const list = new List(
  sheet,
  (row) => row.handle,
  (row) => new TreeRow(row, { select, toggle, isSelected: (row) => row.handle === selected }),
);

const feed = new Feed(200, async () => {
  const asked = { search: search.value, folding, reveal };
  const first = Math.max(0, topRow() - SPARE_ROWS);
  const count = Math.min(rowsOnScreen() + 2 * SPARE_ROWS, MAX_ROWS);
  const scrolled = tree.scrollTop;
  const answer = await ask("rows", { ...asked, first, count });
  if (asked.search !== search.value || asked.folding !== folding || asked.reveal !== reveal) return;

  const isStill = tree.scrollTop === scrolled && !seeking && drawnFor.search === asked.search;
  const shift = isStill ? shiftOf(rows, answer.rows, selected) : 0;
  const isSameView = drawnFor.scrolled === scrolled && drawnFor.height === tree.clientHeight;
  const isHeld = isStill && isSameView && drawnFor.folding === folding && !reveal;
  const held = isHeld && rows.length > 0 && isPointingAt(tree) ? hold(rows, answer, shift) : null;
  if (!held) resize(answer.total, shift);
  rows = held?.rows ?? answer.rows;
  folding = answer.folding;
  drawnFor = {
    search: asked.search,
    folding,
    // An answer for another part of the list leaves the screen to the next one.
    scrolled: isStill ? tree.scrollTop : -1,
    height: tree.clientHeight,
  };
  reveal = null;
  if (answer.revealed !== null) scrollToRow(answer.revealed, true);
  if (seeking) moveTo(cursor);
  else cursor = selectedRow()?.index ?? cursor;

  const searching = asked.search.trim() !== "";
  setText(find("tree-count", HTMLElement), searching ? `${formatCount(answer.total)} found` : "");
  find("folding", HTMLElement).hidden = searching;
  find("tree-held", HTMLElement).hidden = !held?.differs;
  empty.hidden = total > 0;
  setText(empty, searching ? "Nothing matches." : "The game has no objects.");
  draw();
});

function draw() {
  list.show(rows);
  if (selectedRow()) tree.setAttribute("aria-activedescendant", `row-${selected}`);
  else tree.removeAttribute("aria-activedescendant");
}

function selectedRow() {
  return rows.find((row) => row.handle === selected);
}

/** @param {Row} row */
function select(row) {
  selected = row.handle;
  cursor = row.index;
  seeking = false;
  history.replaceState(null, "", `#${selected}`);
  showObject(selected, titleOfRow(row));
  draw();
}

/** @param {number} index */
function moveTo(index) {
  cursor = Math.max(0, Math.min(index, total - 1));
  scrollToRow(cursor, false);
  const isCurrent = drawnFor.search === search.value;
  const row = isCurrent ? rows.find((row) => row.index === cursor) : undefined;
  seeking = !row && (total > 0 || !isCurrent);
  if (row) select(row);
}

/** @param {Row} row */
function toggle(row) {
  row.open = !row.open;
  refold({ ...folding, chosen: { ...folding.chosen, [row.handle]: row.open } });
}

/** @param {Folding} latest */
function refold(latest) {
  folding = latest;
  feed.refresh();
}

/**
 * Selects an object that may be anywhere.
 * @param {Handle | null} handle
 */
function goTo(handle) {
  selected = reveal = handle;
  seeking = false;
  showObject(handle);
  draw();
  feed.refresh();
}

/** Links to objects are fragments of the address, so the browser's history follows them. */
function followAddress() {
  const fragment = location.hash.slice(1).replace("%40", "@");
  goTo(isHandle(fragment) ? fragment : null);
}

/** @param {string} text */
export function searchFor(text) {
  if (search.value !== text) search.value = text;
  tree.scrollTop = 0;
  cursor = -1;
  seeking = false;
  reveal = text === "" ? selected : null;
  feed.refresh();
}

export function focusSearch() {
  search.focus();
  search.select();
}

/** @type {Record<string, (row: Row | undefined) => void>} */
const keys = {
  ArrowDown: (row) => moveTo(row || seeking ? cursor + 1 : cursor),
  ArrowUp: () => moveTo(cursor - 1),
  PageDown: () => moveTo(cursor + rowsOnScreen()),
  PageUp: () => moveTo(cursor - rowsOnScreen()),
  Home: () => moveTo(0),
  End: () => moveTo(total - 1),
  Enter: focusObject,
  Escape() {
    // Takes back a search or a selection that still waits for the game.
    if (search.value !== drawnFor.search) searchFor(drawnFor.search);
    seeking = false;
  },
  ArrowRight(row) {
    if (!row?.children) return;
    if (row.open) moveTo(cursor + 1);
    else toggle(row);
  },
  ArrowLeft(row) {
    if (row?.children && row.open) return toggle(row);
    if (!row?.parent) return;
    history.replaceState(null, "", `#${row.parent}`);
    goTo(row.parent);
  },
};

tree.onkeydown = (event) => {
  const action = keys[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action(selectedRow());
};
tree.onscroll = () => {
  if (scrollSpeed() > 1) draw();
  const top = topRow();
  const first = Math.max(0, top - SPARE_ROWS / 2);
  const last = Math.min(total - 1, top + rowsOnScreen() + SPARE_ROWS / 2);
  if (first < (rows[0]?.index ?? total) || last > (rows.at(-1)?.index ?? -1)) feed.refresh();
};
search.oninput = () => searchFor(search.value);
search.onkeydown = (event) => {
  if (event.isComposing || !["ArrowDown", "Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  tree.focus();
  if (event.key === "Escape") searchFor("");
  else moveTo(0);
};
find("unfold", HTMLElement).onclick = () => refold({ open_up_to: MAX_OBJECTS, chosen: {} });
find("fold", HTMLElement).onclick = () => refold({ open_up_to: 0, chosen: {} });
addEventListener("hashchange", () => {
  followAddress();
  // The link that had the focus has gone with its object.
  (selected ? find("object", HTMLElement) : tree).focus();
});
followAddress();
