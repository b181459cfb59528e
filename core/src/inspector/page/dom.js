// Building the page. Whatever comes from the game only ever becomes a text node or an attribute.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Leaves equal text alone, so that the user can select it.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * A message, with what it has in backticks set as code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split(/`([^`]*)`/).map((piece, at) => (at % 2 ? make("code", {}, piece) : piece));
}

/**
 * Moves the focus out of an element that is about to go or to be disabled: to a neighbour that can
 * take it, or else to what is around it.
 * @param {HTMLElement} element
 */
export function handOverFocus(element) {
  if (!element.contains(document.activeElement)) return;
  const around = element.parentElement?.closest("[tabindex]");
  const heirs = [element.nextElementSibling, element.previousElementSibling, around];
  const heir = heirs.find((it) => it?.matches("[tabindex]"));
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Moves the focus when an answer has come, unless the user has taken it elsewhere meanwhile.
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 */
export function passFocus(from, to) {
  if (from.contains(document.activeElement) || document.activeElement === document.body) to.focus();
}
