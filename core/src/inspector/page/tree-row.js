// One row of the tree.

/** @import { DrawnRow } from "./tree-hold.js" */

import { make, setText } from "./dom.js";
import { formatCount, shortHandle, titleOf } from "./format.js";
import { offsetOf } from "./tree-scroll.js";

/** Deeper rows aren't indented further, but show their depth. */
const MAX_INDENT = 10;

/** @param {DrawnRow} row */
export function titleOfRow({ name, components }) {
  return titleOf({ name, rarest: components[0] ?? null });
}

export class TreeRow {
  #twisty = make("span", { className: "twisty" });
  #depth = make("span", { className: "badge figure" });
  #name = make("span", { className: "name" });
  #hidden = make("span", { className: "badge figure" });
  #components = make("span", { className: "components faint" });
  #row;
  #tree;

  /**
   * @param {DrawnRow} row
   * @param {Record<"select" | "toggle", (row: DrawnRow) => void> & {
   *   isSelected(row: DrawnRow): boolean
   * }} tree
   */
  constructor(row, tree) {
    this.#row = row;
    this.#tree = tree;
    const handle = make("span", { className: "code faint" }, shortHandle(row.handle));
    const parts = [this.#twisty, this.#depth, this.#name, this.#hidden, this.#components, handle];
    this.element = make("div", { role: "treeitem", id: `row-${row.handle}` }, ...parts);
    // On the press, as rows may move before the release.
    this.element.onmousedown = (event) => {
      if (event.button !== 0) return;
      if (event.target === this.#twisty && this.#row.children > 0) tree.toggle(this.#row);
      else tree.select(this.#row);
    };
  }

  /** @param {DrawnRow} row */
  show(row) {
    this.#row = row;
    const { element } = this;
    element.style.top = `${offsetOf(row.index)}px`;
    element.style.setProperty("--depth", String(Math.min(row.depth, MAX_INDENT)));
    element.ariaLevel = String(row.depth + 1);
    element.ariaSelected = String(this.#tree.isSelected(row));
    element.ariaExpanded = row.children > 0 ? String(row.open) : null;
    element.ariaDescription = row.hasLeft ? "no longer here" : row.running ? null : "stopped";
    element.classList.toggle("stopped", !row.running);
    element.classList.toggle("left", row.hasLeft === true);
    element.classList.toggle("unnamed", !row.name);
    setText(this.#depth, row.depth > MAX_INDENT ? `depth ${formatCount(row.depth)}` : "");
    setText(this.#hidden, row.children > 0 && !row.open ? formatCount(row.children) : "");
    setText(this.#name, titleOfRow(row));
    const { name, components } = row;
    const others = name ? components.filter((it) => it !== "Name") : components.slice(1);
    setText(this.#components, others.join(" · "));
  }
}
