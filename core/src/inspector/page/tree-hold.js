// Keeping the tree's rows still while objects come and go.

/** @import { Handle, Row } from "./protocol.d.ts" */

import { isOnScreen, resize, total, tree } from "./tree-scroll.js";

/** @typedef {Row & { hasLeft?: boolean }} DrawnRow a row may be held after its object has left */

/**
 * How far the rows on screen have moved in the list, as objects above them came and went.
 * @param {DrawnRow[]} drawn
 * @param {Row[]} latest
 * @param {Handle | null} selected
 */
export function shiftOf(drawn, latest, selected) {
  if (tree.scrollTop === 0) return 0;
  const indices = new Map(latest.map((row) => [row.handle, row.index]));
  const staying = drawn.filter((row) => isOnScreen(row) && indices.has(row.handle));
  const anchor = staying.find((row) => row.handle === selected) ?? staying[0];
  return anchor ? (indices.get(anchor.handle) ?? anchor.index) - anchor.index : 0;
}

/**
 * Takes a new answer, but leaves each row on screen in its place, and lets no other in among them.
 * @param {DrawnRow[]} drawn
 * @param {{ rows: Row[], total: number }} answer
 * @param {number} shift from `shiftOf`
 * @returns {{ rows: DrawnRow[], differs: boolean }} and whether the game's own list is another
 */
export function hold(drawn, answer, shift) {
  const latest = new Map(answer.rows.map((row) => [row.handle, row]));
  const onScreen = drawn.filter(isOnScreen);
  shift = Math.max(shift, -(onScreen[0]?.index ?? 0));
  const held = onScreen.map((row) => {
    const now = latest.get(row.handle) ?? { ...row, hasLeft: true };
    return { ...now, index: row.index + shift };
  });
  resize(Math.max(answer.total, total + shift), shift);
  const handles = new Set(held.map((row) => row.handle));
  const around = answer.rows.filter((row) => !isOnScreen(row) && !handles.has(row.handle));
  const rows = [...held, ...around].sort((one, other) => one.index - other.index);
  const isMoved = (/** @type {Row} */ row) => latest.get(row.handle)?.index !== row.index;
  return { rows, differs: rows.length !== latest.size || held.some(isMoved) };
}
