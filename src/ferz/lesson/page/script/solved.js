// Which puzzles of a pack are solved. The browser keeps that, under each puzzle's digest.

/** @import { Puzzle } from "./lesson.js" */

/** @type {Set<Puzzle>} */
const solvedInThisVisit = new Set();

/** @param {Puzzle} puzzle */
export function wasSolved(puzzle) {
  return solvedInThisVisit.has(puzzle) || Boolean(withStorage(puzzle, (key) => localStorage.getItem(key)));
}

/** @param {Puzzle} puzzle */
export function markSolved(puzzle) {
  if (puzzle.level) solvedInThisVisit.add(puzzle);
  withStorage(puzzle, (key) => localStorage.setItem(key, "solved"));
}

/**
 * @param {Puzzle} puzzle
 * @param {(key: string) => unknown} use
 */
function withStorage({ level }, use) {
  try {
    return level && use(`ferz ${level.digest}`);
  } catch {
    return null; // the storage may be full, and a page in a notebook has none
  }
}
