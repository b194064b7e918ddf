// A game as a tree of moves, under play, analysis and review alike.

import { turnOf } from "../board/squares.js";
/** @import { Game, GivenGame, GivenPly, GivenVariation, Line, Notes, Side, Step, Variation, Verdict } from "../api/types.js" */

/**
 * A position and the move that led to it, which the root lacks. The first child goes on with the line, and `intro`
 * has the comments before a variation's first move.
 * @typedef {Step & Notes & { parent?: Node, children: Node[], intro?: string[] }} Node
 */

/**
 * A node and the first child of each one after it.
 * @param {Node | undefined} node
 */
export function lineFrom(node) {
  const nodes = [];
  for (let next = node; next; next = next.children[0]) nodes.push(next);
  return nodes;
}

/**
 * The moves that lead to a node.
 * @param {Node} node
 */
export function pathTo(node) {
  const nodes = [];
  for (let next = node; next.parent; next = next.parent) nodes.push(next);
  return nodes.reverse();
}

/** The library reads no game whose variations are nested deeper, so none may become so. */
export const MAX_NESTING = 100;
export const TOO_DEEP = `Variations can be nested only ${MAX_NESTING} deep.`;

/** @param {Node} node */
const startsVariation = (node) => node.parent?.children[0] !== node;

/**
 * How many variations a node is within.
 * @param {Node} node
 */
export const nestingOf = (node) => pathTo(node).filter(startsVariation).length;

/** @param {Node} node */
export const isMain = (node) => nestingOf(node) === 0;

/**
 * How deeply variations are nested in the line from a node on.
 * @param {Node} first
 * @returns {number}
 */
function nestingAfter(first) {
  const others = lineFrom(first).flatMap(({ children }) => children.slice(1));
  return others.reduce((most, other) => Math.max(most, 1 + nestingAfter(other)), 0);
}

/**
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
 * @param {Node} parent
 * @param {Variation} variation
 */
function graft(parent, { comments, plies }) {
  let last = parent;
  for (const { variations = [], ...ply } of plies) {
    /** @type {Node} */
    const node = { ...ply, parent: last, children: [], intro: last === parent ? comments : undefined };
    last.children.push(node);
    for (const other of variations) {
      if (other.plies.length > 0) graft(last, other);
      else node.comments = [...(node.comments ?? []), ...(other.comments ?? [])];
    }
    last = node;
  }
}

/**
 * @param {Node | undefined} first
 * @returns {GivenVariation}
 */
function given(first) {
  /** @type {(node: Node) => GivenPly} */
  const ply = (node) => {
    const [main, ...others] = node.parent?.children ?? [];
    const variations = main === node && others.length > 0 ? others.map(given) : undefined;
    const comments =
      node.intro && (node !== first || main === node) ? [...node.intro, ...(node.comments ?? [])] : node.comments;
    return { uci: node.uci, glyphs: node.glyphs, data: node.data, comments, variations };
  };
  return { comments: first?.parent?.children[0] === first ? undefined : first?.intro, plies: lineFrom(first).map(ply) };
}

export class Tree {
  /** @param {Game} game */
  constructor({ tags, start, verdict, line }) {
    this.tags = new Map(tags);
    /** @type {Node} */
    this.root = { ...start, uci: "", san: "", comments: line.comments, children: [] };
    graft(this.root, { plies: line.plies });
    const { outcome } = this.end;
    /**
     * A result that the rules did not bring about.
     * @type {Verdict | undefined}
     */
    this.stated = verdict && verdict.result !== outcome?.result ? verdict : undefined;
  }

  /** @param {string} fen One that the library has written, in which the game goes on. */
  static at(fen, check = false) {
    return new Tree({ tags: [], start: { fen, check }, verdict: null, line: { plies: [] } });
  }

  /** The last position of the main line. */
  get end() {
    return lineFrom(this.root).at(-1) ?? this.root;
  }

  get verdict() {
    return this.stated ?? this.end.outcome;
  }

  /** @param {Side} side */
  player(side) {
    const name = this.tags.get(side === "w" ? "White" : "Black");
    return name === "?" ? undefined : name;
  }

  /**
   * @param {Node} node
   * @returns {Line}
   */
  lineTo(node) {
    return { start: this.root.fen, moves: pathTo(node).map(({ uci }) => uci), tags: [...this.tags] };
  }

  /**
   * The node that some moves lead to, or the last on the way that the tree has.
   * @param {string[]} moves
   */
  find(moves) {
    let node = this.root;
    for (const uci of moves) {
      const child = node.children.find((other) => other.uci === uci);
      if (!child) break;
      node = child;
    }
    return node;
  }

  /**
   * The child that a step leads to, which is added unless it is there.
   * @param {Node} parent
   * @param {Step} step
   */
  add(parent, { uci, san, fen, check, outcome }) {
    const known = parent.children.find((child) => child.uci === uci);
    /** @type {Node} */
    const node = known ?? { uci, san, fen, check, outcome, parent, children: [] };
    if (!known) parent.children.push(node);
    return node;
  }

  /** @param {Node} node */
  remove(node) {
    if (isMain(node)) this.reopen();
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
  }

  /**
   * Moves a variation one level up, in place of the line that it branches from.
   * @param {Node} node
   */
  promote(node) {
    const first = pathTo(node).findLast(startsVariation);
    if (!first?.parent) return;
    if (nestingOf(first) + nestingAfter(first.parent.children[0]) > MAX_NESTING) throw new Error(TOO_DEEP);
    first.parent.children = [first, ...first.parent.children.filter((child) => child !== first)];
    if (isMain(first)) this.reopen();
  }

  /** Drops a result that belonged to another last move. */
  reopen() {
    this.stated = undefined;
    for (const tag of ["Termination", "PlyCount", "Result"]) this.tags.delete(tag);
  }

  /** @returns {GivenGame} */
  given() {
    const line = { comments: this.root.comments, plies: given(this.root.children[0]).plies };
    const count = (/** @type {string} */ name, /** @type {string} */ value) =>
      name === "PlyCount" ? String(line.plies.length) : value;
    return {
      tags: [...this.tags].map(([name, value]) => [name, count(name, value)]),
      start: this.root.fen,
      result: this.verdict?.result,
      line,
    };
  }
}
