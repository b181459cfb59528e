// The links that point at the selected object.

/** @import { Incoming, Source } from "./protocol.d.ts" */

import { find, make, setText } from "./dom.js";
import { formatCount, shortHandle, titleOf } from "./format.js";
import { List } from "./list.js";

const section = find("links", HTMLElement);

/** The objects whose link of one type points here. */
class LinkGroup {
  #count = make("span", { className: "badge figure" });
  #rest = make("p", { className: "faint" });
  /** @type {List<Source, { element: HTMLElement, show(source: Source): void }>} */
  #sources;

  /** @param {Incoming} incoming */
  constructor({ component, cascades }) {
    const sources = make("div", { className: "sources" });
    this.#sources = new List(
      sources,
      (source) => source.handle,
      ({ handle }) => {
        const element = make("a", { href: `#${handle}` });
        return { element, show: (it) => setText(element, `${titleOf(it)} ${shortHandle(handle)}`) };
      },
    );
    const fate = make("span", { className: "faint" }, cascades ? "destroyed with this one" : "");
    const heading = make("h4", {}, make("span", {}, component), this.#count, fate);
    const group = { role: "group", ariaLabel: `Linked by ${component}` };
    this.element = make("div", group, heading, sources, this.#rest);
  }

  /** @param {Incoming} incoming */
  show({ count, is_exact, sources }) {
    const more = is_exact ? "" : "+";
    setText(this.#count, `${formatCount(count)}${more}`);
    this.#sources.show(sources);
    this.#rest.hidden = count === sources.length;
    setText(this.#rest, `and ${formatCount(count - sources.length)}${more} more`);
  }
}

/** @type {List<Incoming, LinkGroup>} */
const groups = new List(
  find("link-groups", HTMLElement),
  (incoming) => incoming.component,
  (incoming) => new LinkGroup(incoming),
);

/** @param {Incoming[]} links */
export function showLinks(links) {
  groups.show(links);
  section.hidden = links.length === 0;
}
