// What ferz put in the page: searches to replay, or puzzles to play, each with its rules as data.

/** @import { Square } from "./squares.js" */
import { byId } from "./elements.js";

/**
 * @typedef {object} Strategy
 * @property {string} name
 * @property {string} title
 * @property {string} tradeOff
 * @property {string[]} code
 * @property {Record<string, number>} eventLines For each kind of move, and for "call", its line in the code.
 * @property {boolean} isLocal A local search has no tree.
 * @property {boolean} recursesByRow Whether it makes a call for each row from the top, even one with a given queen.
 */

/**
 * One strategy's search of one puzzle.
 * @typedef {object} Run
 * @property {string} trace Packed.
 * @property {{steps: number, tried: number, placed: number} | null} totals Null unless it did the whole task.
 * @property {string} outcome
 * @property {boolean} isCut
 */

/**
 * Groups of squares, each of which holds at most one queen.
 * @typedef {object} Family
 * @property {string} relation What follows "the two queens", such as "share a row".
 * @property {boolean} isFull Whether each group needs a queen.
 * @property {number[][]} groups Their squares are numbered in reading order.
 */

/**
 * @typedef {object} Level
 * @property {string} digest
 * @property {{nudge: string, sentence: string, queen: Square | null, crossed: Square[]}[]} chain Steps of reasoning.
 * @property {boolean} isChainWhole Whether it places every queen, so that there is one solution.
 */

/**
 * @typedef {object} Puzzle
 * @property {number} number What the address calls it: its size in a lesson, and its place in a pack.
 * @property {string} label
 * @property {number} n
 * @property {Square[]} given
 * @property {Square[]} blocked
 * @property {string[]} setting Sentences that name the given queens and the blocked squares.
 * @property {string} task
 * @property {Family[]} families
 * @property {string[][]} regions The label of each square's region, if there are any.
 * @property {Record<string, string>} colours By the region's label.
 * @property {string | null} clash A sentence, if the given queens break the rules.
 * @property {boolean} isUnsolvable Whether that shows without a search.
 * @property {Record<string, Run>} [runs] In a lesson, by the name of the strategy.
 * @property {Level} [level] In a pack.
 */

/**
 * @typedef {object} Lesson
 * @property {string | null} name
 * @property {number} number The puzzle that the page opens with.
 * @property {string} strategy The strategy that the page opens with.
 * @property {number} seed
 * @property {Strategy[]} strategies
 * @property {Puzzle[]} puzzles
 */

/** @type {Lesson} */
export const lesson = JSON.parse(byId("lesson").textContent ?? "");

/** A pack has puzzles to play, and no search to watch. */
export const isPack = !lesson.strategies.length;

/** @param {number} number */
export function puzzleNumbered(number) {
  return lesson.puzzles.find((puzzle) => puzzle.number === number) ?? lesson.puzzles[0];
}
