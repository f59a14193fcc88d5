// Finding and filling the page's elements.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byIdAs(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return byIdAs(id, HTMLElement);
}

/**
 * Text that stays the same is left alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A button that can do nothing is dimmed. It is not disabled, as it would then lose the focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function setEnabled(id, isEnabled) {
  byId(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** The page's unit of length in pixels. It grows with the window. */
export function rem() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/**
 * Scroll a box, and never the page, just far enough to show one of its children.
 * @param {HTMLElement} box
 * @param {Element} child
 */
export function scrollToChild(box, child) {
  const outer = box.getBoundingClientRect();
  const inner = child.getBoundingClientRect();
  const overflowBelow = inner.bottom - outer.top - box.clientHeight;
  box.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, overflowBelow);
}
