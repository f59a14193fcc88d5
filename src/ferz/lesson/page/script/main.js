// The state, what changes it, and the wiring of the controls.

/** @import { State } from "./address.js" */
/** @import { Hint } from "./advice.js" */
/** @import { Square } from "./squares.js" */
/** @import { LoadedSearch } from "./watch_view.js" */
import { MAX_SPEED, cancelPendingWrite, readAddress, writeAddress } from "./address.js";
import { hintFor } from "./advice.js";
import { Board } from "./board.js";
import { byId, setText, byIdAs } from "./elements.js";
import { allowedQueens, clickRefusal, showHand, toggled } from "./hand.js";
import { listenForKeys } from "./keys.js";
import { lookUpChoice, lesson } from "./lesson.js";
import { Player } from "./player.js";
import { clamp } from "./squares.js";
import { unpack } from "./trace.js";
import { WatchView } from "./watch_view.js";
import { counted } from "./wording.js";

const strategyMenu = byIdAs("strategy", HTMLSelectElement);
const sizeMenu = byIdAs("size", HTMLSelectElement);
const speedSlider = byIdAs("speed", HTMLInputElement);
const watchView = new WatchView(jumpTo);
const player = new Player(() => state.speed, advance);

let state = readAddress(location.href);
/** @type {LoadedSearch | null} Null while a trace is being unpacked. */
let loaded = null;
let latestLoad = 0;

/** @param {State} wanted */
async function load(wanted) {
  player.pause();
  state = wanted;
  loaded = null;
  document.body.setAttribute("aria-busy", "true");
  const thisLoad = ++latestLoad;
  const { puzzle, strategy } = lookUpChoice(state);
  const trace = await unpack(puzzle.traces[strategy.name], puzzle.given);
  if (thisLoad !== latestLoad) return;

  loaded = { puzzle, strategy, trace, board: new Board(puzzle, clickSquare) };
  strategyMenu.value = strategy.name;
  sizeMenu.value = String(puzzle.n);
  watchView.load(loaded);
  change({ queens: allowedQueens(puzzle, state.queens) });
  document.body.removeAttribute("aria-busy");
}

/**
 * @param {Partial<State>} changes
 * @param {Hint} [remark]
 */
function change(changes, remark) {
  state = { ...state, ...changes };
  if (!loaded) return;
  state.step = clamp(state.step, 0, lastStep());
  state.seen = clamp(state.seen, state.step, lastStep());
  showMode(loaded);
  if (state.byHand) showHand(loaded.puzzle, loaded.board, state.queens, remark);
  else watchView.show(loaded, state.step, state.seen);
  writeAddress(state);
}

/** @param {LoadedSearch} search */
function showMode({ puzzle, strategy }) {
  const title = `${counted(puzzle.n, "queen")} by ${state.byHand ? "hand" : strategy.title}`;
  setText("title", lesson.name ? `${title}: ${lesson.name}` : title);
  document.title = byId("title").textContent ?? "";
  document.body.classList.toggle("by-hand", state.byHand);
  byId("watch").setAttribute("aria-pressed", String(!state.byHand));
  byId("by-hand").setAttribute("aria-pressed", String(state.byHand));
  byId("squares").inert = !state.byHand;
  speedSlider.valueAsNumber = state.speed;
  speedSlider.setAttribute("aria-valuetext", `${counted(2 ** state.speed, "step")} a second`);
}

function lastStep() {
  return loaded ? loaded.trace.snapshots.length - 1 : 0;
}

/** @param {number} step */
function jumpTo(step) {
  player.pause();
  change({ step });
}

/** @param {number} steps */
function advance(steps) {
  change({ step: state.step + steps });
  return state.step < lastStep();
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
  jumpTo(loaded?.trace.solutionSteps.find((step) => step > state.step) ?? state.step);
}

/** @param {number} speed */
function setSpeed(speed) {
  change({ speed: clamp(speed, 0, MAX_SPEED) });
}

/** @param {boolean} byHand */
function setMode(byHand) {
  player.pause();
  change({ byHand });
  if (byHand) loaded?.board.moveFocus(0, 0);
}

/** @param {Square} square */
function clickSquare(square) {
  const sentence = clickRefusal(lookUpChoice(state).puzzle, state.queens, square);
  if (sentence) change({}, { sentence });
  else change({ queens: toggled(state.queens, square) });
}

function giveHint() {
  const hint = hintFor(lookUpChoice(state).puzzle, state.queens);
  change({}, hint);
  if (hint.square) loaded?.board.focusOn(hint.square);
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
  ArrowLeft: () => loaded?.board.moveFocus(0, -1),
  ArrowRight: () => loaded?.board.moveFocus(0, 1),
  ArrowUp: () => loaded?.board.moveFocus(-1, 0),
  ArrowDown: () => loaded?.board.moveFocus(1, 0),
  h: giveHint,
  u: () => change({ queens: state.queens.slice(0, -1) }),
};

const BUTTONS = {
  back: WATCH_KEYS.ArrowLeft,
  forward: WATCH_KEYS.ArrowRight,
  play: togglePlaying,
  "next-solution": toNextSolution,
  watch: () => setMode(false),
  "by-hand": () => setMode(true),
  hint: giveHint,
  undo: HAND_KEYS.u,
  clear: () => change({ queens: [] }),
};

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
listenForKeys(() => (state.byHand ? HAND_KEYS : WATCH_KEYS));

strategyMenu.append(...lesson.strategies.map(({ name, title }) => new Option(title, name)));
strategyMenu.addEventListener("change", () => {
  load({ ...state, strategy: strategyMenu.value, step: 0, seen: 0, byHand: false });
});
sizeMenu.append(...lesson.puzzles.map(({ n }) => new Option(`${n} × ${n}`, String(n))));
sizeMenu.addEventListener("change", () => load({ ...state, n: Number(sizeMenu.value), step: 0, seen: 0, queens: [] }));
byId("size-choice").hidden = lesson.puzzles.length === 1;
speedSlider.max = String(MAX_SPEED);
speedSlider.addEventListener("input", () => setSpeed(speedSlider.valueAsNumber));
setText("seed", String(lesson.seed));

addEventListener("hashchange", ({ newURL }) => {
  cancelPendingWrite();
  load(readAddress(newURL)); // a waiting write may have replaced the address since it was typed
});
if ("DecompressionStream" in window) load(state);
else setText("sentence", "This page needs a newer browser: one from 2023 or later.");
