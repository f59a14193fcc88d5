// The whole search tree in a strip, which shows how far the search has come. A click goes to that part.

/** @import { Tree } from "./tree_layout.js" */
import { byIdAs } from "./elements.js";
import { newestNode } from "./tree_layout.js";

export class Overview {
  #picture = byIdAs("overview", SVGSVGElement);
  /** @type {Tree | null} */
  #tree = null;

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.#picture.addEventListener("click", ({ clientX }) => {
      if (!this.#tree) return;
      const { left, width } = this.#picture.getBoundingClientRect();
      const slot = Math.floor(((clientX - left) / width) * this.#tree.slots);
      const leaf = this.#tree.nodes.find((node) => node.firstSlot >= slot && !node.children.length);
      if (leaf) goTo(leaf.step);
    });
  }

  /** @param {Tree | null} tree */
  load(tree) {
    this.#tree = tree;
    if (!tree) return;
    const leaves = tree.nodes.filter((node) => !node.children.length);
    const solved = leaves.filter((leaf) => leaf.outcome?.kind === "solution");
    const outline = leaves.map((leaf) => `V${leaf.depth}h1`).join("");
    const ticks = solved.map((leaf) => `M${leaf.firstSlot + 0.5} ${tree.levels - 1}v1`).join("");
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
