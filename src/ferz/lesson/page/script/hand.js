// Placing queens by hand.

/** @import { Hint } from "./advice.js" */
/** @import { Board } from "./board.js" */
/** @import { Puzzle } from "./lesson.js" */
/** @import { Square } from "./squares.js" */
import { completions, freeByRow, verdict } from "./advice.js";
import { byId, setText, setEnabled } from "./elements.js";
import { outline } from "./marks.js";
import { attackingPairs, hasSquare, isSameSquare, squareStates } from "./squares.js";
import { counted, formatNumber } from "./wording.js";

/**
 * @param {Puzzle} puzzle
 * @param {Square[]} placed
 * @param {Square} square
 * @returns {string | null} Why a click on the square does nothing.
 */
export function clickRefusal({ n, given, blocked }, placed, square) {
  if (hasSquare(given, square)) return "That queen is given, and stays where she is.";
  if (hasSquare(blocked, square)) return "That square is blocked.";
  if (hasSquare(placed, square) || given.length + placed.length < n) return null;
  return `This board takes ${counted(n, "queen")}, and no more.`;
}

/**
 * @param {Square[]} placed
 * @param {Square} square
 */
export function toggled(placed, square) {
  return hasSquare(placed, square) ? placed.filter((queen) => !isSameSquare(queen, square)) : [...placed, square];
}

/**
 * @param {Puzzle} puzzle
 * @param {Square[]} wanted
 * @returns {Square[]} The wanted queens that a click could have put down.
 */
export function allowedQueens(puzzle, wanted) {
  /** @type {Square[]} */
  const placed = [];
  for (const square of wanted) {
    if (!clickRefusal(puzzle, placed, square)) placed.push(square);
  }
  return placed;
}

/**
 * @param {Puzzle} puzzle
 * @param {Board} board
 * @param {Square[]} placed
 * @param {Hint} [remark] Shown in place of the verdict.
 */
export function showHand(puzzle, board, placed, remark) {
  const queens = [...puzzle.given, ...placed];
  const pairs = attackingPairs(queens).length;
  const isSolved = queens.length === puzzle.n && !pairs && !puzzle.clash;
  const marks = remark?.square ? [outline(remark.square, 1, "hinted")] : [];
  const states = squareStates(puzzle, queens).map((state) => (isSolved && state === "attacked" ? "free" : state));
  board.draw(queens, states, marks);
  setText("sentence", remark?.sentence ?? verdict(puzzle, placed));
  setText("ending", "");
  setText("hand-queens", puzzle.clash ? formatNumber(queens.length) : `${queens.length} of ${puzzle.n}`);
  setText("pairs", formatNumber(pairs));
  setText("ways", waysToFinish(puzzle, placed, isSolved));
  setEnabled("undo", placed.length > 0);
  setEnabled("clear", placed.length > 0);
  byId("rows").innerHTML = freeByRow(puzzle, placed).map((free, row) => rowItem(row, free, puzzle.n)).join("");
}

/**
 * @param {Puzzle} puzzle
 * @param {Square[]} placed
 * @param {boolean} isSolved
 */
function waysToFinish(puzzle, placed, isSolved) {
  if (isSolved) return "1";
  const isHopeless = attackingPairs([...puzzle.given, ...placed]).length > 0 || freeByRow(puzzle, placed).includes(0);
  const known = completions(puzzle, placed).length;
  if (puzzle.hasEverySolution || isHopeless) return formatNumber(known);
  return known ? `at least ${formatNumber(known)}` : "not known";
}

/**
 * @param {number} row
 * @param {number | null} free
 * @param {number} n
 */
function rowItem(row, free, n) {
  const words = free === null ? "has a queen" : free === 0 ? "no free square" : counted(free, "free square");
  const bar = `<span class="bar" style="--share: ${(free ?? 0) / n}"></span>`;
  return `<li class="${free === 0 ? "stuck" : ""}"><span>Row ${row + 1}</span>${bar}<span>${words}</span></li>`;
}
