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

/**
 * For what can't be undone. The second half of a double-click doesn't count, nor does a key that is
 * held, as by then the button may be another or mean something else.
 * @param {HTMLButtonElement} button
 * @param {() => unknown} action
 */
export function onSinglePress(button, action) {
  button.onclick = (event) => void (event.detail <= 1 && action());
  button.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  };
  return button;
}
