// Where the tree's rows are on screen.

import { find } from "./dom.js";

/** As in `tree.css`. */
const ROW_HEIGHT = 26;
/** Browsers cap an element's height, so a longer list scrolls faster than its scrollbar. */
const MAX_HEIGHT = 8_000_000;

export const tree = find("tree", HTMLElement);
export const sheet = find("tree-rows", HTMLElement);
/** How many rows the list has, fetched or not. */
export let total = 0;

export function rowsOnScreen() {
  return Math.floor(tree.clientHeight / ROW_HEIGHT);
}

/** The index of the first row that can be seen. */
export function topRow() {
  return Math.floor(listTop() / ROW_HEIGHT);
}

/**
 * Whether any of a row can be seen.
 * @param {{ index: number }} row
 */
export function isOnScreen({ index }) {
  return index >= topRow() && index * ROW_HEIGHT < listTop() + tree.clientHeight;
}

/**
 * The pixels from the sheet's top to a row.
 * @param {number} index
 */
export function offsetOf(index) {
  return index * ROW_HEIGHT - listTop() + tree.scrollTop;
}

/** How many pixels of the list pass for one of scrolling. */
export function scrollSpeed() {
  return Math.max(1, (total * ROW_HEIGHT - tree.clientHeight) / (MAX_HEIGHT - tree.clientHeight));
}

/** How many pixels of the list are above the screen. */
function listTop() {
  return tree.scrollTop * scrollSpeed();
}

/**
 * Changes the list's length and scrolls it, in one move.
 * @param {number} rows
 * @param {number} shift by how many rows
 */
export function resize(rows, shift) {
  const top = listTop() + shift * ROW_HEIGHT;
  total = rows;
  sheet.style.height = `${Math.min(total * ROW_HEIGHT, MAX_HEIGHT)}px`;
  if (shift !== 0) tree.scrollTop = top / scrollSpeed();
}

/**
 * @param {number} index
 * @param {boolean} center whether a row that is off screen goes to the middle, or just into view
 */
export function scrollToRow(index, center) {
  const highest = index * ROW_HEIGHT;
  const lowest = highest + ROW_HEIGHT - tree.clientHeight;
  const nearest = Math.min(Math.max(listTop(), lowest), highest);
  if (nearest === listTop()) return;
  tree.scrollTop = (center ? (highest + lowest) / 2 : nearest) / scrollSpeed();
}
