// What to tell someone who places queens by hand.

/** @import { Position } from "./history.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Square } from "./squares.js" */
/** @import { Thought } from "./thinker.js" */
import { Search } from "./search.js";
import { everySquare, hasSquare, range } from "./squares.js";
import { counted, formatNumber, squareName } from "./wording.js";

/**
 * @typedef {object} Hint
 * @property {string} sentence
 * @property {Square[]} [squares]
 * @property {string} [nudge] What to say first, without the squares.
 */

const NO_SOLUTION = "This puzzle has no solution, wherever the queens go.";

/**
 * @param {Rules} rules
 * @param {Square[]} placed
 * @returns {(number | null)[]} How many squares of each row are free, or null if the row has a queen.
 */
export function freeByRow(rules, placed) {
  const { n, given } = rules.puzzle;
  const queens = [...given, ...placed];
  const states = rules.squareStates(queens);
  return range(n).map((row) => {
    if (queens.some(([queenRow]) => queenRow === row)) return null;
    return states.slice(row * n, (row + 1) * n).filter((state) => state === "free").length;
  });
}

/**
 * @param {Rules} rules
 * @param {Square[]} placed
 */
export function isSolved(rules, placed) {
  const { n, given } = rules.puzzle;
  return given.length + placed.length === n && !brokenRule(rules, placed);
}

/**
 * @param {Rules} rules
 * @param {Square[]} placed
 * @returns {string | null} A sentence on the latest attack, if there is any.
 */
function brokenRule(rules, placed) {
  const { clash, given } = rules.puzzle;
  if (clash) return clash;
  const pair = rules.attackingPairs([...given, ...placed]).at(-1);
  if (!pair) return null;
  const [earlier, later] = pair;
  const other = `the ${hasSquare(given, earlier) ? "given " : ""}queen on ${squareName(earlier)}`;
  return `The queen on ${squareName(later)} and ${other} ${rules.relation(earlier, later)}.`;
}

/**
 * @param {Rules} rules
 * @param {Square[]} placed
 * @param {Square[]} crosses
 * @returns {Thought<number[] | null>} A solution that keeps every queen, and avoids the crosses.
 */
function* completion(rules, placed, crosses) {
  if (rules.puzzle.isUnsolvable || brokenRule(rules, placed)) return null;
  return yield* new Search(rules, placed, crosses).complete();
}

/**
 * @param {Rules} rules
 * @param {Square[]} placed
 * @returns {Thought<{sentence: string, isHopeless: boolean}>}
 */
export function* verdict(rules, placed) {
  const { n, given, isUnsolvable, level } = rules.puzzle;
  const broken = brokenRule(rules, placed);
  if (broken) return { sentence: broken, isHopeless: true };
  if (isSolved(rules, placed)) {
    return { sentence: `Solved: ${counted(n, "queen")}, and none attacks another.`, isHopeless: false };
  }
  const left = `${counted(n - given.length - placed.length, "queen")} to go.`;
  if (level?.isChainWhole) return { sentence: left, isHopeless: false }; // more would give the one solution away
  if (yield* completion(rules, placed, [])) {
    return { sentence: `${left} This position can be completed.`, isHopeless: false };
  }
  if (isUnsolvable || !placed.length) return { sentence: NO_SOLUTION, isHopeless: true };
  const stuckRow = freeByRow(rules, placed).indexOf(0);
  const reason = stuckRow >= 0 ? `Row ${stuckRow + 1} has no free square, so` : "No queen attacks another, but";
  return { sentence: `${reason} this position can no longer be completed.`, isHopeless: true };
}

/**
 * @param {Rules} rules
 * @param {Square[]} placed They can be completed.
 * @returns {Thought<string>}
 */
export function* waysToFinish(rules, placed) {
  const { found, isWhole } = yield* new Search(rules, placed).count();
  return isWhole ? formatNumber(found) : `at least ${formatNumber(Math.max(1, found))}`;
}

/**
 * A mistake comes first, then the chain of reasoning, and then a square of some solution.
 * @param {Rules} rules
 * @param {Position} position
 * @returns {Thought<Hint>}
 */
export function* hintFor(rules, { queens: placed, crosses }) {
  const { n, given, clash, isUnsolvable, level } = rules.puzzle;
  if (clash) return { sentence: clash };
  if (isSolved(rules, placed)) return yield* verdict(rules, placed);
  let solution = yield* completion(rules, placed, crosses);
  if (!solution && !isUnsolvable) solution = yield* new Search(rules).closest(placed);
  if (!solution) return { sentence: "No hint can help: this puzzle has no solution." };

  const right = everySquare(n).filter((square) => solution.includes(rules.numberOf(square)));
  const stray = placed.findLast((queen) => !hasSquare(right, queen));
  if (stray) return { sentence: `Hint: take up the queen on ${squareName(stray)}.`, squares: [stray] };
  const wrongCross = crosses.find((cross) => hasSquare(right, cross));
  if (wrongCross) return { sentence: `Hint: ${squareName(wrongCross)} should have no cross.`, squares: [wrongCross] };

  const states = rules.squareStates([...given, ...placed], crosses);
  const isFree = (/** @type {Square} */ square) => states[rules.numberOf(square)] === "free";
  for (const { nudge, sentence, queen, crossed } of level?.chain ?? []) {
    const squares = (queen ? [queen] : crossed).filter(isFree);
    if (squares.length) return { nudge, sentence, squares };
  }
  const [square] = right.filter(isFree);
  const nudge = level && `No sure step is known from here, so try a queen in row ${square[0] + 1}.`;
  return { nudge, sentence: `Hint: put a queen on ${squareName(square)}.`, squares: [square] };
}
