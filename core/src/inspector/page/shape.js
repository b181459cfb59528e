// The editor for what a line of text can't hold.

/** @import { Notice } from "./notice.js" */
/** @import { Target } from "./protocol.d.ts" */

import { ask } from "./api.js";
import { edit } from "./changes.js";
import { make } from "./dom.js";
import { describe } from "./editors.js";

/** Edits a part as JSON, which is how a list grows, an enum switches and a `None` is filled. */
export class ShapeEditor {
  element = make("div", { className: "shape", hidden: true });
  opener = make("button", { type: "button", className: "quiet icon code" }, "{}");
  #target;
  #notice;

  /**
   * @param {Target} target
   * @param {Notice} notice
   */
  constructor(target, notice) {
    this.#target = target;
    this.#notice = notice;
    this.opener.title = this.opener.ariaLabel = `Edit ${describe(target)} as JSON`;
    this.opener.onclick = () => this.toggle();
  }

  get isOpen() {
    return !this.element.hidden;
  }

  async toggle() {
    if (this.isOpen) return this.#close();
    const source = await this.#fetch();
    if (source) this.#open(source.json, source.variants);
  }

  /** @param {string} [variant] */
  async #fetch(variant) {
    try {
      return await ask("source", { target: this.#target, variant });
    } catch (error) {
      this.#notice.explain(error);
      return null;
    }
  }

  /**
   * @param {string} json
   * @param {string[]} variants
   */
  #open(json, variants) {
    const ariaLabel = `JSON of ${describe(this.#target)}`;
    const area = make("textarea", { spellcheck: false, ariaLabel });
    fill(area, json);
    area.oninput = () => this.#notice.setEntry(true);
    /** @type {string | undefined} not once a variant is chosen, which is then written whole */
    let since = json;
    const apply = async () => {
      const outcome = await edit(this.#notice, this.#target, { json: area.value }, since);
      if (outcome === "made") this.#close();
    };
    const choose = async (/** @type {string} */ variant) => {
      const source = await this.#fetch(variant);
      if (!source || !this.isOpen || !area.isConnected) return;
      since = undefined;
      fill(area, source.json);
      if (source.json.startsWith('"')) return apply();
      // It has data, for the user to fill in.
      this.#notice.setEntry(true);
      area.focus();
    };
    const choices = variants.map((name) =>
      make("button", { type: "button", className: "code", onclick: () => choose(name) }, name),
    );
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
    this.#notice.clear();
    area.focus();
  }

  #close() {
    this.element.hidden = true;
    this.#notice.setEntry(false);
    this.opener.focus();
  }
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} json
 */
function fill(area, json) {
  area.value = json;
  area.rows = Math.min(json.split("\n").length + 1, 14);
}
