// The selected object.

/** @import { Component, GameObject, Handle } from "./protocol.d.ts" */

import { hideAddable, showAddable } from "./adding.js";
import { Refusal, UNANSWERED, ask } from "./api.js";
import { ComponentCard } from "./component.js";
import { aimDestroy, destroy } from "./destroy.js";
import { find, handOverFocus, setText } from "./dom.js";
import { Toggle } from "./editors.js";
import { Feed } from "./feed.js";
import { shortHandle, titleOf } from "./format.js";
import { showLinks } from "./links.js";
import { List } from "./list.js";
import { Notice, clearRefusals } from "./notice.js";
import { bringForward } from "./panes.js";
import { NOTICEABLE, request } from "./requests.js";

/** How many objects' last values are kept, for when the game is halted or has crashed. */
const REMEMBERED = 200;

const panel = find("object", HTMLElement);
const title = find("object-name", HTMLElement);
const family = find("object-family", HTMLElement);
const parentLink = find("object-parent", HTMLAnchorElement);
const template = find("object-template", HTMLElement);
const note = find("object-note", HTMLElement);
const absence = find("object-absence", HTMLElement);
const body = find("object-body", HTMLFieldSetElement);
const components = find("components", HTMLElement);
const box = find("object-allowed", HTMLInputElement);
const notice = new Notice();
absence.after(notice.element);

/** @type {Map<Handle, GameObject>} the latest last */
const lastSeen = new Map();
/** @type {Selection | null} */
let selected = null;

class Selection {
  #isShown = false;
  #allowed;
  /** @type {List<Component, ComponentCard>} */
  #cards;
  #label;

  /**
   * @param {Handle} handle
   * @param {string} label what the tree calls it
   */
  constructor(handle, label) {
    this.handle = handle;
    this.#label = label;
    this.#allowed = new Toggle(box, (allowed) => request(notice, "allow", { handle, allowed }));
    this.#cards = new List(
      components,
      (component) => component.name,
      (component) => new ComponentCard(handle, component),
    );
    aimDestroy(handle, notice);
    hideAddable();
    showLinks([]);
    setText(find("object-handle", HTMLElement), shortHandle(handle));
    for (const text of [title, template, note]) setText(text, "");
    family.hidden = true;
    showAbsence("");
    panel.ariaBusy = "true";
    setTimeout(() => selected === this && panel.ariaBusy && this.recall(), NOTICEABLE);
  }

  /** @param {GameObject} object */
  show(object) {
    this.#isShown = true;
    showAbsence("");
    this.#cards.show(object.components);
    this.#allowed.show(object.allowed);
    setText(title, titleOf(object));
    family.hidden = object.parent === null;
    if (object.parent) {
      parentLink.href = `#${object.parent}`;
      setText(parentLink, shortHandle(object.parent));
    }
    setText(template, object.template === null ? "" : `· from template ${object.template}`);
    const stopped = object.allowed ? "· stopped by an ancestor" : "· stopped";
    setText(note, object.running ? "" : stopped);
    showAddable(this.handle, object);
    showLinks(object.linked_from);
    Notice.reportDropped();
  }

  /** Falls back on what was seen before. */
  recall() {
    if (this.#isShown) return;
    const object = lastSeen.get(this.handle);
    if (object) this.show(object);
    else setText(title, this.#label || shortHandle(this.handle));
    setText(note, object ? `${note.textContent} · as last seen` : "· waiting for the game");
  }

  /** @param {Refusal} refusal */
  showRefusal({ status, message }) {
    this.recall();
    panel.ariaBusy = null;
    if ([400, 410].includes(status)) {
      showLinks([]);
      showAbsence(message.replaceAll("`", ""));
    } else if (!this.#isShown) {
      showAbsence("Its values weren't seen while the game answered.");
    }
    if (!absence.hidden) setText(note, "");
  }
}

/** @param {string} reason why there is no object to change, or nothing if there is one */
function showAbsence(reason) {
  setText(absence, reason);
  absence.hidden = reason === "";
  if (reason) for (const part of [body, destroy, box]) handOverFocus(part);
  body.disabled = destroy.disabled = box.disabled = reason !== "";
}

const feed = new Feed(100, async () => {
  const asked = selected;
  if (!asked) return;
  // It is still asked for when gone, as a game that rolls back may bring it back.
  try {
    const object = await ask("object", { handle: asked.handle });
    lastSeen.delete(asked.handle);
    lastSeen.set(asked.handle, object);
    const [oldest] = lastSeen.keys();
    if (oldest && lastSeen.size > REMEMBERED) lastSeen.delete(oldest);
    if (selected !== asked) return;
    asked.show(object);
    panel.ariaBusy = null;
  } catch (error) {
    const isRefused = error instanceof Refusal && error.status !== UNANSWERED;
    if (isRefused && selected === asked) asked.showRefusal(error);
    throw error;
  }
});

/**
 * @param {Handle | null} handle
 * @param {string} [label] what the tree calls it
 */
export function showObject(handle, label = "") {
  if (handle !== null) bringForward("selection");
  if (handle === (selected?.handle ?? null)) return;
  // Leaving a field applies its edit, which must happen while the field is there.
  handOverFocus(body);
  find("welcome", HTMLElement).hidden = handle !== null;
  panel.hidden = handle === null;
  components.replaceChildren();
  clearRefusals(panel);
  Notice.reportDropped();
  selected = handle === null ? null : new Selection(handle, label);
  feed.refresh();
}

/** Puts the focus on the object's first control. */
export function focusObject() {
  bringForward("selection");
  (box.disabled ? panel : box).focus();
}
