// The tree of objects. Only the rows on screen, and a few around them, are fetched and drawn.

/** @import { Folding, Handle, Row } from "./protocol.d.ts" */

import { Feed, ask } from "./api.js";
import { List, find, formatCount, isHandle, make, setText, shortHandle } from "./dom.js";
import { focusObject, showObject } from "./object.js";

/** As in `style.css`. */
const ROW_HEIGHT = 26;
const SPARE_ROWS = 40;
/** The server's limit. */
const MAX_ROWS = 500;
/** Browsers cap an element's height, so a longer list scrolls faster than its scrollbar. */
const MAX_HEIGHT = 8_000_000;
/** Deeper rows aren't indented further, but show their depth. */
const MAX_INDENT = 10;
/** An object with more children starts collapsed, so that it doesn't bury the rest. */
const MOST_CHILDREN_OPEN = 20;
const MAX_OBJECTS = 2 ** 24 - 1;

const tree = find("tree", HTMLElement);
const sheet = find("tree-rows", HTMLElement);
const search = find("search", HTMLInputElement);
const empty = find("tree-empty", HTMLElement);

/** @type {Folding} */
let folding = { open_up_to: MOST_CHILDREN_OPEN, chosen: {} };
/** @type {Row[]} */
let rows = [];
let total = 0;
/** @type {Handle | null} */
let selected = null;
/** Where the selected row was last seen. The arrow keys go on from there. */
let cursor = -1;
/** Whether the row at `cursor` is to be selected when it arrives. */
let seeking = false;
/** @type {Handle | null} */
let reveal = null;

class TreeRow {
  #twisty = make("span", { className: "twisty" });
  #depth = make("span", { className: "badge figure" });
  #name = make("span", { className: "name" });
  #hidden = make("span", { className: "badge figure" });
  #components = make("span", { className: "components faint" });
  #row;

  /** @param {Row} row */
  constructor(row) {
    this.#row = row;
    const handle = make("span", { className: "code faint" }, shortHandle(row.handle));
    const parts = [this.#twisty, this.#depth, this.#name, this.#hidden, this.#components, handle];
    this.element = make("div", { role: "treeitem", id: `row-${row.handle}` }, ...parts);
    // On the press, as rows may move before the release.
    this.element.onpointerdown = (event) => {
      if (event.button !== 0) return;
      if (event.target === this.#twisty && this.#row.children > 0) toggle(this.#row);
      else select(this.#row);
    };
  }

  /** @param {Row} row */
  show(row) {
    this.#row = row;
    const { element } = this;
    element.style.top = `${row.index * ROW_HEIGHT - listTop() + tree.scrollTop}px`;
    element.style.setProperty("--depth", String(Math.min(row.depth, MAX_INDENT)));
    element.ariaLevel = String(row.depth + 1);
    element.ariaSelected = String(row.handle === selected);
    element.ariaExpanded = row.children > 0 ? String(row.open) : null;
    element.ariaDescription = row.running ? null : "stopped";
    element.classList.toggle("stopped", !row.running);
    element.classList.toggle("unnamed", !row.name);
    setText(this.#depth, row.depth > MAX_INDENT ? `depth ${formatCount(row.depth)}` : "");
    setText(this.#hidden, row.children > 0 && !row.open ? formatCount(row.children) : "");
    const components = row.components.filter((name) => !(row.name && name === "Name"));
    setText(this.#name, row.name || (components.shift() ?? "no components"));
    setText(this.#components, components.join(" · "));
  }
}

/** @type {List<Row, TreeRow>} */
const list = new List(
  sheet,
  (row) => row.handle,
  (row) => new TreeRow(row),
);

const feed = new Feed(200, async () => {
  const asked = { search: search.value, folding, reveal };
  const first = Math.max(0, Math.floor(listTop() / ROW_HEIGHT) - SPARE_ROWS);
  const count = Math.min(rowsOnScreen() + 2 * SPARE_ROWS, MAX_ROWS);
  const scrolled = tree.scrollTop;
  const answer = await ask("rows", { ...asked, first, count });
  if (asked.search !== search.value || asked.folding !== folding || asked.reveal !== reveal) return;
  const shift = tree.scrollTop === scrolled && scrolled > 0 && !seeking ? shiftTo(answer.rows) : 0;
  ({ rows, total, folding } = answer);
  reveal = null;
  sheet.style.height = `${Math.min(total * ROW_HEIGHT, MAX_HEIGHT)}px`;
  if (shift !== 0) tree.scrollTop += (shift * ROW_HEIGHT) / scrollSpeed();
  if (answer.revealed !== null) scrollToRow(answer.revealed, true);
  if (seeking) moveTo(cursor);
  else cursor = selectedRow()?.index ?? cursor;

  const searching = asked.search.trim() !== "";
  setText(find("tree-count", HTMLElement), searching ? `${formatCount(total)} found` : "");
  empty.hidden = total > 0;
  setText(empty, searching ? "Nothing matches." : "The game has no objects.");
  draw();
});

/**
 * How far the rows on screen have moved in the list, as objects above them came and went. Scrolling
 * by as much holds them still under the pointer.
 * @param {Row[]} latest
 */
function shiftTo(latest) {
  const indices = new Map(latest.map((row) => [row.handle, row.index]));
  const top = listTop() / ROW_HEIGHT;
  const onScreen = (/** @type {Row} */ row) => row.index >= top && row.index < top + rowsOnScreen();
  const staying = rows.filter((row) => onScreen(row) && indices.has(row.handle));
  const anchor = staying.find((row) => row.handle === selected) ?? staying[0];
  return anchor ? (indices.get(anchor.handle) ?? anchor.index) - anchor.index : 0;
}

function draw() {
  list.show(rows);
  if (selectedRow()) tree.setAttribute("aria-activedescendant", `row-${selected}`);
  else tree.removeAttribute("aria-activedescendant");
}

function selectedRow() {
  return rows.find((row) => row.handle === selected);
}

function rowsOnScreen() {
  return Math.floor(tree.clientHeight / ROW_HEIGHT);
}

/** How many pixels of the list pass for one of scrolling. */
function scrollSpeed() {
  return Math.max(1, (total * ROW_HEIGHT - tree.clientHeight) / (MAX_HEIGHT - tree.clientHeight));
}

/** How many pixels of the list are above the screen. */
function listTop() {
  return tree.scrollTop * scrollSpeed();
}

/**
 * @param {number} index
 * @param {boolean} center whether a row that is off screen goes to the middle, or just into view
 */
function scrollToRow(index, center) {
  const highest = index * ROW_HEIGHT;
  const lowest = highest + ROW_HEIGHT - tree.clientHeight;
  const nearest = Math.min(Math.max(listTop(), lowest), highest);
  if (nearest === listTop()) return;
  tree.scrollTop = (center ? (highest + lowest) / 2 : nearest) / scrollSpeed();
}

/** @param {Row} row */
function select(row) {
  selected = row.handle;
  cursor = row.index;
  seeking = false;
  history.replaceState(null, "", `#${selected}`);
  showObject(selected);
  draw();
}

/** @param {number} index */
function moveTo(index) {
  cursor = Math.max(0, Math.min(index, total - 1));
  scrollToRow(cursor, false);
  const row = rows.find((row) => row.index === cursor);
  seeking = !row && total > 0;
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
  rows = [];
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
  const top = Math.floor(listTop() / ROW_HEIGHT);
  const first = Math.max(0, top - SPARE_ROWS / 2);
  const last = Math.min(total - 1, top + rowsOnScreen() + SPARE_ROWS / 2);
  if (first < (rows[0]?.index ?? total) || last > (rows.at(-1)?.index ?? -1)) feed.refresh();
};
search.oninput = () => searchFor(search.value);
search.onkeydown = (event) => {
  if (event.isComposing || (event.key !== "ArrowDown" && event.key !== "Enter")) return;
  event.preventDefault();
  tree.focus();
  moveTo(0);
  seeking = !selectedRow();
};
find("unfold", HTMLElement).onclick = () => refold({ open_up_to: MAX_OBJECTS, chosen: {} });
find("fold", HTMLElement).onclick = () => refold({ open_up_to: 0, chosen: {} });
addEventListener("hashchange", followAddress);
followAddress();
