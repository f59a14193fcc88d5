// The shape of a search tree. Each leaf has a slot of its own, and a node lies over the slots of its leaves.

/** @import { Square } from "./squares.js" */
/** @import { Snapshot } from "./trace.js" */

/**
 * @typedef {object} TreeNode
 * @property {Square | null} square Null at the root.
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children
 * @property {number} depth
 * @property {number} step The step that places its queen.
 * @property {number} firstSlot
 * @property {number} lastSlot
 * @property {{kind: "dead-end" | "solution", step: number} | null} outcome
 */

/**
 * @typedef {object} Tree
 * @property {TreeNode[]} nodes In the order of their steps, the root first.
 * @property {TreeNode[]} nodeAt For each step, where the search stands after it.
 * @property {number} slots
 * @property {number} levels
 */

/**
 * @param {Snapshot[]} snapshots
 * @returns {Tree}
 */
export function buildTree(snapshots) {
  /** @type {TreeNode} */
  let node = { square: null, parent: null, children: [], depth: 0, step: 0, firstSlot: 0, lastSlot: 0, outcome: null };
  const nodes = [node];
  const nodeAt = [];
  let slot = 0;
  let levels = 1;
  for (const [step, { move }] of snapshots.entries()) {
    if (move.event === "place") {
      if (node.children.length) slot++;
      const slots = { firstSlot: slot, lastSlot: slot };
      /** @type {Square} */
      const square = [move.row, move.col];
      node = { square, parent: node, children: [], depth: node.depth + 1, step, ...slots, outcome: null };
      node.parent?.children.push(node);
      nodes.push(node);
      levels = Math.max(levels, node.depth + 1);
    } else if (move.event === "lift") {
      node = node.parent ?? node;
    } else if (move.event === "dead_end") {
      node.outcome = { kind: "dead-end", step };
    } else if (move.event === "solution") {
      node.outcome = { kind: "solution", step };
    }
    nodeAt.push(node);
  }
  for (const { parent, lastSlot } of [...nodes].reverse()) {
    if (parent) parent.lastSlot = Math.max(parent.lastSlot, lastSlot);
  }
  return { nodes, nodeAt, slots: slot + 1, levels };
}

/**
 * @param {Tree} tree
 * @param {number} step
 * @returns {TreeNode} The last node that the search has reached by that step.
 */
export function newestNode({ nodes }, step) {
  return nodes.reduce((newest, node) => (node.step <= step ? node : newest));
}

/**
 * @param {TreeNode} node
 * @returns {TreeNode[]} From the root down to the node.
 */
export function pathTo(node) {
  return node.parent ? [...pathTo(node.parent), node] : [node];
}
