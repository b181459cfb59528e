// The selected object and its components.

/** @import { Component, GameObject, Handle, Status } from "./protocol.d.ts" */

import { Feed, Refusal, ask, change, explain } from "./api.js";
import { List, find, make, setText, shortHandle } from "./dom.js";
import { Toggle } from "./editors.js";
import { Card } from "./fields.js";

const panel = find("object", HTMLElement);
const title = find("object-name", HTMLElement);
const parentLink = find("object-parent", HTMLAnchorElement);
const note = find("object-note", HTMLElement);
const problem = find("object-problem", HTMLElement);
const body = find("object-body", HTMLFieldSetElement);
const components = find("components", HTMLElement);
const destroy = find("destroy", HTMLButtonElement);
const addable = find("addable", HTMLSelectElement);
const add = find("add", HTMLButtonElement);
const addProblem = find("add-problem", HTMLElement);

/** @type {{ handle: Handle, cards: List<Component, ComponentCard>, gone: boolean } | null} */
let selected = null;
/** @type {Status["pools"]} */
let pools = [];

const allowed = new Toggle(find("object-allowed", HTMLInputElement), async (allowed) => {
  if (selected) await change(problem, "allow", { handle: selected.handle, allowed });
});

/** @type {List<Status["pools"][number], { element: HTMLOptionElement, show(): void }>} */
const options = new List(
  addable,
  (pool) => pool.name,
  ({ name, has_default }) => {
    const label = has_default ? name : `${name} (no Default)`;
    return { element: make("option", { value: name, disabled: !has_default }, label), show() {} };
  },
);

const feed = new Feed(100, async () => {
  const asked = selected;
  if (!asked) return;
  // It is still asked for when gone, as a game that rolls back may bring it back.
  try {
    const object = await ask("object", { handle: asked.handle });
    if (selected !== asked) return;
    if (asked.gone) problem.hidden = true;
    asked.gone = false;
    asked.cards.show(object.components);
    showHeading(object);
    showAddable(object);
  } catch (error) {
    if (!(error instanceof Refusal && [400, 410].includes(error.status))) throw error;
    if (selected !== asked) return;
    if (!asked.gone) explain(problem, error);
    asked.gone = true;
    setText(note, "");
  }
  body.disabled = destroy.disabled = allowed.element.disabled = asked.gone;
});

/** @param {Handle | null} handle */
export function showObject(handle) {
  if (handle === (selected?.handle ?? null)) return;
  find("welcome", HTMLElement).hidden = handle !== null;
  panel.hidden = handle === null;
  components.replaceChildren();
  problem.hidden = addProblem.hidden = true;
  armDestroy(false);
  selected = null;
  if (handle === null) return;
  /** @type {List<Component, ComponentCard>} */
  const cards = new List(
    components,
    (component) => component.name,
    (component) => new ComponentCard(handle, component.name),
  );
  selected = { handle, cards, gone: false };
  setText(find("object-handle", HTMLElement), shortHandle(handle));
  showHeading({ name: null, parent: null, allowed: true, running: true, components: [] });
  feed.refresh();
}

export function focusObject() {
  allowed.element.focus();
}

/** @param {Status["pools"]} latest */
export function setComponentTypes(latest) {
  pools = latest;
}

/** @param {GameObject} object */
function showHeading(object) {
  setText(title, object.name || "Object");
  allowed.show(object.allowed);
  find("object-family", HTMLElement).hidden = object.parent === null;
  if (object.parent) {
    parentLink.href = `#${object.parent}`;
    setText(parentLink, shortHandle(object.parent));
  }
  const stopped = object.allowed ? "· stopped by an ancestor" : "· stopped";
  setText(note, object.running ? "" : stopped);
}

/** @param {GameObject} object */
function showAddable(object) {
  const present = new Set(object.components.map((component) => component.name));
  options.show(pools.filter((pool) => !present.has(pool.name)));
  const isUsable = () => addable.selectedOptions[0]?.disabled === false;
  if (!isUsable()) {
    addable.selectedIndex = Math.max(0, [...addable.options].findIndex((it) => !it.disabled));
  }
  add.disabled = !isUsable();
  find("adding", HTMLElement).hidden = addable.length === 0;
}

add.onclick = () => {
  if (selected) change(addProblem, "add", { handle: selected.handle, component: addable.value });
};

/**
 * Destroying can't be undone, so it takes two presses.
 * @param {boolean} armed
 */
function armDestroy(armed) {
  destroy.classList.toggle("armed", armed);
  setText(destroy, armed ? "Really destroy?" : "Destroy");
}

destroy.onblur = () => armDestroy(false);
destroy.onclick = () => {
  const confirmed = destroy.classList.contains("armed");
  armDestroy(!confirmed);
  if (confirmed && selected) change(problem, "destroy", { handle: selected.handle });
};

class ComponentCard {
  #card;
  #allowed;

  /**
   * @param {Handle} handle
   * @param {string} name
   */
  constructor(handle, name) {
    const title = `Remove ${name}`;
    const onclick = () => change(this.#card.problem, "remove", { handle, component: name });
    const className = "quiet icon danger";
    const remove = make("button", { className, title, ariaLabel: title, onclick }, "×");
    this.#card = new Card({ handle, name }, remove);
    const box = make("input", { type: "checkbox", role: "switch", ariaLabel: `${name} allowed` });
    this.#allowed = new Toggle(box, (allowed) =>
      change(this.#card.problem, "allow", { handle, component: name, allowed }),
    );
    this.#card.heading.prepend(box);
    this.element = this.#card.element;
  }

  /** @param {Component} component */
  show(component) {
    this.element.classList.toggle("stopped", !component.running);
    this.#allowed.show(component.allowed);
    this.#card.show(component.value);
  }
}
