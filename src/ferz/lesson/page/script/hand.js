// What a tap or a drag does to a position.

/** @import { Position } from "./history.js" */
/** @import { Puzzle } from "./lesson.js" */
/** @import { Square } from "./squares.js" */
import { hasSquare, without } from "./squares.js";
import { counted } from "./wording.js";

/**
 * In a level, a square goes from empty to crossed to a queen. In a lesson there are no crosses.
 * @param {Puzzle} puzzle
 * @param {Position} position
 * @param {Square} square
 * @returns {Position | string} The new position, or why there is none.
 */
export function afterTap({ n, given, blocked, level }, { number, queens, crosses }, square) {
  if (hasSquare(given, square)) return "That queen is given, and stays where she is.";
  if (hasSquare(blocked, square)) return "That square is blocked.";
  if (hasSquare(queens, square)) return { number, queens: without(queens, square), crosses };
  if (level && !hasSquare(crosses, square)) return { number, queens, crosses: [...crosses, square] };
  const isFull = given.length + queens.length >= n;
  if (isFull && !level) return `This board takes ${counted(n, "queen")}, and no more.`;
  return { number, queens: isFull ? queens : [...queens, square], crosses: without(crosses, square) };
}

/**
 * A drag crosses squares out or, if it begins on a cross, rubs crosses out.
 * @param {Puzzle} puzzle
 * @param {Position} position As it was before the drag.
 * @param {Square[]} path
 * @returns {Position}
 */
export function afterDrag(puzzle, position, path) {
  const { crosses } = position;
  if (hasSquare(crosses, path[0])) return { ...position, crosses: crosses.filter((cross) => !hasSquare(path, cross)) };
  return allowed(puzzle, { ...position, crosses: [...crosses, ...path.filter((each) => !hasSquare(crosses, each))] });
}

/**
 * @param {Puzzle} puzzle
 * @param {Position} wanted
 * @returns {Position} As much of it as taps could have made.
 */
export function allowed({ n, given, blocked, level }, wanted) {
  const isNoClue = (/** @type {Square} */ square) => !hasSquare(given, square) && !hasSquare(blocked, square);
  const queens = wanted.queens.filter(isNoClue).slice(0, Math.max(0, n - given.length));
  const crosses = level ? wanted.crosses.filter((cross) => isNoClue(cross) && !hasSquare(queens, cross)) : [];
  return { number: wanted.number, queens, crosses };
}
