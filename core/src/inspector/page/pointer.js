// What the pointer is at, which must neither move under it nor be pressed by accident.

/** @type {{ x: number, y: number } | null} `null` while the user is elsewhere, or at the keyboard */
let place = null;

addEventListener("pointermove", (event) => {
  place = event.pointerType === "touch" ? null : { x: event.clientX, y: event.clientY };
});
addEventListener("keydown", () => void (place = null), { capture: true });
document.documentElement.addEventListener("pointerleave", () => void (place = null));

/** @param {Element} element */
export function isPointingAt(element) {
  if (!place) return false;
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return place.x >= left && place.x < right && place.y >= top && place.y < bottom;
}

/** What acts once for a double-click. Step repeats, and in text a double-click selects a word. */
const SINGLE = "button:not(#step), a, [type=checkbox], [role=treeitem], .summary.editable";
/** @type {EventTarget | null} what the first click of the latest series was on */
let pressed = null;

/**
 * A first click can move the page or change what a button means, so the next ones are dropped.
 * @param {MouseEvent} event
 */
function dropRepeatedClick(event) {
  const { target, detail, type } = event;
  if (detail <= 1 && type === "mousedown") pressed = target;
  const mayRepeat = target === pressed && target instanceof Element && !target.closest(SINGLE);
  if (detail > 1 && !mayRepeat) drop(event);
}

/** @param {KeyboardEvent} event */
function dropHeldEnter(event) {
  const mayRepeat = event.target instanceof Element && event.target.matches("#step, textarea");
  if (event.repeat && event.key === "Enter" && !mayRepeat) drop(event);
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("mousedown", dropRepeatedClick, { capture: true });
addEventListener("click", dropRepeatedClick, { capture: true });
addEventListener("keydown", dropHeldEnter, { capture: true });
