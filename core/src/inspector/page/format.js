// How handles, names and numbers are written.

/** @import { Handle, Label } from "./protocol.d.ts" */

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

/** @param {number} micros */
export function formatTime(micros) {
  if (micros < 999.5) return `${micros.toFixed(micros < 9.95 ? 1 : 0)} µs`;
  return `${(micros / 1000).toFixed(micros < 9995 ? 2 : 0)} ms`;
}
