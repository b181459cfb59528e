// A card with the value of one component or resource.

/** @import { Line } from "./field.js" */
/** @import { Field, Owner, Shown } from "./protocol.d.ts" */

import { make, setText } from "./dom.js";
import { FieldRow } from "./field.js";
import { List } from "./list.js";
import { Notice } from "./notice.js";
import { isPointingAt } from "./pointer.js";
import { ShapeEditor } from "./shape.js";

/** A field with more parts than this starts collapsed. */
const MOST_PARTS_OPEN = 12;

export class Card {
  heading = make("header");
  #fields = make("div", { className: "fields" });
  #debug = make("pre", { hidden: true });
  #body = make("div", {}, this.#fields, this.#debug);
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
   * @param {HTMLElement[]} last what ends the heading
   */
  constructor(owner, ...last) {
    this.notice = new Notice(owner.name);
    this.#whole = new ShapeEditor({ ...owner, path: [] }, this.notice);
    this.heading.append(make("h3", { title: owner.name }, owner.name), this.#whole.opener, ...last);
    const body = [this.#whole.element, this.notice.element, this.#body, this.#note];
    const card = { className: "card", ariaLabel: owner.name, tabIndex: -1 };
    this.element = make("section", card, this.heading, ...body);
    this.#rows = new List(this.#fields, keyOf, (line) => {
      const editable = this.#value?.as === "fields" && this.#value.editable;
      return new FieldRow({ ...owner, path: line.path }, editable, (open) => {
        this.#folds.set(keyOf(line), open);
        this.#body.style.minHeight = "";
        if (this.#value) this.#draw(this.#value);
      });
    });
  }

  /** @param {Shown} value */
  show(value) {
    // A card that shrank would pull those below it away from the pointer.
    const isHeld = isPointingAt(this.element.closest("main section:not(.card)") ?? this.element);
    const isEditing = this.#fields.querySelector(".shape:not([hidden]), .problem:not([hidden])");
    this.#body.style.minHeight = isHeld && !isEditing ? getComputedStyle(this.#body).height : "";
    this.#draw(value);
  }

  /** @param {Shown} value */
  #draw(value) {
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
