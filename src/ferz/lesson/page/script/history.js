// Undo and redo.

/** @import { Square } from "./squares.js" */
import { range } from "./squares.js";

/**
 * What a player has made of one puzzle.
 * @typedef {{number: number, queens: Square[], crosses: Square[]}} Position
 */

export class Moves {
  /** @type {Position[]} */
  #past;
  /** @type {Position[]} */
  #future = [];

  /** @param {Position} start Its queens came with the address, and can be undone one by one. */
  constructor(start) {
    this.#past = range(start.queens.length).map((count) => ({ ...start, queens: start.queens.slice(0, count) }));
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {Position} position The one that a move is about to change. */
  record({ number, queens, crosses }) {
    this.#past.push({ number, queens, crosses });
    this.#future = [];
  }

  /** @param {Position} position */
  undo({ number, queens, crosses }) {
    if (this.canUndo) this.#future.push({ number, queens, crosses });
    return this.#past.pop();
  }

  /** @param {Position} position */
  redo({ number, queens, crosses }) {
    if (this.canRedo) this.#past.push({ number, queens, crosses });
    return this.#future.pop();
  }

  /**
   * @param {number} number
   * @returns {Position} That puzzle as it was left.
   */
  latestOf(number) {
    return this.#past.findLast((position) => position.number === number) ?? { number, queens: [], crosses: [] };
  }
}
