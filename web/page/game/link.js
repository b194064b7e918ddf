// Links that hold a game and a move: `#analyse?pgn=…&at=…`, or `#analyse?fen=…`.
//
// `at` counts plies along a line. Two more numbers for each variation on the way say which to enter, and how far to go
// after its first move: `4.1.2` is the third move of the first alternative to the fifth ply.

import { ask } from "../api/ask.js";
import { lineFrom, pathTo, startsVariation, variationsAfter } from "./node.js";
import { Tree } from "./tree.js";
/** @import { Node } from "./node.js" */

/**
 * @param {Tree} tree
 * @param {Node} node
 */
export async function linkTo(tree, node) {
  const at = [0];
  for (const step of pathTo(node)) {
    if (step.parent && startsVariation(step)) at.push(variationsAfter(step.parent).indexOf(step) + 1, 0);
    else at[at.length - 1]++;
  }
  const pgn = (await ask("write", { game: tree.given() })).trim();
  return pageLink(`#analyse?${new URLSearchParams({ pgn, at: at.join(".") })}`);
}

/**
 * The page's address with another fragment. It never has a query, which is where the server's token comes in.
 * @param {string} fragment
 */
export function pageLink(fragment) {
  return location.origin + location.pathname + fragment;
}

/** @param {string} fen */
export async function treeAt(fen) {
  return new Tree(await ask("replay", { game: { tags: [], start: fen, line: { plies: [] } } }));
}

/** @param {URLSearchParams} parameters */
export async function readLink(parameters) {
  const [fen, pgn, at] = ["fen", "pgn", "at"].map((name) => parameters.get(name));
  if (fen === null && pgn === null) throw new Error("it has neither a game nor a position");
  if (pgn?.startsWith("[Event") && !at) throw new Error("it is cut short");
  const tree = pgn === null ? await treeAt(fen ?? "") : new Tree(await ask("read", { pgn }));
  /** @type {Node | undefined} */
  let node = at ? tree.root : tree.end;
  for (const [index, number] of (at ? at.split(".") : []).map(Number).entries()) {
    node = index % 2 === 0 ? lineFrom(node)[number] : node && variationsAfter(node)[number - 1];
  }
  if (!node) throw new Error("it points to a move that the game does not have");
  return { tree, node };
}
