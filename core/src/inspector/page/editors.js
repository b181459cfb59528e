// The controls that change a value.

/** @import { Target } from "./protocol.d.ts" */

import { ask, change, explain } from "./api.js";
import { make } from "./dom.js";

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
  #problem;

  /**
   * @param {Target} target
   * @param {HTMLElement} problem
   */
  constructor(target, problem) {
    this.#target = target;
    this.#problem = problem;
    const input = this.element;
    input.onfocus = input.onpointerdown = () => void (this.#held = true);
    input.oninput = () => this.#setDraft(true);
    input.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Enter") this.#apply();
      else if (event.key === "Escape") this.#drop();
      else this.#held = true;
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

  /** @param {boolean} draft */
  #setDraft(draft) {
    this.#draft = this.#held = draft;
    this.#sent = null;
    this.element.classList.toggle("draft", draft);
    this.element.ariaInvalid = null;
  }

  async #apply() {
    if (!this.#draft) return this.#drop();
    const text = (this.#sent = this.element.value);
    const made = await change(this.#problem, "edit", { target: this.#target, input: { text } });
    if (this.#sent !== text) return;
    if (made) this.#setDraft(false);
    else this.element.ariaInvalid = "true";
  }

  #drop() {
    this.#setDraft(false);
    this.#problem.hidden = true;
    this.show(this.#latest);
  }
}

/** A checkbox that follows the game, except while its own change is on the way. */
export class Toggle {
  #pending = 0;

  /**
   * @param {HTMLInputElement} element
   * @param {(on: boolean) => Promise<unknown>} send
   */
  constructor(element, send) {
    this.element = element;
    element.onchange = async () => {
      this.#pending += 1;
      await send(element.checked);
      this.#pending -= 1;
    };
  }

  /** @param {boolean} on */
  show(on) {
    if (this.#pending === 0) this.element.checked = on;
  }
}

/** Edits a part as JSON, which is how a list grows, an enum switches and a `None` is filled. */
export class ShapeEditor {
  element = make("div", { className: "shape", hidden: true });
  opener = make("button", { type: "button", className: "quiet icon code" }, "{}");
  #target;
  #problem;

  /**
   * @param {Target} target
   * @param {HTMLElement} problem
   */
  constructor(target, problem) {
    this.#target = target;
    this.#problem = problem;
    this.opener.title = this.opener.ariaLabel = `Edit ${describe(target)} as JSON`;
    this.opener.onclick = () => this.toggle();
  }

  get isOpen() {
    return !this.element.hidden;
  }

  async toggle() {
    if (this.isOpen) return this.#close();
    try {
      const { json, variants } = await ask("source", { target: this.#target });
      this.#open(json, variants);
    } catch (error) {
      explain(this.#problem, error);
    }
  }

  /**
   * @param {string} json
   * @param {string[]} variants
   */
  #open(json, variants) {
    const rows = Math.min(json.split("\n").length + 1, 14);
    const ariaLabel = `JSON of ${describe(this.#target)}`;
    const area = make("textarea", { value: json, rows, spellcheck: false, ariaLabel });
    const apply = async () => {
      const edit = { target: this.#target, input: { json: area.value } };
      if (await change(this.#problem, "edit", edit)) this.#close();
    };
    const choices = variants.map((name) => {
      const onclick = () => {
        // It is that variant already, and keeps its data.
        if (Object.hasOwn(Object(JSON.parse(json)), name)) return this.#close();
        area.value = JSON.stringify(name);
        return apply();
      };
      return make("button", { type: "button", className: "code", onclick }, name);
    });
    this.element.onkeydown = (event) => {
      if (event.key === "Escape") this.#close();
      else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) apply();
    };
    this.element.replaceChildren(
      make("div", { className: "choices" }, ...choices),
      area,
      make(
        "div",
        { className: "choices" },
        make("button", { type: "button", className: "primary", onclick: apply }, "Apply"),
        make("button", { type: "button", onclick: () => this.#close() }, "Cancel"),
        make("span", { className: "faint" }, "Ctrl+Enter applies"),
      ),
    );
    this.element.hidden = false;
    this.#problem.hidden = true;
    area.focus();
  }

  #close() {
    this.element.hidden = this.#problem.hidden = true;
    this.opener.focus();
  }
}

/**
 * Like `Position.x`.
 * @param {Target} target
 */
export function describe(target) {
  return [target.name, ...target.path].join(".");
}
