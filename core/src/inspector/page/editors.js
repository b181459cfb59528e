// The controls that change a single value.

/** @import { Notice } from "./notice.js" */
/** @import { Target } from "./protocol.d.ts" */

import { make } from "./dom.js";
import { request } from "./requests.js";

/** A line of text that follows the game, except while the user is at it. */
export class TextEditor {
  element = make("input", { type: "text", spellcheck: false, autocomplete: "off" });
  #latest = "";
  /** The caret is in it, and a refresh would move that. */
  #held = false;
  /** It holds text that the game hasn't taken. */
  #draft = false;
  /** @type {string | null} the draft that was last sent */
  #sent = null;
  #target;
  #notice;
  #row;

  /**
   * @param {Target} target
   * @param {Notice} notice
   * @param {HTMLElement} row takes the focus after an edit, so that keys are shortcuts again
   */
  constructor(target, notice, row) {
    this.#target = target;
    this.#notice = notice;
    this.#row = row;
    const input = this.element;
    input.onfocus = () => void (this.#held = true);
    input.oninput = () => this.#setDraft(true);
    input.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      if (event.key === "Enter" && this.#draft) this.#apply();
      else this.#drop();
      this.#held = false;
      row.focus();
    };
    input.onblur = () => {
      // Switching to another window is not the end of an edit.
      if (!document.hasFocus()) return;
      this.#held = false;
      if (this.#draft && input.value !== this.#sent) this.#apply();
    };
  }

  get isBusy() {
    return this.#draft;
  }

  /** @param {string} text */
  show(text) {
    this.#latest = text;
    if (!this.#held && !this.#draft && this.element.value !== text) this.element.value = text;
  }

  /**
   * Takes a key that was pressed while the row had the focus.
   * @param {KeyboardEvent} event
   */
  pressBeside({ key, shiftKey }) {
    if (key === "Escape") this.#drop();
    // The browser then takes a Tab on from the input, to the next field.
    if (key === "Enter" || (key === "Tab" && !shiftKey)) this.element.focus();
    if (key === "Enter") this.element.select();
  }

  /** @param {boolean} draft */
  #setDraft(draft) {
    this.#draft = draft;
    this.#sent = null;
    this.#notice.setEntry(draft);
    this.element.classList.toggle("draft", draft);
    this.element.ariaInvalid = null;
  }

  async #apply() {
    const text = (this.#sent = this.element.value);
    const [target, control] = [this.#target, new AbortController()];
    const answer = await request(this.#notice, "edit", { target, input: { text } }, control);
    if (this.#sent !== text) return;
    if (answer !== undefined) return this.#setDraft(false);
    if (control.signal.aborted) return this.#drop();
    this.element.ariaInvalid = "true";
    if (document.activeElement === this.#row) this.element.focus();
  }

  #drop() {
    this.#setDraft(false);
    this.element.value = this.#latest;
  }
}

/** A checkbox that follows the game, except while its own change is on the way. */
export class Toggle {
  #pending = 0;
  #latest = false;

  /**
   * @param {HTMLInputElement} element
   * @param {(on: boolean) => Promise<null | undefined>} send
   */
  constructor(element, send) {
    this.element = element;
    element.onchange = async () => {
      const on = element.checked;
      this.#pending += 1;
      const answer = await send(on);
      this.#pending -= 1;
      this.show(answer === undefined ? this.#latest : on);
    };
  }

  /** @param {boolean} on */
  show(on) {
    this.#latest = on;
    if (this.#pending === 0) this.element.checked = on;
  }
}

/**
 * Like `Position.x`.
 * @param {Target} target
 */
export function describe(target) {
  return [target.name, ...target.path].join(".");
}
