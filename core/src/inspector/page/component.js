// A component's card, with what can be done to the component as a whole.

/** @import { Component, Handle } from "./protocol.d.ts" */

import { Card } from "./card.js";
import { make } from "./dom.js";
import { Toggle } from "./editors.js";
import { request } from "./requests.js";

export class ComponentCard {
  #card;
  #allowed;

  /**
   * @param {Handle} handle
   * @param {Component} component
   */
  constructor(handle, { name, has_hooks }) {
    const which = { handle, component: name };
    const title = `Remove ${name}`;
    const remove = make("button", { className: "quiet icon danger", title, ariaLabel: title }, "×");
    remove.onclick = () => request(this.#card.notice, "remove", which);
    const restart = make("button", { className: "quiet", hidden: !has_hooks }, "Restart");
    restart.ariaLabel = `Restart ${name}`;
    restart.title = "Restart this component: suspend, disassemble, assemble and resume it";
    restart.onclick = () => request(this.#card.notice, "restart", which);
    this.#card = new Card({ handle, name }, remove);
    this.#card.heading.firstElementChild?.after(restart);
    const box = make("input", { type: "checkbox", role: "switch", ariaLabel: `${name} allowed` });
    this.#allowed = new Toggle(box, (allowed) =>
      request(this.#card.notice, "allow", { ...which, allowed }),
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
