// Amounts and squares as the page says them. Rows and columns count from 1, as in the narration.

/** @import { Square } from "./squares.js" */

/** @param {number} number */
export function formatNumber(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {Square} square */
export function squareName([row, col]) {
  return `row ${row + 1}, column ${col + 1}`;
}

/** @param {Square} square */
export function shortName([row, col]) {
  return `${row + 1},${col + 1}`;
}
