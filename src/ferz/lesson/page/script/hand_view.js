// Placing queens by hand: the board, the verdict and the hints.

/** @import { Hint } from "./advice.js" */
/** @import { Board } from "./board.js" */
/** @import { Position } from "./history.js" */
/** @import { Thought } from "./thinker.js" */
import { freeByRow, hintFor, isSolved, verdict, waysToFinish } from "./advice.js";
import { byId, setEnabled, setText } from "./elements.js";
import { outline, symbolOn } from "./marks.js";
import { Thinker } from "./thinker.js";
import { counted, formatNumber } from "./wording.js";

export class HandView {
  #surveyor = new Thinker();
  #hinter = new Thinker();
  /** Whether a hint or a refusal has taken the verdict's place. */
  #hasRemark = false;
  /** @type {Hint | null} One whose nudge has been given. */
  #heldBack = null;

  /**
   * @param {Board} board
   * @param {Position} position
   */
  show(board, position) {
    const { rules } = board;
    const { n, given, clash, task, level } = rules.puzzle;
    const queens = [...given, ...position.queens];
    this.stop();
    this.#hasRemark = false;
    this.#heldBack = null;
    drawPosition(board, position, []);
    setText("task", task);
    setText("ending", "");
    setText("hand-queens", clash ? formatNumber(queens.length) : `${queens.length} of ${n}`);
    setText("pairs", formatNumber(rules.attackingPairs(queens).length));
    setEnabled("clear", position.queens.length + position.crosses.length > 0);
    byId("ways-counter").hidden = Boolean(level?.isChainWhole);
    byId("rows").innerHTML = freeByRow(rules, position.queens).map((free, row) => rowItem(row, free, n)).join("");
    this.#surveyor.start(this.#survey(board, position));
  }

  stop() {
    this.#surveyor.stop();
    this.#hinter.stop();
    byId("narration").setAttribute("aria-busy", "false");
  }

  /** @param {string} sentence */
  remark(sentence) {
    this.#hasRemark = true;
    say(sentence);
  }

  /**
   * A step of reasoning comes in words first. Asked again, it gives its squares.
   * @param {Board} board
   * @param {Position} position
   */
  giveHint(board, position) {
    this.#hinter.start(this.#hint(board, position));
  }

  /**
   * @param {Board} board
   * @param {Position} position
   * @returns {Thought<void>}
   */
  *#survey({ rules }, { queens }) {
    say("Searching for a way to complete this position…", true);
    setText("ways", "…");
    const { sentence, isHopeless } = yield* verdict(rules, queens);
    if (!this.#hasRemark) say(sentence);
    setText("ways", isHopeless ? "0" : yield* waysToFinish(rules, queens));
  }

  /**
   * @param {Board} board
   * @param {Position} position
   * @returns {Thought<void>}
   */
  *#hint(board, position) {
    this.#hasRemark = true;
    say("Searching for a hint…", true);
    const hint = this.#heldBack ?? (yield* hintFor(board.rules, position));
    if (hint.nudge && !this.#heldBack) {
      this.#heldBack = hint;
      say(hint.nudge);
      setText("ending", "Ask again to be shown where.");
      return;
    }
    const squares = hint.squares ?? [];
    say(hint.sentence);
    drawPosition(board, position, squares.map((square) => outline(square, 1, "hinted")));
    if (squares.length) board.focusOn(squares[0]);
  }
}

/**
 * @param {string} sentence
 * @param {boolean} isSearching
 */
function say(sentence, isSearching = false) {
  byId("narration").setAttribute("aria-busy", String(isSearching));
  setText("sentence", sentence);
  setText("ending", "");
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {string[]} marks
 */
function drawPosition(board, position, marks) {
  const { rules } = board;
  const queens = [...rules.puzzle.given, ...position.queens];
  if (isSolved(rules, position.queens)) {
    board.draw(queens, rules.squareStates(queens).map((state) => (state === "attacked" ? "free" : state)), marks);
    return;
  }
  const crosses = position.crosses.map((square) => symbolOn("pencil", square, "pencil"));
  board.draw(queens, rules.squareStates(queens, position.crosses), [...crosses, ...marks]);
}

/**
 * @param {number} row
 * @param {number | null} free
 * @param {number} n
 */
function rowItem(row, free, n) {
  const words = free === null ? "has a queen" : free === 0 ? "no free square" : counted(free, "free square");
  const bar = `<span class="bar" style="--share: ${(free ?? 0) / n}"></span>`;
  return `<li class="${free === 0 ? "stuck" : ""}"><span>Row ${row + 1}</span>${bar}<span>${words}</span></li>`;
}
