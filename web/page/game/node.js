// The nodes of a game's tree, and the ways from one to another.

import { turnOf } from "../board/squares.js";
/** @import { Notes, Side, Step } from "../api/types.js" */
/** @import { Arrow } from "../board/arrows.js" */

/**
 * @typedef {object} Links
 * @property {Node} [parent] The root has none.
 * @property {Node[]} children
 * @property {boolean} [isPlayed] Whether it belongs to the game's record. Such a child is always the first.
 * @property {string[]} [intro] The comments before a variation's first move.
 * @property {Arrow[]} [shapes] The arrows and circles that the user drew.
 *
 * @typedef {Step & Notes & Links} Node A position and the move that led to it, which the root lacks.
 */

/**
 * The child that continues a node's line. A played game's line ends with its last move, whatever is tried after it.
 * @param {Node} node
 * @returns {Node | undefined}
 */
export function mainChild(node) {
  const [first] = node.children;
  return node.isPlayed && !first?.isPlayed ? undefined : first;
}

/**
 * The first move of each variation that branches off after a node.
 * @param {Node} node
 */
export const variationsAfter = (node) => node.children.slice(mainChild(node) ? 1 : 0);

/**
 * A node and the rest of its line.
 * @param {Node | undefined} node
 */
export function lineFrom(node) {
  const nodes = [];
  for (let next = node; next; next = mainChild(next)) nodes.push(next);
  return nodes;
}

/** @param {Node} node */
export const endOfLine = (node) => lineFrom(node).at(-1) ?? node;

/**
 * The moves that lead to a node.
 * @param {Node} node
 */
export function pathTo(node) {
  const nodes = [];
  for (let next = node; next.parent; next = next.parent) nodes.push(next);
  return nodes.reverse();
}

/**
 * A node and all that follow it, each before its children.
 * @param {Node} node
 */
export function subtreeOf(node) {
  const nodes = [node];
  for (const next of nodes) nodes.push(...next.children);
  return nodes;
}

/** @param {Node} node */
export const startsVariation = (node) => node.parent !== undefined && mainChild(node.parent) !== node;

/**
 * How many variations a node is within.
 * @param {Node} node
 */
export const nestingOf = (node) => pathTo(node).filter(startsVariation).length;

/**
 * How deeply variations are nested in the line from a node on.
 * @param {Node} first
 * @returns {number}
 */
export function nestingAfter(first) {
  const variations = lineFrom(first).flatMap(variationsAfter);
  return variations.reduce((most, other) => Math.max(most, 1 + nestingAfter(other)), 0);
}

/**
 * The side that made a move.
 * @param {Step} step
 * @returns {Side}
 */
export const sideOf = (step) => (turnOf(step.fen) === "w" ? "b" : "w");

/**
 * `3.` for White's third move, and `3…` for Red's.
 * @param {Step} step
 */
export function numberOf(step) {
  const number = Number(step.fen.split(" ")[5]);
  return sideOf(step) === "w" ? `${number}.` : `${number - 1}…`;
}

/**
 * The review's score of a node, or else the one that came with the game.
 * @param {Node} node
 */
export const scoreAt = (node) => node.review?.score ?? node.score;
