// What to tell someone who places queens by hand. It looks the position up among the solutions that ferz listed.

/** @import { Puzzle } from "./lesson.js" */
/** @import { Square } from "./squares.js" */
import { attackingPairs, hasSquare, range, sharedLine, squareStates } from "./squares.js";
import { counted, squareName } from "./wording.js";

/** @typedef {{sentence: string, square?: Square}} Hint */

/**
 * @param {Puzzle} puzzle
 * @param {Square[]} placed
 * @returns {number[][]} The listed solutions that keep every queen.
 */
export function completions(puzzle, placed) {
  return puzzle.solutions.filter((columns) => placed.every(([row, col]) => columns[row] === col));
}

/**
 * @param {Puzzle} puzzle
 * @param {Square[]} placed
 * @returns {(number | null)[]} How many squares of each row are free, or null if the row has a queen.
 */
export function freeByRow(puzzle, placed) {
  const { n, given } = puzzle;
  const queens = [...given, ...placed];
  const states = squareStates(puzzle, queens);
  return range(n).map((row) => {
    if (queens.some(([queenRow]) => queenRow === row)) return null;
    return states.slice(row * n, (row + 1) * n).filter((state) => state === "free").length;
  });
}

/**
 * @param {Puzzle} puzzle
 * @param {Square[]} placed
 */
export function verdict(puzzle, placed) {
  if (puzzle.clash) return puzzle.clash;
  const queens = [...puzzle.given, ...placed];
  const conflict = attackingPairs(queens).at(-1);
  if (conflict) {
    const [earlier, later] = conflict;
    const other = `the ${hasSquare(puzzle.given, earlier) ? "given " : ""}queen on ${squareName(earlier)}`;
    return `The queen on ${squareName(later)} shares a ${sharedLine(earlier, later)} with ${other}.`;
  }
  if (queens.length === puzzle.n) return `Solved: ${counted(puzzle.n, "queen")}, and none attacks another.`;
  if (isUnsolvable(puzzle)) return "This puzzle has no solution, wherever the queens go.";
  const left = `${counted(puzzle.n - queens.length, "queen")} to go.`;
  if (completions(puzzle, placed).length) return `${left} This position can be completed.`;
  const stuckRow = freeByRow(puzzle, placed).indexOf(0);
  if (stuckRow >= 0) return `Row ${stuckRow + 1} has no free square, so this position can no longer be completed.`;
  if (puzzle.hasEverySolution) return "No queen attacks another, but this position can no longer be completed.";
  return `${left} The board is too big for this page to tell whether the position can be completed.`;
}

/** @param {Puzzle} puzzle */
function isUnsolvable(puzzle) {
  return puzzle.hasEverySolution && !puzzle.solutions.length;
}

/**
 * A step towards the listed solution that keeps the most queens. A given queen is in every solution, so she stays.
 * @param {Puzzle} puzzle
 * @param {Square[]} placed
 * @returns {Hint}
 */
export function hintFor(puzzle, placed) {
  if (puzzle.clash) return { sentence: puzzle.clash };
  if (isUnsolvable(puzzle)) return { sentence: "No hint can help: this puzzle has no solution." };
  const queens = [...puzzle.given, ...placed];
  const conflicts = attackingPairs(queens);
  if (!conflicts.length && queens.length === puzzle.n) return { sentence: verdict(puzzle, placed) };

  const strays = strayQueens(puzzle, placed);
  const attacker = strays.filter((queen) => conflicts.some((pair) => hasSquare(pair, queen))).at(-1);
  if (attacker) return { sentence: `Hint: take up the queen on ${squareName(attacker)}.`, square: attacker };
  if (!puzzle.solutions.length) return { sentence: "No hint: this page knows no solution, though there may be one." };
  const stray = strays.at(-1);
  if (stray) {
    const sentence = puzzle.hasEverySolution
      ? `Hint: take up the queen on ${squareName(stray)}.`
      : `Hint: to reach a solution that this page knows, take up the queen on ${squareName(stray)}.`;
    return { sentence, square: stray };
  }
  const [columns] = completions(puzzle, placed);
  const row = freeByRow(puzzle, placed).findIndex((free) => free !== null);
  /** @type {Square} */
  const square = [row, columns[row]];
  return { sentence: `Hint: put a queen on ${squareName(square)}.`, square };
}

/**
 * @param {Puzzle} puzzle
 * @param {Square[]} placed
 * @returns {Square[]} The fewest queens to take up so that the rest lie in a listed solution; all, if none is listed.
 */
function strayQueens(puzzle, placed) {
  let fewest = placed;
  for (const columns of puzzle.solutions) {
    const strays = placed.filter(([row, col]) => columns[row] !== col);
    if (strays.length < fewest.length) fewest = strays;
  }
  return fewest;
}
