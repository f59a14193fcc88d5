// Watching a search: every panel shows one step of the chosen trace.

/** @import { Board } from "./board.js" */
/** @import { Strategy } from "./lesson.js" */
/** @import { Snapshot, Trace } from "./trace.js" */
import { Chart } from "./chart.js";
import { highlightLines, loadCode, showStack } from "./code.js";
import { setText, setEnabled, byIdAs } from "./elements.js";
import { marksForMove } from "./marks.js";
import { Overview } from "./overview.js";
import { SolutionList } from "./solution_list.js";
import { TreeView } from "./tree.js";
import { buildTree } from "./tree_layout.js";
import { formatNumber } from "./wording.js";

/** @typedef {{strategy: Strategy, trace: Trace, board: Board}} LoadedSearch */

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
  load({ strategy, trace, board: { rules } }) {
    document.body.classList.toggle("local", strategy.isLocal);
    loadCode(strategy);
    const tree = strategy.isLocal ? null : buildTree(trace.snapshots);
    this.#tree.load(tree);
    this.#overview.load(tree);
    this.#chart.load(strategy.isLocal ? trace : null, rules);
    this.#solutions.load(trace, rules.puzzle.n);
    this.#timeline.max = String(trace.snapshots.length - 1);
    setText("cut", trace.isCut ? trace.ending : "");

    // Unseen copies make the box as tall as its longest text, so that nothing is cut and nothing moves.
    const sentences = trace.snapshots.map(({ move }) => move.sentence);
    setText("longest-sentence", sentences.reduce((longest, each) => (each.length > longest.length ? each : longest)));
    setText("last-sentence", sentences.at(-1) ?? "");
    setText("last-ending", trace.ending);
  }

  /**
   * @param {LoadedSearch} loaded
   * @param {number} step
   * @param {number} seen
   */
  show(loaded, step, seen) {
    const { strategy, trace, board } = loaded;
    const { puzzle } = board.rules;
    const snapshot = trace.snapshots[step];
    const last = trace.snapshots.length - 1;
    board.draw(snapshot.queens, squareShading(loaded, snapshot), marksForMove(snapshot.move, puzzle.n));
    setText("sentence", snapshot.move.sentence);
    setText("ending", step === last ? trace.ending : "");

    this.#timeline.valueAsNumber = step;
    setText("step", `${formatNumber(step)} of ${trace.isCut ? "over " : ""}${formatNumber(last)}`);
    setText("depth", formatNumber(snapshot.move.depth));
    setText("tried", formatNumber(snapshot.tried));
    setText("placed", formatNumber(snapshot.placed));
    setText("dead-ends", formatNumber(snapshot.deadEnds));
    setText("pairs", formatNumber(board.rules.attackingPairs(snapshot.queens).length));
    setEnabled("back", step > 0);
    setEnabled("forward", step < last);
    setEnabled("play", last > 0);
    setEnabled("next-solution", trace.solutionSteps.some((later) => later > step));

    highlightLines(strategy, snapshot);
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
function squareShading({ strategy, trace, board: { rules } }, { move, queens, crossings }) {
  if (strategy.isLocal || move.event === "solution") return rules.squareStates([]);
  if (!trace.crossesOut) return rules.squareStates(queens);
  const { n } = rules.puzzle;
  const crossed = new Set();
  for (let crossing = crossings; crossing; crossing = crossing.earlier) {
    for (const col of crossing.columns) crossed.add(crossing.row * n + col);
  }
  const filledRows = new Set(queens.map(([row]) => row));
  return rules.squareStates(queens).map((state, at) => {
    const isStillOpen = state === "attacked" && !crossed.has(at) && !filledRows.has(Math.floor(at / n));
    return isStillOpen ? "free" : state;
  });
}
