// The editor for what a line of text can't hold.

/** @import { Notice } from "./notice.js" */
/** @import { Target } from "./protocol.d.ts" */

import { ask } from "./api.js";
import { change } from "./changes.js";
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
    try {
      const { json, variants } = await ask("source", { target: this.#target });
      this.#open(json, variants);
    } catch (error) {
      this.#notice.explain(error);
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
    area.oninput = () => this.#notice.setEntry(true);
    const apply = async () => {
      const edit = { target: this.#target, input: { json: area.value } };
      if ((await change(this.#notice, "edit", edit)) === "made") this.#close();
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
    this.#notice.clear();
    area.focus();
  }

  #close() {
    this.element.hidden = true;
    this.#notice.setEntry(false);
    this.opener.focus();
  }
}
