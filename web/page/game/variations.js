// Converts between a tree's nodes and the nested variations that the library and PGN use.
//
// PGN cannot continue past the end of a game. So a line that is tried after the last move is written as a variation
// that begins by repeating that move, and such a repeated move is merged again when it is read.

import { lineFrom, mainChild, variationsAfter } from "./node.js";
import { readShapes, writeShapes } from "./shapes.js";
/** @import { GivenPly, GivenVariation, Ply, Variation } from "../api/types.js" */
/** @import { Node } from "./node.js" */

/** @param {Ply} ply */
const hasNotes = ({ glyphs, comments, data, review }) => Boolean(glyphs || comments || data || review);

/**
 * Adds a variation's moves after `parent`.
 * @param {Node} parent
 * @param {Variation} variation
 */
export function addVariation(parent, { comments, plies }) {
  const alternatives = [];
  let previous = parent;
  for (const { variations = [], ...ply } of plies) {
    const intro = previous === parent ? comments : undefined;
    let node = intro || hasNotes(ply) ? undefined : previous.children.find((child) => child.uci === ply.uci);
    if (!node) {
      node = { ...ply, ...readShapes(ply.data), intro, parent: previous, children: [] };
      previous.children.push(node);
    }
    for (const variation of variations) {
      if (variation.plies.length > 0) alternatives.push({ from: previous, variation });
      else node.comments = [...(node.comments ?? []), ...(variation.comments ?? [])];
    }
    previous = node;
  }
  // The line itself comes first among each node's children, so its variations are added afterwards.
  for (const { from, variation } of alternatives) addVariation(from, variation);
}

/**
 * An empty list is left out of the JSON.
 * @template T
 * @param {T[]} list
 */
const unlessEmpty = (list) => (list.length > 0 ? list : undefined);

/** @param {Node} node */
export const givenData = (node) => unlessEmpty([...(node.data ?? []), ...writeShapes(node.shapes)]);

/**
 * @param {Node} node
 * @returns {GivenPly}
 */
function givenPly(node) {
  const { uci, parent, review, suggested } = node;
  const alternatives = parent && mainChild(parent) === node ? variationsAfter(parent).map(givenVariation) : [];
  const continuations = mainChild(node)
    ? []
    : node.children.map((first) => ({ plies: [{ uci }, ...givenLine(first)] }));
  const fault = review?.fault && { mark: review.fault.mark, san: review.fault.san, eval: review.fault.eval };
  return {
    uci,
    glyphs: unlessEmpty(node.glyphs ?? []),
    data: givenData(node),
    comments: unlessEmpty([...(node.intro ?? []), ...(node.comments ?? [])]),
    review: review && { eval: review.eval, fault },
    suggested,
    variations: unlessEmpty([...alternatives, ...continuations]),
  };
}

/** @param {Node | undefined} first */
export const givenLine = (first) => lineFrom(first).map(givenPly);

/**
 * @param {Node} first
 * @returns {GivenVariation}
 */
function givenVariation(first) {
  const plies = givenLine(first);
  plies[0].comments = unlessEmpty(first.comments ?? []);
  return { comments: first.intro, plies };
}
