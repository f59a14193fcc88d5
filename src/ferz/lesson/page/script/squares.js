// Squares, and lists of them.

/** @typedef {[row: number, col: number]} Square From 0, with row 0 at the top. */
/** @typedef {"free" | "attacked" | "crossed" | "queen" | "blocked"} SquareState */

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
export function clamp(number, least, most) {
  return Math.max(least, Math.min(most, number));
}

/** @param {number} length */
export function range(length) {
  return [...Array(length).keys()];
}

/**
 * @param {number} n
 * @returns {Square[]} Row by row.
 */
export function everySquare(n) {
  return range(n * n).map((at) => [Math.floor(at / n), at % n]);
}

/**
 * @param {Square} one
 * @param {Square} other
 */
export function isSameSquare(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export function hasSquare(squares, square) {
  return squares.some((each) => isSameSquare(each, square));
}

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export function without(squares, square) {
  return squares.filter((each) => !isSameSquare(each, square));
}
