// A puzzle's rules, read from its groups of squares. Two queens attack each other just when they share a group.

/** @import { Family, Puzzle } from "./lesson.js" */
/** @import { Square, SquareState } from "./squares.js" */
import { range } from "./squares.js";

export class Rules {
  /** @type {number[][]} The groups that each need a queen. */
  fullGroups = [];
  /** @type {number[][]} For each square, its places in `fullGroups`. */
  fullGroupsAt;
  /** @type {number[][]} For each square, those that share a group with it, itself among them. */
  attackedFrom;
  /** @type {{family: Family, squares: number[]}[][]} */
  #groupsAt;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    const board = range(puzzle.n ** 2);
    this.#groupsAt = board.map(() => []);
    this.fullGroupsAt = board.map(() => /** @type {number[]} */ ([]));
    for (const family of puzzle.families) {
      for (const squares of family.groups) {
        const group = { family, squares };
        for (const at of squares) this.#groupsAt[at].push(group);
        if (!family.isFull) continue;
        for (const at of squares) this.fullGroupsAt[at].push(this.fullGroups.length);
        this.fullGroups.push(squares);
      }
    }
    this.attackedFrom = this.#groupsAt.map((groups) => [...new Set(groups.flatMap(({ squares }) => squares))]);
  }

  /** @param {Square} square */
  numberOf([row, col]) {
    return row * this.puzzle.n + col;
  }

  /**
   * @param {Square} one
   * @param {Square} other
   * @returns {string | undefined} How two queens attack each other, if they do.
   */
  relation(one, other) {
    const othersGroups = this.#groupsAt[this.numberOf(other)];
    return this.#groupsAt[this.numberOf(one)].find((group) => othersGroups.includes(group))?.family.relation;
  }

  /**
   * @param {Square[]} queens
   * @returns {[Square, Square][]} The earlier queen first, and the pairs of the latest queen last.
   */
  attackingPairs(queens) {
    /** @type {[Square, Square][]} */
    const pairs = [];
    queens.forEach((later, at) => {
      for (const earlier of queens.slice(0, at)) {
        if (this.relation(earlier, later)) pairs.push([earlier, later]);
      }
    });
    return pairs;
  }

  /**
   * @param {Square[]} queens
   * @param {Square[]} crosses
   * @returns {SquareState[]} For every square, row by row.
   */
  squareStates(queens, crosses = []) {
    /** @type {SquareState[]} */
    const states = Array(this.puzzle.n ** 2).fill("free");
    for (const queen of queens) {
      for (const at of this.attackedFrom[this.numberOf(queen)]) states[at] = "attacked";
    }
    for (const square of crosses) states[this.numberOf(square)] = "crossed";
    for (const square of queens) states[this.numberOf(square)] = "queen";
    for (const square of this.puzzle.blocked) states[this.numberOf(square)] = "blocked";
    return states;
  }
}
