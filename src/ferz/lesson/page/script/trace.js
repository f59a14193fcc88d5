// Unpack one trace, and work out how things stand after each of its steps. build.py packs it.

/** @import { Square } from "./squares.js" */

/**
 * A step as it is stored: its event, the narrator's sentence, and what it adds to the counters.
 * @typedef {{sentence: string, depth: number, tried: number, placed: number} & SearchEvent} Move
 */

/**
 * @typedef {{event: "opening" | "start" | "solution" | "give_up" | "inspect"}
 *   | {event: "place" | "lift", row: number, col: number}
 *   | {event: "reject", row: number, col: number, attacker: {row: number, col: number} | null}
 *   | {event: "dead_end" | "choose", row: number}
 *   | {event: "cross_out", row: number, crossed: number[], attacker: {row: number, col: number}}
 *   | {event: "weigh", row: number, columns: number[], attackers: number[]}
 *   | {event: "move", row: number, col: number, from_col: number}} SearchEvent
 */

/** @typedef {{row: number, columns: number[], byRow: number, earlier: Crossings} | null} Crossings */

/**
 * @typedef {object} Snapshot
 * @property {Move} move
 * @property {Square[]} queens The given ones first.
 * @property {Crossings} crossings
 * @property {number} tried
 * @property {number} placed
 * @property {number} deadEnds
 */

/**
 * @typedef {object} Trace
 * @property {Snapshot[]} snapshots From step 0.
 * @property {number[]} solutionSteps
 * @property {boolean} crossesOut Whether the search keeps track of the open squares.
 * @property {string} ending
 * @property {boolean} isCut
 */

const NEW_MOVE = -1;

/**
 * @param {string} packed
 * @param {Square[]} given
 * @returns {Promise<Trace>}
 */
export async function unpack(packed, given) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  /** @type {{fields: Record<string, unknown[]>, order: number[], ending: string, isCut: boolean}} */
  const { fields, order, ending, isCut } = await new Response(inflated).json();
  const moves = fields.event.map((_, number) => {
    const entries = Object.entries(fields).map(([name, values]) => [name, values[number]]);
    return /** @type {Move} */ (Object.fromEntries(entries));
  });
  let unused = 0;
  const numbers = order.map((number) => (number === NEW_MOVE ? unused++ : number));

  /** @type {Snapshot} */
  let snapshot = { move: moves[0], queens: given, crossings: null, tried: 0, placed: 0, deadEnds: 0 };
  const snapshots = numbers.map((number) => (snapshot = snapshotAfter(snapshot, moves[number], given)));
  const solutionSteps = [...snapshots.keys()].filter((step) => snapshots[step].move.event === "solution");
  const crossesOut = moves.some(({ event }) => event === "cross_out");
  return { snapshots, solutionSteps, crossesOut, ending, isCut };
}

/**
 * @param {Snapshot} before
 * @param {Move} move
 * @param {Square[]} given
 * @returns {Snapshot}
 */
function snapshotAfter(before, move, given) {
  let { queens, crossings } = before;
  switch (move.event) {
    case "start":
      queens = given;
      break;
    case "place":
      queens = [...queens, [move.row, move.col]];
      break;
    case "move":
      queens = queens.map((queen) => (queen[0] === move.row ? [move.row, move.col] : queen));
      break;
    case "cross_out":
      crossings = { row: move.row, columns: move.crossed, byRow: move.attacker.row, earlier: crossings };
      break;
    case "lift":
      queens = queens.slice(0, -1);
      while (crossings?.byRow === move.row) crossings = crossings.earlier;
      break;
  }
  return {
    move,
    queens,
    crossings,
    tried: before.tried + move.tried,
    placed: before.placed + move.placed,
    deadEnds: before.deadEnds + Number(move.event === "dead_end"),
  };
}
