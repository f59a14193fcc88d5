// The board: a grid of buttons for the squares, and a picture over it for the queens and the marks.

/** @import { Rules } from "./rules.js" */
/** @import { Square, SquareState } from "./squares.js" */
import { byId, byIdAs } from "./elements.js";
import { lineBetween, symbolOn } from "./marks.js";
import { colourRegions, regionBorders } from "./regions.js";
import { clamp, everySquare, hasSquare, range } from "./squares.js";
import { counted, squareName } from "./wording.js";

const MAX_NUMBERS_PER_SIDE = 14;
const MAX_ATTACKS_DRAWN = 500; // more would hide the board, and given queens that clash can make far more

export class Board {
  #grid = byId("squares");
  #overlay = byIdAs("overlay", SVGSVGElement);
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {Square[]} */
  #squares = [];
  /** @type {Square} */
  #cursor = [0, 0];
  #puzzle;
  #borders;
  #onClick;

  /**
   * @param {Rules} rules
   * @param {(square: Square) => void} onClick
   */
  constructor(rules, onClick) {
    const { puzzle } = rules;
    this.rules = rules;
    this.#borders = regionBorders(puzzle);
    this.#puzzle = puzzle;
    this.#onClick = onClick;
    const { n } = puzzle;
    this.#squares = everySquare(n);
    this.#buttons = this.#squares.map((square) => this.#buttonFor(square));
    this.#buttons[0].tabIndex = 0;
    colourRegions(puzzle, this.#buttons);
    this.#grid.replaceChildren(...this.#buttons);
    byId("board").style.setProperty("--n", String(n));
    this.#overlay.setAttribute("viewBox", `0 0 ${n} ${n}`);

    const stride = Math.ceil(n / MAX_NUMBERS_PER_SIDE);
    const numbers = range(n).map((line) => `<span>${line % stride ? "" : line + 1}</span>`);
    byId("row-numbers").innerHTML = numbers.join("");
    byId("column-numbers").innerHTML = numbers.join("");
    byId("legend-given").hidden = !puzzle.given.length;
    byId("legend-blocked").hidden = !puzzle.blocked.length;
  }

  /** @param {Square} square */
  #buttonFor(square) {
    const [row, col] = square;
    const button = document.createElement("button");
    button.tabIndex = -1;
    button.classList.toggle("dark", (row + col) % 2 === 1);
    button.addEventListener("click", () => {
      this.focusOn(square);
      this.#onClick(square);
    });
    return button;
  }

  /** @param {Square} square */
  focusOn(square) {
    const buttonOn = (/** @type {Square} */ [row, col]) => this.#buttons[row * this.#puzzle.n + col];
    buttonOn(this.#cursor).tabIndex = -1;
    this.#cursor = square;
    buttonOn(square).tabIndex = 0;
    buttonOn(square).focus({ preventScroll: true });
    buttonOn(square).scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * @param {number} down
   * @param {number} across
   */
  moveFocus(down, across) {
    const [row, col] = this.#cursor;
    const last = this.#puzzle.n - 1;
    this.focusOn([clamp(row + down, 0, last), clamp(col + across, 0, last)]);
  }

  /**
   * @param {Square[]} queens Including the given ones.
   * @param {SquareState[]} states
   * @param {string[]} marks
   */
  draw(queens, states, marks) {
    const { n, given, blocked, setting, regions } = this.#puzzle;
    for (const [at, button] of this.#buttons.entries()) {
      if (button.dataset.state === states[at]) continue;
      const square = this.#squares[at];
      button.dataset.state = states[at];
      const contents = hasSquare(given, square) ? "given queen" : states[at];
      const region = regions.length ? `, region ${regions[square[0]][square[1]]}` : "";
      button.setAttribute("aria-label", `${squareName(square)}: ${contents}${region}`);
    }
    const pairs = this.rules.attackingPairs(queens);
    const attackers = new Set(pairs.flat());
    const pieces = queens.map((queen) => {
      const kind = hasSquare(given, queen) ? "given" : "queen";
      const isInTrouble = attackers.has(queen) || hasSquare(blocked, queen);
      return symbolOn(kind, queen, isInTrouble ? `piece ${kind} trouble` : `piece ${kind}`);
    });
    const attacks = pairs.slice(-MAX_ATTACKS_DRAWN).map((pair) => lineBetween(...pair));
    this.#overlay.innerHTML = [this.#borders, ...attacks, ...pieces, ...marks].join("");

    const where = queens.map((queen) => ` Queen on ${squareName(queen)}.`);
    const description = [`A board of ${counted(n, "row")}.`, ...setting].join(" ") + where.join("");
    this.#overlay.setAttribute("aria-label", description);
  }
}
