// Lists that follow the game.

import { handOverFocus } from "./dom.js";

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
        handOverFocus(view.element);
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
