// Building the page. Whatever comes from the game only ever becomes a text node or an attribute.

/** @import { Handle, Label } from "./protocol.d.ts" */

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

/** @param {string} text */
export function isHandle(text) {
  return /^\d+v\d+@\d+$/.test(text);
}

/**
 * Without the manager's id, as Rust prints it.
 * @param {Handle} handle
 */
export function shortHandle(handle) {
  return handle.replace(/@.*/, "");
}

/**
 * What an object is called: its name, or else its rarest component.
 * @param {Label} object
 */
export function titleOf({ name, rarest }) {
  return name || (rarest ?? "no components");
}

/** @param {number} number */
export function formatCount(number) {
  return number.toLocaleString("en");
}

/**
 * Like "1 item" and "1,200 items".
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export function formatCounted(number, one, many = `${one}s`) {
  return `${formatCount(number)} ${number === 1 ? one : many}`;
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.floor(Math.log2(Math.max(bytes, 1)) / 10);
  const amount = bytes / 1024 ** power;
  return `${amount.toFixed(power > 0 && amount < 100 ? 1 : 0)} ${units[power]}`;
}
