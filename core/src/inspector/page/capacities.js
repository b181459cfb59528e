// The dialog with a registry's list to paste.

import { find, setText, withCode } from "./dom.js";
import { formatBytes } from "./format.js";
import { Notice } from "./notice.js";
import { request } from "./requests.js";

const dialog = find("capacities", HTMLDialogElement);
const headroom = find("headroom", HTMLSelectElement);
const text = find("capacities-text", HTMLTextAreaElement);
const saving = find("saving", HTMLElement);
const packing = find("packing", HTMLElement);
const copy = find("copy", HTMLButtonElement);
const notices = find("notices", HTMLElement);
const notice = new Notice();
text.before(notice.element);

/** Cancels the latest request. */
let latest = new AbortController();

async function suggest() {
  latest.abort();
  const control = (latest = new AbortController());
  text.value = "";
  setText(saving, "");
  setText(copy, "Copy");
  copy.disabled = packing.hidden = true;
  const answer = await request(notice, "capacities", { headroom: Number(headroom.value) }, control);
  if (control === latest && control.signal.aborted) dialog.close();
  if (!answer) return;
  text.value = answer.list;
  text.rows = answer.list.split("\n").length;
  setText(saving, compare(answer.bytes, answer.suggested_bytes));
  const names = answer.newly_packed.map((name) => `\`${name}\``).join(", ");
  find("packed-names", HTMLElement).replaceChildren(...withCode(names));
  packing.hidden = names === "";
  copy.disabled = false;
}

/**
 * @param {number} now
 * @param {number} then
 */
function compare(now, then) {
  if (now === then) return `The memory would stay at ${formatBytes(now)}.`;
  const difference = `${then < now ? "saves" : "costs"} ${formatBytes(Math.abs(now - then))}`;
  return `This ${difference}: ${formatBytes(then)} in place of ${formatBytes(now)}.`;
}

find("suggest", HTMLButtonElement).onclick = () => {
  // Nothing outside a modal dialog can be pressed.
  dialog.append(notices);
  dialog.showModal();
  suggest();
};
dialog.onclose = () => {
  if (dialog.open) return;
  latest.abort();
  dialog.before(notices);
};
headroom.onchange = suggest;
find("close-capacities", HTMLButtonElement).onclick = () => dialog.close();
copy.onclick = async () => {
  try {
    await navigator.clipboard.writeText(text.value);
    setText(copy, "Copied");
  } catch {
    text.focus();
    text.select();
    notice.refuse("The browser keeps the page from copying. The text is selected for you to copy.");
  }
};
