// Where squares are drawn, and what a FEN puts on them. Whether any of it is legal is for the library to say.

/** @import { Side } from "../api/types.js" */

/** @typedef {Map<string, string>} Placement The letter of the piece on each occupied square. */

export const FILES = "abcdef";
export const RANKS = 8;
/** The river's width, in squares. The style sheet has it too. */
export const RIVER = 0.24;

/** @param {Side} side */
export const opponent = (side) => (side === "w" ? "b" : "w");
/** @param {Side} side */
export const sideName = (side) => (side === "w" ? "White" : "Red");
/** @param {string} letter */
export const ownerOf = (letter) => (letter === letter.toUpperCase() ? "w" : "b");
/** @param {string} fen */
export const turnOf = (fen) => (fen.split(" ")[1] === "b" ? "b" : "w");
/** @param {string} uci */
export const endsOf = (uci) => [uci.slice(0, 2), uci.slice(2, 4)];

/**
 * @param {number} column From the left.
 * @param {number} row From the top.
 * @param {Side} orientation
 */
export function squareAt(column, row, orientation) {
  return orientation === "w" ? FILES[column] + (RANKS - row) : FILES[FILES.length - 1 - column] + (row + 1);
}

/**
 * A square's top left corner, in squares.
 * @param {string} square
 * @param {Side} orientation
 */
export function cornerOf(square, orientation) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  const [x, row] = orientation === "w" ? [file, RANKS - 1 - rank] : [FILES.length - 1 - file, rank];
  return { x, y: row < RANKS / 2 ? row : row + RIVER };
}

/**
 * @param {string} fen As the library writes it.
 * @returns {Placement}
 */
export function placementOf(fen) {
  const letters = [
    ...fen
      .split(" ")[0]
      .replaceAll("/", "")
      .replace(/\d/g, (gap) => ".".repeat(Number(gap))),
  ];
  const square = (/** @type {number} */ index) => squareAt(index % FILES.length, Math.floor(index / FILES.length), "w");
  return new Map(letters.flatMap((letter, index) => (letter === "." ? [] : [[square(index), letter]])));
}

/**
 * @param {Placement} placement
 * @param {Side} turn
 */
export function fenOf(placement, turn) {
  const rank = (/** @type {number} */ row) => [...FILES].map((file) => placement.get(file + (RANKS - row)) ?? ".");
  const ranks = Array.from({ length: RANKS }, (_, row) => rank(row).join(""));
  return `${ranks.join("/").replace(/\.+/g, (gap) => String(gap.length))} ${turn} - - 0 1`;
}
