// The page's own search. It always fills the group with the fewest open squares, under any rules.
// Each method is a generator that pauses now and then, so that thinker.js can let the page breathe.

/** @import { Rules } from "./rules.js" */
/** @import { Square } from "./squares.js" */
/** @import { Thought } from "./thinker.js" */

const NODES_PER_PAUSE = 200;
const FIRST_BUDGET = 100; // in nodes
const COUNTING_BUDGET = 150_000; // enough for the empty board of N = 11
// Park and Miller's generator. With a fixed seed, a position always gets the same hint.
const RANDOM_MULTIPLIER = 16807;
const RANDOM_MODULUS = 2 ** 31 - 1;

export class Search {
  #rules;
  /** For each square, how many things close it. */
  #closers;
  /** For each full group, how many of its squares are open. */
  #room;
  #hasQueen;
  /** @type {number[]} */
  #queens = [];
  /** @type {number[] | null} */
  #solution = null;
  #found = 0;
  #nodes = 0;
  #random = 1;

  /**
   * @param {Rules} rules
   * @param {Square[]} queens Besides the given ones. None may attack another.
   * @param {Square[]} crosses
   */
  constructor(rules, queens = [], crosses = []) {
    const { n, given, blocked } = rules.puzzle;
    this.#rules = rules;
    this.#closers = new Int16Array(n * n);
    this.#room = Int16Array.from(rules.fullGroups, (squares) => squares.length);
    this.#hasQueen = new Uint8Array(rules.fullGroups.length);
    for (const square of [...blocked, ...crosses]) this.#close(rules.numberOf(square));
    for (const queen of [...given, ...queens]) this.#place(rules.numberOf(queen));
  }

  /**
   * An unlucky start can cost very much, so it starts afresh with twice the budget until one is enough.
   * @returns {Thought<number[] | null>} The squares of a solution, or null if there is none.
   */
  *complete() {
    for (let budget = FIRST_BUDGET; ; budget *= 2) {
      const isWhole = yield* this.#searchFor(1, budget);
      if (this.#solution || isWhole) return this.#solution;
    }
  }

  /** @returns {Thought<{found: number, isWhole: boolean}>} */
  *count() {
    const isWhole = yield* this.#searchFor(Infinity, COUNTING_BUDGET);
    return { found: this.#found, isWhole };
  }

  /**
   * @param {Square[]} queens They may attack each other. The earlier ones are kept rather than the later.
   * @returns {Thought<number[] | null>} A solution that keeps as many of them as any does.
   */
  *closest(queens) {
    const wanted = queens.map((queen) => this.#rules.numberOf(queen));
    const any = yield* this.complete();
    for (let dropped = 0; any && dropped < wanted.length; dropped++) {
      const solution = yield* this.#keeping(wanted, dropped);
      if (solution) return solution;
    }
    return any;
  }

  /**
   * @param {number[]} wanted
   * @param {number} dropped Just so many of them are to be left out.
   * @returns {Thought<number[] | null>}
   */
  *#keeping(wanted, dropped) {
    if (++this.#nodes % NODES_PER_PAUSE === 0) yield;
    const open = wanted.filter((at) => !this.#closers[at]);
    const spare = dropped - (wanted.length - open.length);
    if (spare < 0 || spare > open.length) return null;
    if (!open.length) return yield* this.complete();
    const [first, ...rest] = open;
    this.#place(first);
    let solution = yield* this.#keeping(rest, spare);
    this.#lift(first);
    this.#close(first);
    solution ??= yield* this.#keeping(rest, spare - 1);
    this.#reopen(first);
    return solution;
  }

  /**
   * @param {number} enough Solutions.
   * @param {number} budget
   * @returns {Thought<boolean>} Whether it has tried everything.
   */
  *#searchFor(enough, budget) {
    this.#solution = null;
    this.#found = 0;
    const lastNode = this.#nodes + budget;
    return yield* this.#explore(() => this.#found >= enough || this.#nodes >= lastNode);
  }

  /**
   * @param {() => boolean} mustStop
   * @returns {Thought<boolean>} Whether it has tried everything.
   */
  *#explore(mustStop) {
    if (mustStop()) return false;
    if (++this.#nodes % NODES_PER_PAUSE === 0) yield;
    const group = this.#tightestGroup();
    if (!group) {
      this.#found++;
      this.#solution ??= [...this.#queens];
      return true;
    }
    const choices = group.filter((at) => !this.#closers[at]);
    while (choices.length) {
      this.#random = (this.#random * RANDOM_MULTIPLIER) % RANDOM_MODULUS;
      const [at] = choices.splice(this.#random % choices.length, 1);
      this.#place(at);
      const isWhole = yield* this.#explore(mustStop);
      this.#lift(at);
      if (!isWhole) return false;
    }
    return true;
  }

  #tightestGroup() {
    let tightest = null;
    let least = Infinity;
    for (let group = 0; group < this.#room.length; group++) {
      if (this.#hasQueen[group] || this.#room[group] >= least) continue;
      tightest = this.#rules.fullGroups[group];
      least = this.#room[group];
    }
    return tightest;
  }

  /** @param {number} at */
  #place(at) {
    this.#queens.push(at);
    for (const group of this.#rules.fullGroupsAt[at]) this.#hasQueen[group] = 1;
    for (const attacked of this.#rules.attackedFrom[at]) this.#close(attacked);
  }

  /** @param {number} at The latest queen's square. */
  #lift(at) {
    this.#queens.pop();
    for (const group of this.#rules.fullGroupsAt[at]) this.#hasQueen[group] = 0;
    for (const attacked of this.#rules.attackedFrom[at]) this.#reopen(attacked);
  }

  /** @param {number} at */
  #close(at) {
    if (this.#closers[at]++) return;
    for (const group of this.#rules.fullGroupsAt[at]) this.#room[group]--;
  }

  /** @param {number} at */
  #reopen(at) {
    if (--this.#closers[at]) return;
    for (const group of this.#rules.fullGroupsAt[at]) this.#room[group]++;
  }
}
