// The editor for what a line of text can't hold.

/** @import { Notice } from "./notice.js" */
/** @import { Questions, Target } from "./protocol.d.ts" */

import { make, passFocus } from "./dom.js";
import { describe } from "./editors.js";
import { request } from "./requests.js";

/** Edits a part as JSON, which is how a list grows, an enum switches and a `None` is filled. */
export class ShapeEditor {
  element = make("div", { className: "shape", hidden: true });
  opener = make("button", { type: "button", className: "quiet icon code" }, "{}");
  #target;
  #notice;
  /** @type {AbortController | null} cancels its request, of which it has one at a time */
  #control = null;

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
    this.opener.focus();
    const source = await this.#request("source", { target: this.#target });
    if (source) this.#open(source.json, source.variants);
  }

  /**
   * @template {"source" | "edit"} Question
   * @param {Question} question
   * @param {Questions[Question][0]} details
   */
  async #request(question, details) {
    if (this.#control) return undefined;
    this.#control = new AbortController();
    this.element.ariaBusy = "true";
    const answer = await request(this.#notice, question, details, this.#control);
    this.#control = this.element.ariaBusy = null;
    return answer;
  }

  /**
   * @param {string} json
   * @param {string[]} variants
   */
  #open(json, variants) {
    const ariaLabel = `JSON of ${describe(this.#target)}`;
    const area = make("textarea", { spellcheck: false, ariaLabel });
    fill(area, json);
    area.addEventListener("beforeinput", (event) => this.#control && event.preventDefault());
    area.oninput = () => this.#notice.setEntry(true);
    /** @type {string | undefined} not once a variant is chosen, which is then written whole */
    let since = json;
    const apply = async () => {
      const edit = { target: this.#target, input: { json: area.value }, since };
      if ((await this.#request("edit", edit)) !== undefined) this.#close();
    };
    const choose = async (/** @type {string} */ variant) => {
      const source = await this.#request("source", { target: this.#target, variant });
      if (!source) return;
      since = undefined;
      fill(area, source.json);
      if (source.json.startsWith('"')) return apply();
      // It has data, for the user to fill in.
      this.#notice.setEntry(true);
      passFocus(this.element, area);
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
    passFocus(this.opener, area);
  }

  #close() {
    this.#control?.abort();
    passFocus(this.element, this.opener);
    this.element.hidden = true;
    this.#notice.setEntry(false);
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
