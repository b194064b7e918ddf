// The pieces in words, which come from the library.

import { h } from "../ui/dom.js";
import { pieceImage } from "./art.js";
import { ownerOf, sideName } from "./squares.js";
/** @import { Rules, Step } from "../api/types.js" */

/** @type {Rules} */
export const rules = { start: "", pieces: [], endings: [] };

/** @param {string} letter */
const entry = (letter) => rules.pieces.find((piece) => piece.letter === letter.toUpperCase());

/** @param {string} letter */
export const pieceName = (letter) => `${sideName(ownerOf(letter))} ${entry(letter)?.name}`;

/** @param {string} letter */
export const movementOf = (letter) => `A ${entry(letter)?.name} ${entry(letter)?.movement}.`;

/**
 * A move as it is read aloud.
 * @param {Pick<Step, "uci" | "san">} step
 */
export function spoken({ uci, san }) {
  const name = entry(/^[A-Z]/.test(san) ? san[0] : "P")?.name;
  const extra = (san.includes("=") ? ", promotes" : "") + (/[+#]/.test(san) ? ", check" : "");
  return `${name} ${uci.slice(0, 2)} ${san.includes("x") ? "takes" : "to"} ${uci.slice(2, 4)}${extra}`;
}

/**
 * Explains the pieces from xiangqi, and only names those from chess unless `whole`.
 * @param {boolean} [whole]
 */
export function legend(whole = false) {
  /** @type {(letter: string, explained: boolean) => HTMLElement} */
  const item = (letter, explained) => {
    const title = h("b", {}, entry(letter)?.name, " ", h("kbd", {}, letter));
    const words = h("p", {}, title, explained && h("span", {}, entry(letter)?.movement));
    return h("li", { class: explained ? "explained" : "named" }, pieceImage(letter), words);
  };
  const items = [
    ...[..."VCHO"].map((letter) => item(letter, true)),
    ...[..."KQBNP"].map((letter) => item(letter, whole)),
  ];
  return h("ul", { class: "legend" }, ...items);
}
