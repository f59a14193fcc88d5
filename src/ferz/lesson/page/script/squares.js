// Squares, and the attack rule.

/** @typedef {[row: number, col: number]} Square From 0, with row 0 at the top. */
/** @typedef {"free" | "attacked" | "queen" | "blocked"} SquareState */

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
 * @param {Square} one
 * @param {Square} other
 * @returns {"row" | "column" | "diagonal" | null} What two queens attack each other along.
 */
export function sharedLine([row, col], [otherRow, otherCol]) {
  if (row === otherRow) return "row";
  if (col === otherCol) return "column";
  return Math.abs(row - otherRow) === Math.abs(col - otherCol) ? "diagonal" : null;
}

/**
 * @param {Square[]} queens
 * @returns {[Square, Square][]} The earlier queen first, and the pairs of the latest queen last.
 */
export function attackingPairs(queens) {
  /** @type {[Square, Square][]} */
  const pairs = [];
  queens.forEach((later, at) => {
    for (const earlier of queens.slice(0, at)) {
      if (sharedLine(earlier, later)) pairs.push([earlier, later]);
    }
  });
  return pairs;
}

/**
 * @param {{n: number, blocked: Square[]}} puzzle
 * @param {Square[]} queens
 * @returns {SquareState[]} For every square, row by row.
 */
export function squareStates({ n, blocked }, queens) {
  /** @type {SquareState[]} */
  const states = everySquare(n).map((square) => {
    return queens.some((queen) => sharedLine(queen, square)) ? "attacked" : "free";
  });
  for (const [row, col] of queens) states[row * n + col] = "queen";
  for (const [row, col] of blocked) states[row * n + col] = "blocked";
  return states;
}
