// What is drawn over the board, as SVG in which a square's side is 1.

/** @import { Square } from "./squares.js" */
/** @import { Move } from "./trace.js" */

const OUTLINE_INSET = 0.035;
const QUEEN_RADIUS = 0.42;

/**
 * @param {string} symbol
 * @param {Square} square
 * @param {string} kind
 */
export function symbolOn(symbol, [row, col], kind) {
  return `<use href="#${symbol}" class="${kind}" x="${col}" y="${row}" width="1" height="1"/>`;
}

/**
 * @param {Square} from
 * @param {Square} to
 * @param {number} gap How far from the first square's centre the line starts.
 */
export function lineBetween([row, col], [toRow, toCol], gap = 0) {
  const share = gap / Math.hypot(toRow - row, toCol - col);
  const start = `${col + 0.5 + share * (toCol - col)} ${row + 0.5 + share * (toRow - row)}`;
  return `<path class="attack" d="M${start}L${toCol + 0.5} ${toRow + 0.5}"/>`;
}

/**
 * @param {Square} square The leftmost.
 * @param {number} width
 * @param {string} kind
 */
export function outline([row, col], width, kind) {
  const size = `width="${width - 2 * OUTLINE_INSET}" height="${1 - 2 * OUTLINE_INSET}"`;
  return `<rect class="${kind}" x="${col + OUTLINE_INSET}" y="${row + OUTLINE_INSET}" ${size}/>`;
}

/**
 * @param {Square} square
 * @param {number} attackers
 * @param {boolean} isFewest
 */
function countBadge([row, col], attackers, isFewest) {
  return `<g class="tally ${isFewest ? "fewest" : ""}" transform="translate(${col + 0.5} ${row + 0.5}) scale(0.01)">
    <rect x="-29" y="-16" width="58" height="58" rx="10"/><text y="13">${attackers}</text></g>`;
}

/**
 * @param {Move} move
 * @param {number} n
 * @returns {string[]} The SVG elements that show the move.
 */
export function marksForMove(move, n) {
  switch (move.event) {
    case "place":
      return [outline([move.row, move.col], 1, "focus")];
    case "lift":
      return [outline([move.row, move.col], 1, "focus"), symbolOn("queen", [move.row, move.col], "lifted")];
    case "reject":
      return [outline([move.row, move.col], 1, "refused"), ...rejectionMarks([move.row, move.col], move.attacker)];
    case "dead_end":
      return [outline([move.row, 0], n, "refused")];
    case "choose":
      return [outline([move.row, 0], n, "focus")];
    case "cross_out": {
      const crosses = move.crossed.flatMap((col) => rejectionMarks([move.row, col], move.attacker));
      return [outline([move.row, 0], n, "focus"), ...crosses];
    }
    case "weigh": {
      const fewest = Math.min(...move.attackers);
      const badges = move.attackers.map((count, at) => {
        return countBadge([move.row, move.columns[at]], count, count === fewest);
      });
      return [outline([move.row, 0], n, "focus"), ...badges];
    }
    case "move": {
      const vacated = move.col === move.from_col ? "" : symbolOn("queen", [move.row, move.from_col], "lifted");
      return [outline([move.row, move.col], 1, "focus"), vacated];
    }
    default:
      return [];
  }
}

/**
 * @param {Square} square
 * @param {{row: number, col: number} | null} attacker
 */
function rejectionMarks(square, attacker) {
  const attack = attacker ? lineBetween([attacker.row, attacker.col], square, QUEEN_RADIUS) : "";
  return [symbolOn("cross", square, "refused"), attack];
}
