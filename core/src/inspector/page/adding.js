// Adding a component to the selected object.

/** @import { GameObject, Handle, Status } from "./protocol.d.ts" */

import { onStatus } from "./bar.js";
import { find, handOverFocus, make } from "./dom.js";
import { List } from "./list.js";
import { Notice } from "./notice.js";
import { request } from "./requests.js";

const adding = find("adding", HTMLElement);
const addable = find("addable", HTMLSelectElement);
const add = find("add", HTMLButtonElement);
const notice = new Notice();
adding.after(notice.element);
addable.onchange = () => notice.clear();

/** @type {Status["pools"]} */
let pools = [];
onStatus((status) => void (pools = status.pools));

/** @type {List<Status["pools"][number], { element: HTMLOptionElement, show(): void }>} */
const options = new List(
  addable,
  (pool) => pool.name,
  ({ name, has_default }) => {
    const label = has_default ? name : `${name} (no Default)`;
    return { element: make("option", { value: name, disabled: !has_default }, label), show() {} };
  },
);

/**
 * @param {Handle} handle
 * @param {GameObject} object
 */
export function showAddable(handle, object) {
  const present = new Set(object.components.map((component) => component.name));
  options.show(pools.filter((pool) => !present.has(pool.name)));
  const isUsable = () => addable.selectedOptions[0]?.disabled === false;
  if (!isUsable()) {
    addable.selectedIndex = Math.max(0, [...addable.options].findIndex((it) => !it.disabled));
  }
  if (!isUsable()) handOverFocus(addable.length === 0 ? adding : add);
  add.disabled = !isUsable();
  adding.hidden = addable.length === 0;
  add.onclick = () => request(notice, "add", { handle, component: addable.value });
}

export function hideAddable() {
  adding.hidden = true;
}
