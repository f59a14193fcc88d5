// Keys that work wherever the focus is, unless it was taken by keyboard to a control that needs them.

let wasFocusClicked = false;

/**
 * @param {() => Record<string, () => void>} currentActions By key, such as "h", "Home" or "Control+z".
 */
export function listenForKeys(currentActions) {
  addEventListener("pointerdown", () => (wasFocusClicked = true));
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") wasFocusClicked = false;
    if (event.defaultPrevented || event.altKey) return;
    const action = currentActions()[keyName(event)];
    const focused = event.target;
    if (!action || !(focused instanceof HTMLElement)) return;
    if (needsKey(focused, event.key)) {
      if (!wasFocusClicked) return;
      focused.blur(); // some browsers work a control even when its key's default is prevented
    }
    event.preventDefault();
    action();
  });
}

/** @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key.length === 1 ? key.toLowerCase() : key;
  if (!ctrlKey && !metaKey) return name;
  return `Control+${shiftKey ? "Shift+" : ""}${name}`;
}

/**
 * @param {HTMLElement} control
 * @param {string} key
 */
function needsKey(control, key) {
  if (control.matches("select")) return true;
  if (key === " ") return control.matches("button");
  const isMovement = key.length > 1;
  return isMovement && control.matches("input");
}
