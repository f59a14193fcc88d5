// A level's regions. Each has a colour, and also a bold border and a label, so that the board reads in grey.

/** @import { Puzzle } from "./lesson.js" */
import { everySquare } from "./squares.js";

/**
 * @param {Puzzle} puzzle
 * @param {HTMLElement[]} buttons In reading order.
 */
export function colourRegions({ regions, colours }, buttons) {
  const labels = regions.flat();
  for (const [at, label] of labels.entries()) {
    buttons[at].className = "region";
    buttons[at].style.setProperty("--region", colours[label]);
    if (labels.indexOf(label) === at) buttons[at].dataset.label = label;
  }
}

/**
 * @param {Puzzle} puzzle
 * @returns {string} An SVG path, in which a square's side is 1.
 */
export function regionBorders({ regions }) {
  if (!regions.length) return "";
  const n = regions.length;
  const strokes = everySquare(n).map(([row, col]) => {
    const above = regions[row - 1]?.[col] === regions[row][col] ? "" : `M${col} ${row}h1`;
    const left = regions[row][col - 1] === regions[row][col] ? "" : `M${col} ${row}v1`;
    return above + left;
  });
  return `<path class="borders" d="${strokes.join("")}M0 ${n}H${n}V0"/>`;
}
