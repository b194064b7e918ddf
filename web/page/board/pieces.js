// The layer of the board on which the pieces stand and slide.

import { h } from "../ui/dom.js";
import { pieceImage } from "./art.js";
import { cornerOf } from "./squares.js";
/** @import { Side } from "../api/types.js" */
/** @import { Placement } from "./squares.js" */

/**
 * @param {HTMLElement} element As large as a square.
 * @param {{ x: number, y: number }} corner
 */
export function place(element, { x, y }) {
  element.style.transform = `translate(${100 * x}%, ${100 * y}%)`;
}

export class Pieces {
  element = h("div", { class: "pieces" });
  /** @type {Map<string, HTMLElement>} */
  #standing = new Map();

  /** @param {string} square */
  on(square) {
    return this.#standing.get(square);
  }

  /**
   * Each piece that is new on its square slides there from the nearest one that its like has left.
   * @param {Placement} placement
   * @param {Side} orientation
   */
  show(placement, orientation) {
    const left = new Map(
      [...this.#standing].filter(([square, piece]) => placement.get(square) !== piece.dataset.piece),
    );
    for (const square of left.keys()) this.#standing.delete(square);
    for (const [square, letter] of placement) {
      const corner = cornerOf(square, orientation);
      /** @param {string} other */
      const distance = (other) =>
        Math.hypot(cornerOf(other, orientation).x - corner.x, cornerOf(other, orientation).y - corner.y);
      let piece = this.#standing.get(square);
      if (!piece) {
        const like = [...left.keys()].filter((other) => left.get(other)?.dataset.piece === letter);
        const [origin] = like.sort((a, b) => distance(a) - distance(b));
        piece = left.get(origin) ?? h("div", { class: "piece", "data-piece": letter }, pieceImage(letter));
        left.delete(origin);
        this.#standing.set(square, piece);
      }
      if (!piece.classList.contains("held")) place(piece, corner);
      if (!piece.parentNode) this.element.append(piece);
    }
    for (const piece of left.values()) piece.remove();
  }
}
