// The whole search tree in a strip, which shows how far the search has come. A click goes to that part.

/** @import { Tree, TreeNode } from "./tree_layout.js" */
import { byIdAs } from "./elements.js";
import { newestNode } from "./tree_layout.js";

const TICK_REACH = 4; // pixels, within which a click counts as one on a solution's tick
const TICK_HEIGHT = 0.3; // of the strip

export class Overview {
  #picture = byIdAs("overview", SVGSVGElement);
  /** @type {Tree | null} */
  #tree = null;
  /** @type {TreeNode[]} */
  #leaves = [];

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.#picture.addEventListener("click", ({ clientX }) => {
      if (!this.#tree) return;
      const { left, width } = this.#picture.getBoundingClientRect();
      const slotWidth = width / this.#tree.slots;
      const distance = (/** @type {TreeNode} */ leaf) => Math.abs(left + (leaf.firstSlot + 0.5) * slotWidth - clientX);
      const nearest = [...this.#leaves].sort((one, other) => distance(one) - distance(other));
      const leaf = nearest.find((each) => isSolution(each) && distance(each) <= TICK_REACH) ?? nearest[0];
      goTo(leaf.outcome?.step ?? leaf.step);
    });
  }

  /** @param {Tree | null} tree */
  load(tree) {
    this.#tree = tree;
    if (!tree) return;
    this.#leaves = tree.nodes.filter((node) => !node.children.length);
    const outline = this.#leaves.map((leaf) => `V${leaf.depth}h1`).join("");
    const upwards = `${tree.levels}v${-TICK_HEIGHT * tree.levels}`;
    const ticks = this.#leaves.filter(isSolution).map((leaf) => `M${leaf.firstSlot + 0.5} ${upwards}`).join("");
    this.#picture.setAttribute("viewBox", `0 0 ${tree.slots} ${tree.levels}`);
    this.#picture.innerHTML = `<path class="depths" d="M0 0${outline}V0z"/><path class="ticks" d="${ticks}"/>
      <rect class="veil" width="100%" height="100%"/><path class="now"/>`;
  }

  /** @param {number} step */
  show(step) {
    if (!this.#tree) return;
    const slot = newestNode(this.#tree, step).firstSlot;
    this.#picture.querySelector(".veil")?.setAttribute("x", String(step ? slot + 1 : 0));
    this.#picture.querySelector(".now")?.setAttribute("d", `M${slot + 0.5} 0V${this.#tree.levels}`);
  }
}

/** @param {TreeNode} leaf */
function isSolution(leaf) {
  return leaf.outcome?.kind === "solution";
}
