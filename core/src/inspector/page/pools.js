// How full the pools are, and the resources.

/** @import { Resource, Status, Usage } from "./protocol.d.ts" */

import { Feed, ask } from "./api.js";
import { List, find, formatBytes, formatCount, make, setText } from "./dom.js";
import { Card } from "./fields.js";
import { searchFor } from "./tree.js";

/** A pool whose peak has reached this share of its capacity is marked. */
const NEARLY_FULL = 0.9;

/** @typedef {{ usage: Usage, search: string }} Pool */

class PoolRow {
  #len = make("span", { className: "figure" });
  #capacity = make("span", { className: "figure faint" });
  #peak = make("span", { className: "figure" });
  #bytes = make("span", { className: "figure" });
  #bar;
  #shown = "";

  /** @param {Pool} pool */
  constructor({ usage: { name }, search }) {
    this.#bar = make("span", { className: "bar", role: "meter", ariaLabel: name });
    const title = `List ${search ? `the objects that have a ${name}` : "all objects"}`;
    const onclick = () => searchFor(search);
    this.element = make(
      "div",
      { className: "pool" },
      make("button", { type: "button", className: "name", title, onclick }, name),
      make("span", { className: "use" }, this.#len, this.#capacity),
      this.#bar,
      make("span", { className: "more faint" }, this.#peak, this.#bytes),
    );
  }

  /** @param {Pool} pool */
  show({ usage, search }) {
    const { len, peak, capacity, bytes } = usage;
    if (this.#shown === (this.#shown = `${len} ${peak}`)) return;
    setText(this.#len, formatCount(len));
    setText(this.#capacity, ` / ${formatCount(capacity)}`);
    setText(this.#peak, `peak ${formatCount(peak)}`);
    setText(this.#bytes, search ? formatBytes(bytes) : "");
    this.#bar.ariaValueNow = String(len);
    this.#bar.ariaValueMax = String(capacity);
    this.#bar.style.setProperty("--len", `${(100 * len) / capacity}%`);
    this.#bar.style.setProperty("--peak", `${(100 * peak) / capacity}%`);
    this.element.classList.toggle("tight", peak >= NEARLY_FULL * capacity);
  }
}

/** @type {List<Pool, PoolRow>} */
const pools = new List(
  find("pools", HTMLElement),
  (pool) => pool.search,
  (pool) => new PoolRow(pool),
);

/** @param {Status} status */
export function showPools(status) {
  setText(find("memory", HTMLElement), `${formatBytes(status.objects.bytes)} in all`);
  pools.show([
    { usage: { ...status.objects, name: "All objects" }, search: "" },
    ...status.pools.map((usage) => ({ usage, search: `has:${usage.name}` })),
  ]);
}

/** @type {List<Resource, { element: HTMLElement, show(resource: Resource): void }>} */
const resources = new List(
  find("resources", HTMLElement),
  (resource) => resource.name,
  ({ name, bytes }) => {
    const size = make("span", { className: "figure faint" }, formatBytes(bytes));
    const card = new Card({ name }, size);
    return { element: card.element, show: (resource) => card.show(resource.value) };
  },
);

new Feed(250, async () => {
  const latest = await ask("resources", {});
  find("resources-heading", HTMLElement).hidden = latest.length === 0;
  resources.show(latest);
});
