// The page's whole state, kept after the # of its address. Anyone may type there, so nothing read is trusted.

/** @import { Square } from "./squares.js" */
import { isPack, lesson, puzzleNumbered } from "./lesson.js";
import { wasSolved } from "./solved.js";
import { clamp, hasSquare } from "./squares.js";

/**
 * @typedef {object} State
 * @property {string} strategy
 * @property {number} number The puzzle's.
 * @property {number} step
 * @property {number} seen The furthest step reached. The list of solutions keeps what was found up to there.
 * @property {number} speed
 * @property {Mode} mode
 * @property {Square[]} queens The queens placed by hand, oldest first.
 * @property {Square[]} crosses
 */

/** @typedef {(typeof MODES)[number]} Mode */

export const MODES = /** @type {const} */ (["watch", "compare", "hand"]);
const NUMBER_FIELD = isPack ? "level" : "n";
export const MAX_SPEED = 9;
const DEFAULT_SPEED = 2;
const MILLISECONDS_BETWEEN_WRITES = 350; // browsers refuse a page that changes its address much more often

/**
 * @param {string} address
 * @returns {State}
 */
export function readAddress(address) {
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const strategy = lesson.strategies.find(({ name }) => name === fields.get("strategy"));
  const puzzle = lesson.puzzles.find(({ number }) => String(number) === fields.get(NUMBER_FIELD));
  const { number, n } = puzzle ?? firstPuzzle();
  return {
    strategy: strategy?.name ?? lesson.strategy,
    number,
    step: wholeNumberIn(fields.get("step")) ?? 0,
    seen: wholeNumberIn(fields.get("seen")) ?? 0,
    speed: clamp(wholeNumberIn(fields.get("speed")) ?? DEFAULT_SPEED, 0, MAX_SPEED),
    mode: isPack ? "hand" : (MODES.find((mode) => mode === fields.get("mode")) ?? "watch"),
    queens: squaresIn(fields.get("queens") ?? "", n),
    crosses: squaresIn(fields.get("crosses") ?? "", n),
  };
}

function firstPuzzle() {
  const unsolved = isPack ? lesson.puzzles.find((puzzle) => !wasSolved(puzzle)) : undefined;
  return unsolved ?? puzzleNumbered(lesson.number);
}

/** @param {string | null} text */
function wholeNumberIn(text) {
  return text !== null && /^\d{1,9}$/.test(text) ? Number(text) : null;
}

/**
 * @param {string} text Such as "1-2_3-5".
 * @param {number} n
 */
function squaresIn(text, n) {
  /** @type {Square[]} */
  const squares = [];
  for (const name of text.split("_", n * n)) {
    const match = /^(\d+)-(\d+)$/.exec(name);
    if (!match) continue;
    /** @type {Square} */
    const square = [Number(match[1]) - 1, Number(match[2]) - 1];
    const isOnTheBoard = square.every((line) => line >= 0 && line < n);
    if (isOnTheBoard && !hasSquare(squares, square)) squares.push(square);
  }
  return squares;
}

/** @param {State} state */
function hashOf({ strategy, number, step, seen, speed, mode, queens, crosses }) {
  const fields = new URLSearchParams(isPack ? {} : { strategy });
  fields.set(NUMBER_FIELD, String(number));
  if (!isPack) fields.set("step", String(step));
  if (seen > step) fields.set("seen", String(seen));
  if (speed !== DEFAULT_SPEED) fields.set("speed", String(speed));
  if (!isPack && mode !== "watch") fields.set("mode", mode);
  for (const [name, squares] of Object.entries({ queens, crosses })) {
    if (squares.length) fields.set(name, squares.map(([row, col]) => `${row + 1}-${col + 1}`).join("_"));
  }
  return `#${fields}`;
}

/** @type {string | null} */
let pendingHash = null;
let isThrottled = false;

/** @param {State} state */
export function writeAddress(state) {
  pendingHash = hashOf(state);
  if (!isThrottled) flushAddress();
}

/** Drop what is waiting to be written, as it would overwrite an address that has just been typed. */
export function cancelPendingWrite() {
  pendingHash = null;
}

function flushAddress() {
  isThrottled = pendingHash !== null;
  if (pendingHash === null) return;
  try {
    history.replaceState(null, "", pendingHash);
  } catch {
    // A page embedded in another may have no address of its own. It works without.
  }
  pendingHash = null;
  setTimeout(flushAddress, MILLISECONDS_BETWEEN_WRITES);
}
