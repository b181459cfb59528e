// A card with the value of one component or resource.

/** @import { Field, Owner, Shown, Target } from "./protocol.d.ts" */

import { change } from "./api.js";
import { List, formatCount, isHandle, make, makeProblem, setText, shortHandle } from "./dom.js";
import { ShapeEditor, TextEditor, Toggle, describe } from "./editors.js";

/** A field with more parts than this starts collapsed. */
const MOST_PARTS_OPEN = 12;
const SHAPES = ["unit", "none", "list", "map", "struct", "variant"];

/**
 * @typedef {object} Line a field with its place on the card
 * @property {string} label
 * @property {string[]} path
 * @property {Field} field
 * @property {number} depth
 * @property {boolean | null} open `null` if it has no parts
 */

export class Card {
  heading = make("header");
  problem = makeProblem();
  #fields = make("div", { className: "fields" });
  #debug = make("pre", { hidden: true });
  #note = make("p", { className: "note faint", hidden: true });
  /** @type {Map<string, boolean>} what the user has opened or closed, by path */
  #folds = new Map();
  /** @type {Shown | null} */
  #value = null;
  /** @type {List<Line, FieldRow>} */
  #rows;
  #whole;

  /**
   * @param {Owner} owner
   * @param {HTMLElement} last what ends the heading
   */
  constructor(owner, last) {
    this.#whole = new ShapeEditor({ ...owner, path: [] }, this.problem);
    this.heading.append(make("h3", {}, owner.name), this.#whole.opener, last);
    const body = [this.#whole.element, this.problem, this.#fields, this.#debug, this.#note];
    const card = { className: "card", ariaLabel: owner.name };
    this.element = make("section", card, this.heading, ...body);
    this.#rows = new List(this.#fields, keyOf, (line) => {
      const editable = this.#value?.as === "fields" && this.#value.editable;
      return new FieldRow({ ...owner, path: line.path }, editable, (open) => {
        this.#folds.set(keyOf(line), open);
        if (this.#value) this.show(this.#value);
      });
    });
  }

  /** @param {Shown} value */
  show(value) {
    this.#value = value;
    const root = value.as === "fields" ? value.root : null;
    const isStruct = root?.kind === "struct" && !root.optional;
    /** @type {Line[]} */
    const lines = [];
    if (isStruct) {
      for (const [label, field] of root.parts) this.#gather(lines, label, [label], field, 0);
    } else if (root && (root.kind !== "unit" || root.optional)) {
      this.#gather(lines, "value", [], root, 0);
    }
    this.#rows.show(lines);
    this.#whole.opener.hidden = !(isStruct && value.as === "fields" && value.editable);

    const debug = value.as === "debug" ? value.text : null;
    this.#debug.hidden = debug === null;
    if (this.#debug.textContent !== (debug ?? "")) {
      this.#debug.replaceChildren(...withLinks(debug ?? ""));
    }
    const note = noteOn(value);
    this.#note.hidden = note === "";
    setText(this.#note, note);
  }

  /**
   * @param {Line[]} lines
   * @param {string} label
   * @param {string[]} path
   * @param {Field} field
   * @param {number} depth
   */
  #gather(lines, label, path, field, depth) {
    const parts = partsOf(field, path);
    /** @type {Line} */
    const line = { label, path, field, depth, open: null };
    lines.push(line);
    if (parts.length === 0) return;
    line.open = this.#folds.get(keyOf(line)) ?? parts.length <= MOST_PARTS_OPEN;
    if (!line.open) return;
    for (const part of parts) this.#gather(lines, part.label, part.path, part.field, depth + 1);
  }
}

/** @param {Line} line */
function keyOf(line) {
  return JSON.stringify(line.path);
}

/**
 * A variant's fields stand right under it, though their paths go through its name.
 * @param {Field} field
 * @param {string[]} path
 * @returns {{ label: string, path: string[], field: Field }[]}
 */
function partsOf(field, path) {
  return field.parts.flatMap(([label, part]) => {
    const inner = [...path, label];
    if (field.kind !== "variant") return [{ label, path: inner, field: part }];
    const hasFields = ["struct", "list"].includes(part.kind);
    return hasFields ? partsOf(part, inner) : [{ label: "0", path: inner, field: part }];
  });
}

/** @param {Shown} value */
function noteOn(value) {
  if (value.as === "fields") {
    return value.editable ? "" : "Read-only: it doesn't implement Deserialize.";
  }
  const why = value.why.replaceAll("`", "");
  return value.text === null ? `Not shown: it has no Debug, and ${why}.` : `Read-only: ${why}.`;
}

/**
 * `Debug` text with its handles as links.
 * @param {string} text
 */
function withLinks(text) {
  const pieces = text.split(/(?<=Handle\()(\d+v\d+@\d+)(?=\))/);
  return pieces.map((piece, at) => (at % 2 ? make("a", { href: `#${piece}` }, piece) : piece));
}

class FieldRow {
  #twisty = make("button", { type: "button", className: "twisty" });
  #label = make("span", { className: "label" });
  #cell = make("span", { className: "cell" });
  #type = make("span", { className: "type faint" });
  #link = make("a", { className: "code" });
  #problem = makeProblem();
  /** @type {TextEditor | Toggle | null} `null` while the cell holds a summary */
  #editor = null;
  #summary;
  #target;
  #editable;
  #shape;

  /**
   * @param {Target} target
   * @param {boolean} editable
   * @param {(open: boolean) => void} fold
   */
  constructor(target, editable, fold) {
    this.#target = target;
    this.#editable = editable;
    this.#shape = new ShapeEditor(target, this.#problem);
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
    this.element = make("div", { className: "field" }, line, this.#shape.element, this.#problem);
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
      this.#use(new TextEditor(this.#target, this.#problem)).show(field.text);
    }
  }

  #makeToggle() {
    return new Toggle(make("input", { type: "checkbox" }), (on) =>
      change(this.#problem, "edit", { target: this.#target, input: { text: String(on) } }),
    );
  }

  /**
   * @template {TextEditor | Toggle | null} Editor
   * @param {Editor} editor
   */
  #use(editor) {
    this.#editor = editor;
    if (editor) editor.element.ariaLabel = describe(this.#target);
    this.#cell.replaceChildren(editor?.element ?? this.#summary);
    return editor;
  }
}

/** @param {Field} field */
function summarize({ kind, text, parts }) {
  const count = formatCount(parts.length);
  const one = parts.length === 1;
  if (kind === "unit") return "()";
  if (kind === "none") return "None";
  if (kind === "list") return `${count} ${one ? "item" : "items"}`;
  if (kind === "map") return `${count} ${one ? "entry" : "entries"}`;
  if (kind === "struct") return `${count} ${one ? "field" : "fields"}`;
  return text;
}
