// A finger or a mouse that is drawn across the squares.

/** @import { Square } from "./squares.js" */
import { clamp, hasSquare } from "./squares.js";

const SAMPLES_PER_SQUARE = 3; // a quick drag reports few points, so the way between them is filled in
const SLIP = 0.35; // of a square. A tap may move so far, even over a border

/**
 * @param {HTMLElement} grid
 * @param {number} n
 * @param {(path: Square[], isNew: boolean) => void} onDrag Called whenever the path grows past its first square.
 */
export function listenForDrags(grid, n, onDrag) {
  /** @type {Square[]} */
  let path = [];
  let [lastDown, lastAcross] = [0, 0];

  /** @param {PointerEvent} event In squares, from the top left. */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = grid.getBoundingClientRect();
    return [(n * (clientY - top)) / height, (n * (clientX - left)) / width];
  };
  const lineAt = (/** @type {number} */ distance) => clamp(Math.floor(distance), 0, n - 1);

  grid.onpointerdown = (event) => {
    if (!event.isPrimary || event.button) return;
    [lastDown, lastAcross] = pointOf(event);
    path = [[lineAt(lastDown), lineAt(lastAcross)]];
  };
  grid.onpointermove = (event) => {
    if (!event.buttons) path = [];
    if (!event.isPrimary || !path.length) return;
    const [down, across] = pointOf(event);
    const before = path.length;
    const distance = Math.hypot(down - lastDown, across - lastAcross);
    if (before === 1 && distance < SLIP) return;
    const samples = Math.ceil(SAMPLES_PER_SQUARE * distance);
    for (let sample = 1; sample <= samples; sample++) {
      const between = (/** @type {number} */ from, /** @type {number} */ to) => from + ((to - from) * sample) / samples;
      /** @type {Square} */
      const square = [lineAt(between(lastDown, down)), lineAt(between(lastAcross, across))];
      if (!hasSquare(path, square)) path.push(square);
    }
    [lastDown, lastAcross] = [down, across];
    if (path.length === before) return;
    grid.setPointerCapture(event.pointerId); // the click that ends a drag then goes to no square
    onDrag(path, before === 1);
  };
  grid.addEventListener("touchmove", preventFling, { passive: false });
  grid.onpointerup = () => (path = []);
}

/**
 * After a fling, Chromium would take the next tap as one that only stops it.
 * @param {TouchEvent} event
 */
function preventFling(event) {
  event.preventDefault();
}
