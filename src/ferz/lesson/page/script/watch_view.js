// Watching a search: every panel shows one step of the chosen trace.

/** @import { Board } from "./board.js" */
/** @import { Puzzle, Strategy } from "./lesson.js" */
/** @import { Snapshot, Trace } from "./trace.js" */
import { Chart } from "./chart.js";
import { highlightLine, loadCode, showStack } from "./code.js";
import { byId, setText, setEnabled, byIdAs } from "./elements.js";
import { marksForMove } from "./marks.js";
import { Overview } from "./overview.js";
import { SolutionList } from "./solution_list.js";
import { attackingPairs, squareStates } from "./squares.js";
import { TreeView } from "./tree.js";
import { buildTree } from "./tree_layout.js";
import { formatNumber } from "./wording.js";

/** @typedef {{puzzle: Puzzle, strategy: Strategy, trace: Trace, board: Board}} LoadedSearch */

export class WatchView {
  #timeline = byIdAs("timeline", HTMLInputElement);
  #tree;
  #overview;
  #chart;
  #solutions;

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.#tree = new TreeView(goTo);
    this.#overview = new Overview(goTo);
    this.#chart = new Chart(goTo);
    this.#solutions = new SolutionList(goTo);
    this.#timeline.addEventListener("input", () => goTo(this.#timeline.valueAsNumber));
  }

  /** @param {LoadedSearch} loaded */
  load({ puzzle, strategy, trace }) {
    document.body.classList.toggle("local", strategy.isLocal);
    loadCode(strategy);
    const tree = strategy.isLocal ? null : buildTree(trace.snapshots);
    this.#tree.load(tree);
    this.#overview.load(tree);
    this.#chart.load(strategy.isLocal ? trace : null);
    this.#solutions.load(trace, puzzle.n);
    this.#timeline.max = String(trace.snapshots.length - 1);
    setText("cut", trace.isCut ? trace.ending : "");
  }

  /**
   * @param {LoadedSearch} loaded
   * @param {number} step
   * @param {number} seen
   */
  show(loaded, step, seen) {
    const { puzzle, strategy, trace, board } = loaded;
    const snapshot = trace.snapshots[step];
    const last = trace.snapshots.length - 1;
    board.draw(snapshot.queens, squareShading(loaded, snapshot), marksForMove(snapshot.move, puzzle.n));
    setText("sentence", snapshot.move.sentence);
    setText("ending", step === last ? trace.ending : "");
    byId("narration").scrollTop = 0;

    this.#timeline.valueAsNumber = step;
    setText("step", `${formatNumber(step)} of ${formatNumber(last)}`);
    setText("depth", formatNumber(snapshot.move.depth));
    setText("tried", formatNumber(snapshot.tried));
    setText("placed", formatNumber(snapshot.placed));
    setText("dead-ends", formatNumber(snapshot.deadEnds));
    setText("pairs", formatNumber(attackingPairs(snapshot.queens).length));
    setEnabled("back", step > 0);
    setEnabled("forward", step < last);
    setEnabled("play", last > 0);
    setEnabled("next-solution", trace.solutionSteps.some((later) => later > step));

    highlightLine(strategy, snapshot);
    showStack(strategy, puzzle, snapshot);
    this.#tree.show(step);
    this.#overview.show(step);
    this.#chart.show(step);
    this.#solutions.show(step, seen);
  }
}

/**
 * A look-ahead shades only what it has crossed out. A local search would shade nearly all, so it shades none.
 * @param {LoadedSearch} loaded
 * @param {Snapshot} snapshot
 */
function squareShading({ puzzle, strategy, trace }, { move, queens, crossings }) {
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
