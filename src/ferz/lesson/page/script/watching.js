// Watching a search: every panel shows one step of the chosen trace.

/** @import { Board } from "./board.js" */
/** @import { Puzzle, Strategy } from "./lesson.js" */
/** @import { Moment, Trace } from "./trace.js" */
import { Chart } from "./chart.js";
import { lightLine, loadCode, showStack } from "./code.js";
import { byId, setText, setUseful, typed } from "./elements.js";
import { marksOf } from "./marks.js";
import { Overview } from "./overview.js";
import { Shelf } from "./shelf.js";
import { attackingPairs, squareStates } from "./squares.js";
import { TreeView } from "./tree.js";
import { treeOf } from "./tree_layout.js";
import { figure } from "./words.js";

/** @typedef {{puzzle: Puzzle, strategy: Strategy, trace: Trace, board: Board}} Showing */

export class Watching {
  #timeline = typed("timeline", HTMLInputElement);
  #tree;
  #overview;
  #chart;
  #shelf;

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.#tree = new TreeView(goTo);
    this.#overview = new Overview(goTo);
    this.#chart = new Chart(goTo);
    this.#shelf = new Shelf(goTo);
    this.#timeline.addEventListener("input", () => goTo(this.#timeline.valueAsNumber));
  }

  /** @param {Showing} showing */
  load({ puzzle, strategy, trace }) {
    document.body.classList.toggle("local", strategy.isLocal);
    loadCode(strategy);
    const tree = strategy.isLocal ? null : treeOf(trace.moments);
    this.#tree.load(tree);
    this.#overview.load(tree);
    this.#chart.load(strategy.isLocal ? trace : null);
    this.#shelf.load(trace, puzzle.n);
    this.#timeline.max = String(trace.moments.length - 1);
    setText("cut", trace.isCut ? trace.ending : "");
  }

  /**
   * @param {Showing} showing
   * @param {number} step
   * @param {number} seen
   */
  show(showing, step, seen) {
    const { puzzle, strategy, trace, board } = showing;
    const moment = trace.moments[step];
    const last = trace.moments.length - 1;
    board.draw(moment.queens, shadingOf(showing, moment), marksOf(moment.move, puzzle.n));
    setText("sentence", moment.move.sentence);
    setText("ending", step === last ? trace.ending : "");
    byId("speech").scrollTop = 0;

    this.#timeline.valueAsNumber = step;
    setText("step", `${figure(step)} of ${figure(last)}`);
    setText("depth", figure(moment.move.depth));
    setText("tried", figure(moment.tried));
    setText("placed", figure(moment.placed));
    setText("dead-ends", figure(moment.deadEnds));
    setText("pairs", figure(attackingPairs(moment.queens).length));
    setUseful("back", step > 0);
    setUseful("forward", step < last);
    setUseful("play", last > 0);
    setUseful("next-solution", trace.solutionSteps.some((later) => later > step));

    lightLine(strategy, moment);
    showStack(strategy, puzzle, moment);
    this.#tree.show(step);
    this.#overview.show(step);
    this.#chart.show(step);
    this.#shelf.show(step, seen);
  }
}

/**
 * A search that crosses squares out shows those that it has got to. A local one would shade nearly all, so shades none.
 * @param {Showing} showing
 * @param {Moment} moment
 */
function shadingOf({ puzzle, strategy, trace }, { move, queens, crossings }) {
  if (strategy.isLocal || move.event === "solution") return squareStates(puzzle, []);
  if (!trace.crossesOut) return squareStates(puzzle, queens);
  const { n } = puzzle;
  const crossed = new Set();
  for (let crossing = crossings; crossing; crossing = crossing.earlier) {
    for (const col of crossing.columns) crossed.add(crossing.row * n + col);
  }
  const filledRows = new Set(queens.map(([row]) => row));
  return squareStates(puzzle, queens).map((state, at) => {
    const isStillOpen = state === "attacked" && !crossed.has(at) && !filledRows.has(Math.floor(at / n));
    return isStillOpen ? "free" : state;
  });
}
