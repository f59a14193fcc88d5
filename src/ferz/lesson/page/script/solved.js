// Which puzzles of a pack are solved. The browser keeps that, under each puzzle's digest.

/** @import { Puzzle } from "./lesson.js" */

/** @type {Set<Puzzle>} */
const solvedInThisVisit = new Set();

/** @param {Puzzle} puzzle */
export function wasSolved(puzzle) {
  return solvedInThisVisit.has(puzzle) || Boolean(puzzle.level && storage()?.getItem(storageKey(puzzle)));
}

/** @param {Puzzle} puzzle */
export function markSolved(puzzle) {
  if (!puzzle.level) return;
  solvedInThisVisit.add(puzzle);
  storage()?.setItem(storageKey(puzzle), "solved");
}

/** @param {Puzzle} puzzle */
function storageKey(puzzle) {
  return `ferz ${puzzle.level?.digest}`;
}

function storage() {
  try {
    return localStorage;
  } catch {
    return null; // a page in a notebook has none
  }
}
