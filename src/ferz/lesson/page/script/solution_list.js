// The solutions. Each has its numbered place from the start, so finding one, or going back, moves nothing.

/** @import { Trace } from "./trace.js" */
import { byId, setText } from "./elements.js";
import { formatNumber } from "./wording.js";

export class SolutionList {
  #solutions = byId("solutions");
  /** @type {{step: number, button: HTMLButtonElement, name: string}[]} */
  #places = [];
  #goTo;

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /**
   * @param {Trace} trace
   * @param {number} n
   */
  load(trace, n) {
    this.#places = trace.solutionSteps.map((step, at) => {
      const { queens, move } = trace.snapshots[step];
      const dots = queens.map(([row, col]) => `M${col + 0.5} ${row + 0.5}h0`).join("");
      const button = document.createElement("button");
      button.innerHTML = `<svg viewBox="0 0 ${n} ${n}" aria-hidden="true">
        <rect width="${n}" height="${n}"/><path d="${dots}"/></svg><span>${at + 1}</span>`;
      button.addEventListener("click", () => this.#goTo(step));
      return { step, button, name: move.sentence };
    });
    this.#solutions.replaceChildren(...this.#places.map(({ button }) => button));
    this.#solutions.scrollLeft = 0;
  }

  /**
   * @param {number} current
   * @param {number} seen
   */
  show(current, seen) {
    for (const [at, { step, button, name }] of this.#places.entries()) {
      const className = step <= seen ? "found" : "unfound";
      if (button.className !== className) {
        button.className = className;
        button.setAttribute("aria-label", step <= seen ? name : `Solution ${at + 1}, not found yet`);
      }
      button.setAttribute("aria-current", String(step === current));
      if (step === current) this.#bringIntoView(button);
    }
    setText("found", formatNumber(this.#places.filter(({ step }) => step <= seen).length));
  }

  /**
   * A button that is partly in view may have just been clicked, and stays where it is.
   * @param {HTMLElement} button
   */
  #bringIntoView(button) {
    const list = this.#solutions.getBoundingClientRect();
    const { left, right } = button.getBoundingClientRect();
    if (right <= list.left || left >= list.right) this.#solutions.scrollLeft += left - list.left;
  }
}
