// One line of a card.

/** @import { Field, Target } from "./protocol.d.ts" */

import { handOverFocus, make, setText } from "./dom.js";
import { TextEditor, Toggle, describe } from "./editors.js";
import { formatCounted, isHandle, shortHandle } from "./format.js";
import { Notice } from "./notice.js";
import { request } from "./requests.js";
import { ShapeEditor } from "./shape.js";

const SHAPES = ["unit", "none", "list", "map", "struct", "variant"];

/**
 * @typedef {object} Line a field with its place on the card
 * @property {string} label
 * @property {string[]} path
 * @property {Field} field
 * @property {number} depth
 * @property {boolean | null} open `null` if it has no parts
 */

export class FieldRow {
  #twisty = make("button", { type: "button", className: "twisty" });
  #label = make("span", { className: "label" });
  #cell = make("span", { className: "cell" });
  #type = make("span", { className: "type faint" });
  #link = make("a", { className: "code" });
  /** @type {TextEditor | Toggle | null} `null` while the cell holds a summary */
  #editor = null;
  #summary;
  #target;
  #editable;
  #shape;
  #notice;

  /**
   * @param {Target} target
   * @param {boolean} editable
   * @param {(open: boolean) => void} fold
   */
  constructor(target, editable, fold) {
    this.#target = target;
    this.#editable = editable;
    this.#notice = new Notice(describe(target));
    this.#shape = new ShapeEditor(target, this.#notice);
    this.#twisty.ariaLabel = `Parts of ${describe(target)}`;
    this.#twisty.onclick = () => fold(this.#twisty.ariaExpanded !== "true");
    // The opener beside it does the same for the keyboard.
    const onclick = editable ? () => this.#shape.toggle() : null;
    this.#summary = make("span", { className: "summary", onclick });
    this.#summary.classList.toggle("editable", editable);
    this.#cell.append(this.#summary);
    const name = make("span", { className: "name" }, this.#twisty, this.#label);
    const parts = [name, this.#cell, this.#link, this.#type, this.#shape.opener];
    const line = make("div", { className: "line" }, ...parts);
    const below = [this.#shape.element, this.#notice.element];
    this.element = make("div", { className: "field", tabIndex: -1 }, line, ...below);
    this.element.onkeydown = (event) => {
      if (event.target === this.element && this.#editor instanceof TextEditor) {
        this.#editor.pressBeside(event);
      }
    };
  }

  get isBusy() {
    return this.#shape.isOpen || this.#hasDraft;
  }

  get #hasDraft() {
    return this.#editor instanceof TextEditor && this.#editor.isBusy;
  }

  /** @param {Line} line */
  show({ label, field, depth, open }) {
    this.element.style.setProperty("--depth", String(Math.min(depth, 8)));
    this.#twisty.disabled = open === null;
    this.#twisty.ariaExpanded = String(open === true);
    if (this.#label.title !== label) {
      this.#label.title = label;
      const link = isHandle(label) ? make("a", { href: `#${label}` }, label) : null;
      this.#label.replaceChildren(link ?? label);
    }

    const linked = field.kind === "text" && isHandle(field.text);
    this.#link.hidden = !linked;
    if (linked) {
      this.#link.href = `#${field.text}`;
      setText(this.#link, `→ ${shortHandle(field.text)}`);
    }
    this.#type.hidden = linked;
    const isShape = SHAPES.includes(field.kind);
    setText(this.#type, isShape ? "" : `${field.kind}${field.optional ? "?" : ""}`);
    // A one-line input would drop the breaks.
    const needsJson = isShape || /[\r\n]/.test(field.text);
    const offersJson = this.#editable && (needsJson || field.optional || this.#shape.isOpen);
    this.#shape.opener.style.visibility = offersJson ? "" : "hidden";
    if (!this.#hasDraft) this.#showValue(field, needsJson);
  }

  /**
   * @param {Field} field
   * @param {boolean} needsJson
   */
  #showValue(field, needsJson) {
    if (needsJson || !this.#editable) {
      if (this.#editor) this.#use(null);
      this.#summary.dataset.kind = field.kind;
      setText(this.#summary, summarize(field));
    } else if (field.kind === "bool") {
      const toggle = this.#editor instanceof Toggle ? this.#editor : this.#use(this.#makeToggle());
      toggle.show(field.text === "true");
    } else if (this.#editor instanceof TextEditor) {
      this.#editor.show(field.text);
    } else {
      this.#use(new TextEditor(this.#target, this.#notice, this.element)).show(field.text);
    }
  }

  #makeToggle() {
    return new Toggle(make("input", { type: "checkbox" }), (on) =>
      request(this.#notice, "edit", { target: this.#target, input: { text: String(on) } }),
    );
  }

  /**
   * @template {TextEditor | Toggle | null} Editor
   * @param {Editor} editor
   */
  #use(editor) {
    handOverFocus(this.#cell);
    this.#editor = editor;
    if (editor) editor.element.ariaLabel = describe(this.#target);
    this.#cell.replaceChildren(editor?.element ?? this.#summary);
    return editor;
  }
}

/** @param {Field} field */
function summarize({ kind, text, parts }) {
  if (kind === "unit") return "()";
  if (kind === "none") return "None";
  if (kind === "list") return formatCounted(parts.length, "item");
  if (kind === "map") return formatCounted(parts.length, "entry", "entries");
  if (kind === "struct") return formatCounted(parts.length, "field");
  return text;
}
