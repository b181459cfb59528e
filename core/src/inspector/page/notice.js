// Telling the user why something wasn't done, for as long as that matters.

import { Refusal } from "./api.js";
import { find, make, withCode } from "./dom.js";

/** The page can't see every cause go, so a refusal lasts this many milliseconds at most. */
const LIFETIME = 10_000;

/** @type {Set<Notice>} those that show a refusal which isn't about an entry */
const passing = new Set();
/** @type {Set<Notice>} those beside an entry that the game hasn't taken */
const entries = new Set();

/** The place for one control's refusals. While it is out of sight, `pageNotice` speaks for it. */
export class Notice {
  element = make("p", { className: "problem", role: "alert", hidden: true });
  /** How many of its requests are on the way. */
  requests = 0;
  #reason = "";
  #timer = 0;
  #subject;

  /** @param {string} [subject] what its changes are to, like `Position.x` */
  constructor(subject = "") {
    this.#subject = subject;
  }

  /**
   * A refusal of something typed stays as long as that does.
   * @param {boolean} hasEntry
   */
  setEntry(hasEntry) {
    this.clear();
    if (hasEntry) entries.add(this);
    else entries.delete(this);
  }

  /** @param {unknown} error */
  explain(error) {
    if (!(error instanceof Refusal)) throw error;
    this.refuse(error.message);
  }

  /** @param {string} reason */
  refuse(reason) {
    this.clear();
    this.#reason = reason;
    if (!this.element.isConnected) entries.delete(this);
    if (this !== pageNotice && !this.element.parentElement?.checkVisibility()) this.#relay();
    this.element.replaceChildren(...withCode(reason));
    this.element.hidden = false;
    this.element.scrollIntoView({ block: "nearest" });
    if (entries.has(this)) return;
    passing.add(this);
    this.#timer = setTimeout(() => this.clear(), LIFETIME);
  }

  #relay() {
    const subject = this.#subject && `\`${this.#subject}\` was not changed: `;
    pageNotice.refuse(subject + this.#reason);
  }

  clear() {
    clearTimeout(this.#timer);
    passing.delete(this);
    this.#reason = "";
    this.element.hidden = true;
  }

  /**
   * Tells of the refused entries in a pane that goes out of sight.
   * @param {HTMLElement} pane
   */
  static reportCovered(pane) {
    for (const notice of entries) {
      if (notice.#reason && pane.contains(notice.element)) notice.#relay();
    }
  }

  /** Tells of the entries whose controls have left the page. */
  static reportDropped() {
    for (const notice of entries) {
      if (notice.element.isConnected || notice.requests > 0) continue;
      notice.refuse(notice.#reason || "what you typed was never applied");
    }
  }
}

/** Always in sight. */
export const pageNotice = new Notice();
find("notices", HTMLElement).append(pageNotice.element);

/**
 * Clears all but the refusals of entries.
 * @param {HTMLElement} [within]
 */
export function clearRefusals(within = document.body) {
  for (const notice of passing) if (within.contains(notice.element)) notice.clear();
}
