// Building the page. Whatever comes from the game only ever becomes a text node or an attribute.

/** @import { Handle } from "./protocol.d.ts" */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Where a refusal is shown. */
export function makeProblem() {
  return make("p", { className: "problem", role: "alert", hidden: true });
}

/**
 * Leaves equal text alone, so that the user can select it.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Keeps an element's children in step with a list. A child that stays is never rebuilt, so it keeps
 * the focus and what was typed into it.
 * @template Item
 * @template {{ element: HTMLElement, show(item: Item): void, isBusy?: boolean }} View
 */
export class List {
  /** @type {Map<string, View>} */
  #views = new Map();
  #parent;
  #key;
  #create;

  /**
   * @param {HTMLElement} parent
   * @param {(item: Item) => string} key
   * @param {(item: Item) => View} create
   */
  constructor(parent, key, create) {
    this.#parent = parent;
    this.#key = key;
    this.#create = create;
  }

  /**
   * A view that `isBusy` stays even if its item is gone.
   * @param {Item[]} items
   */
  show(items) {
    const keyed = new Map(items.map((item) => [this.#key(item), item]));
    const lingering = new Set();
    for (const [key, view] of this.#views) {
      if (keyed.has(key)) continue;
      if (view.isBusy) {
        lingering.add(view.element);
      } else {
        view.element.remove();
        this.#views.delete(key);
      }
    }
    let next = this.#parent.firstElementChild;
    for (const [key, item] of keyed) {
      const view = this.#views.get(key) ?? this.#create(item);
      this.#views.set(key, view);
      view.show(item);
      while (next && lingering.has(next)) next = next.nextElementSibling;
      if (view.element === next) next = view.element.nextElementSibling;
      else this.#parent.insertBefore(view.element, next);
    }
  }
}

/** @param {string} text */
export function isHandle(text) {
  return /^\d+v\d+@\d+$/.test(text);
}

/**
 * Without the manager's id, as Rust prints it.
 * @param {Handle} handle
 */
export function shortHandle(handle) {
  return handle.replace(/@.*/, "");
}

/** @param {number} number */
export function formatCount(number) {
  return number.toLocaleString("en");
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.floor(Math.log2(Math.max(bytes, 1)) / 10);
  const amount = bytes / 1024 ** power;
  return `${amount.toFixed(power > 0 && amount < 100 ? 1 : 0)} ${units[power]}`;
}
