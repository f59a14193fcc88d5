// A local search has no tree. This shows its attacking pairs, step by step. A click goes to the step.

/** @import { Rules } from "./rules.js" */
/** @import { Trace } from "./trace.js" */
import { byId, rem, byIdAs } from "./elements.js";
import { clamp, range } from "./squares.js";
import { formatNumber } from "./wording.js";

const CHART_MARGIN = { left: 2.2, right: 1.6, top: 1, bottom: 1.8 }; // in rem
const CHART_ICON_SIZE = 1.4; // in rem
const CHART_LABEL_GAP = 0.5; // in rem
const CHART_DOT = 0.33; // in rem
const MAX_GRID_LINES = 6;

export class Chart {
  #view = byId("chart-view");
  #picture = byIdAs("chart", SVGSVGElement);
  /** @type {Trace | null} */
  #trace = null;
  /** @type {number[]} */
  #pairs = [];
  #step = 0;

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.#picture.addEventListener("click", ({ clientX }) => {
      const { left, right } = this.#plot();
      const share = (clientX - this.#picture.getBoundingClientRect().left - left) / (right - left);
      goTo(Math.round(clamp(share, 0, 1) * (this.#pairs.length - 1)));
    });
    new ResizeObserver(() => this.show(this.#step)).observe(this.#view);
  }

  /**
   * @param {Trace | null} trace
   * @param {Rules} rules
   */
  load(trace, rules) {
    this.#trace = trace;
    this.#step = 0;
    let pairs = 0;
    this.#pairs = (trace?.snapshots ?? []).map(({ queens }, step, snapshots) => {
      if (queens !== snapshots[step - 1]?.queens) pairs = rules.attackingPairs(queens).length;
      return pairs;
    });
  }

  #plot() {
    const unit = rem();
    return {
      left: unit * CHART_MARGIN.left,
      right: this.#view.clientWidth - unit * CHART_MARGIN.right,
      top: unit * CHART_MARGIN.top,
      bottom: this.#view.clientHeight - unit * CHART_MARGIN.bottom,
    };
  }

  /** @param {number} step */
  show(step) {
    this.#step = step;
    if (!this.#trace || !this.#view.clientWidth) return;
    const { left, right, top, bottom } = this.#plot();
    const last = this.#pairs.length - 1;
    const most = Math.max(1, ...this.#pairs);
    const x = (/** @type {number} */ at) => left + ((right - left) * at) / Math.max(1, last);
    const y = (/** @type {number} */ pairs) => bottom - ((bottom - top) * pairs) / most;
    const gap = rem() * CHART_LABEL_GAP;
    const icon = rem() * CHART_ICON_SIZE;

    const stride = Math.ceil(most / MAX_GRID_LINES);
    const grid = range(Math.floor(most / stride) + 1).map((line) => {
      const level = y(line * stride);
      return `<path class="grid" d="M${left} ${level}H${right}"/>
        <text class="end" x="${left - gap}" y="${level}">${line * stride}</text>`;
    });
    const starts = this.#trace.snapshots.map(({ move }, at) => {
      return move.event === "start" ? `<path class="restart" d="M${x(at)} ${top}V${bottom}"/>` : "";
    });
    const stairs = this.#pairs.map((pairs, at) => (at ? `H${x(at)}V${y(pairs)}` : `M${left} ${y(pairs)}`));
    const stars = this.#trace.solutionSteps.filter((at) => at <= step).map((at) => {
      const corner = `x="${x(at) - icon / 2}" y="${bottom - icon - gap}"`;
      return `<use href="#star" ${corner} width="${icon}" height="${icon}"/>`;
    });
    this.#picture.innerHTML = `${grid.join("")}${starts.join("")}
      <text x="${left}" y="${bottom + 2 * gap}">step 0</text>
      <text class="end" x="${right}" y="${bottom + 2 * gap}">step ${formatNumber(last)}</text>
      <path class="edges ahead" d="${stairs.join("")}"/>
      <path class="edges on-path" d="${stairs.slice(0, step + 1).join("")}"/>
      <circle cx="${x(step)}" cy="${y(this.#pairs[step])}" r="${rem() * CHART_DOT}"/>${stars.join("")}`;
  }
}
