// Arrows and circles as PGN has them: `[%cal Ge2e4,Rd1d5]` and `[%csl Yc3]`.

import { endsOf } from "../board/squares.js";
/** @import { Arrow } from "../board/arrows.js" */

/** @type {Record<string, Arrow["kind"]>} */
const COLOURS = { G: "green", R: "red", B: "blue", Y: "yellow" };

/**
 * @param {string} command
 * @returns {Arrow[] | undefined} Nothing for another command, or for one that does not fit this board.
 */
function readCommand(command) {
  const [, list] = command.match(/^\[%c[as]l\s(.*)\]$/) ?? [];
  const matches = list?.split(",").map((item) => item.trim().match(/^([GRBY])([a-f][1-8])([a-f][1-8])?$/));
  if (!matches?.every((match) => match !== null)) return undefined;
  return matches.map(([, colour, from, to = from]) => ({ uci: from + to, kind: COLOURS[colour] }));
}

/**
 * Separates the shapes from a move's other commands.
 * @param {string[]} [commands]
 */
export function readShapes(commands = []) {
  return {
    shapes: commands.flatMap((command) => readCommand(command) ?? []),
    data: commands.filter((command) => !readCommand(command)),
  };
}

/** @param {Arrow[]} [shapes] */
export function writeShapes(shapes = []) {
  /** @type {Record<string, string[]>} */
  const lists = { csl: [], cal: [] };
  for (const { uci, kind } of shapes) {
    const [from, to] = endsOf(uci);
    const colour = kind[0].toUpperCase();
    if (from === to) lists.csl.push(colour + from);
    else lists.cal.push(colour + uci);
  }
  return Object.entries(lists).flatMap(([name, items]) => (items.length > 0 ? [`[%${name} ${items.join(",")}]`] : []));
}
