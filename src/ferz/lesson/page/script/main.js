// The state, what changes it, and the wiring of the controls.

/** @import { Mode, State } from "./address.js" */
/** @import { Position } from "./history.js" */
/** @import { Square } from "./squares.js" */
/** @import { LoadedSearch } from "./watch_view.js" */
import { MAX_SPEED, MODES, cancelPendingWrite, readAddress, writeAddress } from "./address.js";
import { isSolved } from "./advice.js";
import { Board } from "./board.js";
import { listenForDrags } from "./dragging.js";
import { byId, byIdAs, setEnabled, setText } from "./elements.js";
import { afterDrag, afterTap, allowed } from "./hand.js";
import { HandView } from "./hand_view.js";
import { Moves } from "./history.js";
import { listenForKeys } from "./keys.js";
import { isPack, lesson, puzzleNumbered } from "./lesson.js";
import { Player } from "./player.js";
import { Rules } from "./rules.js";
import { markSolved, wasSolved } from "./solved.js";
import { clamp } from "./squares.js";
import { showTotals } from "./totals.js";
import { unpack } from "./trace.js";
import { WatchView } from "./watch_view.js";
import { counted } from "./wording.js";

const MODE_BUTTONS = { watch: "watch", compare: "compare", hand: "by-hand" };

const strategyMenu = byIdAs("strategy", HTMLSelectElement);
const puzzleMenu = byIdAs("size", HTMLSelectElement);
const speedSlider = byIdAs("speed", HTMLInputElement);
const watchView = new WatchView(jumpTo);
const handView = new HandView();
const player = new Player(() => state.speed, advance);

let state = readAddress(location.href);
let moves = new Moves(state);
let beforeDrag = state;
/** @type {Board | null} Null while a trace is being unpacked. */
let board = null;
/** @type {LoadedSearch | null} A pack has none. */
let loaded = null;
let latestLoad = 0;

/** @param {State} wanted */
function startAt(wanted) {
  const position = allowed(puzzleNumbered(wanted.number), wanted);
  moves = new Moves(position);
  load({ ...wanted, ...position });
}

/** @param {State} wanted */
async function load(wanted) {
  player.pause();
  handView.stop();
  state = wanted;
  board = loaded = null;
  document.body.setAttribute("aria-busy", "true");
  const thisLoad = ++latestLoad;
  const puzzle = puzzleNumbered(state.number);
  const strategy = lesson.strategies.find(({ name }) => name === state.strategy);
  const trace = puzzle.runs && (await unpack(puzzle.runs[state.strategy].trace, puzzle.given));
  if (thisLoad !== latestLoad) return;

  const hadFocus = byId("squares").contains(document.activeElement);
  board = new Board(new Rules(puzzle), tapSquare);
  loaded = strategy && trace ? { strategy, trace, board } : null;
  strategyMenu.value = state.strategy;
  puzzleMenu.value = String(puzzle.number);
  if (loaded) watchView.load(loaded);
  if (puzzle.runs) showTotals(puzzle.runs);
  if (puzzle.level) listenForDrags(byId("squares"), puzzle.n, dragOver);
  change({});
  if (hadFocus) board.moveFocus(0, 0);
  document.body.removeAttribute("aria-busy");
}

/** @param {Partial<State>} changes */
function change(changes) {
  state = { ...state, ...changes };
  if (!board) return;
  state.step = clamp(state.step, 0, lastStep());
  state.seen = clamp(state.seen, state.step, lastStep());
  showMode();
  handView.stop();
  if (state.mode === "hand") showHand(board);
  else if (loaded) watchView.show(loaded, state.step, state.seen);
  writeAddress(state);
}

function showMode() {
  const { n, label } = puzzleNumbered(state.number);
  const how = { watch: ` by ${loaded?.strategy.title}`, compare: ", four ways", hand: " by hand" }[state.mode];
  setText("title-queens", counted(n, "queen"));
  setText("title-how", isPack ? `, ${label.toLowerCase()}` : how);
  setText("title-name", lesson.name ? `: ${lesson.name}` : "");
  document.title = byId("title").textContent ?? "";
  document.body.dataset.mode = state.mode;
  for (const mode of MODES) byId(MODE_BUTTONS[mode]).setAttribute("aria-pressed", String(mode === state.mode));
  byId("squares").inert = state.mode !== "hand";
  speedSlider.valueAsNumber = state.speed;
  speedSlider.setAttribute("aria-valuetext", `${counted(2 ** state.speed, "step")} a second`);
}

/** @param {Board} shown */
function showHand(shown) {
  handView.show(shown, state);
  setEnabled("undo", moves.canUndo);
  setEnabled("redo", moves.canRedo);
  if (isSolved(shown.rules, state.queens)) markSolved(shown.rules.puzzle);
  for (const [at, puzzle] of lesson.puzzles.entries()) {
    if (wasSolved(puzzle)) puzzleMenu.options[at].text = `${puzzle.label} ✓`;
  }
  setText("solved", `${lesson.puzzles.filter(wasSolved).length} of ${lesson.puzzles.length}`);
}

function lastStep() {
  return loaded ? loaded.trace.snapshots.length - 1 : 0;
}

function nextSolution() {
  return loaded?.trace.solutionSteps.find((step) => step > state.step);
}

/** @param {number} step */
function jumpTo(step) {
  player.pause();
  change({ step });
}

/** @param {number} steps */
function advance(steps) {
  const solution = nextSolution() ?? Infinity;
  change({ step: Math.min(state.step + steps, solution) });
  if (state.step === lastStep()) return "end";
  return state.step === solution ? "solution" : "step";
}

function togglePlaying() {
  if (player.isPlaying) {
    player.pause();
    return;
  }
  if (state.step === lastStep()) change({ step: 0 });
  player.play();
}

function toNextSolution() {
  jumpTo(nextSolution() ?? state.step);
}

/** @param {number} speed */
function setSpeed(speed) {
  change({ speed: clamp(speed, 0, MAX_SPEED) });
}

/** @param {Mode} mode */
function setMode(mode) {
  player.pause();
  change({ mode });
  if (mode === "hand") board?.moveFocus(0, 0);
}

/** @param {Position | undefined} position */
function showPosition(position) {
  if (!position) return;
  if (position.number === state.number) change(position);
  else load({ ...state, ...position, step: 0, seen: 0 });
}

/** @param {Position} position */
function moveTo(position) {
  moves.record(state);
  showPosition(position);
}

/** @param {Square} square */
function tapSquare(square) {
  const outcome = afterTap(puzzleNumbered(state.number), state, square);
  if (typeof outcome === "string") handView.remark(outcome);
  else moveTo(outcome);
}

/**
 * A whole drag is one move.
 * @param {Square[]} path
 * @param {boolean} isNew
 */
function dragOver(path, isNew) {
  if (isNew) {
    beforeDrag = state;
    moves.record(state);
  }
  change({ crosses: afterDrag(puzzleNumbered(state.number), beforeDrag, path).crosses });
}

function clearBoard() {
  if (state.queens.length || state.crosses.length) moveTo({ number: state.number, queens: [], crosses: [] });
}

function toNextLevel() {
  moveTo(moves.latestOf((state.number % lesson.puzzles.length) + 1));
}

function giveHint() {
  if (board) handView.giveHint(board, state);
}

function undo() {
  showPosition(moves.undo(state));
}

function redo() {
  showPosition(moves.redo(state));
}

/** @type {Record<string, () => void>} */
const WATCH_KEYS = {
  ArrowLeft: () => jumpTo(state.step - 1),
  ArrowRight: () => jumpTo(state.step + 1),
  Home: () => jumpTo(0),
  End: () => jumpTo(lastStep()),
  " ": togglePlaying,
  n: toNextSolution,
  "+": () => setSpeed(state.speed + 1),
  "=": () => setSpeed(state.speed + 1),
  "-": () => setSpeed(state.speed - 1),
};

/** @type {Record<string, () => void>} */
const HAND_KEYS = {
  ArrowLeft: () => board?.moveFocus(0, -1),
  ArrowRight: () => board?.moveFocus(0, 1),
  ArrowUp: () => board?.moveFocus(-1, 0),
  ArrowDown: () => board?.moveFocus(1, 0),
  h: giveHint,
  u: undo,
  r: redo,
  "Control+z": undo,
  "Control+Shift+z": redo,
  "Control+y": redo,
};

const BUTTONS = {
  back: WATCH_KEYS.ArrowLeft,
  forward: WATCH_KEYS.ArrowRight,
  play: togglePlaying,
  "next-solution": toNextSolution,
  hint: giveHint,
  undo,
  redo,
  clear: clearBoard,
  "next-level": toNextLevel,
};

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
for (const mode of MODES) byId(MODE_BUTTONS[mode]).addEventListener("click", () => setMode(mode));
listenForKeys(() => ({ watch: WATCH_KEYS, compare: {}, hand: HAND_KEYS })[state.mode]);

document.body.classList.toggle("pack", isPack);
document.body.classList.toggle("alone", lesson.puzzles.length === 1);
strategyMenu.append(...lesson.strategies.map(({ name, title }) => new Option(title, name)));
strategyMenu.addEventListener("change", () => {
  load({ ...state, strategy: strategyMenu.value, step: 0, seen: 0, mode: "watch" });
});
puzzleMenu.append(...lesson.puzzles.map(({ number, label }) => new Option(label, String(number))));
puzzleMenu.addEventListener("change", () => moveTo(moves.latestOf(Number(puzzleMenu.value))));
speedSlider.max = String(MAX_SPEED);
speedSlider.addEventListener("input", () => setSpeed(speedSlider.valueAsNumber));
setText("seed", String(lesson.seed));

addEventListener("hashchange", ({ newURL }) => {
  cancelPendingWrite();
  startAt(readAddress(newURL)); // a waiting write may have replaced the address since it was typed
});
if ("DecompressionStream" in window) startAt(state);
else setText("sentence", "This page needs a newer browser: one from 2023 or later.");
