// How full the pools are.

/** @import { Status, Usage } from "./protocol.d.ts" */

import { onStatus } from "./bar.js";
import { find, make, setText } from "./dom.js";
import { formatBytes, formatCount } from "./format.js";
import { List } from "./list.js";
import { isPointingAt } from "./pointer.js";
import { searchFor } from "./tree.js";

/** A pool whose peak has reached this share of its capacity is marked. */
const NEARLY_FULL = 0.9;

/** @type {Record<string, (one: Usage, other: Usage) => number>} by the values of `#pool-order` */
const ORDERS = {
  use: (one, other) => other.len / other.capacity - one.len / one.capacity,
  peak: (one, other) => other.peak / other.capacity - one.peak / one.capacity,
  memory: (one, other) => other.bytes - one.bytes,
  name: (one, other) => one.name.localeCompare(other.name, "en"),
};

/** @typedef {{ usage: Usage & { kind?: string }, search: string }} Pool */

class PoolRow {
  #len = make("span", { className: "figure" });
  #capacity = make("span", { className: "figure faint" });
  #share = make("span", { className: "share figure" });
  #peak = make("span", { className: "figure" });
  #peakShare = make("span", { className: "figure" });
  #bar;
  #shown = "";

  /** @param {Pool} pool */
  constructor({ usage: { name, kind, bytes }, search }) {
    this.#bar = make("span", { className: "bar", role: "meter", ariaLabel: name });
    const title = `List ${search ? `the objects that have a ${name}` : "all objects"}`;
    const onclick = () => searchFor(search);
    this.element = make(
      "div",
      { className: "pool" },
      make("button", { type: "button", className: "name", title, onclick }, name),
      make("span", { className: "use" }, this.#len, this.#capacity),
      this.#share,
      this.#bar,
      make("span", { className: "kind figure faint" }, kind ? `${kind} · ${formatBytes(bytes)}` : ""),
      make("span", { className: "more faint" }, this.#peak, this.#peakShare),
    );
  }

  /** @param {Pool} pool */
  show({ usage: { len, peak, capacity } }) {
    if (this.#shown === (this.#shown = `${len} ${peak}`)) return;
    setText(this.#len, formatCount(len));
    setText(this.#capacity, ` / ${formatCount(capacity)}`);
    setText(this.#share, formatShare(len, capacity));
    setText(this.#peak, `peak ${formatCount(peak)}`);
    setText(this.#peakShare, formatShare(peak, capacity));
    this.#bar.ariaValueNow = String(len);
    this.#bar.ariaValueMax = String(capacity);
    this.#bar.style.setProperty("--len", `${(100 * len) / capacity}%`);
    this.#bar.style.setProperty("--peak", `${(100 * peak) / capacity}%`);
    this.element.classList.toggle("tight", peak >= NEARLY_FULL * capacity);
  }
}

/**
 * Rounds down, so that only a full pool says 100%.
 * @param {number} count
 * @param {number} capacity
 */
function formatShare(count, capacity) {
  const percent = Math.floor((100 * count) / capacity);
  return percent === 0 && count > 0 ? "<1%" : `${percent}%`;
}

const rows = find("pool-rows", HTMLElement);
const order = find("pool-order", HTMLSelectElement);
/** @type {List<Pool, PoolRow>} */
const list = new List(
  rows,
  (pool) => pool.search,
  (pool) => new PoolRow(pool),
);

/** @type {Status | null} */
let status = null;
/** @type {Map<string, number>} each pool's row, by name */
let places = new Map();

/** @param {boolean} mayMove whether the rows are sorted again */
function draw(mayMove) {
  if (!status) return;
  if (mayMove) {
    const sorted = status.pools.toSorted(ORDERS[order.value] ?? (() => 0));
    places = new Map(sorted.map((pool, place) => [pool.name, place]));
  }
  const placeOf = (/** @type {Usage} */ pool) => places.get(pool.name) ?? 0;
  const pools = status.pools.toSorted((one, other) => placeOf(one) - placeOf(other));
  setText(find("memory", HTMLElement), `${formatBytes(status.objects.bytes)} in all`);
  list.show([
    { usage: { ...status.objects, name: "All objects" }, search: "" },
    ...pools.map((usage) => ({ usage, search: `has:${usage.name}` })),
  ]);
}

onStatus((latest) => {
  status = latest;
  draw(!isPointingAt(rows) && !rows.querySelector(":focus-visible"));
});
order.onchange = () => {
  rows.scrollTop = 0;
  draw(true);
};
