// The dialog with a registry's list to paste.

import { ask } from "./api.js";
import { find, setText } from "./dom.js";
import { formatBytes } from "./format.js";
import { Notice } from "./notice.js";

const dialog = find("capacities", HTMLDialogElement);
const headroom = find("headroom", HTMLSelectElement);
const text = find("capacities-text", HTMLTextAreaElement);
const saving = find("saving", HTMLElement);
const copy = find("copy", HTMLButtonElement);
const notice = new Notice();
text.before(notice.element);

async function suggest() {
  const asked = headroom.value;
  try {
    const { list, bytes, suggested_bytes } = await ask("capacities", { headroom: Number(asked) });
    if (asked !== headroom.value) return;
    notice.clear();
    text.value = list;
    text.rows = list.split("\n").length;
    setText(saving, compare(bytes, suggested_bytes));
    setText(copy, "Copy");
    copy.disabled = false;
  } catch (error) {
    notice.explain(error);
  }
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
  dialog.showModal();
  suggest();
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
