// The search tree. Only the nodes in view are drawn, so thousands cost no more than dozens.

/** @import { Tree, TreeNode } from "./tree_layout.js" */
import { byId, rem, byIdAs } from "./elements.js";
import { clamp } from "./squares.js";
import { newestNode, pathTo } from "./tree_layout.js";
import { shortName, squareName } from "./wording.js";

// In rem
const LABEL_DIGIT_WIDTH = 0.5;
const LABEL_PADDING = 0.65;
const NODE_HEIGHT = 1.15;
const NODE_GAP = 0.3;
const WIDEST_SLOT = 4.5;
const SHORTEST_LEVEL = 1.55;
const TALLEST_LEVEL = 4.2;
const ICON_HEIGHT = 1.2;

const SMALLEST_LABEL_UNIT = 15; // pixels. With a smaller rem, the labels shrink no further
const ROOT_WIDTH = 1.4; // of another node's
const SCROLL_MARGIN = 0.25; // of the view, kept behind a node that it scrolls to
const ICONS = { "dead-end": "cross", "solution": "star" };

export class TreeView {
  #view = byId("tree-view");
  #picture = byIdAs("tree", SVGSVGElement);
  #step = 0;
  #isClicked = false;
  #size = { unit: 0, slot: 0, level: 0, node: 0, margin: 0 };
  /** Where the centre of a node may lie for all of it to be seen. */
  #span = [0, 0];
  /** @type {Tree | null} */
  #tree = null;

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.#view.addEventListener("scroll", () => this.#draw());
    this.#picture.addEventListener("click", ({ target }) => {
      const node = target instanceof Element ? target.closest("[data-step]") : null;
      if (!node) return;
      this.#isClicked = true;
      goTo(Number(node.getAttribute("data-step")));
      this.#isClicked = false;
    });
    this.#view.addEventListener("keydown", (event) => {
      const node = this.#neighbour(event.key);
      if (!node) return;
      event.preventDefault();
      goTo(node.step);
    });
    new ResizeObserver(() => this.#fit()).observe(this.#view);
  }

  /** @param {Tree | null} tree */
  load(tree) {
    this.#tree = tree;
    this.#step = 0;
    this.#view.scrollTo(0, 0);
    this.#fit();
  }

  /** @param {number} step */
  show(step) {
    this.#step = step;
    if (!this.#isClicked) this.#follow();
    this.#draw();
  }

  /** @param {string} key */
  #neighbour(key) {
    const nodes = this.#tree?.nodes ?? [];
    if (key === "ArrowDown") return nodes.find((node) => node.step > this.#step);
    if (key === "ArrowUp") return nodes.filter((node) => node.step < this.#step).pop();
    return undefined;
  }

  #fit() {
    const tree = this.#tree;
    const width = this.#view.clientWidth;
    const height = this.#view.clientHeight - 1; // it may have been rounded up
    if (!tree || !width) return;
    const unit = rem();
    const longest = tree.nodes.reduce((most, { square }) => Math.max(most, shortName(square ?? [0, 0]).length), 0);
    const node = Math.max(unit, SMALLEST_LABEL_UNIT) * (LABEL_PADDING + LABEL_DIGIT_WIDTH * longest);
    const slot = clamp(width / tree.slots, node + unit * NODE_GAP, unit * WIDEST_SLOT);
    const foot = unit * (NODE_HEIGHT + NODE_GAP + ICON_HEIGHT);
    const gaps = tree.levels - 1;
    const level = clamp((height - foot) / Math.max(1, gaps), unit * SHORTEST_LEVEL, unit * TALLEST_LEVEL);
    this.#size = { unit, slot, level, node, margin: Math.max(0, (width - slot * tree.slots) / 2) };
    this.#picture.setAttribute("width", String(Math.max(width, Math.floor(slot * tree.slots))));
    this.#picture.setAttribute("height", String(Math.floor(foot + level * gaps)));
    this.show(this.#step);
  }

  /** @param {number} slot */
  #slotX(slot) {
    return this.#size.margin + (slot + 0.5) * this.#size.slot;
  }

  /**
   * A node slides along its own slots to stay in view, so that every path shows up to the root.
   * @param {TreeNode} node
   */
  #x(node) {
    const [left, right] = this.#span;
    const first = this.#slotX(node.firstSlot);
    const last = this.#slotX(node.lastSlot);
    return clamp((Math.max(first, left) + Math.min(last, right)) / 2, first, last);
  }

  /** @param {TreeNode} node */
  #y(node) {
    const { unit, level } = this.#size;
    return unit * (NODE_GAP + NODE_HEIGHT / 2) + node.depth * level;
  }

  #measureSpan() {
    const { scrollLeft, clientWidth } = this.#view;
    const half = this.#size.slot / 2;
    this.#span = [scrollLeft + half, scrollLeft + clientWidth - half];
  }

  /**
   * Whether any part of a node is in view.
   * @param {TreeNode} node
   */
  #isInView(node) {
    const [left, right] = this.#span;
    const reach = (this.#size.slot + this.#size.node) / 2;
    return this.#slotX(node.lastSlot) > left - reach && this.#slotX(node.firstSlot) < right + reach;
  }

  /** The view scrolls only when the search has gone out of sight. A click on a node moves nothing. */
  #follow() {
    if (!this.#tree) return;
    const view = this.#view;
    const x = this.#slotX(newestNode(this.#tree, this.#step).firstSlot) - view.scrollLeft;
    if (x < 0) view.scrollLeft += x - (1 - SCROLL_MARGIN) * view.clientWidth;
    if (x > view.clientWidth) view.scrollLeft += x - SCROLL_MARGIN * view.clientWidth;
    const y = this.#y(this.#tree.nodeAt[this.#step]) - view.scrollTop;
    if (y < 0 || y > view.clientHeight) view.scrollTop += y - view.clientHeight / 2;
  }

  #draw() {
    if (!this.#tree) return;
    this.#measureSpan();
    const path = pathTo(this.#tree.nodeAt[this.#step]);
    const inView = this.#tree.nodes.filter((node) => this.#isInView(node));
    const children = inView.flatMap((node) => node.children);
    this.#picture.innerHTML = [
      this.#edges(children.filter((node) => node.step > this.#step), "ahead"),
      this.#edges(children.filter((node) => node.step <= this.#step), "visited"),
      this.#edges(path, "on-path"),
      ...inView.map((node) => this.#node(node, path)),
    ].join("");
  }

  /**
   * @param {TreeNode[]} nodes
   * @param {string} kind
   */
  #edges(nodes, kind) {
    const [left, right] = this.#span;
    const { slot, level } = this.#size;
    const nearView = (/** @type {TreeNode} */ node) => clamp(this.#x(node), left - 2 * slot, right + 2 * slot);
    const elbows = nodes.map((node) => {
      if (!node.parent) return "";
      return `M${nearView(node.parent)} ${this.#y(node.parent)}v${level / 2}H${nearView(node)}v${level / 2}`;
    });
    return `<path class="edges ${kind}" d="${elbows.join("")}"/>`;
  }

  /**
   * @param {TreeNode} node
   * @param {TreeNode[]} path
   */
  #node(node, path) {
    const { unit } = this.#size;
    const height = unit * NODE_HEIGHT;
    const width = this.#size.node * (node.parent ? 1 : ROOT_WIDTH);
    const outcome = node.outcome && node.outcome.step <= this.#step ? node.outcome : null;
    const classes = ["node", node.step > this.#step ? "ahead" : "visited"];
    if (outcome) classes.push(outcome.kind);
    if (path.includes(node)) classes.push("on-path");
    if (path.at(-1) === node) classes.push("current");
    const icon = outcome ? iconBelow(outcome, height / 2, unit * ICON_HEIGHT) : "";
    const place = `translate(${this.#x(node)} ${this.#y(node)})`;
    return `<g class="${classes.join(" ")}" data-step="${node.step}" transform="${place}">
      <title>Step ${node.step}: ${node.square ? squareName(node.square) : "the start"}</title>
      <rect x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" rx="${height / 3}"/>
      <text>${node.square ? shortName(node.square) : "start"}</text>${icon}
    </g>`;
  }
}

/**
 * A click anywhere in the icon's square goes to the step that shows it.
 * @param {NonNullable<TreeNode["outcome"]>} outcome
 * @param {number} top
 * @param {number} side
 */
function iconBelow({ kind, step }, top, side) {
  const square = `x="${-side / 2}" y="${top}" width="${side}" height="${side}"`;
  return `<g class="icon" data-step="${step}"><title>Step ${step}: ${kind.replace("-", " ")}</title>
    <rect ${square}/><use href="#${ICONS[kind]}" ${square}/></g>`;
}
