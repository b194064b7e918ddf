// A game's record, with the analysis that hangs on it: variations, comments, arrows and a review.
//
// No edit of the analysis reaches the record. A tree that is not of a played game has a record without moves, and its
// main line can be edited like any other.

import { endOfLine, mainChild, nestingAfter, nestingOf, pathTo, startsVariation, subtreeOf } from "./node.js";
import { GameRecord } from "./record.js";
import { readShapes } from "./shapes.js";
import { addVariation, givenData, givenLine } from "./variations.js";
/** @import { Game, GivenGame, Line, MoveReview, Ply, Side, Step } from "../api/types.js" */
/** @import { Node } from "./node.js" */

/** The library reads no game whose variations are nested deeper, so none may become so. */
const MAX_NESTING = 100;
const TOO_DEEP = `Variations can be nested only ${MAX_NESTING} deep.`;

/** The tags that only a game between two players has. */
const PLAYER_TAGS = ["White", "Black", "WhiteType", "BlackType"];
/** The tag that changes the rules, and so must go with any copy of a line. */
const RULES_TAG = "soldierresetsclock";

/**
 * Whether a game from a file or a link was played, and is not just a line that somebody analysed.
 * @param {Game} game
 */
function looksPlayed({ tags, verdict, line }) {
  const hasPlayers = tags.some(([name, value]) => PLAYER_TAGS.includes(name) && value !== "?");
  return verdict !== null || (line.plies.length > 0 && hasPlayers);
}

/**
 * The part of a move that belongs to the record.
 * @param {Ply} ply
 */
function playedMove({ uci, san, fen, check, outcome, clock, data }) {
  return { uci, san, fen, check, outcome, clock, data: readShapes(data).data };
}

export class Tree {
  /**
   * @param {Game} game
   * @param {boolean} [isPlayed]
   */
  constructor(game, isPlayed = looksPlayed(game)) {
    const { tags, start, verdict, data, line } = game;
    /** @type {Node} */
    this.root = { ...start, ...readShapes(data), uci: "", san: "", comments: line.comments, children: [] };
    addVariation(this.root, { plies: line.plies });
    this.record = new GameRecord({ start, tags, moves: [] });

    const { outcome } = line.plies.at(-1) ?? start;
    // A result that the last move does not bring about would be lost with any change to the main line.
    if (isPlayed || (verdict && verdict.result !== outcome?.result)) {
      const moves = line.plies.map(playedMove);
      this.setRecord(new GameRecord({ start, tags, moves, verdict: verdict ?? outcome }));
    }
  }

  /** @param {string} fen One that the library has written, in which the game goes on. */
  static at(fen, check = false) {
    return new Tree({ tags: [], start: { fen, check }, verdict: null, line: { plies: [] } });
  }

  get isPlayed() {
    return Boolean(this.root.isPlayed);
  }

  /** @returns {ReadonlyMap<string, string>} */
  get tags() {
    return new Map(this.record.tags);
  }

  /** The last position of the main line. */
  get end() {
    return endOfLine(this.root);
  }

  get verdict() {
    return this.isPlayed ? this.record.verdict : this.end.outcome;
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
   * Makes a record's moves the main line. This is how a game in play moves on, or has a move taken back.
   * @param {GameRecord} record
   */
  setRecord(record) {
    this.record = record;
    let node = this.root;
    node.isPlayed = true;
    for (const move of record.moves) {
      const known = node.children.find((child) => child.uci === move.uci);
      const child = Object.assign(known ?? { parent: node, children: [] }, move, {
        isPlayed: true,
        suggested: undefined,
      });
      node.children = [child, ...node.children.filter((other) => other !== child)];
      node = child;
    }
    if (mainChild(node)) node.children = [];
  }

  /** @param {Record<string, string>} changes An empty value removes its tag. */
  setTags(changes) {
    this.record = this.record.withTags(changes);
  }

  /**
   * Adds the user's moves after a node, unless they are there, and returns the last.
   * @param {Node} parent
   * @param {Step[]} steps
   */
  add(parent, steps) {
    const node = this.#add(parent, steps);
    for (const step of pathTo(node)) step.suggested = undefined;
    return node;
  }

  /**
   * Makes a node the user's own, so that no later review removes it, or brings it back if one just has.
   * @param {Node} node
   */
  keep(node) {
    return this.add(this.root, pathTo(node));
  }

  /**
   * @param {Node} parent
   * @param {Step[]} steps
   */
  #add(parent, steps) {
    let node = parent;
    for (const step of steps) {
      const { uci, san, fen, check, outcome } = step;
      // A file may have two variations that begin with the same move, so a step that is a node stands for itself.
      let child = node.children.find((other) => other === step) ?? node.children.find((other) => other.uci === uci);
      if (!child) {
        if (node.children.length > 0 && nestingOf(node) >= MAX_NESTING) throw new Error(TOO_DEEP);
        child = { uci, san, fen, check, outcome, suggested: true, parent: node, children: [] };
        node.children.push(child);
      }
      node = child;
    }
    return node;
  }

  /** @param {Node} node */
  canRemove(node) {
    return node.parent !== undefined && !node.isPlayed;
  }

  /** @param {Node} node */
  remove(node) {
    if (node.parent && this.canRemove(node))
      node.parent.children = node.parent.children.filter((child) => child !== node);
  }

  /**
   * No variation can take the place of a move that was played.
   * @param {Node} node
   */
  canPromote(node) {
    const first = pathTo(node).findLast(startsVariation);
    return first !== undefined && first !== first.parent?.children.find((child) => !child.isPlayed);
  }

  /**
   * Puts a node's variation ahead of the other lines from the same position.
   * @param {Node} node
   */
  promote(node) {
    const first = pathTo(node).findLast(startsVariation);
    if (!first?.parent) return;
    const { children, isPlayed } = first.parent;
    if (!isPlayed && nestingOf(first) + nestingAfter(children[0]) > MAX_NESTING) throw new Error(TOO_DEEP);
    const others = children.filter((child) => child !== first);
    first.parent.children = others.toSpliced(others[0]?.isPlayed ? 1 : 0, 0, first);
    this.keep(endOfLine(node));
  }

  /**
   * Puts a review in place of any earlier one, as far as the main line still has the moves that were reviewed.
   * @param {string[]} moves
   * @param {MoveReview[]} reviews One for each move.
   */
  setReview(moves, reviews) {
    const mainLine = pathTo(this.keep(this.end));
    for (const node of subtreeOf(this.root)) node.children = node.children.filter((child) => !child.suggested);
    for (const [ply, node] of mainLine.entries()) {
      if (node.uci !== moves[ply]) break;
      node.review = reviews[ply].review;
      this.#add(node.parent ?? this.root, reviews[ply].better);
    }
  }

  /**
   * A copy of the tree, and the copy of one of its nodes. They share their notes, which edits replace and never change.
   * @param {Node} node
   */
  copy(node) {
    const copies = new Map();
    for (const original of subtreeOf(this.root)) {
      const copy = { ...original, parent: copies.get(original.parent), children: [] };
      copy.parent?.children.push(copy);
      copies.set(original, copy);
    }
    const tree = Object.assign(Tree.at(this.root.fen), { root: copies.get(this.root), record: this.record });
    return { tree, node: /** @type {Node} */ (copies.get(node)) };
  }

  /**
   * A new analysis whose main line is the one through a node, and that node in it.
   * @param {Node} node
   */
  copyLine(node) {
    const tags = [...this.tags].filter(([name]) => name.toLowerCase() === RULES_TAG);
    const tree = new Tree({ tags, start: this.record.start, verdict: null, line: { plies: [] } });
    tree.add(tree.root, pathTo(endOfLine(node)));
    return { tree, node: tree.find(this.lineTo(node).moves) };
  }

  /** @returns {GivenGame} */
  given() {
    const plies = givenLine(mainChild(this.root));
    const tags = new Map(this.tags);
    if (!this.isPlayed && tags.has("PlyCount")) tags.set("PlyCount", String(plies.length));
    return {
      tags: [...tags],
      start: this.root.fen,
      result: this.verdict?.result,
      played: this.isPlayed,
      data: givenData(this.root),
      line: { comments: this.root.comments, plies },
    };
  }
}
