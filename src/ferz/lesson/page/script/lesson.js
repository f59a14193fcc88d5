// What ferz put in the page. The script never searches: it replays and looks up what Python found.

/** @import { Square } from "./squares.js" */
import { byId } from "./elements.js";

/**
 * @typedef {object} Strategy
 * @property {string} name
 * @property {string} title
 * @property {string[]} code
 * @property {Record<string, number>} eventLines For each kind of move, the index of its line in the code.
 * @property {boolean} isLocal A local search has no tree.
 * @property {boolean} recursesByRow Whether it makes a call for each row from the top, even one with a given queen.
 */

/**
 * @typedef {object} Puzzle
 * @property {number} n
 * @property {Square[]} given
 * @property {Square[]} blocked
 * @property {string[]} setting Sentences that name the given queens and the blocked squares.
 * @property {string | null} clash A sentence, if the given queens break the rules.
 * @property {number[][]} solutions Each as the column of every row.
 * @property {boolean} hasEverySolution
 * @property {Record<string, string>} traces Packed, by the name of the strategy.
 */

/**
 * @typedef {object} Lesson
 * @property {string | null} name
 * @property {number} n The size that the page opens with.
 * @property {string} strategy The strategy that the page opens with.
 * @property {number} seed
 * @property {Strategy[]} strategies
 * @property {Puzzle[]} puzzles
 */

/** @type {Lesson} */
export const lesson = JSON.parse(byId("lesson").textContent ?? "");

/** @param {{n: number, strategy: string}} choice */
export function lookUpChoice(choice) {
  const puzzle = lesson.puzzles.find(({ n }) => n === choice.n) ?? lesson.puzzles[0];
  const strategy = lesson.strategies.find(({ name }) => name === choice.strategy) ?? lesson.strategies[0];
  return { puzzle, strategy };
}
