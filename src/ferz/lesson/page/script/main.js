// The state, what changes it, and the wiring of the controls.

/** @import { State } from "./address.js" */
/** @import { Hint } from "./advice.js" */
/** @import { Square } from "./squares.js" */
/** @import { Showing } from "./watching.js" */
import { FASTEST, forgetUnwritten, readAddress, writeAddress } from "./address.js";
import { hintFor } from "./advice.js";
import { Board } from "./board.js";
import { byId, setText, typed } from "./elements.js";
import { allowed, refusalOf, showHand, toggled } from "./hand.js";
import { listenForKeys } from "./keys.js";
import { chosen, lesson } from "./lesson.js";
import { Player } from "./player.js";
import { clamp } from "./squares.js";
import { unpack } from "./trace.js";
import { Watching } from "./watching.js";
import { counted } from "./words.js";

const strategyMenu = typed("strategy", HTMLSelectElement);
const sizeMenu = typed("size", HTMLSelectElement);
const speedSlider = typed("speed", HTMLInputElement);
const watching = new Watching(jumpTo);
const player = new Player(() => state.speed, advance);

let state = readAddress(location.href);
/** @type {Showing | null} Null while a trace is being unpacked. */
let showing = null;
let latestLoad = 0;

/** @param {State} wanted */
async function load(wanted) {
  player.pause();
  state = wanted;
  showing = null;
  document.body.setAttribute("aria-busy", "true");
  const thisLoad = ++latestLoad;
  const { puzzle, strategy } = chosen(state);
  const trace = await unpack(puzzle.traces[strategy.name], puzzle.given);
  if (thisLoad !== latestLoad) return;

  showing = { puzzle, strategy, trace, board: new Board(puzzle, clickSquare) };
  strategyMenu.value = strategy.name;
  sizeMenu.value = String(puzzle.n);
  watching.load(showing);
  change({ queens: allowed(puzzle, state.queens) });
  document.body.removeAttribute("aria-busy");
}

/**
 * @param {Partial<State>} changes
 * @param {Hint} [remark]
 */
function change(changes, remark) {
  state = { ...state, ...changes };
  if (!showing) return;
  state.step = clamp(state.step, 0, lastStep());
  state.seen = clamp(state.seen, state.step, lastStep());
  showMode(showing);
  if (state.byHand) showHand(showing.puzzle, showing.board, state.queens, remark);
  else watching.show(showing, state.step, state.seen);
  writeAddress(state);
}

/** @param {Showing} now */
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
  return showing ? showing.trace.moments.length - 1 : 0;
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
  jumpTo(showing?.trace.solutionSteps.find((step) => step > state.step) ?? state.step);
}

/** @param {number} speed */
function setSpeed(speed) {
  change({ speed: clamp(speed, 0, FASTEST) });
}

/** @param {boolean} byHand */
function setMode(byHand) {
  player.pause();
  change({ byHand });
  if (byHand) showing?.board.moveFocus(0, 0);
}

/** @param {Square} square */
function clickSquare(square) {
  const sentence = refusalOf(chosen(state).puzzle, state.queens, square);
  if (sentence) change({}, { sentence });
  else change({ queens: toggled(state.queens, square) });
}

function giveHint() {
  const hint = hintFor(chosen(state).puzzle, state.queens);
  change({}, hint);
  if (hint.square) showing?.board.focusOn(hint.square);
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
  ArrowLeft: () => showing?.board.moveFocus(0, -1),
  ArrowRight: () => showing?.board.moveFocus(0, 1),
  ArrowUp: () => showing?.board.moveFocus(-1, 0),
  ArrowDown: () => showing?.board.moveFocus(1, 0),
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
speedSlider.max = String(FASTEST);
speedSlider.addEventListener("input", () => setSpeed(speedSlider.valueAsNumber));
setText("seed", String(lesson.seed));

addEventListener("hashchange", ({ newURL }) => {
  forgetUnwritten();
  load(readAddress(newURL)); // a waiting write may have replaced the address since it was typed
});
if ("DecompressionStream" in window) load(state);
else setText("sentence", "This page needs a newer browser: one from 2023 or later.");
