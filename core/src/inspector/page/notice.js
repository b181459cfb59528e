// Telling the user why something wasn't done, for as long as that matters.

import { Refusal } from "./api.js";
import { find, make, withCode } from "./dom.js";

/** The page can't see every cause go, so a refusal lasts this many milliseconds at most. */
const LIFETIME = 10_000;

/** @type {Set<Notice>} those that show a refusal which isn't about an entry */
const passing = new Set();
/** @type {Set<Notice>} those beside an entry that the game hasn't taken */
const entries = new Set();

/** The place for one control's refusals. Once it has left the page, `pageNotice` speaks for it. */
export class Notice {
  element = make("p", { className: "problem", role: "alert", hidden: true });
  /** Whether its change is on the way. */
  isWaiting = false;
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
    if (!this.element.isConnected) {
      entries.delete(this);
      pageNotice.refuse(`\`${this.#subject}\` was not changed: ${reason}`);
      return;
    }
    this.#reason = reason;
    this.element.replaceChildren(...withCode(reason));
    this.element.hidden = false;
    this.element.scrollIntoView({ block: "nearest" });
    if (entries.has(this)) return;
    passing.add(this);
    this.#timer = setTimeout(() => this.clear(), LIFETIME);
  }

  clear() {
    clearTimeout(this.#timer);
    passing.delete(this);
    this.#reason = "";
    this.element.hidden = true;
  }

  /** Tells of the entries whose controls have left the page. */
  static reportDropped() {
    for (const notice of entries) {
      if (notice.element.isConnected || notice.isWaiting) continue;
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
