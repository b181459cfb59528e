// The resources, a card each.

/** @import { Resource } from "./protocol.d.ts" */

import { ask } from "./api.js";
import { Card } from "./card.js";
import { find, make } from "./dom.js";
import { Feed } from "./feed.js";
import { formatBytes } from "./format.js";
import { List } from "./list.js";

/** @type {List<Resource, { element: HTMLElement, show(resource: Resource): void }>} */
const resources = new List(
  find("resource-cards", HTMLElement),
  (resource) => resource.name,
  ({ name, bytes }) => {
    const size = make("span", { className: "figure faint" }, formatBytes(bytes));
    const card = new Card({ name }, size);
    return { element: card.element, show: (resource) => card.show(resource.value) };
  },
);

new Feed(250, async () => {
  const latest = await ask("resources", {});
  document.body.classList.toggle("no-resources", latest.length === 0);
  resources.show(latest);
});
